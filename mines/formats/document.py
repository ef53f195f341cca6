"""What one file, or one line of a collection, holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mines.bits import first
from mines.board.boards import as_board, as_level, plainest, resumed
from mines.board.cells import Cell
from mines.board.grid import MAX_CELLS, grid_of
from mines.board.layout import Layout, with_start
from mines.board.level import Level
from mines.board.placing import PRESETS
from mines.board.plan import Plan
from mines.board.position import (
    CLUES,
    MINE,
    UNNUMBERED,
    Position,
    cells_with,
    code_rows,
    codes_of,
    from_code_rows,
    grid_under,
    is_plain,
    plan_of,
    rule_names_in,
    select,
    view,
)
from mines.board.shape import AnyCell
from mines.errors import InvalidInput
from mines.formats.comments import Comment
from mines.formats.shot import Shot
from mines.game.game import Game, acts_of, perform, recorded_game
from mines.game.record import Act

CREDITS = ("author", "description")
"""The keys of `extra` that stay with a board when it is changed."""

TEXT_BELOW = "the text below the board"

_NO_START = "this holds a layout with nothing open; give a start (--start)"


@dataclass(frozen=True)
class Document:
    """A layout or a level, a player's view, or both. `extra` keeps a JSON object's other keys.

    `notes` say what the reader had to infer, and `hit` is the mine that ended a lost game.
    `recorded` holds the moves of a game that was played in another program, and `unfollowed` says
    why a replay has none. `shot` is the picture that a view was read from.

    `comments` are written again by the formats that have comments. `omitted` names all else that
    the file held and this does not, such as TEXT_BELOW, so that the file is never replaced by
    less. `puzzle_id` is what Tametsi knows a level by.
    """

    layout: Layout | None = None
    position: Position | None = None
    title: str = field(default="", compare=False)
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)
    level: Level | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)
    hit: Cell | None = field(default=None, compare=False)
    recorded: Sequence[Act] | None = field(default=None, compare=False)
    shot: Shot | None = field(default=None, compare=False)
    unfollowed: str = field(default="", compare=False)
    comments: tuple[Comment, ...] = field(default=(), compare=False)
    omitted: tuple[str, ...] = field(default=(), compare=False)
    puzzle_id: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        self.check()

    def check(self) -> None:
        """Raise InvalidInput if the view does not fit the mines."""
        if self.layout and self.position and is_plain(self.position):
            _check_agreement(self.layout, self.position)
        elif (board := self.layout or self.level) and self.position:
            resumed(as_level(board), self.position)
            if self.position.total not in (None, self.total):
                raise InvalidInput(f"the view's total, {self.position.total}, is not the level's")

    @classmethod
    def of(cls, thing: object) -> "Document":
        if isinstance(thing, Layout):
            return cls(layout=thing)
        if isinstance(thing, Level):
            return holding(thing, None, "")
        if isinstance(thing, Position):
            return cls(position=thing)
        if isinstance(thing, Game):
            if thing.layout is None:
                raise InvalidInput("this game has no mines yet: they are placed at its first click")
            view = thing.position if thing.rows * thing.cols <= MAX_CELLS else None
            if isinstance(thing.layout, Level):
                return cls(None, view, extra={"moves": acts_of(thing)}, level=thing.layout)
            return cls(thing.layout, view, extra={"moves": acts_of(thing)})
        raise InvalidInput(
            f"expected a Layout, a Level, a Position or a Game, not {type(thing).__name__}"
        )

    @property
    def main(self) -> Layout | Level | Position:
        """What holds the mines, or else the position."""
        return self.layout or self.level or self.view()

    @property
    def is_plain(self) -> bool:
        """Whether it is a plain rectangle, with no more told than the total."""
        return self.level is None and (self.position is None or is_plain(self.position))

    @property
    def total(self) -> int | None:
        if self.level:
            return self.level.total
        return len(self.layout.mines) if self.layout else self.view().total

    @property
    def rule_names(self) -> set[str]:
        names = self.level.rule_names if self.level else set()
        return names | rule_names_in(self.position) if self.position else names

    def board(self) -> Layout | Level:
        board = self.layout or self.level
        if board is None:
            raise InvalidInput("this holds a player's view, but a layout with its mines is needed")
        return board

    def truth(self) -> Layout:
        board = self.board()
        if isinstance(board, Level):
            raise InvalidInput("this holds a level, but a plain layout is needed")
        return board

    def truth_and_plan(self) -> tuple[Level | None, Plan]:
        board = self.level or self.layout
        truth = as_level(board) if board else None
        return truth, truth.plan if truth else plan_of(self.view())

    def resumed(self) -> Level:
        """The board, begun from the player's view of it."""
        if self.position is None:
            raise InvalidInput("--from-view needs a position, and this has none")
        return resumed(as_level(self.board()), self.position)

    def described_as(self, source: "Document") -> "Document":
        """This board, with the title, the credits and the comments of the one it was made from."""
        credits = {key: source.extra.get(key) for key in CREDITS}
        return replace(self, title=source.title, extra=credits, comments=source.comments)

    def remarks(self) -> list[str]:
        """The notes and, for a picture of a standard game with no total, the usual one."""
        board, usual = self.main, []
        if self.shot and self.total is None:
            usual = [
                f"no total is taken from a picture; on {name}, the usual one is --total {mines}"
                for name, (rows, cols, mines) in PRESETS.items()
                if sorted([rows, cols]) == sorted([board.rows, board.cols])
            ]
        return [*self.notes, *usual]

    def as_level(self) -> Level:
        """The board for a game that has no first click."""
        if self.layout and self.layout.start is None:
            raise InvalidInput(_NO_START)
        return as_level(self.board())

    def view(self) -> Position:
        """The saved view or, with none, what a level or a layout's first click shows."""
        if self.position is not None:
            return self.position
        if self.level:
            return self.level.position
        layout = self.truth()
        if layout.start is None:
            raise InvalidInput(_NO_START)
        grid_of(layout.rows, layout.cols)
        game = Game(layout)
        game.click(*layout.start)
        return game.position

    def completed(self, total: int | None, start: AnyCell | None, trust_flags: bool) -> "Document":
        """Apply what the caller supplies. It overrides the file, but never the mines' own count."""
        board, position = self.layout or self.level, self.position
        if board and total is not None and total != len(board.mines):
            raise InvalidInput(
                f"the total given is {total}, but the layout has {len(board.mines)} mines"
            )
        if position and total is not None:
            position = position.with_total(total)
        level = self.level
        if level and (total, start) != (None, None):
            tells_total = level.tells_total or total is not None
            level = as_level(as_board(level, start)).changed(tells_total=tells_total)
        layout = self.layout and with_start(self.layout, start)
        document = replace(self, layout=layout, level=level, position=position)
        if position and trust_flags:
            # Trusted flags may be wrong, so this view is no longer checked against the layout.
            vars(document)["position"] = position.trust_flags()
        return document


