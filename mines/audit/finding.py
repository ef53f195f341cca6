"""What an audit found, and that in words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mines.board.layout import Layout
from mines.board.level import Level
from mines.errors import MinesError
from mines.puzzle.grade import Grade
from mines.puzzle.verdict import Verdict
from mines.render.picture import Picture
from mines.solve.explain import Step
from mines.words import plural

_MOST_CELLS_SHOWN = 20


@dataclass
class Finding:
    """A board has a `verdict`, a pencil puzzle has `solutions`, and what failed has an `error`."""

    name: str
    error: MinesError | None = None
    verdict: Verdict | None = None
    solutions: tuple[Layout | Level, ...] = ()
    use_total: bool = True
    has_end: bool = True  # false if time ran out in finding where play sticks
    searched: bool = False  # whether the start had to be looked for
    grade: Grade | None = None
    misses: list[str] = field(default_factory=list)  # of the difficulty that was wanted
    steps: list[Step] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def is_sound(self) -> bool:
        """Whether it needs no guess, or has one solution."""
        return bool(self.verdict) or len(self.solutions) == 1


def lines(finding: Finding) -> list[str]:
    """The verdict, and then any detail."""
    found = [headline(finding)]
    if finding.verdict is not None and finding.has_end and (window := finding.verdict.window):
        named = _first_few(finding.verdict.stuck_at)
        found.append(f"stuck at {named}; see the window (top, left, rows, cols) = {tuple(window)}")
    if finding.grade:
        found += _described(finding.grade)
    if finding.misses:
        found.append(f"out of range: {'; '.join(finding.misses)}")
    return found + [f"{number}. {step}" for number, step in enumerate(finding.steps, 1)]


def headline(finding: Finding) -> str:
    verdict = finding.verdict
    if verdict is None:
        return f"a pencil puzzle with {'one' if finding.is_sound else 'more than one'} solution"
    start = f"from {verdict.start or 'what is shown'}"
    if not verdict:
        start = f"from every start; {verdict.start} gets furthest" if finding.searched else start
        return f"needs a guess {'with' if finding.use_total else 'without'} the total, {start}"
    starts = _first_few(verdict.starts)
    line = f"no guess {start}, {'with' if verdict.needs_total else 'without'} the total"
    return f"{line}; starts that work, one for each opening: {starts}" if finding.searched else line


def _first_few(cells: Sequence[object]) -> str:
    named = " ".join(map(str, cells[:_MOST_CELLS_SHOWN]))
    return f"{named} ..." if len(cells) > _MOST_CELLS_SHOWN else named


def _described(graded: Grade) -> list[str]:
    sizes = ", ".join(f"{count} of size {size}" for size, count in graded.steps.items()) or "none"
    return [
        f"grade {graded.level}; steps: {sizes}; 3BV {graded.bbbv}; "
        f"{plural(graded.openings, 'opening')}",
        f"score {graded.score:g}; techniques: {techniques(graded)}",
    ]


def techniques(graded: Grade) -> str:
    return ", ".join(f"{count} {name}" for name, count in graded.techniques.items()) or "none"
