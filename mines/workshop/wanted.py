"""The difficulty that is asked for."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from numbers import Real

from mines.board.cells import as_list, brief
from mines.errors import InvalidInput
from mines.puzzle.grade import TIERS, Grade, GradeName
from mines.solve.technique import is_of_a_rule, techniques

Range = Sequence[float | None]
"""The least and the most. None leaves that end open."""


@dataclass(frozen=True)
class Wanted:
    """It is false if any no-guess board will do."""

    grade: GradeName | None = None
    require: frozenset[str] = frozenset()
    forbid: frozenset[str] = frozenset()
    least: float = 0
    most: float = inf

    @classmethod
    def of(
        cls,
        grade: GradeName | None,
        require: Iterable[str],
        forbid: Iterable[str],
        score: Range | None,
    ) -> "Wanted":
        if grade not in (None, *TIERS):
            raise InvalidInput(f"grade must be one of {tuple(TIERS)}, not {grade!r}")
        needed, banned = _techniques(require), _techniques(forbid)
        if both := needed & banned:
            raise InvalidInput(f"the technique {min(both)} is both required and forbidden")
        ends = [None, None] if score is None else as_list(score, "the score")
        if len(ends) != 2 or not all(
            end is None or (isinstance(end, Real) and not end < 0) for end in ends
        ):
            raise InvalidInput(f"a range of scores is (least, most), not {brief(score)}")
        least, most = ends[0] or 0, inf if ends[1] is None else ends[1]
        if not least <= most:
            raise InvalidInput(f"the range of scores from {least:g} to {most:g} is empty")
        return cls(grade, needed, banned, least, most)

    def __bool__(self) -> bool:
        return self != ANY

    @property
    def has_a_ceiling(self) -> bool:
        return self.grade not in (None, "fiendish") or bool(self.forbid) or self.most < inf

    def check_occasion(self, rules: Collection[str], has_counts: bool, has_total: bool) -> None:
        """Refuse to search for a technique that these rules give no occasion for."""
        lacks = {name: f"a {name} rule" for name in filter(is_of_a_rule, self.require - {*rules})}
        if not has_counts:
            lacks["line-region"] = "the count of a line or a group"
        if not has_total:
            lacks["mine-count"] = "the total"
        for name in sorted(self.require & lacks.keys()):
            raise InvalidInput(f"a {name} step needs {lacks[name]}, which the player is not told")

    def allows(self, graded: Grade | None) -> bool:
        """Whether a board needs no guess, and is no harder than is wanted."""
        return graded is not None and not any(self._excesses(graded))

    def is_met_by(self, graded: Grade | None) -> bool:
        return graded is not None and not self.misses(graded)

    def misses(self, graded: Grade) -> list[str]:
        """In words, each way in which a grade is not what is wanted."""
        found = [*self._excesses(graded)]
        if self.grade and TIERS[graded.level] < TIERS[self.grade]:
            found.append(f"it is {graded.level}, not {self.grade}")
        unused = sorted(self.require - graded.techniques.keys())
        found += (f"it needs no {name} step" for name in unused)
        if graded.score < self.least:
            found.append(f"its score is below {self.least:g}")
        return found

    def _excesses(self, graded: Grade) -> Iterator[str]:
        if self.grade and TIERS[graded.level] > TIERS[self.grade]:
            yield f"it is {graded.level}, not {self.grade}"
        yield from (f"it needs a {name} step" for name in graded.techniques if name in self.forbid)
        if graded.score > self.most:
            yield f"its score is above {self.most:g}"


ANY = Wanted()


def _techniques(names: Iterable[str]) -> frozenset[str]:
    listed = [names] if isinstance(names, str) else as_list(names, "techniques")
    for name in listed:
        if name not in techniques():
            raise InvalidInput(
                f"unknown technique {brief(name)}; choose from {', '.join(techniques())}"
            )
    return frozenset(listed)
