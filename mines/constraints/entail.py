"""Every forced cell of a system, and layouts that fit one."""

from collections.abc import Iterable
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.constraints.backbone import Component, independent
from mines.constraints.engine import Engine
from mines.constraints.system import TOTAL, Clue, Forced, Impossible, System
from mines.constraints.tactics import apply_tactics
from mines.constraints.total import Ledger, forced_by_total
from mines.deadline import paced


def forced_cells(system: System, engine: Engine) -> Forced:
    """The tactics, then the backend on each component, then the total. Raises Impossible."""
    easy_safe, easy_mines = set[int](), set[int]()
    if engine.tactics:
        easy_safe, easy_mines, system = apply_tactics(system, engine.deadline)
    if not engine.total_apart or system.is_tangled():
        system = total_as_clue(system)

    components = [Component(clues, engine) for clues in paced(independent(system.clues, engine))]
    safe, mines = set[int](), set[int]()
    for component in components:
        literals = component.forced()
        if literals is None:
            raise Impossible(component.clues[0].name)
        safe.update(component.safe_in(literals))
        mines.update(component.mines_in(literals))

    by_clues = Forced(bits_of(easy_safe | safe), bits_of(easy_mines | mines))
    if total_is_idle(system, components):
        return by_clues
    return by_clues.joined(forced_by_total(system.without(safe, mines), engine))


def total_is_idle(system: System, components: Iterable[Component], safe_only: bool = False) -> bool:
    """Whether the models seen so far show that the total forces nothing more.

    They do if every mix of them fits the total, and some leave the free cells room to go each way.
    """
    if system.mines is None:
        return True
    fewest = most = 0
    free = system.hidden.bit_count()
    for component in components:
        fewest += min(component.examples)
        most += max(component.examples)
        free -= len(component.cells)
    if most > system.mines or fewest < system.mines - free:
        return False
    return not free or (fewest < system.mines and (safe_only or most > system.mines - free))


def total_as_clue(system: System) -> System:
    """The total as one more constraint, over every hidden cell."""
    if system.mines is None:
        return system
    total = Clue(TOTAL, tuple(indices(system.hidden)), system.mines)
    return System([*system.clues, total], system.hidden, None)


def find_mines(system: System, engine: Engine, prefer: Bits = 0, rng: Random | None = None) -> Bits:
    """The mines of one layout that fits, leaning towards `prefer`. Raises Impossible.

    Cells that touch no clue are filled in reading order, or at random if there is an `rng`.
    """
    return _any_mines(system, engine.repeatable(), prefer, rng)


def _any_mines(system: System, engine: Engine, prefer: Bits = 0, rng: Random | None = None) -> Bits:
    wanted = set(paced(indices(prefer)))
    mines: list[int] = []
    if system.is_tangled():
        system = total_as_clue(system)
    for clues in independent(system.clues, engine):
        component = Component(clues, engine)
        model = component.model(prefer=wanted)
        if model is None:
            raise Impossible(clues[0].name)
        mines += component.mines_in(model)
    free = system.free()
    if system.mines is None:
        return bits_of(mines) | (free & prefer)
    if not 0 <= system.mines - len(mines) <= free.bit_count():
        mines = list(Ledger(system, engine).mines())
    first, rest = indices(free & prefer), indices(free & ~prefer)
    spare = rng.sample(first, len(first)) + rng.sample(rest, len(rest)) if rng else first + rest
    return bits_of(mines + spare[: system.mines - len(mines)])


def is_possible(system: System, engine: Engine) -> bool:
    try:
        _any_mines(apply_tactics(system, engine.deadline)[2], engine)
    except Impossible:
        return False
    return True
