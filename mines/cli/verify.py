from collections import Counter
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from typer import Option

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
    progress,
    say,
    say_json,
)
from mines.cli.judging import Finding, Judge
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.parallel import Workers
from mines.render.terminal import as_text

_COUNTED = {YES: "passed", NO: "failed", BAD_INPUT: "bad", GAVE_UP: "gave up"}


def verify(
    boards: o.Boards,
    steps: o.Steps = False,
    grade: Annotated[bool, Option("--grade", help="Say how hard the solution is.")] = False,
    certificate: Annotated[
        Path | None, Option(help="Write a proof of the answer, for `mines check`.")
    ] = None,
    total: o.Total = None,
    no_total: o.NoTotal = False,
    start: o.Start = None,
    trust_flags: o.TrustFlags = False,
    format: o.Format = None,
    backend: o.Backend = "pysat",
    timeout: o.Timeout = None,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    svg: o.Svg = None,
    html: o.Html = None,
    json: o.Json = False,
) -> None:
    """Say whether each layout needs a guess, and whether each pencil puzzle has one solution."""
    o.check_writable(certificate, html, svg, inputs=boards)
    Engine.of(backend, None if timeout == 0 else timeout)
    reader = Reader(format, total, o.cell_from(start, "--start"), trust_flags, no_total)
    entries, workers = reader.each(boards), Workers(jobs, scheduler)
    head = list(islice(entries, 2))
    alone = len(head) == 1
    if not alone and (certificate or html or svg):
        raise InvalidInput("--certificate, --html and --svg take one board at a time")
    judge = Judge(
        not no_total,
        backend,
        timeout,
        steps,
        grade,
        json,
        alone and not json,
        certificate,
        html,
        svg,
    )
    findings = map(judge, head) if alone else workers.map(judge, chain(head, entries), batch=16)

    tally: Counter[int] = Counter()
    for finding in progress(findings, "verifying", 1 if alone else None):
        tally[finding.status] += 1
        _report(finding, json)
    if not alone:
        counts = ", ".join(f"{tally[status]} {word}" for status, word in _COUNTED.items())
        complain(f"{tally.total()} boards: {counts}")
    if not json and (tally[YES] or tally[NO]):
        complain(CELLS_NOTE)
    finish(*tally)


def _report(finding: Finding, json: bool) -> None:
    if "error" in finding.json:
        complain(f"error: {finding.name}: {finding.lines[0]}")
    if json:
        say_json({"name": finding.name, "status": finding.status, **finding.json})
    elif "error" not in finding.json:
        say(f"{finding.name}: " + "\n  ".join(finding.lines))
        for picture in finding.pictures if finding.status == NO else ():
            say(as_text(picture))
