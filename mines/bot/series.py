"""The boards that a strategy is tried on: dealt from a seed, or given."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mines.board.boards import Board, as_board, is_a_field
from mines.board.cells import Cell, as_count, as_list, as_size
from mines.board.grid import check_solvable_size
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import as_mine_count, nth_seed, random_mines, rng_for, spared_cells
from mines.errors import InvalidInput

Rules = Literal["classic", "modern"]


@dataclass(frozen=True)
class Series:
    """Everything that fixes a seeded series of boards.

    Fields for `checkio` have a zero at (0, 0), and need neither a guess nor the total.
    """

    rows: int
    cols: int
    count: int
    rules: Rules
    seed: int | str
    no_guess: bool = False
    checkio: bool = False

    def __post_init__(self) -> None:
        """Raise now, and not in a worker, if the input is bad."""
        check_solvable_size(*as_size(self.rows, self.cols))
        if self.rules not in ("classic", "modern"):
            raise InvalidInput(f"rules must be 'classic' or 'modern', not {self.rules!r}")
        if self.checkio and self.rules != "classic":
            raise InvalidInput("a CheckiO field starts at (0, 0), so its rules cannot be modern")
        as_mine_count(self.count, self.rows, self.cols, len(self._spared()))
        rng_for(self.seed)

    def deals(self, games: int) -> Iterator["Deal"]:
        numbers = range(as_count(games, "games", 1))
        return (Deal(nth_seed(self.seed, number), self) for number in numbers)

    def board(self, seed: str) -> Layout:
        size, spared = (self.rows, self.cols), self._spared()
        if self.no_guess or self.checkio:
            from mines.workshop.generate import generate

            start, use_total = spared[0], not self.checkio
            return generate(*size, self.count, start=start, seed=seed, use_total=use_total)
        mines = random_mines(*size, self.count, rng_for(seed), spared)
        return Layout(*size, mines, start=spared[0])

    def _spared(self) -> list[Cell]:
        """The first click, and then any neighbours that it keeps clear."""
        if self.rules == "classic":
            return spared_cells(self.rows, self.cols, (0, 0), "opening" if self.checkio else "safe")
        # Modern rules open (3, 3), or (2, 2) on a board smaller than the Intermediate preset.
        inset = 3 if min(self.rows, self.cols) >= 16 else 2
        start = min(inset, (self.rows - 1) // 2), min(inset, (self.cols - 1) // 2)
        return spared_cells(self.rows, self.cols, start, "opening")


class Deal(NamedTuple):
    """One game's board. A series deals it in the worker, since a no-guess board takes a while."""

    seed: str
    source: Series | Board

    def board(self) -> Board:
        return self.source.board(self.seed) if isinstance(self.source, Series) else self.source


def given_deals(boards: Iterable[Board], checkio: bool) -> list[Deal]:
    """In place of a seed, each has its place in the list."""
    if not (given := list(map(as_board, as_list(boards, "boards")))):
        raise InvalidInput("there is no board to play")
    for number, board in enumerate(given):
        check_solvable_size(board.rows, board.cols)
        if checkio and isinstance(board, Level) and not is_a_field(board):
            raise InvalidInput(f"board {number} is a level, which a CheckiO field cannot hold")
    return [Deal(str(number), board) for number, board in enumerate(given)]
