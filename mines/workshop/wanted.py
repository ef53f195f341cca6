"""The difficulty that is asked for."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, repeat
from math import inf
from numbers import Real
from sys import float_info
from typing import NamedTuple

from mines.board.cells import as_count, as_list, brief
from mines.errors import InvalidInput
from mines.puzzle.grade import TIERS, Grade, GradeName, grade_of, unscored_grade_of
from mines.puzzle.score import Rating, rating_of
from mines.puzzle.stepwise import Walk
from mines.solve.technique import Technique, is_of_a_rule, techniques
from mines.solve.waves import Wave
from mines.words import plural

Range = Sequence[float | None]
"""The least and the most. None leaves that end open."""

Required = Iterable[str] | Mapping[str, int]
"""Techniques, each as "overlap" or as "overlap:3", or a mapping to how many waves must need it."""

ROUTINE: Technique = "one-clue"
"""The technique that nearly every board begins with, which `first` therefore looks past."""

_TIMES = re.compile(r"[0-9]{1,9}")
_LEAST_CLUES = {"subset": 2, "1-2": 2, "overlap": 2, "line-region": 2, "chain": 3}
_QUICK_TRIES = 20  # about how many take as long as one that is graded at each clue
_POINTS_A_WAVE = 3  # about what one wave of two-clue steps scores


class _Miss(NamedTuple):
    """One way in which a grade is not what is wanted, and by about how many waves."""

    words: str
    size: float


@dataclass(frozen=True)
class Wanted:
    """It is false if any no-guess board will do.

    `require` says how many waves must need each technique, at least.
    """

    grade: GradeName | None = None
    require: Mapping[Technique, int] = field(default_factory=dict)
    forbid: frozenset[Technique] = frozenset()
    least: float = 0
    most: float = inf
    first: Technique | None = None

    @classmethod
    def of(
        cls,
        grade: GradeName | None,
        require: Required,
        forbid: Iterable[str],
        score: Range | None,
        first: str | None,
    ) -> "Wanted":
        if grade not in (None, *TIERS):
            raise InvalidInput(f"grade must be one of {tuple(TIERS)}, not {grade!r}")
        if first is not None and _technique(first) == ROUTINE:
            raise InvalidInput(
                f"{ROUTINE} cannot be asked for first: nearly every board begins with it, so the "
                "first technique is the first that is needed beyond it"
            )
        banned = frozenset(map(_technique, _listed(forbid)))
        wanted = cls(grade, _as_times(require), banned, *_as_range(score), first)
        if both := wanted.needed & banned:
            raise InvalidInput(f"the technique {min(both)} is both required and forbidden")
        for name in sorted(wanted.needed & _LEAST_CLUES.keys()):
            if _LEAST_CLUES[name] > wanted.largest_step:
                raise InvalidInput(
                    f"the technique {name} takes at least {_LEAST_CLUES[name]} clues, and no step "
                    f"of a board that is {grade} takes so many"
                )
        return wanted

    def __bool__(self) -> bool:
        return self != ANY

    @property
    def needed(self) -> set[Technique]:
        """The techniques that are required, or that must come first."""
        return {*self.require, self.first} if self.first else {*self.require}

    @property
    def of_the_waves(self) -> "Wanted":
        """All of it but the tier. What a seed gives for a tier alone must never change."""
        return replace(self, grade=None)

    @property
    def has_a_ceiling(self) -> bool:
        return self.largest_step < inf or bool(self.forbid) or self.most < inf

    @property
    def largest_step(self) -> float:
        """The size of the largest step that the tier allows."""
        floor = TIERS[self.grade] if self.grade else inf
        return min((size - 1 for size in TIERS.values() if size > floor), default=inf)

    def ceilings(self) -> Iterator[bool]:
        """For each try at a puzzle, whether to hold it under the ceiling as its clues are removed.

        That takes a grade for each clue, and does nothing to make a technique needed. So if one is,
        most tries go without, and are only checked at the end.
        """
        if self.has_a_ceiling and self.needed:
            return cycle([True, *[False] * _QUICK_TRIES])
        return repeat(self.has_a_ceiling)

    def check_occasion(self, rules: Collection[str], has_counts: bool, has_total: bool) -> None:
        """Refuse to search for a technique that these rules give no occasion for."""
        lacks = {name: f"a {name} rule" for name in filter(is_of_a_rule, self.needed - {*rules})}
        if not has_counts:
            lacks["line-region"] = "the count of a line or a group"
        if not has_total:
            lacks["mine-count"] = "the total"
        for name in sorted(self.needed & lacks.keys()):
            raise InvalidInput(f"a {name} step needs {lacks[name]}, which the player is not told")

    def grade_of(self, walk: Walk) -> Grade | None:
        """As much of a grade as is needed to judge it. A tier alone takes no waves."""
        return grade_of(walk) if self.of_the_waves else unscored_grade_of(walk)

    def allows(self, graded: Grade | None) -> bool:
        """Whether a board needs no guess, and is no harder than is wanted."""
        return graded is not None and not any(self._excesses(graded))

    def is_met_by(self, graded: Grade | None) -> bool:
        return graded is not None and not self.misses(graded)

    def misses(self, graded: Grade) -> list[str]:
        """In words, each way in which a grade is not what is wanted."""
        return [miss.words for miss in (*self._excesses(graded), *self._lacks(graded))]

    def gap(self, graded: Grade | Rating) -> float:
        """A rough measure of all the misses, to guide a search. It is 0 only if there is none."""
        return sum(miss.size for miss in (*self._excesses(graded), *self._lacks(graded)))

    def gap_in(self, waves: Iterable[Wave]) -> float:
        """The same but for the tier, and quicker. It also shrinks as `first` comes sooner."""
        played = list(waves)
        needs = [wave.technique for wave in played if wave.technique != ROUTINE]
        late = needs.index(self.first) if self.first in needs else 0
        return self.gap(rating_of(played)) + late / (late + 1)

    def _excesses(self, graded: Grade | Rating) -> Iterator[_Miss]:
        if self.grade and isinstance(graded, Grade) and TIERS[graded.level] > TIERS[self.grade]:
            too_large = sum(n for size, n in graded.steps.items() if size > self.largest_step)
            yield _Miss(f"it is {graded.level}, not {self.grade}", too_large)
        for name, waves in graded.techniques.items():
            if name in self.forbid:
                yield _Miss(f"it needs a {name} step", waves)
        if (over := graded.score - self.most) > 0:
            yield _Miss(f"its score is above {self.most:g}", over / _POINTS_A_WAVE)

    def _lacks(self, graded: Grade | Rating) -> Iterator[_Miss]:
        if self.grade and isinstance(graded, Grade) and TIERS[graded.level] < TIERS[self.grade]:
            too_small = TIERS[self.grade] - graded.hardest
            yield _Miss(f"it is {graded.level}, not {self.grade}", too_small)
        for name, times in sorted(self.require.items()):
            if not (waves := graded.techniques.get(name, 0)):
                yield _Miss(f"it needs no {name} step", times)
            elif waves < times:
                words = f"it needs {name} in {plural(waves, 'wave')}, not {times}"
                yield _Miss(words, times - waves)
        if self.first and (found := graded.first_technique) != self.first:
            needs = f"{found} first" if found else f"nothing beyond {ROUTINE}"
            # A board that needs the technique later on is nearer than one that never does.
            size = 1 if self.first in graded.techniques else 2
            yield _Miss(f"it needs {needs}, where {self.first} should come first", size)
        if (under := self.least - graded.score) > 0:
            yield _Miss(f"its score is below {self.least:g}", under / _POINTS_A_WAVE)


ANY = Wanted()


def _as_range(score: Range | None) -> tuple[float, float]:
    ends = [None, None] if score is None else as_list(score, "the score")
    if len(ends) != 2 or not all(
        end is None or (isinstance(end, Real) and not end < 0) for end in ends
    ):
        raise InvalidInput(f"a range of scores is (least, most), not {brief(score)}")
    if any(end is not None and float_info.max < end < inf for end in ends):
        raise InvalidInput("a limit on the score is too large to be one")
    least, most = ends[0] or 0, inf if ends[1] is None else ends[1]
    if not least <= most:
        raise InvalidInput(f"the range of scores from {least:g} to {most:g} is empty")
    return least, most


def _as_times(require: Required) -> dict[Technique, int]:
    """A name that is repeated is asked for as many times as its largest number, not their sum."""
    pairs = require.items() if isinstance(require, Mapping) else map(_split, _listed(require))
    times: dict[Technique, int] = {}
    for name, number in pairs:
        what = f"the number of times that {_technique(name)} is required"
        times[name] = max(as_count(number, what, 1), times.get(name, 0))
    return times


def _split(item: object) -> tuple[Technique, int | str]:
    """The two halves of "overlap:3". A second half that is no number stays text, to be refused."""
    if not isinstance(item, str) or ":" not in item:
        return _technique(item), 1
    name, _, number = map(str.strip, item.partition(":"))
    return name, int(number) if _TIMES.fullmatch(number) else number


def _listed(names: Iterable[str]) -> list[object]:
    return [names] if isinstance(names, str) else as_list(names, "techniques")


def _technique(name: object) -> Technique:
    if isinstance(name, str) and name in techniques():
        return name
    if isinstance(name, str) and name.partition(":")[0] in techniques():
        raise InvalidInput(f"{brief(name)} has a number of times, which only a required one can")
    raise InvalidInput(f"unknown technique {brief(name)}; choose from {', '.join(techniques())}")
