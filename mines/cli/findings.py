"""Printing what `verify` finds: as lines, as a table or as JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from math import inf
from typing import Any

from mines.audit.finding import Finding, hardest, lines, result, techniques
from mines.audit.stages import Audit
from mines.cli.console import complain, inline, note, say, say_json, say_table, show
from mines.cli.records import argued_step_as_json, position_as_json, solutions_as_json
from mines.render.terminal import as_text
from mines.status import BAD_INPUT, GAVE_UP, NO, YES, status_of

_COUNTED = {YES: "passed", NO: "failed", BAD_INPUT: "bad", GAVE_UP: "gave up"}


class Report:
    """Findings are printed as they are added, unless they are to be the rows of a `table`."""

    def __init__(self, audit: Audit, *, json: bool, table: bool) -> None:
        self._audit, self._json, self._table = audit, json, table
        self._rows: list[Finding] = []
        self.statuses: Counter[int] = Counter()

    def add(self, finding: Finding) -> None:
        self.statuses[_status(finding)] += 1
        name = finding.name
        if finding.number is not None:
            name = f"level {finding.number} ({name})"
        for text in finding.notes:
            note(f"{name}: {text}")
        if finding.error:
            complain(f"error: {name}: {finding.error}")
        if self._json:
            say_json(_as_json(finding, self._audit))
        elif self._table:
            self._rows.append(finding)
        elif finding.verdict is not None or finding.solutions:
            say(f"{inline(name)}: " + "\n  ".join(lines(finding)))
            for picture in () if finding.is_sound else finding.pictures:
                show(as_text(picture))

    def tabulate(self) -> None:
        """A campaign's levels keep their order. Other boards are sorted by score."""
        if not self._table:
            return
        rows, noun = self._rows, "level"
        if all(row.number is None for row in rows):
            rows, noun = sorted(rows, key=lambda r: r.grade.score if r.grade else inf), "board"
        say_table(("score", "hardest", noun, "result", "grade", "waves"), map(_as_row, rows))

    def sum_up(self, noun: str) -> None:
        counts = ", ".join(f"{self.statuses[status]} {word}" for status, word in _COUNTED.items())
        total = self.statuses.total()
        complain(f"{total} {noun if total == 1 else noun + 's'}: {counts}")


def _status(finding: Finding) -> int:
    if finding.error:
        return status_of(finding.error)
    return YES if finding.has_passed else NO


def _as_row(finding: Finding) -> Sequence[str]:
    name = finding.name if finding.number is None else f"{finding.number}. {finding.title}"
    if (graded := finding.grade) is None:
        return "-", "-", name, result(finding), "-", ""
    score = f"{graded.score:g}"
    return score, hardest(graded), name, result(finding), graded.level, techniques(graded)


def _as_json(finding: Finding, audit: Audit) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": finding.name, "status": _status(finding)}
    if finding.number is not None:
        page = finding.page and str(finding.page)
        fields |= {"level": finding.number, "title": finding.title, "page": page}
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
    if audit.wanted or finding.number is not None:
        fields["misses"] = finding.misses
    if audit.spare:
        fields["spare"] = finding.spare
    if audit.steps:
        fields["steps"] = list(map(argued_step_as_json, finding.steps))
    return fields
