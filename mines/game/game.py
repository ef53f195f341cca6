"""Playing a board: clicks, flags and chords, winning and losing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Any, get_args

from mines.board.boards import Board, as_board, as_level
from mines.board.cells import Window, as_cell, as_count, as_int, as_list, as_size
from mines.board.grid import MAX_CELLS, check_solvable_size
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import FirstClick, Seed, as_mine_count, random_mines, rng_for, spared_cells
from mines.board.position import Position, aligned
from mines.board.shape import AnyCell
from mines.errors import InvalidInput
from mines.game.dense import DenseSurface
from mines.game.general import LevelSurface
from mines.game.record import Act, Action
from mines.game.surface import Surface
from mines.game.terms import LUCK_SECONDS, USUAL, Luck, Terms, terms_with

if TYPE_CHECKING:
    from mines.game.luck import Fate


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class Change:
    """What a move did: how many safe cells it opened, and the mine that it hit, if any.

    It is false if the move did nothing. Iterating lists the cells that were opened.
    """

    opened: int = 0
    hit: AnyCell | None = None
    _lists: Sequence[Callable[[], Iterable[AnyCell]]] = field(default=(), repr=False, compare=False)

    def __iter__(self) -> Iterator[AnyCell]:
        return chain.from_iterable(cells() for cells in self._lists)

    def __bool__(self) -> bool:
        return self.opened > 0 or self.hit is not None


class Game:
    """A game on a layout of any size, or on a level. A move that is not legal changes nothing.

    A move names its cell by row and column or, on a graph, by the tile's name alone.

    With `luck` "fair", a guess that is made when no cell is forced safe is safe if it can be: the
    hidden mines are drawn again, from `seed`, among the layouts that fit. With "strict", any other
    guess also loses. A move that needs more than `timeout` seconds raises Timeout, and is not made.
    """

    def __init__(
        self,
        layout: Layout | Level,
        *,
        luck: Luck = "plain",
        seed: Seed = None,
        timeout: float | None = LUCK_SECONDS,
    ) -> None:
        if luck == "plain" and seed is not None:
            raise InvalidInput("with plain luck nothing is drawn, so a seed does not apply")
        self._lay(as_board(layout))
        self.rows, self.cols, self.total = layout.rows, layout.cols, layout.total
        self._pending: tuple[Random, FirstClick] | None = None
        self._trusts_chords = False
        self._flags: set[AnyCell] = set()
        self._opened = 0
        self._hit: AnyCell | None = None
        self._acts: list[Act] = []
        self._terms = USUAL
        self._fate: Fate | None = None
        set_terms(self, terms_with(luck, seed), timeout)

    @classmethod
    def new(
        cls,
        rows: int,
        cols: int,
        count: int,
        *,
        seed: Seed = None,
        first_click: FirstClick = "any",
        luck: Luck = "plain",
        timeout: float | None = LUCK_SECONDS,
    ) -> "Game":
        """A game with `count` mines at random.

        With `first_click` "safe" or "opening", the mines are placed at the first click, away from
        that cell or from its neighbours too. `luck` and `timeout` are as for the class.
        """
        rows, cols = as_size(rows, cols)
        if first_click not in get_args(FirstClick):
            raise InvalidInput(
                f"first_click must be 'any', 'safe' or 'opening', not {first_click!r}"
            )
        terms = terms_with(luck, seed)
        if first_click == "any":
            game = cls(Layout(rows, cols, random_mines(rows, cols, count, rng_for(seed))))
        else:
            most_spared = len(spared_cells(rows, cols, (rows // 2, cols // 2), first_click))
            game = cls(Layout(rows, cols, []))
            game.total = as_mine_count(count, rows, cols, most_spared)
            game._pending = rng_for(seed), first_click
        set_terms(game, terms, timeout)
        return game

    @property
    def layout(self) -> Layout | Level | None:
        """Where the mines are for now, or None while they wait for the first click."""
        return None if self._pending else self._layout

    @property
    def status(self) -> Status:
        if self._hit is not None:
            return Status.LOST
        # A layout that is all mines cannot be won, while a level may be won before any move.
        can_be_won = self._opened > 0 or not self._layout.starts_with_a_click
        return Status.WON if can_be_won and not safe_cells_left(self) else Status.PLAYING

    @property
    def flags(self) -> frozenset[AnyCell]:
        """The flags that stand. A flood sweeps away those in its path."""
        on_mines = self._flags & self._surface.mines
        return frozenset(on_mines.union(filter(self._surface.is_hidden, self._flags)))

    def click(self, row: int | str, col: int | None = None) -> Change:
        """Open a hidden cell that has no flag."""
        act = self._act("click", row, col)
        if self._pending and targets_of(self, act):
            (rng, policy), start = self._pending, (act.row, act.col)
            spared = spared_cells(self.rows, self.cols, start, policy)
            mines = random_mines(self.rows, self.cols, self.total or 0, rng, spared)
            self._lay(Layout(self.rows, self.cols, mines, start=start))
            self._pending = None
        return self._open(act)

    def flag(self, row: int | str, col: int | None = None) -> bool:
        """Put a flag on a hidden cell, or take it off. Return whether that was done."""
        act = self._act("flag", row, col)
        cell = cell_of(self, act)
        if cell is None or self.status is not Status.PLAYING or not self._surface.is_hidden(cell):
            return False
        self._flags ^= {cell}
        self._surface.mark(cell)
        self._acts.append(act)
        return True

    def chord(self, row: int | str, col: int | None = None) -> Change:
        """On a number with that many flags round it, open its other neighbours."""
        return self._open(self._act("chord", row, col))

    def print_board(self, *, window: Sequence[int] | None = None) -> str:
        """The board, or the window (top, left, rows, cols) of it, as text.

        `#` is hidden, `F` a flag and `X` the mine that was hit. On a level, `-` is a hole, `+` a
        safe cell with no number, and `*` a mine that is shown.
        """
        return "\n".join(aligned(self._surface.texts(self._window(window), self._flags, self._hit)))

    printBoard = print_board

    @property
    def position(self) -> Position:
        """What the player sees, with the total if it is told. A mine that was hit is known."""
        self._window(None)
        # The total is the game's, since a surface lacks any mines that wait for the first click.
        return self._surface.position(self._flags, self._hit).with_total(self.total)

    def position_in(self, window: Sequence[int]) -> Position:
        """The position inside (top, left, rows, cols), with cells counted from its corner.

        What is deduced from it holds on the whole board, because it drops what speaks of cells
        outside: the total, and each number that touches an unopened cell out there.
        """
        part = self._window(window)
        if part == (0, 0, self.rows, self.cols):
            return self.position
        return self._surface.position_in(part, self._flags, self._hit)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Lay the saved progress over a new game, which has all that an older pickle lacks."""
        Game.__init__(self, state["_layout"])
        saved = vars(state.pop("_surface"))
        vars(self._surface).update({key: saved[key] for key in saved.keys() - {"_grid", "_index"}})
        vars(self).update(state)

    def _lay(self, board: Board) -> None:
        self._layout = board
        self._surface: Surface
        if isinstance(board, Level):
            self._surface = LevelSurface(board)
        elif board.rows * board.cols <= MAX_CELLS:
            self._surface = DenseSurface(board)
        else:
            from mines.game.sparse import SparseSurface

            self._surface = SparseSurface(board)

    def _act(self, action: Action, row: int | str, col: int | None) -> Act:
        if col is None and isinstance(self._layout, Level):
            shape = self._layout.plan.shape
            return Act(action, *shape.place(shape.find(row, "the cell")))
        return Act(action, as_int(row, "the row"), as_int(col, "the column"))

    def _open(self, act: Act) -> Change:
        targets, floods = targets_of(self, act), []
        if not targets:
            return Change()
        # A layout promises that its start is safe, and perhaps that it needs no guess from there.
        if self._fate and (self._opened or targets != [self._layout.start]):
            self._meet(self._fate, targets)
        for cell in targets:
            if cell in self._surface.mines:
                self._hit = cell if self._hit is None else self._hit
            elif self._surface.is_hidden(cell):  # an earlier flood may have opened it
                floods.append(self._surface.open(cell))
        opened = sum(count for count, _ in floods)
        self._opened += opened
        self._acts.append(act)
        return Change(opened, self._hit, [cells for _, cells in floods])

    def _meet(self, fate: "Fate", targets: list[AnyCell]) -> None:
        if board := fate.redrawn(self._layout, targets, lambda: self.position):
            self._layout, self._surface = board, replayed(board, self._acts)._surface

    def _window(self, given: Sequence[int] | None) -> Window:
        """Check a window, and cut it off at the board's far edges."""
        parts = [0, 0, self.rows, self.cols] if given is None else as_list(given, "a window")
        if len(parts) != 4:
            raise InvalidInput(f"a window is (top, left, rows, cols), not {given!r}")
        corner = as_cell(parts[:2], self.rows, self.cols, "the window's corner")
        size = as_count(parts[2], "the window's rows", 1), as_count(parts[3], "its columns", 1)
        window = Window(*corner, *size).grown(0, self.rows, self.cols)
        if window.rows * window.cols > MAX_CELLS:
            raise InvalidInput(
                f"{window.rows:,} x {window.cols:,} cells are too many to show (the limit is "
                f"{MAX_CELLS:,}); use print_board(window=...) or position_in(...) with a window "
                "(top, left, rows, cols)"
            )
        return window


