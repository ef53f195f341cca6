from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from mines.cli import options as o
from mines.cli.console import complain, say_json, say_table, warn
from mines.files import write_whole
from mines.lab import plots, rows
from mines.lab.report import Score, disagreements, left_out, scores, spreads
from mines.status import NO, YES, finish
from mines.tables import as_csv


@click.command()
@click.argument("results", type=o.PATH, help="A file from `mines bench`.")
@o.CSV
@click.option("--cactus", type=o.PATH, help="Draw a cactus plot: .svg, .png or .pdf.")
@click.option("--scatter", type=o.PATH, help="Draw a scatter plot of two configurations.")
@o.names("--versus", help="Give two configurations, for --scatter. Default: the two best.")
@o.JSON
def report(
    results: Path,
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
    found = rows.read(results)
    table, conflicts = scores(found), disagreements(found.rows)
    spread, omitted = spreads(found), left_out(found)
    header: Sequence[str] = Score._fields
    records: Sequence[tuple[Any, ...]] = table
    if spread:
        header = (*header, "par2_least", "par2_most")
        records = [(*s, *spread.get((s.family, s.configuration), (None, None))) for s in table]
    if csv:
        write_whole(csv, as_csv(header, records))
    if cactus:
        plots.cactus(found, cactus)
    if scatter:
        plots.scatter(found, scatter, versus)
    if json:
        listed = [dict(zip(header, record, strict=True)) for record in records]
        say_json({"scores": listed, "disagreements": conflicts, "left_out": omitted})
    else:
        say_table(header, (_printed(*record) for record in records))
    for remark in omitted:
        warn(remark)
    crashes = [f"{row['configuration']}: {row['error']}" for row in found.rows if "error" in row]
    for crash in dict.fromkeys(crashes):
        warn(f"crashed: {crash}; once that is mended, `mines bench --retry` runs it again")
    for conflict in conflicts:
        complain(f"error: backends disagree on {conflict}")
    finish(NO if conflicts else YES)


def _printed(family: str, name: str, trials: int, solved: int, *times: float | None) -> list[Any]:
    return [family, name, trials, solved, *("" if t is None else f"{t:.4f}" for t in times)]
