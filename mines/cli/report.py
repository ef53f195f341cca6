from pathlib import Path
from typing import Annotated

from mines.cli import options as o
from mines.cli.console import NO, YES, complain, finish, say_json, say_table, warn
from mines.cli.spec import Argument, Option
from mines.files import write_whole
from mines.lab import plots, rows
from mines.lab.report import Score, disagreements, left_out, scores, spreads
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
    spread, omitted = spreads(found), left_out(found)
    header = (*Score._fields, *(("par2_least", "par2_most") if spread else ()))
    records = [
        (*score, *(spread.get(score[:2], (None, None)) if spread else ())) for score in table
    ]
    if csv:
        write_whole(csv, as_csv(header, records))
    if cactus:
        plots.cactus(found, cactus)
    if scatter:
        plots.scatter(found, scatter, versus or ())
    if json:
        listed = [dict(zip(header, record, strict=True)) for record in records]
        say_json({"scores": listed, "disagreements": conflicts, "left_out": omitted})
    else:
        say_table(
            header,
            (
                [*record[:4], *("" if n is None else f"{n:.4f}" for n in record[4:])]
                for record in records
            ),
        )
    for remark in omitted:
        warn(remark)
    for crash in dict.fromkeys(
        f"{r['configuration']}: {r['error']}" for r in found.rows if "error" in r
    ):
        warn(f"crashed: {crash}; once that is mended, `mines bench --retry` runs it again")
    for conflict in conflicts:
        complain(f"error: backends disagree on {conflict}")
    finish(NO if conflicts else YES)
