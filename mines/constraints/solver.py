"""A backend's session, kept in step with an encoder that may grow."""

from collections import Counter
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
    Session,
    without_negations,
)
from mines.bits import bits_of
from mines.constraints.encoder import ALWAYS, Deferred, Encoder
from mines.constraints.engine import Engine

# Cuts usually settle a connection in a few rounds, but now and then they do not converge. Layers
# take over once the rounds have cost about what the layers would. One round is worth this many
# of their helpers.
_HELPERS_A_ROUND = 10
_ROUNDS_TO_A_RESTART = 30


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

    def __init__(self, encoder: Encoder, engine: Engine, extra: Sequence[Cardinality] = ()) -> None:
        self.encoder, self._engine, self._extra = encoder, engine, list(extra)
        self._sessions, self._preferred = ExitStack(), list[int]()
        self._effort: Counter[Deferred] = Counter()
        if encoder.is_plain and not any(isinstance(constraint, AnyOf) for constraint in extra):
            self._sent, self._unsent_extra = len(encoder.constraints), list[Cardinality]()
            self.session = self._opened(encoder.top, [*encoder.constraints, *extra])
        else:
            self._sent, self._unsent_extra = 0, self._extra
            self.session = self._opened(len(encoder.cells), [])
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
        while True:
            if self._sent < len(encoder.constraints) or self._unsent_extra:
                self._catch_up()
            answer = self._engine.ask(self.session, assumptions, briefly)
            if isinstance(self.session, Extensible):
                encoder.reserved = max(encoder.reserved, self.session.top)
            if isinstance(answer, NoModel):
                return answer
            model = answer if len(answer) == len(encoder.cells) else answer[: len(encoder.cells)]
            if not (encoder.deferred and self._cut_off(model, assumptions)):
                return model
            if phases := restart_phases(rounds := rounds + 1, len(encoder.cells)):
                self.prefer(phases)

    def core(self, assumptions: Sequence[int]) -> list[int]:
        """Just after these assumptions were found to have no model: some that have none."""
        return self.session.core() if isinstance(self.session, Incremental) else list(assumptions)

    def _opened(self, variables: int, constraints: Sequence[Cardinality]) -> Session:
        self._sessions.close()
        return self._sessions.enter_context(self._engine.session(variables, constraints))

    def _catch_up(self) -> None:
        encoder, session = self.encoder, self.session
        if isinstance(session, Extensible):
            fresh = encoder.constraints[self._sent :] + self._unsent_extra
            self._engine.extend(session, encoder.top, fresh)
            encoder.reserved = max(encoder.reserved, session.top)
        else:
            everything = encoder.constraints + self._extra
            self.session = self._opened(*without_negations(encoder.top, everything))
            self.session.prefer(self._preferred)
        self._sent, self._unsent_extra = len(encoder.constraints), []

    def _cut_off(self, model: Model, assumptions: Sequence[int]) -> bool:
        """Write more of each deferred part that the model breaks. Return whether any does."""
        encoder = self.encoder
        mines = bits_of([encoder.cells[literal - 1] for literal in model if literal > 0])
        is_broken, switched_on = False, {ALWAYS, *assumptions}
        for part, switch in [pair for pair in encoder.deferred if pair[1] in switched_on]:
            total = encoder.total_of(part, switched_on)
            with encoder.switched(switch, total.switch if total else ALWAYS):
                if not part.encode_cuts(encoder, mines, total and total.mines):
                    continue
            is_broken = True
            self._effort[part] += _HELPERS_A_ROUND
            if self._effort[part] >= part.layers_size(total and total.mines):
                encoder.write_out(part, switch)
        return is_broken
