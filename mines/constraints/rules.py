"""The one-clue and two-clue rules. They are sound and quick, and leave the rest to a backend."""

from collections.abc import Set

from mines.bits import bits_of
from mines.constraints.system import Clue, Impossible, System, watchers
from mines.deadline import Deadline


def one_clue(clue: Clue) -> bool | None:
    """True if the clue makes all of its cells mines, False if all safe, and otherwise None."""
    if clue.cells and clue.mines in (0, len(clue.cells)):
        return clue.mines > 0
    return None


def two_clues(
    a: Set[int], a_mines: int, b: Set[int], b_mines: int
) -> tuple[Set[int], Set[int]] | None:
    """The safe cells and the mines that two overlapping clues force, if any.

    When one clue needs as many more mines than the other as it has cells of its own, its own cells
    are all mines and the other's own cells are all safe.
    """
    if a != b:
        if a_mines - b_mines == len(a - b):
            return b - a, a - b
        if b_mines - a_mines == len(b - a):
            return a - b, b - a
    return None


def apply_rules(
    system: System, deadline: Deadline, pairs: bool = True
) -> tuple[set[int], set[int], System]:
    """Run the rules until they stall. Return the safe cells, the mines and what is left."""
    clues = system.clues
    touching = watchers(clues)
    cells = [set(clue.cells) for clue in clues]
    need = [clue.mines for clue in clues]
    safe: set[int] = set()
    mines: set[int] = set()
    changed = list(range(len(clues)))
    unpaired: set[int] = set()

    def settle(decided: Set[int], is_mine: bool) -> None:
        (mines if is_mine else safe).update(decided)
        for cell in tuple(decided):
            for number in touching[cell]:
                cells[number].remove(cell)
                need[number] -= is_mine
                changed.append(number)

    while changed or (pairs and unpaired):
        while changed:
            a = changed.pop()
            size = len(cells[a])
            if 0 < need[a] < size:
                unpaired.add(a)
            elif not 0 <= need[a] <= size:
                raise Impossible(clues[a].at)
            elif size:
                settle(cells[a], need[a] > 0)
        while pairs and unpaired and not changed:
            deadline.check()
            a = unpaired.pop()
            for b in {b for cell in cells[a] for b in touching[cell]}:
                if found := two_clues(cells[a], need[a], cells[b], need[b]):
                    settle(found[0], False)
                    settle(found[1], True)
                    unpaired.add(a)
                    break

    rest = [
        clue if len(left) == len(clue.cells) else Clue(clue.at, tuple(sorted(left)), count)
        for clue, left, count in zip(clues, cells, need, strict=True)
        if left
    ]
    total = None if system.mines is None else system.mines - len(mines)
    return safe, mines, System(rest, system.hidden ^ bits_of(safe | mines), total)
