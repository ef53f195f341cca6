"""Play with no order in it. Each wave makes every move of the easiest technique that has one.

The cells of a wave follow from the clues alone, and not from the order in which anything is looked
at. So a board that is turned, mirrored or renamed has the same waves. Any search here must be
exhaustive, since one that gave up after so many tries would depend on that order.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from mines.bits import indices
from mines.constraints.count_off import counted_off
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.constraints.smallest_reason import CoreSearch
from mines.constraints.steps import Reason, Stepper, one_of_each, reason_for, reason_of
from mines.constraints.system import System
from mines.deadline import paced
from mines.solve.reasoning import Argument
from mines.solve.technique import Technique, of_a_rule, technique_of

LONGEST_TOLD_APART = 5
"""Moves of more clues than this are all alike, since telling them apart takes too long."""

_OF_TWO_COUNTS = "subset", "1-2", "overlap", "line-region"
_COUNTING_OFF = 2  # its size, since it is routine however many clues there are


class Rung(IntEnum):
    """The ladder of techniques, easiest first."""

    ONE_COUNT = auto()
    ONE_RULE = auto()
    SUBSET = auto()
    ONE_TWO = auto()
    OVERLAP = auto()
    LINE_REGION = auto()
    TWO_WITH_A_RULE = auto()
    CHAIN = auto()
    MINE_COUNT = auto()


class Wave(NamedTuple):
    """Each of its moves has `size` clues, with the total counting as one.

    The `reasons` decide its cells between them. Some are worked out only as they are read.
    """

    rung: Rung
    technique: Technique
    size: int
    safe: Collection[int]
    mines: Collection[int]
    reasons: Iterable[Reason]


Arguer = Callable[[Reason], Argument]


def easiest_wave(stepper: Stepper, argument: Arguer) -> Wave | None:
    """None if nothing is forced. The caller must take the wave before asking for another."""
    return (
        wave_in_plain_sight(stepper, argument)
        or _wave_of_clues(stepper, argument)
        or _wave_with_the_total(stepper)
    )


def wave_in_plain_sight(stepper: Stepper, argument: Arguer) -> Wave | None:
    """A wave of one clue, or of two counts, which takes no search."""
    if ready := stepper.take_the_ready():
        sheet, safe, mines = stepper.sheet, set[int](), set[int]()
        for slot in paced(ready):
            (mines if sheet.need[slot] else safe).update(sheet.cells[slot])
        reasons = (_by_counts(stepper.by_count(slot)) for slot in ready if sheet.cells[slot])
        return Wave(Rung.ONE_COUNT, "one-clue", 1, safe, mines, reasons)
    if by_rule := _by_technique(stepper.by_parts(), argument):
        return _wave(Rung.ONE_RULE, max(by_rule), 1, by_rule[max(by_rule)])
    pairs = _by_technique(map(_by_counts, stepper.pairs()), argument)
    for rung, technique in enumerate(_OF_TWO_COUNTS, Rung.SUBSET):
        if technique in pairs:
            return _wave(Rung(rung), technique, 2, pairs[technique])
    return None


def _wave_of_clues(stepper: Stepper, argument: Arguer) -> Wave | None:
    system, safe, mines = stepper.forced_by_clues()
    if not system.clues:
        return None
    engine, targets = stepper.engine, safe + mines
    ruled = [clue for clue in system.clues if clue.parts]
    rules = {
        premise.name: premise.rule for premise in argument(Reason(ruled, None, (), ())).premises
    }
    # Two rules together go by the earlier name, so the later names are tried without the earlier.
    for rule in sorted(set(rules.values()), reverse=True):
        allowed = system._replace(
            clues=[c for c in system.clues if rules.get(c.name, rule) >= rule]
        )
        for _, reasons in _smallest(allowed, targets, [2], engine):
            return _wave(Rung.TWO_WITH_A_RULE, of_a_rule(rule), 2, reasons)
    for size, reasons in _smallest(system, targets, range(3, LONGEST_TOLD_APART + 1), engine):
        return _wave(Rung.CHAIN, "chain", size, reasons)
    longest = _long_reasons(system, targets, engine)
    return Wave(Rung.CHAIN, "chain", LONGEST_TOLD_APART + 1, safe, mines, longest)


def _wave_with_the_total(stepper: Stepper) -> Wave | None:
    if stepper.sheet.mines_left is None:
        return None
    if alone := stepper.total_alone():
        return _wave(Rung.MINE_COUNT, "mine-count", 1, [alone])
    system, engine = stepper.whole(), stepper.engine
    forced = forced_cells(system, engine)
    if not (targets := one_of_each(system, forced)):
        return None
    if separate := list(counted_off(system, forced, engine)):
        return _wave(Rung.MINE_COUNT, "mine-count", _COUNTING_OFF, separate)
    for size, reasons in _smallest(system, targets, range(2, LONGEST_TOLD_APART + 1), engine):
        return _wave(Rung.MINE_COUNT, "mine-count", size, reasons)
    safe, mines = map(indices, forced)
    longest = _long_reasons(system, targets, engine)
    return Wave(Rung.MINE_COUNT, "mine-count", LONGEST_TOLD_APART + 1, safe, mines, longest)


def _smallest(
    system: System, targets: Sequence[int], sizes: Iterable[int], engine: Engine
) -> Iterator[tuple[int, list[Reason]]]:
    """Each size at which some targets have a reason, with reasons for all of those."""
    search = CoreSearch(system, engine, exhaustive=True)
    for size in sizes:
        reasons, decided = [], set[int]()
        for cell in targets:
            if cell not in decided and (core := search.core(cell, size)):
                reasons.append(reason := reason_of(core, system, engine))
                decided.update(reason.safe, reason.mines)
        if reasons:
            yield size, reasons


def _long_reasons(system: System, targets: Sequence[int], engine: Engine) -> Iterator[Reason]:
    left = list(targets)
    while left:
        yield (reason := reason_for(system, left, engine, LONGEST_TOLD_APART + 1))
        left = [cell for cell in left if cell not in reason.safe and cell not in reason.mines]


def _by_counts(reason: Reason) -> Reason:
    """Counts alone make this move, so a rule that its clues also have is not needed for it."""
    return reason._replace(clues=[clue._replace(parts=()) for clue in reason.clues])


def _by_technique(reasons: Iterable[Reason], argument: Arguer) -> dict[Technique, list[Reason]]:
    found: dict[Technique, list[Reason]] = {}
    for reason in reasons:
        found.setdefault(technique_of(argument(reason)), []).append(reason)
    return found


def _wave(rung: Rung, technique: Technique, size: int, reasons: Sequence[Reason]) -> Wave:
    safe = {cell for reason in reasons for cell in reason.safe}
    mines = {cell for reason in reasons for cell in reason.mines}
    return Wave(rung, technique, size, safe, mines, reasons)
