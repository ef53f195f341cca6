from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mines.cli import options as o
from mines.cli.console import NO, YES, complain, finish, say_json, say_table, warn
from mines.files import write_whole
from mines.lab import plots, rows
from mines.lab.report import Score, disagreements, scores
from mines.tables import as_csv


def report(
    results: Annotated[Path, Argument(metavar="RESULTS", help="A file from `mines bench`.")],
    csv: o.Csv = None,
    cactus: Annotated[Path | None, Option(help="Draw a cactus plot: .svg, .png or .pdf.")] = None,
    scatter: Annotated[
        Path | None, Option(help="Draw a scatter plot of two configurations.")
    ] = None,
    versus: Annotated[
        list[str] | None,
        Option(metavar="CONFIGURATION", help="Give two, for --scatter. Default: the two best."),
    ] = None,
    json: o.Json = False,
) -> None:
    """Score a benchmark's rows: solved counts, PAR-2 and the virtual best solver."""
    o.check_writable(csv, cactus, scatter, inputs=[results])
    o.refuse(scatter is None, "without --scatter", versus=versus)
    for plot in filter(None, (cactus, scatter)):
        plots.check_can_plot(plot)
    found = rows.read(results)
    table, conflicts = scores(found), disagreements(found.rows)
    if csv:
        write_whole(csv, as_csv(Score._fields, table))
    if cactus:
        plots.cactus(found, cactus)
    if scatter:
        plots.scatter(found, scatter, versus or ())
    if json:
        say_json({"scores": [score._asdict() for score in table], "disagreements": conflicts})
    else:
        say_table(Score._fields, ((*score[:-1], f"{score.par2:.4f}") for score in table))
    for crash in dict.fromkeys(
        f"{r['configuration']}: {r['error']}" for r in found.rows if "error" in r
    ):
        warn(f"crashed: {crash}")
    for conflict in conflicts:
        complain(f"error: backends disagree on {conflict}")
    finish(NO if conflicts else YES)
