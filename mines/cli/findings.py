"""What `mines verify` prints about a finding."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from mines.audit import Audit, Finding
from mines.cli.records import position_as_json, solutions_as_json, step_as_json
from mines.cli.status import NO, YES, status_of
from mines.puzzle.grade import Grade
from mines.words import plural

_MOST_CELLS_SHOWN = 20


def status(finding: Finding) -> int:
    if finding.error:
        return status_of(finding.error)
    return YES if finding.is_sound and not finding.misses else NO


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


def as_json(finding: Finding, audit: Audit) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": finding.name, "status": status(finding)}
    if (verdict := finding.verdict) is not None:
        fields |= {
            "solvable": verdict.solvable,
            "use_total": finding.use_total,
            "needs_total": verdict.needs_total,
            "start": verdict.start,
            "starts": verdict.starts,
            "stuck": None,
            "stuck_at": (),
            "window": None,
        }
        if finding.has_end and verdict.stuck:
            stuck = position_as_json(verdict.stuck)
            fields |= {"stuck": stuck, "stuck_at": verdict.stuck_at, "window": verdict.window}
        if finding.solutions:
            fields["layouts"] = [one.mines for one in finding.solutions]
    elif finding.solutions:
        fields |= solutions_as_json(finding.solutions)
    if finding.error:
        return fields | {"error": str(finding.error)}
    if audit.grade:
        fields["grade"] = finding.grade and asdict(finding.grade)
    if audit.wanted:
        fields["misses"] = finding.misses
    if audit.steps:
        fields["steps"] = list(map(step_as_json, finding.steps))
    return fields
