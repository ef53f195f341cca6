"""One game at the terminal, apart from the screen: its moves, its clock and its save file."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any, Literal, NamedTuple, get_args

from mines.bits import bits_of, indices
from mines.board.cells import Cell, Window, as_cell, as_list, as_size, brief
from mines.board.grid import MAX_CELLS, grid_of
from mines.board.layout import Layout, as_layout
from mines.board.placing import as_mine_count, random_mines, rng_for, spared_cells
from mines.board.position import CLUES, UNNUMBERED, Position, cells_with, grid_under
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.errors import InvalidInput
from mines.formats import json_board
from mines.formats.document import Document
from mines.formats.lines import readable
from mines.game.game import Game, Status
from mines.puzzle.generate import generate
from mines.solve.seam import blaming, completed, system_of

Action = Literal["click", "flag", "chord"]

# Past this many cells the solver is shown the part of the board that is on the screen.
_SOLVED_WHOLE = 250_000


class Act(NamedTuple):
    action: Action
    row: int
    col: int


@dataclass(frozen=True)
class Setup:
    """A game whose mines are placed at its first click."""

    rows: int
    cols: int
    count: int
    no_guess: bool = False
    seed: int | None = None

    def __post_init__(self) -> None:
        as_mine_count(self.count, *as_size(self.rows, self.cols), spared=1)
        if self.no_guess:
            grid_of(self.rows, self.cols)

    def deal(self, click: Cell) -> Layout:
        """An opening at `click`, if there is room for one. This can be slow."""
        if self.no_guess:
            return generate(
                self.rows, self.cols, self.count, start=click, seed=self.seed, timeout=20
            )
        spared = spared_cells(self.rows, self.cols, click, "opening")
        if self.count + len(spared) > self.rows * self.cols:
            spared = [click]
        mines = random_mines(self.rows, self.cols, self.count, rng_for(self.seed), spared)
        return Layout(self.rows, self.cols, mines, start=click)


class Sitting:
    """`layout` is None until the board is dealt. `given` is what a loaded board begins with."""

    def __init__(self, setup: Setup, layout: Layout | None = None, title: str = "") -> None:
        self.setup, self.layout, self.title = setup, layout, title
        self.given: list[Act] = []
        self.acts: list[Act] = []
        self.game = self._new_game()
        self._banked, self._since = 0.0, None if layout is None else monotonic()

    @classmethod
    def fresh(cls, setup: Setup) -> "Sitting":
        seed = secrets.randbelow(10**9) if setup.seed is None else setup.seed
        return cls(replace(setup, seed=seed))

    @classmethod
    def of(cls, document: Document, seed: int | None = None) -> "Sitting":
        """Resume a saved game, begin a layout, or play on from a view with mines that fit it."""
        layout = document.layout or _fitting(document.view(), seed)
        setup = Setup(
            layout.rows, layout.cols, min(len(layout.mines), layout.rows * layout.cols - 1)
        )
        sitting = cls(setup, layout, document.title)
        if "moves" in document.extra:
            sitting.acts = [
                _act(item, layout) for item in as_list(document.extra["moves"], "moves")
            ]
            seconds = document.extra.get("seconds", 0)
            if type(seconds) not in (int, float) or not 0 <= seconds < 10**12:
                raise InvalidInput(f'"seconds" must be a number, 0 or more, not {brief(seconds)}')
            sitting._banked = seconds
        elif document.position:
            sitting.given = list(_acts_to(document.position))
        elif layout.start:
            sitting.given = [Act("click", *layout.start)]
        sitting._replay()
        return sitting

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else monotonic() - self._since)

    def begin(self, game: Game) -> None:
        """Take over a game on the layout that `setup.deal` gave. Flags placed so far stay."""
        self.layout, self.game = game.layout, game
        for act in self.acts:
            game.flag(act.row, act.col)

    def do(self, act: Act) -> bool:
        """Make a move. Return whether it changed anything."""
        changed = bool(getattr(self.game, act.action)(act.row, act.col))
        if changed:
            self.acts.append(act)
            self._run_clock()
        return changed

    def undo(self) -> bool:
        if not self.acts:
            return False
        self.acts.pop()
        self._replay()
        return True

    def before_the_last_move(self) -> Game:
        return self._played(self.given + self.acts[:-1])

    def saved(self) -> str:
        """Our JSON board, with the moves and the clock as two more keys."""
        if self.layout is None:
            raise InvalidInput("there is nothing to save before the first click")
        small = self.layout.rows * self.layout.cols <= MAX_CELLS
        progress = {"moves": self.given + self.acts, "seconds": round(self.seconds, 1)}
        view = self.game.position if small else None
        return readable(json_board.write(Document(self.layout, view, self.title, progress)))

    def _new_game(self) -> Game:
        return Game(self.layout or Layout(self.setup.rows, self.setup.cols, []))

    def _played(self, acts: list[Act]) -> Game:
        game = self._new_game()
        for action, row, col in acts:
            getattr(game, action)(row, col)
        return game

    def _replay(self) -> None:
        self.game = self._played(self.given + self.acts)
        self._run_clock()

    def _run_clock(self) -> None:
        running = self.layout is not None and self.game.status is Status.PLAYING
        self._banked, self._since = self.seconds, monotonic() if running else None


def is_seen_in_part(game: Game) -> bool:
    return game.rows * game.cols > _SOLVED_WHOLE


def for_the_solver(game: Game, on_screen: Window) -> tuple[Position, Cell]:
    """The position to reason about, and the board's cell at its corner."""
    if not is_seen_in_part(game):
        return game.position, (0, 0)
    window = on_screen.grown(3, game.rows, game.cols)
    return game.position_in(window), window[:2]


def _fitting(position: Position, seed: int | None) -> Layout:
    """Mines that fit a view which came without any. They lean towards a random scatter."""
    system, engine, rng = system_of(position), Engine.of("pysat", 60), rng_for(seed)
    hidden = indices(system.hidden)
    count = len(hidden) // 5 if system.mines is None else min(max(system.mines, 0), len(hidden))
    with blaming(position, engine):
        mines = find_mines(system, engine, bits_of(rng.sample(hidden, count)), rng)
    return as_layout(completed(position, mines))


def _acts_to(position: Position) -> Iterator[Act]:
    grid = grid_under(position)
    yield from (
        Act("click", *cell) for cell in grid.cells(cells_with(position, *CLUES, UNNUMBERED))
    )
    yield from (Act("flag", *cell) for cell in sorted(position.flags | position.known_mines))


def _act(item: Any, layout: Layout) -> Act:
    action, *cell = as_list(item, "a move") or [None]
    if action not in get_args(Action):
        raise InvalidInput(f"a move must begin with one of {get_args(Action)}, not {brief(action)}")
    return Act(action, *as_cell(cell, layout.rows, layout.cols, "a move"))
