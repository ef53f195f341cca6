from collections import Counter
from pathlib import Path
from typing import Any

import click

from mines.backends.encodings import DEFAULT_ENCODING
from mines.cli import options as o
from mines.cli.bench import COUNT, FAMILY, OWN_BOARDS, instances_from
from mines.cli.console import complain, progress
from mines.cli.export import ENCODING
from mines.lab.suite import MANIFEST, Kind, write_suite


@click.command()
@click.argument("folder", type=o.PATH, help="A new or an empty folder.")
@FAMILY
@OWN_BOARDS
@COUNT
@click.option("--queries", default=2, help="Queries with each answer, for each instance.")
@o.choice("--to", Kind, default="cnf", help="The model format.")
@ENCODING
@o.seed(0)
@o.timeout(60)
def suite(
    folder: Path,
    queries: int,
    to: Kind,
    encoding: str | None,
    seed: int,
    timeout: float,
    **instance_options: Any,
) -> None:
    """Export whole families as DIMACS or OPB queries, with a manifest of the right answers."""
    o.refuse(to != "cnf", f"to {to}", encoding=encoding)
    instances = instances_from(seed, **instance_options)
    listed = progress(instances, "answering", len(instances))
    encoding = encoding or DEFAULT_ENCODING
    entries = write_suite(folder, listed, to, encoding, each=queries, seed=seed, timeout=timeout)
    answers = Counter(entry["answer"].lower() for entry in entries)
    complain(
        f"wrote {answers['satisfiable']} satisfiable and {answers['unsatisfiable']} "
        f"unsatisfiable queries, and {folder / MANIFEST}"
    )
