"""A reason in words."""

from collections.abc import Collection, Sequence

from mines.board.grid import Grid
from mines.constraints.steps import Reason
from mines.constraints.system import Clue, cells_of

_MOST_NAMED = 8


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(reason: Reason, grid: Grid, numbers: bytes) -> str:
    """`numbers` gives the number that each clue shows, by grid index."""
    text = _Words(reason, grid, numbers).argument()
    return text[0].upper() + text[1:]


class _Words:
    def __init__(self, reason: Reason, grid: Grid, numbers: bytes) -> None:
        self._reason, self._grid, self._numbers = reason, grid, numbers

    def argument(self) -> str:
        clues, left, _, _ = self._reason
        if left is not None:
            return self._with_total(clues, left)
        if len(clues) == 1:
            return self._one(clues[0])
        if len(clues) == 2:
            a, b = sorted(clues, key=lambda clue: (-clue.mines, len(clue.cells)))
            return self._two(a, b)
        return f"{self._demands(clues)}. However these are all met, {self._verdict()}."

    def _one(self, clue: Clue) -> str:
        if clue.mines:
            room = plural(len(clue.cells), "hidden cell")
            return (
                f"{self._name(clue)} {self._needs(clue)} and has only {room}, so {self._verdict()}."
            )
        met = "already has all its mines" if self._numbers[clue.at] else "touches no mine"
        return f"{self._name(clue)} {met}, so {self._verdict()}."

    def _two(self, a: Clue, b: Clue) -> str:
        """A's own cells are the mines, and B's own cells are safe."""
        _, _, safe, mines = self._reason
        if not mines:
            return (
                f"{self._name(a)} {self._needs(a)} among {self._cells(a.cells)}. That also fills "
                f"{self._name(b)}, so {self._verdict()}."
            )
        text = (
            f"{self._name(a)} {self._needs(a)}, but {self._name(b)} allows only {b.mines} in the "
            f"cells that they share, so {self._are(mines, 'a mine', 'mines')}."
        )
        if safe:
            verdict = self._are(safe, "safe", "safe")
            text += f" The shared cells then fill {self._name(b)}, so {verdict}."
        return text

    def _with_total(self, clues: Sequence[Clue], left: int) -> str:
        if not clues and not left:
            return f"every mine has been found, so {self._verdict()}."
        remain = f"{plural(left, 'mine')} {'is' if left == 1 else 'are'} left"
        if not clues:
            return f"{remain} for as many hidden cells, so {self._verdict()}."
        because = "However these are met with that total,"
        if len(cells_of(clues)) == sum(len(clue.cells) for clue in clues):
            spare = left - sum(clue.mines for clue in clues)
            because = f"That leaves {plural(spare, 'mine') if spare else 'none'} for the rest, so"
        return f"{remain} on the board, and {self._demands(clues)}. {because} {self._verdict()}."

    def _demands(self, clues: Sequence[Clue]) -> str:
        return "; ".join(
            f"{self._name(clue)} {self._needs(clue)} among {self._cells(clue.cells)}"
            for clue in clues
        )

    def _verdict(self) -> str:
        safe, mines = self._reason.safe, self._reason.mines
        parts = [self._are(safe, "safe", "safe")] if safe else []
        return ", and ".join(parts + ([self._are(mines, "a mine", "mines")] if mines else []))

    def _name(self, clue: Clue) -> str:
        return f"the {self._numbers[clue.at]} at {self._grid.cell(clue.at)}"

    def _needs(self, clue: Clue) -> str:
        more = "more " if clue.mines < self._numbers[clue.at] else ""
        return f"needs {plural(clue.mines, more + 'mine')}"

    def _are(self, cells: Collection[int], one: str, many: str) -> str:
        return f"{self._cells(cells)} {f'is {one}' if len(cells) == 1 else f'are {many}'}"

    def _cells(self, cells: Collection[int]) -> str:
        names = [str(self._grid.cell(at)) for at in sorted(cells)[:_MOST_NAMED]]
        if len(cells) > _MOST_NAMED:
            names[3:] = [f"{len(cells) - 3:,} other cells"]
        return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
