"""The fewest clues that force a cell.

Start from no clues, and look for a rival: a change to one fitting layout that flips the cell and
still meets the clues chosen so far. Any set that forces the cell must hold a clue that the rival
breaks, so branch on those. Deepening one clue at a time finds a smallest set first.
"""

from collections.abc import Sequence

from mines.bits import indices
from mines.constraints.conflict import culprits
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.system import NAMELESS, Clue, System, watchers

MOST_SEARCHED = 6
"""Up to this size a reason is a smallest one. Past it, it is one with no clue to spare."""

_MOST_NODES = 20_000
_MOST_SHRUNK = 3
_TOTAL = -1  # stands for the total among the list positions of clues


def smallest_core(
    system: System, targets: Sequence[int], engine: Engine, least: int = 1
) -> tuple[list[Clue], bool]:
    """Clues that force one of the forced cells `targets`, and whether they need the total.

    The total counts as one clue. Ties go to the earlier target. No set is smaller than `least`.
    """
    search = _Search(system, engine)
    for size in range(least, MOST_SEARCHED + 1):
        for cell in targets:
            if (chosen := search.extend(frozenset(), cell, size)) is not None:
                return [system.clues[n] for n in sorted(chosen - {_TOTAL})], _TOTAL in chosen

    # An unsatisfiable core of "the cell is otherwise", shrunk.
    cores = []
    for cell in targets[:_MOST_SHRUNK]:
        clues, uses_total = culprits(
            system.assuming(cell, cell not in search.mines), engine, NAMELESS
        )
        cores.append((sorted(clue for clue in clues if clue.at != NAMELESS), uses_total))
    return min(cores, key=lambda core: len(core[0]) + core[1])


class _Search:
    def __init__(self, system: System, engine: Engine) -> None:
        self._system, self._deadline = system, engine.deadline
        self._touching = watchers(system.clues)
        base, free = find_mines(system, engine), system.free()
        self.mines = set(indices(base))
        # How many mines the cells that touch no clue can give up, and take in, unnoticed.
        self._slack = (free & base).bit_count(), (free & ~base).bit_count()
        self._broken: dict[tuple[frozenset[int], int], list[int] | None] = {}

    def extend(self, chosen: frozenset[int], cell: int, size: int) -> frozenset[int] | None:
        """A set of at most `size` that holds `chosen` and forces `cell`."""
        if (chosen, cell) not in self._broken:
            if len(self._broken) > _MOST_NODES:
                return None
            self._deadline.check()
            flips = self._rival(chosen, cell)
            self._broken[chosen, cell] = None if flips is None else self._broken_by(flips)
        broken = self._broken[chosen, cell]
        if broken is None:
            return chosen
        for clue in broken if len(chosen) < size else ():
            if (found := self.extend(chosen | {clue}, cell, size)) is not None:
                return found
        return None

    def _broken_by(self, flips: list[int]) -> list[int]:
        gains: dict[int, int] = {}
        gain, (can_give, can_take) = 0, self._slack
        for cell in flips:
            step = -1 if cell in self.mines else 1
            gain += step
            for clue in self._touching.get(cell, ()):
                gains[clue] = gains.get(clue, 0) + step
            if cell not in self._touching:
                can_give, can_take = can_give - (step < 0), can_take - (step > 0)
        broken = sorted(clue for clue in gains if gains[clue])
        if self._system.mines is not None and not -can_take <= gain <= can_give:
            broken.append(_TOTAL)
        return broken

    def _rival(self, chosen: frozenset[int], target: int) -> list[int] | None:
        """Cells to flip, the target among them, that leave each chosen count as it is."""
        signatures: dict[int, tuple[int, ...]] = {}
        for slot, clue in enumerate(sorted(chosen, reverse=True)):
            cells = (
                indices(self._system.hidden) if clue == _TOTAL else self._system.clues[clue].cells
            )
            for cell in cells:
                signatures[cell] = (*signatures.get(cell, ()), slot)
        gains = [0] * len(chosen)
        for slot in signatures.pop(target, ()):
            gains[slot] = -1 if target in self.mines else 1
        groups: dict[tuple[int, ...], tuple[list[int], list[int]]] = {}
        can_lose, can_gain = [0] * len(chosen), [0] * len(chosen)
        for cell, slots in signatures.items():
            is_mine = cell in self.mines
            groups.setdefault(slots, ([], []))[is_mine].append(cell)
            for slot in slots:
                (can_lose if is_mine else can_gain)[slot] += 1
        if not all(-can_gain[slot] <= gain <= can_lose[slot] for slot, gain in enumerate(gains)):
            return None
        order = list(groups.items())

        def balance(place: int) -> list[int] | None:
            """Flip as little as will do in the groups from `place` on, to bring every gain to 0."""
            if not any(gains):
                return [target]
            slots, (safe, mines) = order[place]
            low, high = -len(mines), len(safe)
            for slot in slots:
                can_lose[slot] -= len(mines)
                can_gain[slot] -= len(safe)
                low = max(low, -can_gain[slot] - gains[slot])
                high = min(high, can_lose[slot] - gains[slot])
            for change in sorted(range(low, high + 1), key=abs):
                for slot in slots:
                    gains[slot] += change
                if (flips := balance(place + 1)) is not None:
                    quietest = sorted(safe if change > 0 else mines, key=self._watched)
                    return flips + quietest[: abs(change)]
                for slot in slots:
                    gains[slot] -= change
            for slot in slots:
                can_lose[slot] += len(mines)
                can_gain[slot] += len(safe)
            return None

        return balance(0)

    def _watched(self, cell: int) -> int:
        return len(self._touching.get(cell, ()))
