"""A backend's session, kept in step with an encoder that may grow."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Self

from mines.backends.protocol import (
    UNKNOWN,
    UNSATISFIABLE,
    Answer,
    AnyOf,
    Cardinality,
    Extensible,
    Incremental,
    Model,
    NoModel,
    Portfolio,
    Session,
    without_negations,
)
from mines.bits import Bits, bits_of
from mines.constraints.encoder import ALWAYS, Deferred, Encoder, ToldTotal
from mines.constraints.engine import Engine

# Cuts usually settle a connection in a few rounds, but now and then they do not converge. Layers
# take over once the rounds have cost about what the layers would. One round is worth this many
# of their helpers.
_HELPERS_A_ROUND = 10
_ROUNDS_TO_A_RESTART = 30
# On an open board, joining a model's pieces by paths is far quicker than banning each way to part.
# That is tried in the first round, and then once in this many.
_ROUNDS_TO_A_GUESS = 4


def restart_phases(rounds: int, cells: int) -> list[int]:
    """The literals to prefer after so many rounds of cuts, which is usually none.

    As cuts pile up, models drift into tatters. So now and then they start again from a board in one
    piece, which is all safe and all mines by turns.
    """
    restarts, since = divmod(rounds, _ROUNDS_TO_A_RESTART)
    sign = -1 if restarts % 2 else 1
    return [] if since else [sign * variable for variable in range(1, cells + 1)]


class Solver:
    """Its models meet all that the encoder has been told, deferred parts included.

    They are of the cells alone. The `extra` constraints are this solver's own.
    """

    session: Session

    def __init__(self, encoder: Encoder, engine: Engine, extra: Sequence[Cardinality] = ()) -> None:
        self.encoder, self._engine, self._extra = encoder, engine, list(extra)
        self._sessions = ExitStack()
        self._preferred: list[int] = []
        self._effort: dict[Deferred, int] = {}
        self._unsent_extra: list[Cardinality] = []
        if encoder.is_plain and AnyOf not in map(type, extra):
            self._sent = len(encoder.constraints)
            self._open(encoder.top, [*encoder.constraints, *extra])
        else:
            self._sent, self._unsent_extra = 0, self._extra
            self._open(len(encoder.cells), [])
            self._catch_up()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sessions.close()

    def with_more(self, extra: Sequence[Cardinality]) -> "Solver":
        return Solver(self.encoder, self._engine, [*self._extra, *extra])

    def prefer(self, literals: list[int]) -> None:
        self._preferred = literals
        self.session.prefer(literals)

    def solve(self, assumptions: Sequence[int] = ()) -> Model | None:
        """A model, or None if there is provably none."""
        answer = self.ask(assumptions)
        assert answer is not UNKNOWN
        return None if answer is UNSATISFIABLE else answer

    def ask(self, assumptions: Sequence[int], briefly: bool = False) -> Answer:
        """As `Engine.ask`. A part with a switch counts only if that is among the assumptions."""
        encoder, rounds = self.encoder, 0
        guess: list[int] = []
        while True:
            if self._sent < len(encoder.constraints) or self._unsent_extra:
                self._catch_up()
            answer = self._engine.ask(self.session, guess or assumptions, briefly)
            self._reserve()
            if isinstance(answer, NoModel):
                if not guess:
                    return answer
                guess = []
                continue
            model = answer if len(answer) == len(encoder.cells) else answer[: len(encoder.cells)]
            if not encoder.deferred:
                return model
            mines = bits_of([encoder.cells[literal - 1] for literal in model if literal > 0])
            if not self._cut_off(mines, assumptions):
                return model
            if phases := restart_phases(rounds := rounds + 1, len(encoder.cells)):
                self.prefer(phases)
            is_time_to_guess = rounds % _ROUNDS_TO_A_GUESS == 1
            guess = self._mended(mines, assumptions) if is_time_to_guess else []

    def core(self, assumptions: Sequence[int]) -> list[int]:
        """Just after these assumptions were found to have no model: some that have none."""
        return self.session.core() if isinstance(self.session, Incremental) else list(assumptions)

    def _open(self, variables: int, constraints: Sequence[Cardinality]) -> None:
        self._sessions.close()
        self.session = self._sessions.enter_context(self._engine.session(variables, constraints))
        if isinstance(self.session, Portfolio):
            self.session.expects_cuts = bool(self.encoder.deferred)
        self._extensible = self.session if isinstance(self.session, Extensible) else None
        self._reserve()

    def _reserve(self) -> None:
        """Keep the encoder's later helpers off the variables that the session has taken."""
        if self._extensible and self._extensible.top > self.encoder.reserved:
            self.encoder.reserved = self._extensible.top

    def _catch_up(self) -> None:
        encoder = self.encoder
        if self._extensible:
            fresh = encoder.constraints[self._sent :] + self._unsent_extra
            self._engine.extend(self._extensible, encoder.top, fresh)
            self._reserve()
        else:
            everything = encoder.constraints + self._extra
            self._open(*without_negations(encoder.top, everything))
            self.session.prefer(self._preferred)
        self._sent, self._unsent_extra = len(encoder.constraints), []

    def _deferred(self, assumptions: Sequence[int]) -> list[tuple[Deferred, int, ToldTotal | None]]:
        """Each deferred part that counts, with its switch and any total that is over its cells."""
        encoder, switched_on = self.encoder, {ALWAYS, *assumptions}
        return [
            (part, switch, encoder.total_of(part, switched_on))
            for part, switch in encoder.deferred
            if switch in switched_on
        ]

    def _mended(self, mines: Bits, assumptions: Sequence[int]) -> list[int]:
        """The assumptions with a literal for each cell, which may well be a model. Or else none."""
        encoder, cells = self.encoder, self.encoder.cells
        assumed = [cells[abs(literal) - 1] for literal in assumptions if abs(literal) <= len(cells)]
        kept = encoder.facts().counted | bits_of(assumed)
        for part, _, total in self._deferred(assumptions):
            if (mended := part.mended(mines, kept, total and total.mines)) is None:
                return []
            mines = mended
        literals = [encoder.literal(cell, bool(mines >> cell & 1)) for cell in cells]
        return list(dict.fromkeys([*assumptions, *literals]))

    def _cut_off(self, mines: Bits, assumptions: Sequence[int]) -> bool:
        """Write more of each deferred part that a layout breaks. Return whether any does."""
        encoder, is_broken = self.encoder, False
        for part, switch, total in self._deferred(assumptions):
            with encoder.switched(switch, total.switch if total else ALWAYS):
                if not part.encode_cuts(encoder, mines, total and total.mines):
                    continue
            is_broken = True
            self._effort[part] = self._effort.get(part, 0) + _HELPERS_A_ROUND
            if self._effort[part] >= part.layers_size(total and total.mines):
                encoder.write_out(part, switch)
        return is_broken
