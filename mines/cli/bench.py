from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mines.board.cells import as_count
from mines.cli import options as o
from mines.cli.boards import Reader
from mines.cli.console import progress
from mines.cli.report import report
from mines.lab import families
from mines.lab.worker import Configuration
from mines.parallel import Workers


def bench(
    results: Annotated[
        Path, Argument(metavar="RESULTS", help="The JSON Lines file to start or resume.")
    ],
    backend: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat it. Default: pysat and cpsat.")
    ] = None,
    family: Annotated[
        list[str] | None, Option(metavar="NAME", help=f"{families.USAGE}. Repeat it.")
    ] = None,
    board: Annotated[
        list[str] | None,
        Option("--board", metavar="BOARD", help="Your own positions: a file or folder. Repeat it."),
    ] = None,
    count: Annotated[int, Option("--count", "-n", help="Instances of each family.")] = 5,
    seed: o.FixedSeed = 0,
    no_rules: Annotated[bool, Option("--no-rules", help="Skip the fast rules.")] = False,
    no_split: Annotated[bool, Option("--no-split", help="Solve all components together.")] = False,
    no_total_apart: Annotated[
        bool, Option("--no-total-apart", help="Give the solver the total too.")
    ] = False,
    timeout: Annotated[float, Option(metavar="SECONDS", help="The limit for one run.")] = 10,
    memory: Annotated[int, Option(metavar="MB", min=1, help="The limit for one run.")] = 2000,
    format: o.Format = None,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    json: o.Json = False,
) -> None:
    """Time backends on the same instances, each run in a process of its own."""
    from mines.lab.bench import bench as run

    o.check_writable(results)
    names = family or (() if board else families.DEFAULT_FAMILIES)
    made = [families.instances(name, as_count(count, "--count", 1), seed) for name in names]
    instances = [
        families.Instance("files", entry.name, entry.document().view())
        for entry in Reader(format).each(board or [])
    ]
    instances += (instance for some in made for instance in some)
    configurations = [
        Configuration(name, not no_rules, not no_split, not no_total_apart)
        for name in backend or ("pysat", "cpsat")
    ]
    rows = run(results, instances, configurations, timeout, memory, Workers(jobs, scheduler))
    for _ in progress(rows, "running", len(instances) * len(configurations)):
        pass
    report(results, json=json)
