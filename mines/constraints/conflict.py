"""Minimal sets of clues that no layout fits."""

from collections.abc import Callable
from typing import TypeVar

from mines.constraints.backbone import Component
from mines.constraints.engine import Engine
from mines.constraints.entail import is_possible
from mines.constraints.system import Clue, System, components_of

Item = TypeVar("Item")

_MANY_COMPONENTS = 40  # past this, halving would solve all of them again for each culprit


def culprits(system: System, engine: Engine, near: int) -> tuple[list[Clue], bool]:
    """A minimal impossible set of an impossible system's clues, and whether it needs the total.

    Clues close to the one named `near` go first, which keeps the set small and the search quick.
    """
    seeds = [number for number, clue in enumerate(system.clues) if clue.name == near]
    components = components_of(system.clues, seeds)
    clues = [clue for component in components for clue in component]
    for total in dict.fromkeys([None, system.mines]):
        if total is not None and len(components) > _MANY_COMPONENTS:
            # Too many mines are needed, or else too many safe cells.
            for as_mines, most in (True, total), (False, system.hidden.bit_count() - total):
                if (kept := _overdrawn(components, as_mines, most, engine)) is not None:
                    return kept, True

        def fails(subset: list[Clue], total: int | None = total) -> bool:
            return not is_possible(System(subset, system.hidden, total), engine)

        size = 0
        while not (failed := fails(clues[:size])) and size < len(clues):
            size = 2 * size + 1
        if failed:
            return shrunk([], clues[:size], fails), total is not None
    raise AssertionError("the backend called one set of constraints both possible and impossible")


def _overdrawn(
    components: list[list[Clue]], as_mines: bool, most: int, engine: Engine
) -> list[Clue] | None:
    """Clues that between them need more than `most` mines, or safe cells, with none to spare.

    What components need adds up, so dropping a clue means solving only its own again.
    """

    def needs(clues: list[Clue]) -> int:
        own = [Component(component, engine) for component in components_of(clues)]
        return sum(c.counts()[0] if as_mines else len(c.cells) - c.counts()[-1] for c in own)

    least = list(map(needs, components))
    excess, kept = sum(least) - most, []
    if excess <= 0:
        return None
    for component, need in zip(reversed(components), reversed(least), strict=True):
        for clue in component[::-1]:
            rest = [other for other in component if other is not clue]
            if (saved := need - needs(rest)) < excess:
                component, need, excess = rest, need - saved, excess - saved
        kept += component
    return kept


def shrunk(kept: list[Item], rest: list[Item], fails: Callable[[list[Item]], bool]) -> list[Item]:
    """The items of `rest` that `kept` needs in order to fail, found by halving (QuickXplain)."""
    if not rest or fails(kept):
        return []
    if len(rest) == 1:
        return rest
    near, far = rest[: len(rest) // 2], rest[len(rest) // 2 :]
    far = shrunk(kept + near, far, fails)
    return shrunk(kept + far, near, fails) + far