def holding(truth: Level | None, position: Position | None, title: str) -> Document:
    """A level is held as a Layout if one can hold it."""
    board = plainest(truth) if truth else None
    if isinstance(board, Layout):
        return Document(board, position, title)
    return Document(None, position, title, level=board)


def recorded(layout: Layout, acts: Sequence[Act]) -> Document:
    """The layout, with the view that another program's moves lead to."""
    game = recorded_game(layout)
    for act in acts:
        perform(game, act)
    return Document(layout, game.position, recorded=acts)


def _check_agreement(layout: Layout, position: Position) -> None:
    if (layout.rows, layout.cols) != (position.rows, position.cols):
        raise InvalidInput("the layout and the view are of different sizes")
    if position.total not in (None, len(layout.mines)):
        raise InvalidInput(f"the total is {position.total}, but {len(layout.mines)} mines are laid")
    grid = grid_under(position)
    mines, clues = grid.bits(layout.mines), cells_with(position, *CLUES)
    difference = int.from_bytes(codes_of(position), "little") ^ grid.count_lanes(mines)
    wrong = clues & ~select(difference.to_bytes(grid.size, "little"), (0,))
    wrong |= (
        mines & (clues | cells_with(position, UNNUMBERED)) | cells_with(position, MINE) & ~mines
    )
    if wrong:
        raise InvalidInput(
            f"cell {grid.cell(first(wrong))} does not agree with where the mines are"
        )


def layout_of(rows: Sequence[bytes]) -> Layout:
    """The layout whose mines are the MINE codes. Any numbers among the codes must be right."""
    shown = from_code_rows(rows)
    layout = Layout(shown.rows, shown.cols, shown.known_mines)
    _check_agreement(layout, shown)
    return layout


def solved_rows(layout: Layout) -> list[bytes]:
    """Every cell of a layout as a clue or a MINE."""
    grid = grid_of(layout.rows, layout.cols)
    mines = grid.bits(layout.mines)
    return code_rows(view(grid, mines, grid.full ^ mines, None, mines))
