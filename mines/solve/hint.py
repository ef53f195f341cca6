"""The way to the easiest safe cell, for a player who may or may not place flags."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.board.level import Level
from mines.board.position import MINE, Position
from mines.board.shape import AnyCell
from mines.constraints.engine import Engine
from mines.constraints.parts import Equal
from mines.constraints.steps import Reason, Stepper, reason_for, reason_of
from mines.constraints.system import System
from mines.constraints.tactics import Worksheet
from mines.deadline import paced
from mines.errors import Contradiction
from mines.solve.deduce import Deduction, deduce_with
from mines.solve.explain import Step, step_in, step_of
from mines.solve.reasoning import argument_for
from mines.solve.seam import engine_for, system_of, view_within
from mines.solve.sentences import listed
from mines.solve.technique import technique_of, techniques
from mines.solve.waves import Arguer, wave_in_plain_sight

_MOST_PRUNED = 40  # steps; trying to do without each of them is quadratic


class Lead(NamedTuple):
    """What a person is told. The `steps` end at a safe cell, or else at mines `to_flag`.

    Those are mines that may show a number. If the flags cannot all be right, though no one of them
    is sure to be wrong, `clash` has the clues that they break.
    """

    steps: Sequence[Step] = ()
    to_flag: frozenset[AnyCell] = frozenset()
    clash: Contradiction | None = None


def hint(
    position: Position | Level,
    *,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> list[Step]:
    """The steps to the easiest safe cell. The last has it, and the others find mines that it needs.

    It is empty if no cell is safe. Flags that can be proved right are built on. If one can be
    proved wrong, the one step is about that.
    """
    engine = engine_for(position, backend, timeout)
    view = view_within(position, engine)
    forced = deduce_with(view, engine)
    return _steps_to(forced.safe, view, forced, engine)


def lead_for(
    view: Position, forced: Deduction, numbered: Collection[AnyCell], engine: Engine
) -> Lead:
    """`numbered` are the cells that may show a number when they are flagged as mines."""
    worth_flagging = forced.mines.intersection(numbered) - view.flags
    steps = _steps_to(forced.safe or worth_flagging, view, forced, engine)
    to_flag = steps[-1].mines & worth_flagging if steps and not forced.safe else frozenset()
    return Lead(steps, to_flag, _clash_of_flags(view, forced, engine))


def _clash_of_flags(view: Position, forced: Deduction, engine: Engine) -> Contradiction | None:
    if view.flags & forced.safe or view.flags <= forced.mines:
        return None
    try:
        deduce_with(view.marked(view.flags, MINE), engine)
    except Contradiction as error:
        return error
    return None


def _steps_to(
    goal: Collection[AnyCell], view: Position, forced: Deduction, engine: Engine
) -> list[Step]:
    """The steps to the easiest cell of the `goal`: every safe cell, or else some of the mines."""
    if not goal:
        return []
    index, steps = view.plan.shape.index, []
    with engine.deadline.watching():
        ahead = view.marked(view.flags & forced.mines, MINE)
        system = system_of(ahead)
        if wrong := view.flags & forced.safe:
            step = _step_in(ahead, reason_for(system, sorted(map(index, wrong)), engine), engine)
            return [replace(step, reason=f"{warning_of(step.safe & wrong)} {step.reason}")]
        argument = partial(argument_for, plan=view.plan, read=view.reading)
        for reason in _Ways(system, set(map(index, paced(goal))), argument, engine).easiest():
            steps.append(step := _step_in(ahead, reason, engine))
            ahead = ahead.marked(step.mines, MINE)
    return steps


def _step_in(view: Position, reason: Reason, engine: Engine) -> Step:
    """Where groups must hold equally many mines, a player begins by sharing out the total."""
    has_groups = any(isinstance(part, Equal) for clue in reason.clues for part in clue.parts)
    if not has_groups or view.total is None:
        return step_in(view, reason, engine)
    # The rule is not trimmed, since the total can only be shared among all of its groups.
    system = system_of(view)
    shared = reason._replace(mines_left=system.mines, hidden=system.hidden)
    return step_of(argument_for(shared, view.plan, view.reading), view)


def warning_of(wrong_flags: Collection[AnyCell]) -> str:
    named = listed(sorted(wrong_flags))
    return (
        f"The flag at {named} is wrong."
        if len(wrong_flags) == 1
        else f"The flags at {named} are wrong."
    )


class _Ways:
    """Sequences of moves that find mines, until one decides a cell of the `goal`."""

    def __init__(self, system: System, goal: set[int], argument: Arguer, engine: Engine) -> None:
        self._system, self._goal, self._argument, self._engine = system, goal, argument, engine

    def easiest(self) -> list[Reason]:
        """The first way, without each step that it can do without and be no harder."""
        way = self._replayed(self._first())
        for place in reversed(range(len(way) - 1)) if len(way) <= _MOST_PRUNED else ():
            if place < len(way) - 1:
                shorter = self._replayed(way[:place] + way[place + 1 :])
                if shorter and self._difficulty(shorter) <= self._difficulty(way):
                    way = shorter
        return way

    def _first(self) -> list[Reason]:
        """Mines are found, easiest first, until a move arrives. Return those that it rests on."""
        stepper, moves = Stepper(Worksheet(self._system), self._engine), list[Reason]()
        cells_at_first = {clue.name: clue.cells for clue in self._system.clues}
        ways: dict[int, set[int]] = {}  # for each mine, the places of the moves that find it

        def rests_on(reason: Reason) -> set[int]:
            cells = (cell for clue in reason.clues for cell in cells_at_first[clue.name])
            mines = ways if reason.mines_left is not None else filter(ways.__contains__, cells)
            return set[int]().union(*map(ways.__getitem__, mines))

        while True:
            self._engine.deadline.check()
            wave = wave_in_plain_sight(stepper, self._argument)
            reasons = list(wave.reasons) if wave else list(filter(None, [stepper.easiest()]))
            assert reasons, "a cell that is forced has no reason"
            ranked = sorted(((rests_on(one), one) for one in reasons), key=lambda two: len(two[0]))
            for earlier, reason in ranked:
                if self._arrives(reason):
                    return [*(moves[n] for n in sorted(earlier)), reason]
            for earlier, reason in ranked:
                if fresh := [mine for mine in reason.mines if mine not in ways]:
                    ways |= dict.fromkeys(fresh, earlier | {len(moves)})
                    moves.append(reason)
                    stepper.sheet.decide(fresh, is_mine=True)

    def _replayed(self, way: Sequence[Reason]) -> list[Reason]:
        """The same clues, with only these steps' mines known. Empty if they do not arrive."""
        names = {clue.name for reason in way for clue in reason.clues}
        system = self._system._replace(clues=[c for c in self._system.clues if c.name in names])
        made = []
        for planned in way:
            own = {clue.name: bool(clue.parts) for clue in planned.clues}
            clues = [clue for clue in system.clues if clue.name in own]
            # A move that took a clue for its count alone still does.
            clues = [c if own[c.name] or c.mines is None else c._replace(parts=()) for c in clues]
            reason = reason_of((clues, planned.mines_left is not None), system, self._engine)
            if reason.safe or reason.mines:
                made.append(reason)
                if self._arrives(reason):
                    return made
                system = system.without(set(), set(reason.mines))
        return []

    def _arrives(self, reason: Reason) -> bool:
        return not self._goal.isdisjoint((*reason.safe, *reason.mines))

    def _difficulty(self, way: Sequence[Reason]) -> tuple[int, int]:
        ranks = (techniques().index(technique_of(self._argument(reason))) for reason in way)
        return max(reason.size for reason in way), max(ranks)
