"""What one file, or one line of a collection, holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mines.bits import first
from mines.board.grid import grid_of
from mines.board.layout import Layout, with_start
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
    select,
    view,
)
from mines.errors import InvalidInput
from mines.game.game import Game


@dataclass(frozen=True)
class Document:
    """A layout, a player's view, or both. `extra` keeps a JSON object's other keys."""

    layout: Layout | None = None
    position: Position | None = None
    title: str = field(default="", compare=False)
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        self.check()

    def check(self) -> None:
        """Raise InvalidInput if the view does not fit the layout."""
        if self.layout and self.position:
            _check_agreement(self.layout, self.position)

    @classmethod
    def of(cls, thing: object) -> "Document":
        if isinstance(thing, Layout):
            return cls(layout=thing)
        if isinstance(thing, Position):
            return cls(position=thing)
        raise InvalidInput(f"expected a Layout or a Position, not {type(thing).__name__}")

    @property
    def main(self) -> Layout | Position:
        """The layout if there is one, and otherwise the position."""
        return self.layout or self.view()

    @property
    def total(self) -> int | None:
        return len(self.layout.mines) if self.layout else self.view().total

    def truth(self) -> Layout:
        if self.layout is None:
            raise InvalidInput("this holds a player's view, but a layout with its mines is needed")
        return self.layout

    def view(self) -> Position:
        """The saved view or, for a bare layout, what the first click shows."""
        if self.position is not None:
            return self.position
        layout = self.truth()
        if layout.start is None:
            raise InvalidInput("this holds a layout with nothing open; give a start (--start)")
        grid_of(layout.rows, layout.cols)
        game = Game(layout)
        game.click(*layout.start)
        return game.position

    def completed(
        self, total: int | None, start: Sequence[int] | None, trust_flags: bool
    ) -> "Document":
        """Apply what the caller supplies. It overrides the file, but never a layout's own count."""
        if self.layout and total not in (None, self.total):
            raise InvalidInput(f"the total given is {total}, but the layout has {self.total} mines")
        position = self.position
        if position and total is not None:
            position = position.with_total(total)
        document = replace(
            self, layout=self.layout and with_start(self.layout, start), position=position
        )
        if position and trust_flags:
            # Trusted flags may be wrong, so this view is no longer checked against the layout.
            vars(document)["position"] = position.trust_flags()
        return document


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
