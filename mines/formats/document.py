"""What one file, or one line of a collection, holds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mines.bits import first
from mines.board.boards import Board, as_board, as_level, plainest, resumed
from mines.board.cells import Cell
from mines.board.grid import MAX_CELLS, grid_of
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import preset_of_size
from mines.board.plan import Plan
from mines.board.position import CLUES, MINE, UNNUMBERED, Position, from_code_rows, select, view
from mines.board.shape import AnyCell
from mines.errors import InvalidInput
from mines.formats.comments import Comment
from mines.formats.shot import Shot
from mines.game.game import Game, acts_of, perform, recorded_game, terms_of
from mines.game.record import Act, as_acts
from mines.game.terms import USUAL, Terms

CREDITS = ("author", "description")
"""The keys of `extra` that stay with a board when it is changed."""

TEXT_BELOW = "the text below the board"


@dataclass(frozen=True)
class Document:
    """A `board` with its mines, a player's view, or both. `extra` keeps a JSON object's other keys.

    `notes` say what the reader had to infer, and `hit` is the mine that ended a lost game.
    `recorded` holds the moves of a game that was played in another program, and `unfollowed` says
    why a replay has none. `shot` is the picture that a view was read from.

    `comments` are written again by the formats that have comments. `omitted` names whatever else
    the file held, such as TEXT_BELOW, so that a command can refuse to overwrite the file and lose
    it. `puzzle_id` is the ID by which Tametsi knows a level. `terms` are those of a saved game.
    """

    board: Board | None = None
    position: Position | None = None
    title: str = field(default="", compare=False)
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    hit: Cell | None = field(default=None, compare=False)
    recorded: Sequence[Act] | None = field(default=None, compare=False)
    shot: Shot | None = field(default=None, compare=False)
    unfollowed: str = field(default="", compare=False)
    comments: tuple[Comment, ...] = field(default=(), compare=False)
    omitted: tuple[str, ...] = field(default=(), compare=False)
    puzzle_id: str = field(default="", compare=False)
    has_a_ruler: bool = field(default=False, compare=False)  # as a typed grid may
    trusts_flags: bool = field(default=False, compare=False)
    terms: Terms = field(default=USUAL, compare=False)

    def __post_init__(self) -> None:
        if not self.trusts_flags:  # a trusted flag counts as a known mine, and may be wrong
            self.check()

    def check(self) -> None:
        """Raise InvalidInput if the view does not fit the mines."""
        if isinstance(self.board, Layout) and self.position and self.position.is_plain:
            _check_agreement(self.board, self.position)
        elif self.board and self.position:
            self.resumed()
            if self.position.total not in (None, self.total):
                raise InvalidInput(f"the view's total, {self.position.total}, is not the level's")

    @classmethod
    def of(cls, thing: object) -> "Document":
        if isinstance(thing, Board):
            return cls(plainest(thing))
        if isinstance(thing, Position):
            return cls(position=thing)
        if not isinstance(thing, Game):
            found = type(thing).__name__
            raise InvalidInput(f"expected a Layout, a Level, a Position or a Game, not {found}")
        if thing.layout is None:
            raise InvalidInput("this game has no mines yet: they are placed at its first click")
        position = thing.position if thing.rows * thing.cols <= MAX_CELLS else None
        return cls(thing.layout, position, extra={"moves": acts_of(thing)}, terms=terms_of(thing))

    @property
    def main(self) -> Board | Position:
        return self.board or self.view()

    @property
    def size(self) -> tuple[int, int]:
        return self.main.rows, self.main.cols

    @property
    def is_plain(self) -> bool:
        """Whether it is a plain rectangle, with no more told than the total."""
        return not isinstance(self.board, Level) and (not self.position or self.position.is_plain)

    @property
    def plan(self) -> Plan:
        return as_level(self.board).plan if self.board else self.view().plan

    @property
    def total(self) -> int | None:
        return self.main.total

    @property
    def rule_names(self) -> set[str]:
        return {name for part in (self.board, self.position) if part for name in part.rule_names}

    def require_board(self) -> Board:
        if self.board is None:
            raise InvalidInput("this holds a player's view, but a layout with its mines is needed")
        return self.board

    def require_layout(self) -> Layout:
        if isinstance(board := self.require_board(), Level):
            raise InvalidInput("this holds a level, but a plain layout is needed")
        return board

    def require_start(self) -> Level:
        """The board for a game that has no first click."""
        if self.board and self.board.lacks_a_start:
            raise InvalidInput("this holds a layout with nothing open; give a start (--start)")
        return as_level(self.require_board())

    def view(self) -> Position:
        """The saved view or, with none, what a level or a layout's first click shows."""
        if self.position is not None:
            return self.position
        level, board = self.require_start(), self.require_board()
        if board.start is None:
            return level.position
        game = Game(board)
        game.click(*board.start)
        return game.position

    def resumed(self) -> Level:
        """The board, begun from the player's view of it."""
        if self.position is None:
            raise InvalidInput("--from-view needs a position, and this has none")
        return resumed(as_level(self.require_board()), self.position)

    def saved_acts(self) -> tuple[list[Act], int]:
        """The moves of a saved game, and how many of them set the board up."""
        board, given = self.require_board(), self.extra.get("given", 0)
        acts = as_acts(self.extra["moves"], board.rows, board.cols)
        given = given if type(given) is int else 0
        if board.start and self.extra.get("shown"):
            # A plain level with one cell shown is read as a layout, whose start is still to open.
            return [Act("click", *board.start), *acts], given + 1
        return acts, given

    def described_as(self, source: "Document") -> "Document":
        """This board, with the title, the credits and the comments of the one it was made from."""
        credits = {key: source.extra.get(key) for key in CREDITS}
        return replace(self, title=source.title, extra=credits, comments=source.comments)

    def remarks(self) -> Iterator[str]:
        """The notes and, for a picture of a standard game with no total, the usual one."""
        yield from self.notes
        if self.shot and self.total is None and (preset := preset_of_size(*self.size)):
            name, usual = preset
            yield f"no total is taken from a picture; on {name}, the usual one is --total {usual}"

    def completed(
        self, total: int | None, start: AnyCell | None = None, trust_flags: bool = False
    ) -> "Document":
        """Apply what the caller supplies. It overrides the file, but never the mines' own count."""
        board, position = self.board, self.position
        if total is not None:
            if board and total != (laid := len(board.mines)):
                raise InvalidInput(f"the total given is {total}, but the layout has {laid} mines")
            position = position and position.with_total(total)
            if board and not board.tells_total:
                board = as_level(board).changed(tells_total=True)
        document = replace(self, board=board and as_board(board, start), position=position)
        if position and trust_flags:
            return replace(document, position=position.trust_flags(), trusts_flags=True)
        return document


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
    grid = position.grid
    mines, clues = grid.bits(layout.mines), position.cells_with(*CLUES)
    # Both sides have a byte for each cell, so the difference is 0 wherever a clue is right.
    difference = int.from_bytes(position.codes, "little") ^ grid.count_lanes(mines)
    miscounted = clues & ~select(difference.to_bytes(grid.size, "little"), (0,))
    opened = clues | position.cells_with(UNNUMBERED)
    if wrong := miscounted | (opened & mines) | (position.cells_with(MINE) & ~mines):
        cell = grid.cell(first(wrong))
        raise InvalidInput(f"cell {cell} does not agree with where the mines are")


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
    return view(grid, mines, opened=grid.full ^ mines, total=None, known=mines).code_rows()
