from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from mines.board.cells import as_count
from mines.cli import options as o
from mines.cli.boards import Reader
from mines.cli.console import progress, warn
from mines.cli.report import report
from mines.constraints.algorithms import ALGORITHMS, DEFAULT_ALGORITHM
from mines.lab import families
from mines.lab.counters import COUNTERS
from mines.lab.worker import Configuration
from mines.parallel import Workers

_DEFAULT_COUNT = 5
_OR_YOUR_OWN = "or file.py:function. Repeat it."

FAMILY = o.names("--family", help=f"{families.USAGE}. Repeat it.")
OWN_BOARDS = click.option(
    "--board", type=o.SOURCE, multiple=True, help="A file or folder of your own boards. Repeat it."
)
COUNT = click.option(
    "--count", "-n", type=int, help=f"Instances of each family. Default: {_DEFAULT_COUNT}."
)


@click.command()
@click.argument("results", type=o.PATH, help="The JSON Lines file to start or resume.")
@o.names("--backend", help="Repeat it. Default: pysat and cpsat.")
@o.names("--algorithm", help=f"For the backbone: {', '.join(ALGORITHMS)} {_OR_YOUR_OWN}")
@o.names("--counter", help=f"Time counting instead: {', '.join(COUNTERS)} {_OR_YOUR_OWN}")
@FAMILY
@OWN_BOARDS
@COUNT
@o.seed(0)
@click.option("--repeats", default=1, help="How many times to repeat each trial.")
@click.option("--retry", is_flag=True, help="Repeat the trials that crashed.")
@click.option("--no-rules", is_flag=True, help="Skip the one-clue and two-clue tactics.")
@click.option("--no-split", is_flag=True, help="Solve all components together.")
@click.option("--no-total-apart", is_flag=True, help="Give the solver the total too.")
@o.timeout(10, help="The limit for one trial.")
@click.option(
    "--memory", type=click.IntRange(1), default=2000, metavar="MB", help="The limit for one trial."
)
@o.FORMAT
@o.WORKERS
@o.JSON
def bench(
    results: Path,
    backend: Sequence[str],
    algorithm: Sequence[str],
    counter: Sequence[str],
    seed: int,
    repeats: int,
    retry: bool,
    no_rules: bool,
    no_split: bool,
    no_total_apart: bool,
    timeout: float,
    memory: int,
    jobs: int,
    scheduler: str | None,
    json: bool,
    **instance_options: Any,
) -> None:
    """Time backends, algorithms or counters on the same instances, a process for each trial."""
    from mines.lab.bench import bench as run

    o.check_writable(results)
    switches = {"no_rules": no_rules, "no_split": no_split, "no_total_apart": no_total_apart}
    o.refuse(bool(counter), "to counting", backend=backend, algorithm=algorithm, **switches)
    instances = instances_from(seed, **instance_options)
    stages = {"rules": not no_rules, "split": not no_split, "total_apart": not no_total_apart}
    configurations = [Configuration("auto", counter=name) for name in counter] or [
        Configuration(name, algorithm=method, counter=None, **stages)
        for name in backend or ("pysat", "cpsat")
        for method in algorithm or [DEFAULT_ALGORITHM]
    ]
    rows = run(
        results,
        instances,
        configurations,
        timeout=timeout,
        memory_mb=memory,
        workers=Workers(jobs, scheduler),
        seed=seed,
        repeats=repeats,
        retry=retry,
    )
    for _ in progress(rows, "running", len(instances) * len(configurations) * repeats):
        pass
    click.get_current_context().invoke(report, results=results, json=json)


def instances_from(
    seed: int,
    family: Sequence[str],
    board: Sequence[str],
    count: int | None,
    format: str | None = None,
) -> list[families.Instance]:
    o.refuse(not board, "without --board", format=format)
    names = family or (() if board else families.DEFAULT_FAMILIES)
    if count is not None and not names:
        warn("--count does not apply without --family")
    each = as_count(_DEFAULT_COUNT if count is None else count, "--count", 1)
    made = [families.instances(name, each, seed) for name in names]
    own = [
        families.Instance("files", entry.name, entry.document().view())
        for entry in Reader(format=format).each(board)
    ]
    return own + [instance for some in made for instance in some]
