from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice
from math import inf
from pathlib import Path
from typing import Annotated

from mines.audit import Audit, Finding
from mines.backends.registry import DEFAULT_BACKEND
from mines.cli import findings
from mines.cli import options as o
from mines.cli.boards import Reader
from mines.cli.console import (
    BAD_INPUT,
    CELLS_NOTE,
    GAVE_UP,
    NO,
    YES,
    complain,
    finish,
    inline,
    note,
    progress,
    say,
    say_json,
    say_table,
    show,
    warn,
)
from mines.cli.spec import Option
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.parallel import Workers
from mines.puzzle.wanted import Wanted
from mines.render.terminal import as_text

_COUNTED = {YES: "passed", NO: "failed", BAD_INPUT: "bad", GAVE_UP: "gave up"}


def verify(
    boards: o.Boards,
    from_view: Annotated[
        bool, Option("--from-view", help="Start from the file's own position.")
    ] = False,
    steps: o.Steps = False,
    grade: Annotated[bool, Option("--grade", help="Say how hard the solution is.")] = False,
    table: Annotated[
        bool, Option("--table", help="Grade the boards, and list them by score.")
    ] = False,
    min_score: o.MinScore = None,
    max_score: o.MaxScore = None,
    require: o.Require = None,
    forbid: o.Forbid = None,
    certificate: Annotated[
        Path | None, Option(help="Write a proof of the answer, for `mines check`.")
    ] = None,
    total: o.Total = None,
    no_total: o.NoTotal = False,
    start: o.Start = None,
    trust_flags: o.TrustFlags = False,
    format: o.Format = None,
    symbols: o.Symbols = None,
    select: o.Select = None,
    size: o.Extent = None,
    backend: o.Backend = None,
    timeout: o.Timeout = None,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    svg: o.Svg = None,
    html: o.Html = None,
    json: o.Json = False,
) -> None:
    """Say whether each layout or level needs a guess, and each pencil puzzle has one solution."""
    o.check_writable(certificate, html, svg, inputs=boards)
    solver = backend or DEFAULT_BACKEND
    Engine.of(solver, None if timeout == 0 else timeout)
    wanted = Wanted.of(None, o.words_from(require), o.words_from(forbid), (min_score, max_score))
    if table and (json or steps):
        raise InvalidInput("--table does not go with --json or --steps")
    reader = Reader(
        format, total, o.cell_from(start, "--start"), trust_flags, no_total, symbols, select, size
    )
    entries, workers = (
        reader.each(boards, "view" if from_view else "mines"),
        Workers(jobs, scheduler),
    )
    head = list(islice(entries, 2))
    alone = len(head) == 1
    if not alone and (certificate or html or svg):
        raise InvalidInput("--certificate, --html and --svg take one board at a time")
    if alone and (jobs > 1 or scheduler):
        warn("--jobs and --scheduler do not apply to a single board")
    table = table or (bool(wanted) and not (json or steps or alone))
    audit = Audit(
        use_total=not no_total,
        backend=solver,
        timeout=timeout,
        from_view=from_view,
        steps=steps,
        grade=grade or table or bool(wanted),
        wanted=wanted,
        pictures=alone and not table,
        ends=json,
        certificate=certificate,
        html=html,
        svg=svg,
    )
    found = map(audit, head) if alone else workers.map(audit, chain(head, entries), batch=8)
    tally: Counter[int] = Counter()
    rows = []
    for finding in progress(found, "verifying", 1 if alone else None):
        tally[findings.status(finding)] += 1
        _remark(finding)
        if json:
            say_json(findings.as_json(finding, audit))
        elif table:
            rows.append(finding)
        elif finding.verdict is not None or finding.solutions:
            say(f"{inline(finding.name)}: " + "\n  ".join(findings.lines(finding)))
            for picture in () if finding.is_sound else finding.pictures:
                show(as_text(picture))
    if table:
        _tabulate(rows)
    if not alone:
        counts = ", ".join(f"{tally[status]} {word}" for status, word in _COUNTED.items())
        complain(f"{tally.total()} boards: {counts}")
    if not (json or table) and (tally[YES] or tally[NO]):
        complain(CELLS_NOTE)
    finish(*tally)


def _remark(finding: Finding) -> None:
    for text in finding.notes:
        note(f"{finding.name}: {text}")
    if finding.error:
        complain(f"error: {finding.name}: {finding.error}")


def _tabulate(rows: Sequence[Finding]) -> None:
    def record(row: Finding) -> Sequence[str]:
        if row.grade is None:
            return "-", "-", row.name, "error" if row.error else findings.headline(row), ""
        result = "; ".join(row.misses) or "ok"
        return (
            f"{row.grade.score:g}",
            row.grade.level,
            row.name,
            result,
            findings.techniques(row.grade),
        )

    ordered = sorted(rows, key=lambda row: row.grade.score if row.grade else inf)
    say_table(("score", "grade", "board", "result", "techniques"), map(record, ordered))
