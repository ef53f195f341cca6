from pathlib import Path
from typing import Annotated

from mines.cli import options as o
from mines.cli.console import progress, say_json, say_table
from mines.cli.spec import Option
from mines.files import write_whole
from mines.lab import plots
from mines.lab.phase import Point
from mines.lab.phase import phase as measure
from mines.parallel import Workers
from mines.tables import as_csv


def phase(
    side: Annotated[
        list[int] | None, Option(help="A square board's side. Repeat it. Default: 16, 32 and 64.")
    ] = None,
    percent: Annotated[
        list[int] | None,
        Option(min=0, help="Mines, as a percentage of cells. Repeat it. Default: 10 to 36."),
    ] = None,
    count: Annotated[int, Option("--count", "-n", min=1, help="Boards for each point.")] = 100,
    seed: o.FixedSeed = 0,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    csv: o.Csv = None,
    plot: Annotated[Path | None, Option(help="Draw the curves: .svg, .png or .pdf.")] = None,
    json: o.Json = False,
) -> None:
    """Measure how much of a random board logic solves, and how hard that is, by mine density."""
    o.check_writable(csv, plot)
    if plot:
        plots.check_can_plot(plot)
    sides, percents = side or (16, 32, 64), sorted(percent or range(10, 37, 2))
    measured = measure(sides, percents, count, seed, Workers(jobs, scheduler))
    points = list(progress(measured, "playing", len(sides) * len(percents)))
    if csv:
        write_whole(csv, as_csv(Point._fields, points))
    if plot:
        plots.transition(points, plot)
    if json:
        for point in points:
            say_json(point._asdict())
    else:
        say_table(Point._fields, points)
