"""The way to the easiest safe cell, for a player who may or may not place flags."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import indices
from mines.board.level import Level
from mines.board.position import FLAG, MINE, Position
from mines.board.shape import AnyCell
from mines.constraints.engine import Engine
from mines.constraints.entail import forced_cells
from mines.constraints.steps import Reason, Stepper, reason_for, reason_of
from mines.constraints.system import Forced, System
from mines.constraints.tactics import Worksheet
from mines.solve.explain import Step, step_in
from mines.solve.reasoning import argument_for
from mines.solve.seam import blaming, easy_moves, engine_for, system_of, view_within
from mines.solve.sentences import listed
from mines.solve.technique import technique_of, techniques
from mines.solve.waves import Arguer, wave_in_plain_sight

_MOST_PRUNED = 40  # steps; trying to do without each of them is quadratic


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
    with blaming(view, engine):
        easy, rest = easy_moves(view)
        return _hint(view, easy.joined(forced_cells(rest, engine)), engine)


def _hint(view: Position, forced: Forced, engine: Engine) -> list[Step]:
    if not forced.safe:
        return []
    shape, flags = view.plan.shape, view.cells_with(FLAG)
    ahead = view.marked(shape.cells(flags & forced.mines), MINE)
    system = system_of(ahead)
    if wrong := flags & forced.safe:
        step = step_in(ahead, reason_for(system, indices(wrong), engine), engine)
        return [replace(step, reason=f"{warning_of(step.safe & view.flags)} {step.reason}")]
    argument = partial(argument_for, plan=view.plan, read=view.reading)
    steps = []
    for reason in _pruned(_way_to_a_safe_cell(system, argument, engine), system, argument, engine):
        steps.append(step := step_in(ahead, reason, engine))
        ahead = ahead.marked(step.mines, MINE)
    return steps


def warning_of(wrong_flags: Collection[AnyCell]) -> str:
    named = listed(sorted(wrong_flags))
    return (
        f"The flag at {named} is wrong."
        if len(wrong_flags) == 1
        else f"The flags at {named} are wrong."
    )


def _way_to_a_safe_cell(system: System, argument: Arguer, engine: Engine) -> list[Reason]:
    """Mines are found, easiest first, until a safe cell is. Return the moves that it rests on."""
    stepper, moves = Stepper(Worksheet(system), engine), list[Reason]()
    cells_at_first = {clue.name: clue.cells for clue in system.clues}
    ways: dict[int, set[int]] = {}  # for each mine, the list positions of the moves that find it

    def rests_on(reason: Reason) -> set[int]:
        cells = (cell for clue in reason.clues for cell in cells_at_first[clue.name])
        mines = ways if reason.mines_left is not None else filter(ways.__contains__, cells)
        return set[int]().union(*map(ways.__getitem__, mines))

    while True:
        engine.deadline.check()
        wave = wave_in_plain_sight(stepper, argument)
        reasons = list(wave.reasons) if wave else list(filter(None, [stepper.easiest()]))
        assert reasons, "a cell that is forced has no reason"
        ranked = sorted(((rests_on(one), one) for one in reasons), key=lambda pair: len(pair[0]))
        for earlier, reason in ranked:
            if reason.safe:
                return [*(moves[n] for n in sorted(earlier)), reason]
        for earlier, reason in ranked:
            if fresh := [mine for mine in reason.mines if mine not in ways]:
                ways |= dict.fromkeys(fresh, earlier | {len(moves)})
                moves.append(reason)
                stepper.sheet.decide(fresh, is_mine=True)


def _pruned(way: list[Reason], system: System, argument: Arguer, engine: Engine) -> list[Reason]:
    """The way without each step that it can do without, unless that makes the rest harder."""

    def difficulty(reasons: Sequence[Reason]) -> tuple[int, int]:
        ranks = (techniques().index(technique_of(argument(reason))) for reason in reasons)
        return max(reason.size for reason in reasons), max(ranks)

    way = _replayed(way, system, engine)
    for place in reversed(range(len(way) - 1)) if len(way) <= _MOST_PRUNED else ():
        if place < len(way) - 1:
            shorter = _replayed(way[:place] + way[place + 1 :], system, engine)
            if shorter and difficulty(shorter) <= difficulty(way):
                way = shorter
    return way


def _replayed(way: Sequence[Reason], system: System, engine: Engine) -> list[Reason]:
    """The same clues, with only these steps' mines known. Empty if they reach no safe cell."""
    names = {clue.name for reason in way for clue in reason.clues}
    system = system._replace(clues=[clue for clue in system.clues if clue.name in names])
    made = []
    for planned in way:
        own = {clue.name: bool(clue.parts) for clue in planned.clues}
        clues = [clue for clue in system.clues if clue.name in own]
        # A move that took a clue for its count alone still does.
        clues = [c if own[c.name] or c.mines is None else c._replace(parts=()) for c in clues]
        reason = reason_of((clues, planned.mines_left is not None), system, engine)
        if reason.safe or reason.mines:
            made.append(reason)
            if reason.safe:
                return made
            system = system.without(set(), set(reason.mines))
    return []
