"""The score of a board's waves. The scale is ours, and has not been measured on people."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from mines.solve.technique import Technique, is_of_a_rule, techniques
from mines.solve.waves import Wave

_POINTS: dict[Technique, float] = {"subset": 1, "1-2": 1, "overlap": 2, "line-region": 2}
_AN_EASY_CELL = 0.05  # points, for each that one clue decides
_A_MOVE = 2  # the cells that a move typically decides


class Rating(NamedTuple):
    """The members of a `Grade` that come from the waves."""

    score: float
    techniques: dict[Technique, int]
    hardest_technique: Technique | None
    first_technique: Technique | None

    def as_a_key(self) -> tuple[object, ...]:
        """The easier sorts first, and two that differ never tie."""
        return self.score, list(self.techniques.items()), str(self[2:])


def rating_of(waves: Iterable[Wave]) -> Rating:
    score, needed, rungs = 0.0, Counter[Technique](), set()
    for wave in waves:
        score += points(wave)
        needed[wave.technique] += 1
        rungs.add((wave.rung, wave.technique))
    return Rating(
        score=round(score, 1),
        techniques={name: needed[name] for name in techniques() if name in needed},
        hardest_technique=max(rungs)[1] if rungs else None,
        first_technique=next((name for name in needed if name != "one-clue"), None),
    )


def points(wave: Wave) -> float:
    """One move of the wave must be found. That counts up to double, the fewer there are."""
    cells = len(wave.safe) + len(wave.mines)
    if wave.technique == "one-clue":
        return cells * _AN_EASY_CELL
    if wave.technique in _POINTS:
        own = _POINTS[wave.technique]
    elif is_of_a_rule(wave.technique) or wave.size == 1:
        own = wave.size
    else:
        own = wave.size**2 / 2
    return own * (1 + 1 / max(cells / _A_MOVE, 1))
