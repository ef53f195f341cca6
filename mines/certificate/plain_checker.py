"""Version 1 of the certificate: a plain rectangle, whose steps are proved by counting."""

from collections.abc import Iterable
from typing import Any

from mines.certificate.strict import MOST_CELLS, Refused, field, require
from mines.errors import Timeout

_MOST_STATES = 2_000_000


class PlainBoard:
    """Cell (row, col) is the number row * (cols + 2) + col, so no neighbour wraps round."""

    def __init__(self, certificate: dict[str, Any]) -> None:
        self.rows, self.cols = rows, cols = [field(certificate, k, int) for k in ("rows", "cols")]
        require(rows > 0 and cols > 0 and rows * cols <= MOST_CELLS, "its size is out of range")
        self.around = [r * (cols + 2) + c for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
        self.mines = self.cells(certificate.get("mines"))
        self.use_total = field(certificate, "use_total", bool)
        self.undecided = {r * (cols + 2) + c for r in range(rows) for c in range(cols)}
        self.open: set[int] = set()
        self.marked: set[int] = set()
        self.reveal(self.cells([certificate.get("start")]))

    def cells(self, pairs: Any) -> set[int]:
        if pairs == []:
            return set()
        try:
            cells = {
                r * (self.cols + 2) + c
                for r, c in pairs
                if type(r) is int and type(c) is int and 0 <= r < self.rows and 0 <= c < self.cols
            }
            if type(pairs) is list and len(cells) == len(pairs):
                return cells
        except (TypeError, ValueError):
            pass
        raise Refused("expected a list of distinct [row, col] cells on the board")

    def near(self, cell: int) -> list[int]:
        return [cell + step for step in self.around]

    def reveal(self, cells: set[int]) -> None:
        require(cells.isdisjoint(self.mines), "it opens a mine")
        while cells:
            self.open |= cells
            self.undecided -= cells
            zeros = [near for near in map(self.near, cells) if self.mines.isdisjoint(near)]
            cells = {cell for near in zeros for cell in near if cell in self.undecided}

    def take(self, step: Any) -> None:
        uses_total = field(step, "uses_total", bool)
        clues = self.cells(step.get("clues"))
        safe, mines = self.cells(step.get("safe")), self.cells(step.get("mines"))
        require(self.use_total or not uses_total, "it uses the total, which the claim rules out")
        require(clues <= self.open, "one of its clues is not open yet")
        require((safe or mines) and safe | mines <= self.undecided, "it must decide hidden cells")
        require(safe.isdisjoint(mines), "it calls a cell both safe and a mine")
        # What each clue still needs is its number, less the mines that are already marked.
        sets = [self.undecided.intersection(self.near(clue)) for clue in clues]
        counts = [(cells, len(cells & self.mines)) for cells in sets]
        if len(counts) == 1 and not uses_total:
            [(cells, need)] = counts
            proved = (not safe or need == 0) and (not mines or need == len(cells))
            proved = proved and safe | mines <= cells
        else:
            left = len(self.mines) - len(self.marked) if uses_total else None
            proved = not _can_differ(counts, safe, mines, self.undecided, left)
        require(proved, "its clues do not force its cells")
        self.marked |= mines
        self.undecided -= mines
        self.reveal(safe)

    def finish(self, solvable: bool, layouts: list[Any]) -> None:
        won = len(self.open) + len(self.mines) == self.rows * self.cols
        require(won == solvable, "the board is solved" if won else "safe cells are still hidden")
        require(not (won and layouts), "a solved board needs no layouts")
        bare = self.undecided | self.marked
        for number, listed in enumerate(layouts):
            mines = self.cells(listed)
            touched = {near for cell in mines ^ self.mines for near in self.near(cell)} & self.open
            fits = mines.isdisjoint(self.open) and all(
                len(mines.intersection(near)) == len(self.mines.intersection(near))
                for near in map(self.near, touched)
            )
            require(fits, f"layout {number} does not fit the clues")
            right_total = not self.use_total or len(mines) == len(self.mines)
            require(right_total, f"layout {number} does not fit the total")
            bare -= mines
        require(won or not bare, "some hidden cell is a mine in none of the layouts")


def _can_differ(
    counts: list[tuple[set[int], int]],
    safe: set[int],
    mines: set[int],
    undecided: set[int],
    left: int | None,
) -> bool:
    """Whether the counts, and `left` mines in all, can be met with some claim coming out false.

    Fill in the clues' cells one at a time. A state is what each clue still needs and whether a
    claim has failed yet; it maps to the possible numbers of mines so far, as the bits of an int.
    """
    states = {(tuple(need for _, need in counts), False): 1}
    room = [len(cells) for cells, _ in counts]
    order = _connected_order(cells for cells, _ in counts)
    for cell in order:
        own = [number for number, (cells, _) in enumerate(counts) if cell in cells]
        for number in own:
            room[number] -= 1
        following: dict[tuple[tuple[int, ...], bool], int] = {}
        for (needs, failed), sums in states.items():
            for value in 0, 1:
                after = list(needs)
                for number in own:
                    after[number] -= value
                    if not 0 <= after[number] <= room[number]:
                        break
                else:
                    state = tuple(after), failed or cell in (safe if value else mines)
                    following[state] = following.get(state, 0) | sums << value
        states = following
        if len(states) > _MOST_STATES:
            raise Timeout("gave up: a step is too large to check")

    # The cells that touch none of the clues take the remaining mines, in any arrangement.
    rest, far_safe, far_mines = len(undecided) - len(order), safe - set(order), mines - set(order)
    for (_, failed), sums in states.items():
        if left is None:
            if failed or far_safe or far_mines:
                return True
            continue
        for spare in (left - used for used in range(sums.bit_length()) if sums >> used & 1):
            fails = failed or (far_safe and spare > 0) or (far_mines and spare < rest)
            if 0 <= spare <= rest and fails:
                return True
    return False


def _connected_order(sets: Iterable[set[int]]) -> list[int]:
    """The cells, always finishing a set that is begun before starting afresh, for fewer states."""
    waiting = list(sets)
    order: dict[int, None] = {}
    while waiting:
        nearest = min(waiting, key=lambda s: (s.isdisjoint(order), len(s.difference(order))))
        waiting.remove(nearest)
        order.update(dict.fromkeys(sorted(nearest)))
    return list(order)
