% The layouts that fit a view of any level. `mines export --to dzn` writes its data.

int: cells;
int: counts;
array[1..counts] of set of 1..cells: among;
array[1..counts] of int: low;
array[1..counts] of int: high;

array[1..cells] of var 0..1: mine;

constraint forall(n in 1..counts)(sum(cell in among[n])(mine[cell]) in low[n]..high[n]);

solve satisfy;

output [show(mine), "\n"];
