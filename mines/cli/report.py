from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from mines.cli import options as o
from mines.cli.console import complain, say_json, say_table, warn
from mines.errors import InvalidInput
from mines.files import write_whole
from mines.lab import plots, rows
from mines.lab.counters import GANAK, GANAK_CAVEAT
from mines.lab.report import (
    Measure,
    Score,
    disagreements,
    left_out,
    measured,
    renamed,
    scores,
    spreads,
)
from mines.lab.versions import current, edited_since
from mines.status import NO, YES, finish
from mines.tables import as_csv


@click.command()
@click.argument("results", type=o.PATH, help="A file from `mines bench`.")
@o.choice("--by", Measure, default="wall", help="Score by wall time, CPU time or conflicts.")
@click.option(
    "--rename",
    nargs=2,
    multiple=True,
    metavar="OLD NEW",
    help="What to call a configuration or a family, in tables and legends. Repeat it.",
)
@o.CSV
@click.option("--cactus", type=o.PATH, help="Draw a cactus plot: .svg, .png or .pdf.")
@click.option("--scatter", type=o.PATH, help="Draw a scatter plot of two configurations.")
@o.names("--versus", help="Give two configurations, for --scatter. Default: the two best.")
@o.JSON
def report(
    results: Path,
    by: Measure,
    rename: Sequence[tuple[str, str]],
    csv: Path | None,
    cactus: Path | None,
    scatter: Path | None,
    versus: Sequence[str],
    json: bool,
) -> None:
    """Score a benchmark's rows: solved counts, PAR-2 and the virtual best solver."""
    o.check_writable(csv, cactus, scatter, inputs=[results])
    o.refuse(scatter is None, "without --scatter", versus=versus)
    for plot in filter(None, (cactus, scatter)):
        plots.check_can_plot(plot)
    names = dict(rename)
    if len(names) < len(rename):
        raise InvalidInput("--rename was given twice for one name")
    every_row, outdated = current(renamed(rows.read(results), names))
    found, unmeasured = measured(every_row, by)
    table, spread, conflicts = scores(found, by), spreads(found, by), disagreements(every_row.rows)
    omitted = [*outdated, *unmeasured, *left_out(found)]
    header: Sequence[str] = Score._fields
    records: Sequence[tuple[Any, ...]] = table
    if spread:
        header = (*header, "par2_least", "par2_most")
        records = [(*s, *spread.get((s.family, s.configuration), (None, None))) for s in table]
    if csv:
        write_whole(csv, as_csv(header, records))
    if cactus:
        plots.cactus(found, cactus, by)
    if scatter:
        plots.scatter(found, scatter, [names.get(name, name) for name in versus], by)
    if json:
        listed = [dict(zip(header, record, strict=True)) for record in records]
        say_json({"scores": listed, "disagreements": conflicts, "left_out": omitted, "by": by})
    else:
        say_table(header, (_printed(*record) for record in records))
    for remark in omitted:
        warn(remark)
    for name in edited_since(found):
        warn(f"{name} has changed since its trials were run; `mines bench` would run them again")
    if any(row.get("counter") == GANAK for row in found.rows):
        warn(GANAK_CAVEAT)
    crashes = [f"{r['configuration']}: {r['error']}" for r in every_row.rows if "error" in r]
    for crash in dict.fromkeys(crashes):
        warn(f"crashed: {crash}; once that is mended, `mines bench --retry` runs it again")
    for conflict in conflicts:
        complain(f"error: backends disagree on {conflict}")
    finish(NO if conflicts else YES)


def _printed(family: str, name: str, trials: int, solved: int, *times: float | None) -> list[Any]:
    return [family, name, trials, solved, *("" if t is None else f"{t:.4f}" for t in times)]
