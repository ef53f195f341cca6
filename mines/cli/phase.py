from collections.abc import Sequence
from pathlib import Path

import click

from mines.cli import options as o
from mines.cli.console import progress, say_json, say_table
from mines.files import write_whole
from mines.lab import plots
from mines.lab.phase import Point
from mines.lab.phase import phase as measure
from mines.parallel import Workers
from mines.tables import as_csv

_USUAL_PERCENTS = range(10, 37, 2)


@click.command()
@click.option(
    "--side", type=int, multiple=True, default=(16, 32, 64), help="A board's side. Repeat it."
)
@click.option(
    "--percent",
    type=click.IntRange(0),
    multiple=True,
    help="Mines, as a percentage of cells. Repeat it. Default: 10 to 36.",
)
@click.option("--count", "-n", type=click.IntRange(1), default=100, help="Boards for each point.")
@o.seed(0)
@o.WORKERS
@o.CSV
@click.option("--plot", type=o.PATH, help="Draw the curves: .svg, .png or .pdf.")
@o.JSON
def phase(
    side: Sequence[int],
    percent: Sequence[int],
    count: int,
    seed: int,
    jobs: int,
    scheduler: str | None,
    csv: Path | None,
    plot: Path | None,
    json: bool,
) -> None:
    """Measure how much of a random board logic solves, and how hard that is, by mine density."""
    o.check_writable(csv, plot)
    if plot:
        plots.check_can_plot(plot)
    percents = sorted(percent or _USUAL_PERCENTS)
    measured = measure(side, percents, count, seed, Workers(jobs, scheduler))
    points = list(progress(measured, "playing", len(side) * len(percents)))
    if csv:
        write_whole(csv, as_csv(Point._fields, points))
    if plot:
        plots.transition(points, plot)
    if json:
        for point in points:
            say_json(point._asdict())
    else:
        say_table(Point._fields, points)
