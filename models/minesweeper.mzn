% Every layout that fits a position.
%
%   mines export puzzles/fifty-fifty.mines --output position.dzn
%   minizinc --solver gecode --all-solutions models/minesweeper.mzn position.dzn

int: rows;
int: cols;
int: total;  % -1 if it is not known

% -1 hidden, 0 to 8 a clue, 9 a known mine, -2 safe with no number
array[1..rows, 1..cols] of -2..9: field;
array[1..rows, 1..cols] of var 0..1: mine;

% A cell that is not hidden is what it shows.
constraint forall(r in 1..rows, c in 1..cols where field[r, c] != -1)(
  mine[r, c] = bool2int(field[r, c] = 9)
);

% A clue is no mine itself, so it can be counted in its own 3 x 3 block.
constraint forall(r in 1..rows, c in 1..cols where field[r, c] in 0..8)(
  sum(i in max(r - 1, 1)..min(r + 1, rows), j in max(c - 1, 1)..min(c + 1, cols))(mine[i, j])
    = field[r, c]
);

constraint total >= 0 -> sum(mine) = total;

solve satisfy;

output [if fix(mine[r, c]) = 1 then "*" else "." endif ++ if c = cols then "\n" else "" endif
        | r in 1..rows, c in 1..cols];
