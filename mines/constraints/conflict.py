"""Minimal sets of clues that no layout fits."""

from collections.abc import Callable

from mines.constraints.engine import Engine
from mines.constraints.entail import is_possible
from mines.constraints.system import Clue, System, components


def culprits(system: System, engine: Engine, near: int) -> tuple[list[Clue], bool]:
    """A minimal impossible set of an impossible system's clues, and whether it needs the total.

    Clues close to the one named `near` go first, which keeps the set small and the search quick.
    """
    seeds = [number for number, clue in enumerate(system.clues) if clue.name == near]
    clues = [clue for component in components(system.clues, seeds) for clue in component]
    for total in dict.fromkeys([None, system.mines]):

        def fails(subset: list[Clue], total: int | None = total) -> bool:
            return not is_possible(System(subset, system.hidden, total), engine)

        size = 0
        while not (failed := fails(clues[:size])) and size < len(clues):
            size = 2 * size + 1
        if failed:
            return _shrink([], clues[:size], fails), total is not None
    raise AssertionError("the backend called one set of constraints both possible and impossible")


def _shrink(kept: list[Clue], rest: list[Clue], fails: Callable[[list[Clue]], bool]) -> list[Clue]:
    """The clues of `rest` that `kept` needs in order to fail, found by halving (QuickXplain)."""
    if not rest or fails(kept):
        return []
    if len(rest) == 1:
        return rest
    near, far = rest[: len(rest) // 2], rest[len(rest) // 2 :]
    far = _shrink(kept + near, far, fails)
    return _shrink(kept + far, near, fails) + far
