"""A reader who checks an argument on a classic board from its sentences alone.

It imports nothing from `mines`. `known` maps each decided or supposed cell to whether it is a mine.
"""

import re
from collections import Counter

from tests import reference

CELL = r"\((\d+), (\d+)\)"
TIMES = {"once": 1, "twice": 2, "three times": 3, "4 times": 4}
OFTEN = "|".join(TIMES)
CLAIM = (
    rf"(?:\d at {CELL}|board) (?:needs|allows|has)(?: only)? (no|\d+)(?: more)? mines?( too many)?"
    rf"(?: left)?(?: \(counted ({OFTEN})\))?"
)


def cells_in(text):
    return {(int(row), int(col)) for row, col in re.findall(CELL, text)}


class Reader:
    def __init__(self, cells, clues, total, known):
        self.cells, self.clues, self.total, self.known = cells, clues, total, dict(known)
        self.before = []  # what was known when each open supposition was made
        self.sides = []
        self.checked = Counter()

    def read(self, text, decided):
        """Only where a long list of cells is cut short is `decided` taken on trust."""
        grounds, _, verdict = text.lower().partition(", so ")
        claims = list(self._claims(grounds))
        if supposed := re.fullmatch(rf"suppose(?: too)? that {CELL} were (.*)\.", grounds):
            [cell] = cells_in(grounds)
            self.before.append((self.known, cell))
            self.known = self.known | {cell: supposed[3] == "a mine"}
        elif grounds.startswith(("on one side", "on the other")):
            self.sides = [claims] if grounds.startswith("on one") else [*self.sides, claims]
            self._check(r"(\d+) in all", grounds, _mines_in(claims))
        elif grounds.endswith("number in all."):
            self._check(r"an (odd|even) number in", grounds, ("even", "odd")[_mines_in(claims) % 2])
        else:
            if len(sides := self.sides or [[claim] for claim in claims]) == 2:
                self._compare(*sides, grounds)
            self.sides = []
            self._conclude(verdict, decided)

    def _claims(self, text):
        """The cells, the mines and the weight of each count that the text states."""
        for row, col, count, too_many, times in re.findall(CLAIM, text):
            cell = row and (int(row), int(col))
            own = reference.around(cell) & self.cells if cell else self.cells
            found = sum(self.known.get(other, False) for other in own)
            left = (self.clues[cell] if cell else self.total) - found
            assert left == int(count.replace("no", "0")) * (-1 if too_many else 1)
            self.checked["count"] += 1
            yield own - self.known.keys(), left, TIMES.get(times, 1)

    def _compare(self, first, second, text):
        weights, gap = Counter(), _mines_in(first) - _mines_in(second)
        for sign, side in (1, first), (-1, second):
            for cells, _, times in side:
                weights.update(dict.fromkeys(cells, sign * times))
        beyond = [weight for weight in weights.values() if weight > 0]
        self._check(r"leaves (\d+) for", text, gap)
        self._check(r"is (\d+) mines? short", text, gap)
        self._check(r"first side needs (\d+) more", text, gap)
        self._check(r"second side allows (\d+) more", text, -gap)
        self._check(r"for only (\d+) other", text, len(beyond))
        self._check(r"first side's (\d+) cell", text, len(beyond))
        self._check(r"can add (?:only |just )?(\d+)", text, sum(beyond))
        self._check(r"only (\d+) to spare", text, sum(beyond) - gap)
        assert "covers all" not in text or not beyond
        assert not gap or not re.search("used up|are level", text)
        if "does not cover" in text:
            uncovered = _cells_of(first) - _cells_of(second)
            assert [weights[cell] for cell in uncovered] == beyond == [1] * len(beyond)
        for named, weight in re.findall(
            rf"(\(\d.*?) \(({OFTEN}) more\)", text.partition("often")[2]
        ):
            self.checked["count more"] += 1
            assert {weights[cell] for cell in cells_in(named)} == {TIMES[weight]}
        for cost, named, state in re.findall(r"(\d+) if (.*?) were (a mine|safe)", text):
            self.checked["would cost"] += 1
            weight = int(cost) * (1 if state == "safe" else -1)
            assert {weights[cell] for cell in cells_in(named)} == {weight}
            assert int(cost) > sum(beyond) - gap

    def _conclude(self, verdict, decided):
        """A verdict on the cell that was last supposed must go against that, and ends it."""
        said = {}
        for named, state in re.findall(r"(.*?) (?:is|are) (safe|a mine|mines)", verdict):
            said |= dict.fromkeys(cells_in(named), state != "safe")
        if self.before and self.before[-1][1] in said:
            earlier, cell = self.before.pop()
            assert said == {cell: not self.known[cell]}
            self.known = earlier | said
            self.checked["supposition"] += 1
        else:
            fresh = {cell: decided[cell] for cell in decided.keys() - self.known.keys()}
            assert said == fresh or ("other cells" in verdict and said.items() < fresh.items())
            self.known = self.known | fresh

    def _check(self, pattern, text, expected):
        for found in re.findall(pattern, text):
            assert found == str(expected)
            self.checked[pattern] += 1


def _mines_in(claims):
    return sum(mines * times for _, mines, times in claims)


def _cells_of(claims):
    return set().union(*(cells for cells, _, _ in claims))
