from pathlib import Path
from typing import Annotated

from mines.board.cells import as_count
from mines.cli import options as o
from mines.cli.boards import Reader
from mines.cli.console import progress, warn
from mines.cli.report import report
from mines.cli.spec import Argument, Option
from mines.constraints.algorithms import ALGORITHMS, DEFAULT_ALGORITHM
from mines.lab import families
from mines.lab.counters import COUNTERS
from mines.lab.worker import Configuration
from mines.parallel import Workers

Family = Annotated[
    list[str] | None, Option("--family", metavar="NAME", help=f"{families.USAGE}. Repeat it.")
]
OwnBoards = Annotated[
    list[str] | None,
    Option(
        "--board",
        metavar="BOARD",
        help="Your own positions or levels: a file or folder. Repeat it.",
    ),
]
Instances = Annotated[
    int | None, Option("--count", "-n", help="Instances of each family. Default: 5.")
]

_INSTANCES = 5


def bench(
    results: Annotated[
        Path, Argument(metavar="RESULTS", help="The JSON Lines file to start or resume.")
    ],
    backend: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat it. Default: pysat and cpsat.")
    ] = None,
    algorithm: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help=f"For the backbone: {', '.join(ALGORITHMS)} or file.py:function. Repeat it.",
        ),
    ] = None,
    counter: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help=f"Time counting instead: {', '.join(COUNTERS)} or file.py:function. Repeat it.",
        ),
    ] = None,
    family: Family = None,
    board: OwnBoards = None,
    count: Instances = None,
    seed: o.FixedSeed = 0,
    repeats: Annotated[int, Option(help="How many times to make each run.")] = 1,
    retry: Annotated[bool, Option("--retry", help="Run again whatever crashed.")] = False,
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
    """Time backends, algorithms or counters on the same instances, each run in its own process."""
    from mines.lab.bench import bench as run

    o.check_writable(results)
    o.refuse(
        bool(counter),
        "to counting",
        backend=backend,
        algorithm=algorithm,
        no_rules=no_rules,
        no_split=no_split,
        no_total_apart=no_total_apart,
    )
    instances = instances_from(family, board, count, seed, format)
    configurations = [Configuration("auto", counter=name) for name in counter or ()] or [
        Configuration(name, not no_rules, not no_split, not no_total_apart, method)
        for name in backend or ("pysat", "cpsat")
        for method in algorithm or [DEFAULT_ALGORITHM]
    ]
    rows = run(
        results,
        instances,
        configurations,
        timeout,
        memory,
        Workers(jobs, scheduler),
        seed,
        repeats,
        retry,
    )
    for _ in progress(rows, "running", len(instances) * len(configurations) * repeats):
        pass
    report(results, json=json)


def instances_from(
    family: list[str] | None,
    board: list[str] | None,
    count: int | None,
    seed: int,
    format: str | None,
) -> list[families.Instance]:
    o.refuse(not board, "without --board", format=format)
    names = family or (() if board else families.DEFAULT_FAMILIES)
    if count is not None and not names:
        warn("--count does not apply without --family")
    each = as_count(_INSTANCES if count is None else count, "--count", 1)
    made = [families.instances(name, each, seed) for name in names]
    own = [
        families.Instance("files", entry.name, entry.document().view())
        for entry in Reader(format).each(board or [])
    ]
    return own + [instance for some in made for instance in some]
