from collections import Counter
from pathlib import Path
from typing import Annotated

from mines.backends.encodings import DEFAULT_ENCODING
from mines.cli import options as o
from mines.cli.bench import Family, Instances, OwnBoards, instances_from
from mines.cli.console import complain, progress
from mines.cli.spec import Argument, Option
from mines.lab.suite import MANIFEST, Kind, write_suite


def suite(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="A new or an empty folder.")],
    family: Family = None,
    board: OwnBoards = None,
    count: Instances = None,
    queries: Annotated[
        int, Option(help="Satisfiable queries an instance, and as many that are not.")
    ] = 2,
    to: Annotated[Kind, Option(help="The model format.")] = "cnf",
    encoding: Annotated[
        str | None, Option(metavar="NAME", help=f"For CNF. Default: {DEFAULT_ENCODING}.")
    ] = None,
    seed: o.FixedSeed = 0,
    timeout: o.Timeout = 60,
) -> None:
    """Export whole families as DIMACS or OPB queries, with a manifest of the right answers."""
    o.refuse(to != "cnf", f"to {to}", encoding=encoding)
    instances = instances_from(family, board, count, seed, None)
    listed = progress(instances, "answering", len(instances))
    entries = write_suite(folder, listed, to, encoding or DEFAULT_ENCODING, queries, seed, timeout)
    answers = Counter(entry["answer"].lower() for entry in entries)
    complain(
        f"wrote {answers['satisfiable']} satisfiable and {answers['unsatisfiable']} "
        f"unsatisfiable queries, and {folder / MANIFEST}"
    )
