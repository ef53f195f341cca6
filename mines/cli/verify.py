from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mines.audit.stages import Audit
from mines.backends.registry import DEFAULT_BACKEND
from mines.cli import options as o
from mines.cli.boards import Reader, is_a_campaign, peek
from mines.cli.console import progress, warn
from mines.cli.findings import Report
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.files import descriptor_of
from mines.parallel import Workers
from mines.status import finish

_BATCH = 8  # how many boards go to a worker at a time


@click.command()
@o.BOARDS
@click.option("--from-view", is_flag=True, help="Start from the file's own position.")
@o.STEPS
@click.option("--waves", is_flag=True, help="Make --steps and --html follow the scored waves.")
@click.option("--spare", is_flag=True, help="List the shown cells, or clues, that are not needed.")
@click.option("--grade", is_flag=True, help="Say how hard the solution is.")
@click.option("--table", is_flag=True, help="Grade the boards, and list them by score.")
@o.DIFFICULTY
@click.option("--certificate", type=o.PATH, help="Write a proof of the answer, for `mines check`.")
@click.option(
    "--drat",
    type=o.PATH,
    metavar="STEM",
    help="Write a proof of a yes as STEM.cnf and STEM.drat, for any DRAT checker.",
)
@o.READ_POSITION
@o.BACKEND
@o.timeout(None)
@o.WORKERS
@o.SVG
@click.option(
    "--html", type=o.PATH, help="Write a page that steps through it; for a campaign, a folder."
)
@o.JSON
def verify(
    boards: Sequence[str],
    from_view: bool,
    steps: bool,
    waves: bool,
    spare: bool,
    grade: bool,
    table: bool,
    min_score: float | None,
    max_score: float | None,
    require: Sequence[str],
    forbid: Sequence[str],
    first: str | None,
    certificate: Path | None,
    drat: Path | None,
    backend: str | None,
    timeout: float | None,
    jobs: int,
    scheduler: str | None,
    svg: Path | None,
    html: Path | None,
    json: bool,
    **reading: Any,
) -> None:
    """Say whether each layout or level needs a guess, and each pencil puzzle has one solution.

    A file that ends in .toml is a campaign: it lists levels, and what each must and must not need.
    """
    solver = backend or DEFAULT_BACKEND
    # Report a bad backend or time limit once, and not for each board.
    Engine.of(solver, None if timeout == 0 else timeout)
    if table and (json or steps or spare):
        raise InvalidInput("--table does not go with --json, --steps or --spare")
    o.refuse(not (steps or html), "without --steps or --html", waves=waves)
    audit = Audit(backend=solver, timeout=timeout, steps=steps, spare=spare, ends=json)
    workers, suits_a_table = Workers(jobs, scheduler), not (json or steps or spare)

    if any(map(is_a_campaign, boards)):
        from mines.cli.campaign import verify_campaign

        if len(boards) > 1:
            raise InvalidInput("a campaign is verified by itself, with no other file beside it")
        why = "to a campaign; its file says that for each level, or under [defaults]"
        o.refuse(True, why, require=require, forbid=forbid, first=first, from_view=from_view)
        o.refuse(True, why, min_score=min_score, max_score=max_score, **reading)
        o.refuse(True, "to a campaign", certificate=certificate, drat=drat, svg=svg)
        o.refuse(html is not None, "beside a campaign's --html", scheduler=scheduler)
        audit = replace(audit, grade=True, waves=True)
        report = Report(audit, json=json, table=suits_a_table)
        verify_campaign(boards[0], audit, workers, report, html)
        finish(*report.statuses)

    drat_files = _files_named(drat) if drat else None
    o.check_writable(certificate, html, svg, *drat_files or (), inputs=boards)
    wanted = o.wanted_from(None, require, forbid, (min_score, max_score), first)
    reader = Reader(explain_cells=not json, **reading)
    alone, entries = peek(reader.each(boards, "view" if from_view else "mines"))
    if not alone and (certificate or html or svg):
        raise InvalidInput("--certificate, --html and --svg take one board at a time")
    o.refuse(not alone, "to several boards; it takes one board at a time", drat=drat)
    if alone and (jobs > 1 or scheduler):
        warn("--jobs and --scheduler do not apply to a single board")
    table = table or (bool(wanted) and suits_a_table and not alone)
    audit = replace(
        audit,
        use_total=not reader.no_total,
        from_view=from_view,
        grade=grade or table or bool(wanted),
        wanted=wanted,
        waves=waves or bool(wanted),
        pictures=bool(alone) and not table,
        certificate=certificate,
        drat=drat_files,
        html=html,
        svg=svg,
    )
    found = map(audit, entries) if alone else workers.map(audit, entries, batch=_BATCH)
    report = Report(audit, json=json, table=table)
    for finding in progress(found, "verifying", 1 if alone else None):
        report.add(finding)
    report.tabulate()
    if not alone:
        report.sum_up("board")
    finish(*report.statuses)


def _files_named(stem: Path) -> tuple[Path, Path]:
    """The formula's file and the proof's. A dot in the stem is kept."""
    if str(stem) == "-" or descriptor_of(stem) is not None or stem.is_dir():
        raise InvalidInput(f"--drat needs the start of two files' names, and {stem} is not one")
    return Path(f"{stem}.cnf"), Path(f"{stem}.drat")
