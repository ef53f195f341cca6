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
from mines.board.position import MINE
from mines.board.rule import CLASSIC, refuse_rules
from mines.board.shape import AnyCell, Shape
from mines.certificate.checker import FORMAT
from mines.certificate.level_checker import LevelBoard
from mines.certificate.prover import Prover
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
        level = ready_to_play(as_board(layout, start), use_total, engine)
        certificate, shape = {"format": FORMAT, **claim_about(level)}, level.plan.shape
        # The checker of version 1 floods zeros and re-proves each step itself. That of version 2
        # does neither, so there each step carries its proofs.
        walk = Walk(level, engine, floods=certificate["version"] == 1)
        if walk.floods:
            steps = [_step(reason, shape) for reason in walk.reasons()]
        else:
            steps = list(_proved_steps(walk, LevelBoard(certificate)))
        layouts = [] if walk.won else [_listed(shape, indices(mines)) for mines in _covering(walk)]
    return certificate | {"solvable": walk.won, "steps": steps, "layouts": layouts}


def claim_about(level: Level) -> dict[str, Any]:
    """The keys of a certificate that say which board it is about."""
    shape = level.plan.shape
    refuse_rules(level.rule_names - _CHECKED_RULES, "a certificate")

    def listed(cells: Bits) -> list[Any]:
        return _listed(shape, indices(cells))

    size = {"rows": shape.rows, "cols": shape.cols}
    mines, shown, use_total = listed(level.mine_bits), listed(level.shown_bits), level.tells_total
    if is_like_a_layout(level):
        return {"version": 1, **size, "mines": mines, "start": shown[0], "use_total": use_total}
    if isinstance(shape, Lattice):
        outline: dict[str, Any] = {**size, "holes": listed(shape.holes)}
    else:
        near = {shape.cell(at): _listed(shape, shape.near(at)) for at in range(shape.size)}
        outline = {"tiles": [{"name": name, "neighbours": near[name]} for name in near]}
    return {
        "version": 2,
        "shape": shape.name,
        **outline,
        "mines": mines,
        "shown": shown,
        "unnumbered": listed(level.safe_bits & ~level.numbered_bits),
        "numbered_mines": listed(level.kinds.get(NUMBERED_MINE, 0)),
        "runs": listed(level.kinds.get(RUN, 0)),
        "counts": [
            {"cells": _listed(shape, count.cells), "run": count.numbers == RUN}
            for count in level.plan.counts
        ],
        "use_total": use_total,
    }


def _listed(shape: Shape, cells: Collection[int]) -> list[Any]:
    """As JSON has them: a tile by its name, and any other cell as a list."""
    if not cells:
        return []
    named = map(shape.cell, paced(cells))
    return list(map(list, named) if isinstance(shape, Lattice) else named)


def _step(reason: Reason, shape: Shape) -> dict[str, Any]:
    return {
        "clues": _listed(shape, [clue.name for clue in reason.clues if clue.name < shape.size]),
        "uses_total": reason.mines_left is not None,
        "safe": _listed(shape, reason.safe),
        "mines": _listed(shape, reason.mines),
    }


def _proved_steps(walk: Walk, board: LevelBoard) -> Iterator[dict[str, Any]]:
    """`board` is the checker's own, so that each proof is about the facts as it will see them."""
    shape = walk.level.plan.shape
    in_order, deadline = indices(shape.full), walk.engine.deadline
    prover = Prover(lambda cells: _listed(shape, [in_order[n] for n in cells]), deadline)
    for reason in walk.reasons():
        step = _step(reason, shape)
        step["counts"] = [c.name - shape.size for c in reason.clues if c.name >= shape.size]
        facts, step["proofs"] = board.facts(step), []
        values = board.values_in(facts)
        for cell, is_mine in board.claims(step):
            step["proofs"].append(prover.refute(facts, values | {cell: not is_mine}))
            board.values[cell] = values[cell] = is_mine
        yield step


def _covering(walk: Walk) -> Iterator[Bits]:
    """Layouts that fit. Each hidden cell is a mine in one, and each numbered mine safe in one."""
    stuck, level = walk.position(), walk.level
    system, known = system_of(stuck), stuck.cells_with(MINE)
    # The cells that have yet to be a mine in some layout, and those that have yet to be safe.
    never_mines = system.hidden & level.safe_bits
    never_safe = system.hidden & level.mine_bits & level.numbered_bits
    yield level.mine_bits
    while never_mines or never_safe:
        otherwise = system.assuming(first(never_mines or never_safe), is_mine=bool(never_mines))
        mines = find_mines(otherwise, walk.engine, prefer=never_mines)
        never_mines, never_safe = never_mines & ~mines, never_safe & mines
        yield mines | known
