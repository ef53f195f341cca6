"""Everything that a hint says about a position."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.board.position import FLAG, HIDDEN, MINE, Position
from mines.board.shape import AnyCell
from mines.bot.move import Move, best_guess
from mines.deadline import Deadline
from mines.errors import Timeout
from mines.solve.deduce import Deduction, deduce
from mines.solve.explain import Step, argued, explain
from mines.solve.hint import Lead, lead_for
from mines.solve.probabilities import DEFAULT_DENSITY, Chances, as_density, chances_with
from mines.solve.seam import engine_for


@dataclass(frozen=True)
class Advice:
    """`guess` is there when no cell is safe. If a later stage gave up, `gave_up` says why."""

    forced: Deduction
    wrong_flags: frozenset[AnyCell]
    step: Step | None
    chances: Chances[float] | None = None
    guess: Move | None = None
    gave_up: str | None = None
    lead: Lead = field(default_factory=Lead)


def advise(
    position: Position,
    cell: AnyCell | None = None,
    count: bool | None = True,
    density: float | Fraction = DEFAULT_DENSITY,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
    for_a_person: bool = False,
    numbered: Collection[AnyCell] = (),
) -> Advice:
    """Each stage gets `timeout` seconds. Chances and a guess are worked out only if `count`.

    If that is None, they are worked out when there is no move to make. `for_a_person`, the step is
    argued, and is the last of the lead if there is one. See `lead_for` for what is `numbered`.
    """
    prior, forced = as_density(density), deduce(position, backend=backend, timeout=timeout)
    flags = position.flags
    # A flag that is provably right counts as a known mine, so that it is not explained again.
    ahead = position.marked((flags & forced.mines) - {cell}, MINE)
    step = chances = guess = gave_up = None
    lead = Lead()
    try:
        if for_a_person and cell is None:
            lead = lead_for(position, forced, numbered, engine_for(position, backend, timeout))
        if lead.steps:
            step = argued(lead.steps, Deadline(timeout))[-1]
        elif easiest := explain(ahead, cell=cell, backend=backend, timeout=timeout):
            [step] = argued([easiest], Deadline(timeout)) if for_a_person else [easiest]
        is_stuck = not forced.safe and not lead.to_flag
        if count is None:
            count = is_stuck
        if count:
            chances = chances_with(position, engine_for(position, backend, timeout), prior)
        hidden = position.cells_with(HIDDEN, FLAG).bit_count()
        if count and is_stuck and hidden > len(forced.mines):
            guess = best_guess(position, engine_for(position, backend, timeout), prior)
    except Timeout as error:
        gave_up = str(error)
    return Advice(
        forced, flags & forced.safe, step, chances=chances, guess=guess, gave_up=gave_up, lead=lead
    )
