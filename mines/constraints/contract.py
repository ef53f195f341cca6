"""The suite that a backbone algorithm must pass."""

from random import Random

from mines.backends.protocol import every_model
from mines.constraints.algorithms import Algorithm, get_algorithm
from mines.constraints.backbone import Component
from mines.constraints.engine import Engine
from mines.constraints.system import Clue

_SYSTEMS = 150
_MOST_CELLS = 9


def check_algorithm(algorithm: str | Algorithm, *, seed: int = 0) -> list[str]:
    """Compare it with brute force on small systems. Return what failed, which should be nothing."""
    rng, engine = Random(seed), Engine(algorithm=get_algorithm(algorithm))
    for _ in range(_SYSTEMS):
        cells = range(rng.randint(1, _MOST_CELLS))
        mines = {cell for cell in cells if rng.random() < 0.5}
        sizes = (rng.randint(1, len(cells)) for _ in range(rng.randint(1, 5)))
        sets = [tuple(rng.sample(cells, size)) for size in sizes]
        clues = [Clue(n, among, len(mines.intersection(among))) for n, among in enumerate(sets)]
        component = Component(clues, engine)
        constraints = component.encoder.constraints
        models = every_model(len(component.cells), constraints)
        try:
            found = component.forced() or set()
        except Exception as error:
            return [f"it raised {error!r} on {constraints}"]
        if found != (right := set.intersection(*models)):
            return [f"it gave {sorted(found)} for {constraints}, and not {sorted(right)}"]
    return []
