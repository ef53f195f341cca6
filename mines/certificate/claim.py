"""The keys of a certificate that say which board it is about."""

from collections.abc import Collection
from typing import Any

from mines.bits import Bits, indices
from mines.board.boards import is_like_a_layout
from mines.board.lattice import Lattice
from mines.board.level import Level
from mines.board.rule import rule_named
from mines.deadline import paced
from mines.errors import InvalidInput
from mines.rules.hexcells import HEXCELLS_KINDS
from mines.rules.local import LocalBoardRule, LocalNumber
from mines.rules.numbered_mines import NUMBERED_MINE
from mines.rules.runs import RUN


def claim_about(level: Level) -> dict[str, Any]:
    """In the oldest version that can say it."""
    shape = level.plan.shape

    def cells(bits: Bits) -> list[Any]:
        return shape.listed(indices(bits))

    size = {"rows": shape.rows, "cols": shape.cols}
    mines, shown, use_total = cells(level.mine_bits), cells(level.shown_bits), level.tells_total
    if is_like_a_layout(level):
        return {"version": 1, **size, "mines": mines, "start": shown[0], "use_total": use_total}
    if isinstance(shape, Lattice):
        outline: dict[str, Any] = {**size, "holes": cells(shape.holes)}
    else:
        near = {shape.cell(at): shape.listed(shape.near(at)) for at in range(shape.size)}
        outline = {"tiles": [{"name": name, "neighbours": near[name]} for name in near]}
    claim = {
        "version": 2,
        "shape": shape.name,
        **outline,
        "mines": mines,
        "shown": shown,
        "unnumbered": cells(level.safe_bits & ~level.numbered_bits),
        "numbered_mines": cells(level.kinds.get(NUMBERED_MINE, 0)),
        "runs": cells(level.kinds.get(RUN, 0)),
        "counts": [
            {"cells": shape.listed(count.cells), "run": count.numbers == RUN}
            for count in level.plan.counts
        ],
        "use_total": use_total,
    }
    if level.rule_names <= HEXCELLS_KINDS:
        return claim
    kinds = [name for name in level.kinds if name not in HEXCELLS_KINDS]
    for count in level.plan.counts:
        if count.numbers not in HEXCELLS_KINDS:
            raise InvalidInput(
                f"a certificate cannot hold a told count of the {count.numbers} kind"
            )
    users = [name for name in (*level.rules, *kinds) if not rule_named(name).is_built_in]
    return claim | {
        "version": 3,
        "rules": list(level.rules),
        "numbers": {name: cells(level.kinds[name]) for name in kinds},
        "low": cells(level.low_bits),
        "tables": {name: _table_of(name, level) for name in users},
    }


def _table_of(name: str, level: Level) -> dict[str, Any]:
    rule = rule_named(name)
    if isinstance(rule, LocalBoardRule):
        allowed = [row in rule.allowed for row in range(1 << len(rule.window))]
        return {"window": list(map(list, rule.window)), "allowed": _as_digits(allowed)}
    if isinstance(rule, LocalNumber):
        shape, cells = level.plan.shape, indices(level.kinds[name])
        cuts = sorted({rule.on_board(shape, at) for at in paced(cells)})
        shows = {_as_digits(on_board): rule.numbers(on_board).copy() for on_board in cuts}
        return {"window": list(map(list, rule.others)), "shows": shows}
    raise InvalidInput(
        f"a certificate cannot handle the {name} rule: a user's rule goes in it as a table, so it "
        "must be made by board_rule or number_rule"
    )


def _as_digits(flags: Collection[bool]) -> str:
    return "".join("1" if flag else "0" for flag in flags)