def recorded_game(layout: Board) -> Game:
    """A game that follows another program's: a flood stops at a flag, and a chord is on trust."""
    game = Game(layout)
    game._surface = LevelSurface(as_level(layout).changed(shown=0), barriers=game._flags)
    game._trusts_chords = True
    return game


def replayed(
    board: Board, acts: Iterable[Act], terms: Terms = USUAL, timeout: float | None = LUCK_SECONDS
) -> Game:
    """The game after these moves, which goes on from there on these terms.

    Luck never changes what has been shown, so the moves need only the last layout that it drew.
    """
    game = Game(board)
    for act in acts:
        perform(game, act)
    set_terms(game, terms, timeout)
    return game


def set_terms(game: Game, terms: Terms, timeout: float | None = LUCK_SECONDS) -> None:
    game._terms, game._fate = terms, None
    if terms.luck != "plain":
        from mines.game import luck  # it loads the solver, which a plain game does without

        check_solvable_size(game.rows, game.cols)
        if game.total is None and terms.density is None:
            game._terms = terms._replace(density=luck.density_of(as_level(game._layout)))
        game._fate = luck.Fate(game._terms, timeout)


def terms_of(game: Game) -> Terms:
    return game._terms


def perform(game: Game, act: Act) -> Change | bool:
    """Make a move. The result is true if that changed anything."""
    result: Change | bool = getattr(game, act.action)(act.row, act.col)
    return result


