"""Clauses about the cells. Cell n is variable n + 1, which is true for a mine."""

from collections.abc import Iterable, Mapping
from itertools import product

from mines.deadline import look
from mines.errors import Timeout

Pattern = Mapping[int, bool]
"""Some cells, each with whether it is a mine."""

MOST_LITERALS = 10_000_000


def literal(cell: int, is_mine: bool) -> int:
    return cell + 1 if is_mine else -cell - 1


class Formula:
    """Each helper variable is a function of the cells, so defining one rules out no layout."""

    def __init__(self, cells: int) -> None:
        self.true = self.top = cells + 1
        self._fresh = [[self.true]]
        self._written = 0
        self._decided: dict[int, bool] = {}
        self._counters: dict[tuple[tuple[int, ...], int], list[int]] = {}

    def fresh(self) -> list[list[int]]:
        """The clauses that have been written since the last call."""
        clauses, self._fresh = self._fresh, []
        return clauses

    def require(self, *literals: int) -> None:
        """At least one of these holds."""
        if self.true not in literals:
            self._fresh.append([one for one in dict.fromkeys(literals) if one != -self.true])
            self._spend(len(literals))

    def decide(self, cell: int, is_mine: bool) -> None:
        """From now on the cell is a constant, which keeps later statements small."""
        self.require(literal(cell, is_mine))
        self._decided[cell] = is_mine

    def is_so(self, cell: int, is_mine: bool) -> int:
        if cell in self._decided:
            return self.true if self._decided[cell] == is_mine else -self.true
        return literal(cell, is_mine)

    def occurs(self, pattern: Pattern) -> int:
        """A literal that holds just when each cell is as the pattern has it."""
        self._spend(len(pattern))
        parts = [self.is_so(cell, is_mine) for cell, is_mine in pattern.items()]
        parts = [part for part in parts if part != self.true]
        if -self.true in parts:
            return -self.true
        if len(parts) <= 1:
            return parts[0] if parts else self.true
        whole = self._helper()
        for part in parts:
            self.require(-whole, part)
        self.require(whole, *(-part for part in parts))
        return whole

    def choice(self, test: int, if_so: int, if_not: int) -> int:
        """A literal that is `if_so` where `test` holds, and `if_not` elsewhere."""
        if if_so == if_not:
            return if_so
        chosen = self._helper()
        for sign in 1, -1:
            self.require(-test, -sign * chosen, sign * if_so)
            self.require(test, -sign * chosen, sign * if_not)
            self.require(-sign * chosen, sign * if_so, sign * if_not)
        return chosen

    def at_least(self, literals: Iterable[int], most: int) -> list[int]:
        """Item k holds just when k or more of the literals do. The last k may be `most` or more.

        It is followed by a false item, so that the last count reads like any other.
        """
        literals = list(literals)
        certain = literals.count(self.true)
        unknown = tuple(one for one in literals if abs(one) != self.true)
        return [self.true] * certain + self._counter(unknown, max(most - certain, 1))

    def _counter(self, literals: tuple[int, ...], most: int) -> list[int]:
        """A totalizer: each half is counted in unary, and the two counts are added."""
        if len(literals) <= 1:
            return [self.true, *literals, -self.true]
        most, half = min(most, len(literals)), len(literals) // 2
        if (literals, most) not in self._counters:
            left, right = self._counter(literals[:half], most), self._counter(literals[half:], most)
            both = [self.true, *(self._helper() for _ in range(most)), -self.true]
            for i, j in product(range(len(left) - 1), range(len(right) - 1)):
                if i + j <= most:
                    self.require(-left[i], -right[j], both[i + j])
                if i + j < most:
                    self.require(left[i + 1], right[j + 1], -both[i + j + 1])
            self._counters[literals, most] = both
        return self._counters[literals, most]

    def _spend(self, literals: int) -> None:
        look()
        self._written += literals
        if self._written > MOST_LITERALS:
            raise Timeout(f"gave up: the level's facts take more than {MOST_LITERALS:,} literals")

    def _helper(self) -> int:
        self.top += 1
        return self.top
