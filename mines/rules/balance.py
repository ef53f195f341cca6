"""The mines are spread evenly over the rows, and over the columns."""

from collections import Counter
from collections.abc import Iterator, Set
from math import gcd

from mines.board.plan import Count, told_lines
from mines.board.rule import BoardRule, Demand
from mines.board.shape import Shape
from mines.constraints.parts import Equal, Sum
from mines.rules.squares import OnSquares
from mines.words import plural

_NOUNS = {"rows": "rows", "cols": "columns"}


class Balance(OnSquares, BoardRule):
    name = "balance"
    letter = "B"
    words = "All rows hold the same number of mines, and so do all columns."

    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        return not self.breach(shape, mines)

    def demands(self, shape: Shape) -> Iterator[Demand]:
        for noun, lines in _lines(shape):
            part = Equal.of(line.cells for line in lines)
            yield Demand(
                self.name, f"the {noun}", part.cells, (part,), "must hold equally many mines"
            )
        yield self._one_total(shape)

    def _one_total(self, shape: Shape) -> Demand:
        """This follows from the others. But a solver that tried one share for the rows and another
        for the columns would need a pigeonhole proof to see that they must make the same total.
        """
        (_, rows), (_, cols) = _lines(shape)
        common = gcd(len(rows), len(cols))
        weights = Counter(dict.fromkeys(rows[0].cells, len(rows) // common))
        weights.subtract(dict.fromkeys(cols[0].cells, len(cols) // common))
        part = Sum.of(list(weights), {0}, list(weights.values()))
        words, asks = f"{rows[0].words} and {cols[0].words}", "must point to the same total"
        return Demand(self.name, words, part.cells, (part,), asks)

    def breach(self, shape: Shape, mines: Set[int]) -> str:
        for _, lines in _lines(shape):
            counts = [len(mines & {*line.cells}) for line in lines]
            for line, count in zip(lines, counts, strict=True):
                if count != counts[0]:
                    held = plural(counts[0], "mine")
                    return f"{lines[0].words} has {held}, and {line.words} has {count}"
        return ""

    def obstacle(self, shape: Shape, total: int) -> str | None:
        for noun, lines in _lines(shape):
            if total % len(lines):
                return f"{len(lines)} {noun} cannot share them equally"
        return None


def _lines(shape: Shape) -> list[tuple[str, list[Count]]]:
    """A line that is all holes is not on the board."""
    return [(noun, told_lines(shape, [word])) for word, noun in _NOUNS.items()]
