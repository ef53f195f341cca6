"""What can be read off constraints at a glance. A connection's cuts are far shorter for it."""

from collections.abc import Sequence

from mines.backends.protocol import AnyOf, Cardinality, Total
from mines.bits import Bits, bits_of
from mines.deadline import paced


class Facts:
    """Each member is indexed by whether it speaks of mines, and not of safe cells."""

    def __init__(self) -> None:
        self.all_are: list[Bits] = [0, 0]
        """The cells that are known to be so."""
        self.some_are: tuple[list[Bits], list[Bits]] = [], []
        """Sets of cells, in each of which at least one is so."""
        self.counted: Bits = 0
        """The cells of every count but the total."""
        self._read = 0

    def read(self, constraints: Sequence[Cardinality], cells: Sequence[int]) -> None:
        """Take in those that are new. One that can be switched off has a helper, and is skipped."""
        for constraint in paced(constraints[self._read :]):
            literals, low, high = constraint
            if len(literals) > 1 and (type(constraint) is AnyOf or min(literals) < 0):
                continue
            if max(map(abs, literals)) <= len(cells):
                among = bits_of([cells[abs(literal) - 1] for literal in literals])
                self.counted |= 0 if isinstance(constraint, Total) else among
                holds = literals[0] > 0
                for is_mine, fewest in (holds, low), (not holds, len(literals) - high):
                    if fewest == len(literals):
                        self.all_are[is_mine] |= among
                    if fewest > 0:
                        self.some_are[is_mine].append(among)
        self._read = len(constraints)
