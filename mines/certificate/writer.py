"""Writing down why a board does or does not need a guess. `checker.py` reads the result."""

from collections.abc import Collection, Iterator
from typing import Any

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import Bits, first, indices
from mines.board.boards import as_board, is_like_a_layout
from mines.board.lattice import Lattice
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.position import MINE, cells_with
from mines.board.rule import CLASSIC, refuse_rules
from mines.board.shape import AnyCell, Shape
from mines.certificate.checker import FORMAT
from mines.certificate.level_checker import LevelBoard
from mines.certificate.prover import Prover
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.steps import Reason
from mines.deadline import paced
from mines.puzzle.stepwise import Walk
from mines.puzzle.verify import ready_to_play
from mines.rules.numbered_mines import NUMBERED_MINE
from mines.rules.runs import RUN
from mines.solve.seam import engine_for, system_of

_CHECKED_RULES = {CLASSIC, RUN, NUMBERED_MINE}  # those that the checker has its own definition of


def certify(
    layout: Layout | Level,
    *,
    start: AnyCell | None = None,
    use_total: bool = True,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> dict[str, Any]:
    """A certificate of `verify`'s answer, ready for `json.dump` and for `check`.

    It is of version 1 if that can say it, and otherwise of version 2.
    """
    engine = engine_for(layout, backend, timeout)
    with engine.deadline.watching():
        return _certificate(ready_to_play(as_board(layout, start), use_total, engine), engine)


def _certificate(level: Level, engine: Engine) -> dict[str, Any]:
    certificate = {"format": FORMAT, **claim_about(level)}
    if certificate["version"] == 1:
        walk = Walk(level, engine, floods=True)
        steps = [_step(reason, level.plan.shape) for reason in walk.reasons()]
    else:
        walk = Walk(level, engine)
        steps = list(_proved_steps(walk, LevelBoard(certificate), engine))
    layouts = (
        []
        if walk.won
        else [_listed(level.plan.shape, indices(mines)) for mines in _covering(walk, engine)]
    )
    return certificate | {"solvable": walk.won, "steps": steps, "layouts": layouts}


def claim_about(level: Level) -> dict[str, Any]:
    """The keys of a certificate that say which board it is about."""
    shape = level.plan.shape
    refuse_rules(level.rule_names - _CHECKED_RULES, "a certificate")

    def listed(cells: Bits) -> list[Any]:
        return _listed(shape, indices(cells))

    size = {"rows": shape.rows, "cols": shape.cols}
    if is_like_a_layout(level):
        [start] = listed(level.shown_bits)
        return {
            "version": 1,
            **size,
            "mines": listed(level.mine_bits),
            "start": start,
            "use_total": level.tells_total,
        }
    if isinstance(shape, Lattice):
        outline: dict[str, Any] = {**size, "holes": listed(shape.holes)}
    else:
        outline = {
            "tiles": [
                {"name": shape.cell(at), "neighbours": _listed(shape, shape.near(at))}
                for at in range(shape.size)
            ]
        }
    return {
        "version": 2,
        "shape": shape.name,
        **outline,
        "mines": listed(level.mine_bits),
        "shown": listed(level.shown_bits),
        "unnumbered": listed(level.safe_bits & ~level.numbered_bits),
        "numbered_mines": listed(level.kinds.get(NUMBERED_MINE, 0)),
        "runs": listed(level.kinds.get(RUN, 0)),
        "counts": [
            {"cells": _listed(shape, count.cells), "run": count.numbers == RUN}
            for count in level.plan.counts
        ],
        "use_total": level.tells_total,
    }


def _listed(shape: Shape, cells: Collection[int]) -> list[Any]:
    if isinstance(shape, Lattice):
        return [list(shape.cell(at)) for at in paced(cells)] if cells else []
    return list(map(shape.cell, cells))


def _step(reason: Reason, shape: Shape) -> dict[str, Any]:
    return {
        "clues": _listed(shape, [clue.name for clue in reason.clues if clue.name < shape.size]),
        "uses_total": reason.mines_left is not None,
        "safe": _listed(shape, reason.safe),
        "mines": _listed(shape, reason.mines),
    }


def _proved_steps(walk: Walk, board: LevelBoard, engine: Engine) -> Iterator[dict[str, Any]]:
    """`board` is the checker's own, so that each proof is about the facts as it will see them."""
    shape = walk.level.plan.shape
    in_order = indices(shape.full)
    prover = Prover(lambda cells: _listed(shape, [in_order[n] for n in cells]), engine.deadline)
    for reason in walk.reasons():
        step = _step(reason, shape)
        step["counts"] = [
            clue.name - shape.size for clue in reason.clues if clue.name >= shape.size
        ]
        facts, step["proofs"] = board.facts(step), []
        values = board.values_in(facts)
        for cell, is_mine in board.claims(step):
            step["proofs"].append(prover.refute(facts, values | {cell: not is_mine}))
            board.values[cell] = values[cell] = is_mine
        yield step


def _covering(walk: Walk, engine: Engine) -> Iterator[Bits]:
    """Layouts that fit. Each hidden cell is a mine in one, and each hidden numbered mine is not."""
    stuck, level = walk.position(), walk.level
    system, known = system_of(stuck), cells_with(stuck, MINE)
    never_mines, never_safe = (
        system.hidden & level.safe_bits,
        system.hidden & level.mine_bits & level.numbered_bits,
    )
    yield level.mine_bits
    while never_mines or never_safe:
        otherwise = system.assuming(first(never_mines or never_safe), bool(never_mines))
        mines = find_mines(otherwise, engine, prefer=never_mines)
        never_mines, never_safe = never_mines & ~mines, never_safe & mines
        yield mines | known
