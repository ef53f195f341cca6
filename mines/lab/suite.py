"""Whole families as files, with the right answers, for people who do not use Python."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple

from mines.backends.encodings import DEFAULT_ENCODING, get_encodings
from mines.bits import bits_of, indices
from mines.board.cells import as_count
from mines.board.position import Position
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.system import Impossible
from mines.constraints.tactics import apply_tactics
from mines.errors import InvalidInput, Timeout
from mines.files import write_whole
from mines.lab.export import export
from mines.lab.families import Instance
from mines.solve.seam import blaming, system_of

Kind = Literal["cnf", "opb", "pb24"]

MANIFEST = "manifest.json"
_FORMAT, _VERSION = "mines-suite", 1
_LONGEST_STEM = 60  # characters of an instance's name, which may be a long path


class Query(NamedTuple):
    """Can the cell at this index be a mine or, unless `as_mine`, safe?"""

    at: int
    as_mine: bool
    satisfiable: bool


def write_suite(
    folder: Path,
    instances: Iterable[Instance],
    kind: Kind = "cnf",
    encoding: str = DEFAULT_ENCODING,
    each: int = 2,
    seed: int = 0,
    timeout: float | None = 60,
) -> list[dict[str, Any]]:
    """Write up to `each` queries with each answer for each instance, and return their entries.

    The manifest is written last, so a folder that has one is whole.
    """
    as_count(each, "the number of queries", 1)
    get_encodings(encoding)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InvalidInput(f"cannot write {folder}: a suite needs a new or an empty folder")
    folder.mkdir(exist_ok=True)
    entries: list[dict[str, Any]] = []
    for instance in instances:
        position, shape = instance.position, instance.position.plan.shape
        stem = re.sub(r"\W+", "-", instance.name)[-_LONGEST_STEM:].strip("-")
        rng = Random(f"{seed}/{instance.hash}")
        for at, as_mine, satisfiable in _queries(position, each, rng, timeout):
            name = f"{len(entries):04}-{stem}.{'cnf' if kind == 'cnf' else 'opb'}"
            model = export(position, kind, cell=shape.cell(at), encoding=encoding, as_mine=as_mine)
            write_whole(folder / name, model)
            entry = {
                "file": name,
                "answer": "SATISFIABLE" if satisfiable else "UNSATISFIABLE",
                "family": instance.family,
                "name": instance.name,
                "instance": instance.hash,
                "cell": shape.cell(at),
                "assumed": "mine" if as_mine else "safe",
            }
            entries.append(entry)
    manifest = {
        "format": _FORMAT,
        "version": _VERSION,
        "seed": seed,
        "encoding": encoding if kind == "cnf" else None,
        "queries": entries,
    }
    write_whole(folder / MANIFEST, json.dumps(manifest, indent=1) + "\n")
    return entries


def _queries(position: Position, each: int, rng: Random, timeout: float | None) -> Iterator[Query]:
    """Try to flip cells of one layout, beginning with those that the tactics leave open."""
    engine = Engine.of("auto", timeout)
    with blaming(position, engine):
        system = system_of(position)
        mines = find_mines(system, engine)
        rest = apply_tactics(system, engine.deadline)[2]
    hard = indices(rest.hidden & ~rest.free())
    easy = indices(system.hidden & ~bits_of(hard))
    wanted = {True: each, False: each}  # how many more satisfiable and unsatisfiable queries
    flipped = 0  # the cells that have been seen to differ from `mines` in some layout
    for at in rng.sample(hard, len(hard)) + rng.sample(easy, len(easy)):
        if not any(wanted.values()):
            return
        as_mine, satisfiable = not mines >> at & 1, True
        try:
            if not flipped >> at & 1:
                with engine.deadline.watching():
                    otherwise = system.assuming(at, as_mine)
                    flipped |= mines ^ find_mines(otherwise, engine, prefer=system.hidden & ~mines)
        except Impossible:
            satisfiable = False
        except Timeout:
            why = f"the answers for one instance took more than {timeout:g} s"
            raise Timeout(f"gave up: {why}") from None
        if wanted[satisfiable]:
            wanted[satisfiable] -= 1
            yield Query(at, as_mine, satisfiable)
    if wanted[True] == each and hard + easy:
        # Every cell is forced, so a query is satisfiable only if it agrees with the layout.
        at = (hard + easy)[0]
        yield Query(at, as_mine=bool(mines >> at & 1), satisfiable=True)
