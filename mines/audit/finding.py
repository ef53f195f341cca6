"""What an audit found, and that in words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.shape import AnyCell, label
from mines.errors import MinesError
from mines.puzzle.grade import Grade
from mines.puzzle.verdict import Verdict
from mines.render.picture import Picture
from mines.solve.explain import Step, in_full
from mines.words import plural
from mines.workshop.wanted import ROUTINE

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
    # The technique and the points of each wave, by the number of steps that come before it.
    waves: dict[int, tuple[str, float]] = field(default_factory=dict)
    pictures: list[Picture] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    spare: tuple[AnyCell, ...] | None = None  # None unless they were asked for, and it is sound
    keeps_difficulty: bool = False  # whether a spare cell must leave the difficulty that was wanted
    page: Path | None = None  # the walkthrough, once it is written
    number: int | None = None  # its place in a campaign, from 1
    title: str = ""  # its title in a campaign

    @property
    def is_sound(self) -> bool:
        """Whether it needs no guess, or has one solution."""
        return bool(self.verdict) or len(self.solutions) == 1

    @property
    def has_passed(self) -> bool:
        return self.is_sound and not self.misses and not self.error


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
    if finding.spare is not None:
        found += _spared(finding, finding.spare)
    waves = count(1)
    for number, step in enumerate(finding.steps, 1):
        if wave := finding.waves.get(number - 1):
            found.append(f"wave {next(waves)}: {wave[0]}, which scores {wave[1]:.2f}")
        opening, *rest = in_full(step)
        margin = f"{number}. "
        found += [margin + opening, *(" " * len(margin) + line for line in rest)]
    return found


def result(finding: Finding) -> str:
    """A few words on a board that was to be graded, for a row of a table."""
    if finding.error:
        return "error"
    return ("; ".join(finding.misses) or "ok") if finding.is_sound else headline(finding)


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
    """The tier comes last, since it calls a plain count of the mines fiendish."""
    sizes = ", ".join(f"{count} of size {size}" for size, count in graded.steps.items()) or "none"
    return [
        f"score {graded.score:g}; hardest technique: {hardest(graded)}; "
        f"first beyond {ROUTINE}: {graded.first_technique or 'none'}",
        f"waves: {techniques(graded)}",
        f"grade {graded.level}; steps: {sizes}; 3BV {graded.bbbv}; "
        f"{plural(graded.openings, 'opening')}",
    ]


def _spared(finding: Finding, cells: Sequence[AnyCell]) -> list[str]:
    noun = "spare clue" if finding.verdict is None else "spare cell"
    proviso = ", if it is to have the difficulty asked for" if finding.keeps_difficulty else ""
    if not cells:
        return [f"no {noun}{proviso}"]
    found = [f"{plural(len(cells), noun)}{proviso}: {' '.join(map(label, cells))}"]
    if len(cells) > 1:
        found.append("each of them can go by itself, but they cannot always go together")
    return found


def hardest(graded: Grade) -> str:
    return graded.hardest_technique or "none"


def techniques(graded: Grade) -> str:
    return ", ".join(f"{count} {name}" for name, count in graded.techniques.items()) or "none"
