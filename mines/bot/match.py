"""A series of seeded games, and the one loop that plays a strategy against a board."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from time import perf_counter
from typing import Literal, NamedTuple

from mines.bits import Bits
from mines.board.boards import as_level
from mines.board.cells import Cell, as_cell, as_count, as_size
from mines.board.grid import Grid, grid_of
from mines.board.layout import Layout
from mines.board.placing import as_mine_count, nth_seed, random_mines, rng_for, spared_cells
from mines.board.position import HIDDEN, MINE, Position, view
from mines.bot.fault import Fault
from mines.bot.move import Move, best_guess
from mines.bot.player import Player, Strategy
from mines.constraints.engine import Engine
from mines.errors import InvalidInput, Timeout
from mines.game.game import Game, perform
from mines.game.record import Act
from mines.parallel import Workers
from mines.plugins import import_object
from mines.puzzle.perfect_play import Play
from mines.puzzle.stepwise import Walk
from mines.solve.deduce import deduce
from mines.solve.probabilities import DEFAULT_TIMEOUT

Rules = Literal["classic", "modern"]


@dataclass(frozen=True)
class Played:
    """One game of a match. `Game.new(..., seed=seed)` with its first click deals the same board."""

    seed: str
    won: bool
    seconds: float
    _layout: Layout = field(repr=False)
    _acts: list[Act] = field(repr=False)  # the strategy's own, after the first click
    _assisted: bool = field(repr=False)

    @property
    def guesses(self) -> int:
        """The clicks, after the first, that were not provably safe."""
        if self._assisted:
            return sum(act.action == "click" for act in self._acts)
        game, safe, count = self._begun(), frozenset[Cell](), 0
        for act in self._acts:
            if act.action == "click" and act[1:] not in safe:
                safe = deduce(game.position).safe
                count += act[1:] not in safe
            perform(game, act)
        return count

    @property
    def game(self) -> Game:
        """The game played again, for `review` or `save`, with any forced moves made one by one."""
        game, walk = self._begun(), Walk(as_level(self._layout), Engine(), floods=True)
        shape = walk.level.plan.shape

        def make_forced_moves() -> None:
            for reason in walk.reasons() if self._assisted else ():
                for at in reason.safe:
                    game.click(*shape.cell(at))

        make_forced_moves()
        for act in self._acts:
            perform(game, act)
            if self._assisted and act.action == "click" and act[1:] not in self._layout.mines:
                walk.open([shape.index(act[1:])])
                make_forced_moves()
        return game

    def _begun(self) -> Game:
        game = Game(self._layout)
        game.click(*self._layout.start or ())
        return game


class Stopped(NamedTuple):
    """A game that an error cut short. `played` has it up to the move that was not made."""

    played: Played
    fault: Fault


class _Unaided:
    """As `Play`, but a click opens only what it floods. It is lighter than a `Game`."""

    def __init__(self, grid: Grid, mines: Bits) -> None:
        self._grid, self._mines = grid, mines
        self._zeros, self._opened = grid.full ^ grid.grow(mines), 0

    def open(self, cells: Bits) -> bool:
        while cells:
            self._opened |= cells
            cells = self._grid.grow(cells & self._zeros) & ~self._opened
        return self._opened == self._grid.full ^ self._mines

    def position(self, marked: bool = False) -> Position:
        return view(self._grid, self._mines, self._opened, self._mines.bit_count())


@dataclass(frozen=True)
class Match:
    """Everything that fixes a series of games. A strategy may be given by its import name."""

    rows: int
    cols: int
    count: int
    rules: Rules
    seed: int | str
    strategy: Strategy | str | None = None
    assist: bool = False

    def __post_init__(self) -> None:
        grid_of(*as_size(self.rows, self.cols))
        if self.rules not in ("classic", "modern"):
            raise InvalidInput(f"rules must be 'classic' or 'modern', not {self.rules!r}")
        as_mine_count(self.count, self.rows, self.cols, len(self._spared()))
        rng_for(self.seed)  # this and the next raise now, and not in a worker, if the input is bad
        self._player()

    def games(
        self, count: int, workers: Workers, on_stop: Callable[[Stopped], object] | None = None
    ) -> Iterator[Played]:
        """`on_stop` is shown a game that an error stopped, before that error is raised."""
        with closing(self._attempts(count, workers)) as attempts:
            for game in attempts:
                if isinstance(game, Stopped):
                    if on_stop:
                        on_stop(game)
                    error = game.fault.error
                    error.add_note(f"It stopped the game with seed {game.played.seed!r}.")
                    raise error
                yield game

    def _attempts(self, count: int, workers: Workers) -> Generator[Played | Stopped, None, None]:
        finished = 0
        try:
            for game in workers.map(self._play, range(as_count(count, "games", 1)), batch=20):
                yield game
                finished += 1
        except Timeout as error:  # a worker died, and cannot say which game it was playing
            seed = nth_seed(self.seed, finished)
            raise Timeout(f"{error}. The games from seed {seed} on have no result") from None

    def _play(self, number: int) -> Played | Stopped:
        """An error is returned and not raised, so that the earlier games of its batch are kept."""
        began, seed, spared = perf_counter(), nth_seed(self.seed, number), self._spared()
        mines = random_mines(self.rows, self.cols, self.count, rng_for(seed), spared)
        layout = Layout(self.rows, self.cols, mines, start=spared[0])
        assisted = self.assist or self.strategy is None
        acts: list[Act] = []
        try:
            won, fault = self._to_the_end(layout, spared[0], assisted, acts), None
        except (Exception, SystemExit) as error:
            won, fault = False, Fault.of(error)
        seconds = perf_counter() - began
        played = Played(seed, won, seconds, _layout=layout, _acts=acts, _assisted=assisted)
        return Stopped(played, fault) if fault else played

    def _to_the_end(self, layout: Layout, cell: Cell, assisted: bool, acts: list[Act]) -> bool:
        """Play from `cell`, adding to `acts`. Opening a mine loses, as does marking a safe cell."""
        grid, player, engine = grid_of(self.rows, self.cols), self._player(), Engine()
        mines = grid.bits(layout.mines)
        # `Play` knows the mines only to be quick: it opens just what the position forces.
        play = Play(grid, mines, engine) if assisted else _Unaided(grid, mines)
        marks: list[Cell] = []
        while cell not in layout.mines:
            engine.deadline.restart(DEFAULT_TIMEOUT)
            if play.open(1 << grid.index(cell)):
                return True
            position, is_mine = play.position(marked=True).marked(marks, MINE), True
            while is_mine:
                is_mine, cell = _move_in(position, player)
                acts.append(Act("flag" if is_mine else "click", *cell))
                if is_mine:
                    if cell not in layout.mines:
                        return False
                    if not assisted:
                        marks.append(cell)
                    position = position.marked([cell], MINE)
        return False

    def _player(self) -> Player:
        strategy = _the_bot if self.strategy is None else self.strategy
        function = import_object(strategy) if isinstance(strategy, str) else strategy
        return Player(function, takes_a_field=False)

    def _spared(self) -> list[Cell]:
        """The first click, and then any neighbours that it keeps clear."""
        if self.rules == "classic":
            return [(0, 0)]
        # Modern rules open (3, 3), or (2, 2) on a board smaller than the Intermediate preset.
        inset = 3 if min(self.rows, self.cols) >= 16 else 2
        start = min(inset, (self.rows - 1) // 2), min(inset, (self.cols - 1) // 2)
        return spared_cells(self.rows, self.cols, start, "opening")


def _the_bot(position: Position) -> Move:
    return best_guess(position, Engine.of("pysat", DEFAULT_TIMEOUT))


def _move_in(position: Position, player: Player) -> tuple[bool, Cell]:
    is_mine, answer = False, player(position)
    if isinstance(answer, list | tuple) and len(answer) == 3:
        is_mine, *answer = answer
    cell = as_cell(answer, position.rows, position.cols, "the strategy's move")
    if position.codes[position.plan.shape.index(cell)] != HIDDEN:
        raise InvalidInput(f"the strategy named {cell}, which is not hidden")
    return bool(is_mine), cell
