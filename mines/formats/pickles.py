"""The classes that released pickles name in modules which are gone. See `mines/__init__.py`.

Most have only moved. The others stand in for a class, and become what has taken its place.
"""

from typing import Any

from mines.board.level import Level
from mines.board.plan import Count, Plan
from mines.board.position import Position
from mines.board.rule import CLASSIC
from mines.certificate.checker import Checked as Checked
from mines.constraints.count import Tally as Tally
from mines.constraints.parts import Sum
from mines.constraints.weigh import Odds as Odds
from mines.formats.stored_rules import kinds_of, reading_of
from mines.rules.runs import RUN
from mines.solve import reasoning
from mines.solve.deduce import Deduction as Deduction
from mines.solve.explain import Step as Step
from mines.solve.probabilities import Chances as Chances
from mines.sparse.strips import Strips

Runs, Argument = Strips, reasoning.Argument


class Truth(Level):
    def __setstate__(self, state: dict[str, Any]) -> None:
        plan, mines = _plan(state["plan"]), state["mines"]
        kinds = kinds_of(plan.shape, mines, state["numbered"], state["runs"])
        self._fill(plan, mines, state["shown"], kinds, low=0, tells_total=state["tells_total"])
        self.__class__ = Level  # type: ignore[assignment]


class LevelPosition(Position):
    def __setstate__(self, state: dict[str, Any]) -> None:
        readings = {name: reading_of(*old) for name, old in state["_readings"].items()}
        vars(self).update(state, _plan=_plan(state["_plan"]), _readings=readings)
        object.__setattr__(self, "__class__", Position)


class Premise:
    def __new__(cls, place: Any, told: Count | None, old: Any, needs: int, *rest: Any) -> Any:
        """It held only whether a run rule still mattered, for which any part can stand."""
        reading, (cells, run_matters) = reading_of(*old), rest
        parts = (Sum.ban(()),) if run_matters else ()
        return reasoning.Premise(place, told, reading, needs, cells, parts, rule=reading.kind)


def _plan(old: Plan) -> Plan:
    """In the place of its kind of number, a count held whether it had a run rule."""
    counts = (count._replace(numbers=RUN if count.numbers else CLASSIC) for count in old.counts)
    return Plan(old.shape, tuple(counts))
