from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from math import inf
from pathlib import Path
from typing import Any

import click

from mines.audit.finding import Finding, headline, lines, techniques
from mines.audit.stages import Audit
from mines.backends.registry import DEFAULT_BACKEND
from mines.cli import options as o
from mines.cli.boards import Reader, peek
from mines.cli.console import complain, inline, note, progress, say, say_json, say_table, show, warn
from mines.cli.records import position_as_json, solutions_as_json, step_as_json
from mines.cli.status import BAD_INPUT, GAVE_UP, NO, YES, finish, status_of
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.parallel import Workers
from mines.render.terminal import as_text
from mines.workshop.wanted import Wanted

_BATCH = 8  # how many boards go to a worker at a time
_COUNTED = {YES: "passed", NO: "failed", BAD_INPUT: "bad", GAVE_UP: "gave up"}


@click.command()
@o.BOARDS
@click.option("--from-view", is_flag=True, help="Start from the file's own position.")
@o.STEPS
@click.option("--grade", is_flag=True, help="Say how hard the solution is.")
@click.option("--table", is_flag=True, help="Grade the boards, and list them by score.")
@o.DIFFICULTY
@click.option("--certificate", type=o.PATH, help="Write a proof of the answer, for `mines check`.")
@o.READ_POSITION
@o.BACKEND
@o.timeout(None)
@o.WORKERS
@o.SVG
@o.HTML
@o.JSON
def verify(
    boards: Sequence[str],
    from_view: bool,
    steps: bool,
    grade: bool,
    table: bool,
    min_score: float | None,
    max_score: float | None,
    require: Sequence[str],
    forbid: Sequence[str],
    certificate: Path | None,
    backend: str | None,
    timeout: float | None,
    jobs: int,
    scheduler: str | None,
    svg: Path | None,
    html: Path | None,
    json: bool,
    **reading: Any,
) -> None:
    """Say whether each layout or level needs a guess, and each pencil puzzle has one solution."""
    o.check_writable(certificate, html, svg, inputs=boards)
    solver = backend or DEFAULT_BACKEND
    # Report a bad backend or time limit once, and not for each board.
    Engine.of(solver, None if timeout == 0 else timeout)
    wanted = Wanted.of(None, o.words_from(require), o.words_from(forbid), (min_score, max_score))
    if table and (json or steps):
        raise InvalidInput("--table does not go with --json or --steps")
    reader, workers = Reader(explain_cells=not json, **reading), Workers(jobs, scheduler)
    alone, entries = peek(reader.each(boards, "view" if from_view else "mines"))
    if not alone and (certificate or html or svg):
        raise InvalidInput("--certificate, --html and --svg take one board at a time")
    if alone and (jobs > 1 or scheduler):
        warn("--jobs and --scheduler do not apply to a single board")
    table = table or (bool(wanted) and not (json or steps or alone))
    audit = Audit(
        use_total=not reader.no_total,
        backend=solver,
        timeout=timeout,
        from_view=from_view,
        steps=steps,
        grade=grade or table or bool(wanted),
        wanted=wanted,
        pictures=bool(alone) and not table,
        ends=json,
        certificate=certificate,
        html=html,
        svg=svg,
    )
    found = map(audit, entries) if alone else workers.map(audit, entries, batch=_BATCH)
    tally: Counter[int] = Counter()
    rows = []
    for finding in progress(found, "verifying", 1 if alone else None):
        tally[_status(finding)] += 1
        for text in finding.notes:
            note(f"{finding.name}: {text}")
        if finding.error:
            complain(f"error: {finding.name}: {finding.error}")
        if json:
            say_json(_as_json(finding, audit))
        elif table:
            rows.append(finding)
        elif finding.verdict is not None or finding.solutions:
            say(f"{inline(finding.name)}: " + "\n  ".join(lines(finding)))
            for picture in () if finding.is_sound else finding.pictures:
                show(as_text(picture))
    if table:
        _tabulate(rows)
    if not alone:
        counts = ", ".join(f"{tally[status]} {word}" for status, word in _COUNTED.items())
        complain(f"{tally.total()} boards: {counts}")
    finish(*tally)


def _status(finding: Finding) -> int:
    if finding.error:
        return status_of(finding.error)
    return YES if finding.is_sound and not finding.misses else NO


def _tabulate(rows: Sequence[Finding]) -> None:
    def record(row: Finding) -> Sequence[str]:
        if row.grade is None:
            return "-", "-", row.name, "error" if row.error else headline(row), ""
        result = "; ".join(row.misses) or "ok"
        return f"{row.grade.score:g}", row.grade.level, row.name, result, techniques(row.grade)

    ordered = sorted(rows, key=lambda row: row.grade.score if row.grade else inf)
    say_table(("score", "grade", "board", "result", "techniques"), map(record, ordered))


def _as_json(finding: Finding, audit: Audit) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": finding.name, "status": _status(finding)}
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