def cell_of(game: Game, act: Act) -> AnyCell:
    """None for a hole, or a place off the board."""
    return game._surface.cell_at((act.row, act.col))


def is_hidden(game: Game, cell: AnyCell) -> bool:
    return game._surface.is_hidden(cell)


def targets_of(game: Game, act: Act) -> list[AnyCell]:
    """The hidden cells that a click or a chord would open, before any flood."""
    cell, surface = cell_of(game, act), game._surface
    if cell is None or act.action == "flag" or game.status is not Status.PLAYING:
        return []
    if act.action == "click":
        return [cell] if cell not in game._flags and surface.is_hidden(cell) else []
    if surface.is_hidden(cell) or cell in surface.mines:
        return []
    cells = surface.counted_by(cell) if game._trusts_chords or has_its_flags(game, cell) else []
    return [cell for cell in cells if cell not in game._flags and surface.is_hidden(cell)]


def has_its_flags(game: Game, cell: AnyCell) -> bool:
    """Whether a cell has as many flags round it as hidden mines, as a chord needs."""
    around = set(filter(game._surface.is_hidden, game._surface.counted_by(cell)))
    return len(around & game._flags) == len(around & game._surface.mines)


def safe_cells_left(game: Game) -> int:
    return game._surface.hidden_safe - game._opened


def acts_of(game: Game) -> list[Act]:
    """The moves so far that changed something."""
    return list(game._acts)
