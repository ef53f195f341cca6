"""Checking that a clause follows from those before, by unit propagation. It needs no search."""

from collections import defaultdict
from collections.abc import Sequence

from mines.certificate.ruled.formula import literal
from mines.certificate.ruled.statements import Connected


class Propagator:
    """Each clause is filed under its first two literals, and is looked at only when one fails."""

    def __init__(self, connections: Sequence[Connected]) -> None:
        self._connections = connections
        self._watching: defaultdict[int, list[list[int]]] = defaultdict(list)
        self._true: set[int] = set()

    def add(self, clause: Sequence[int]) -> None:
        """Take a clause as true. The real layout meets it, so no contradiction can come of it."""
        if not self._true.isdisjoint(clause):
            return
        rest = [one for one in dict.fromkeys(clause) if -one not in self._true]
        if len(rest) > 1:
            self._watching[rest[0]].append(rest)
            self._watching[rest[1]].append(rest)
        elif not rest or not self._assume(rest, []):
            raise AssertionError("the checker's clauses rule out the level's own mines")

    def follows(self, clause: Sequence[int]) -> bool:
        """Whether denying the clause leads straight to a contradiction."""
        trail: list[int] = []
        assumed = [-one for one in clause]
        while is_possible := self._assume(assumed, trail):
            if not (assumed := self._cut_off()):
                break
        self._true.difference_update(trail)
        return not is_possible

    def _cut_off(self) -> list[int]:
        """What the connections add: a cell that is out of reach is not a member."""
        return [
            literal(cell, not connection.of_mines)
            for connection in self._connections
            for cell in connection.out_of_reach(lambda *fact: literal(*fact) in self._true)
        ]

    def _assume(self, literals: Sequence[int], trail: list[int]) -> bool:
        """Make these true, with all that follows, and list each on `trail`. False on a conflict."""
        true, watching, done = self._true, self._watching, len(trail)
        for one in literals:
            if -one in true:
                return False
            if one not in true:
                true.add(one)
                trail.append(one)
        while done < len(trail):
            failed, done = -trail[done], done + 1
            clauses, kept = watching[failed], list[list[int]]()
            watching[failed] = kept
            for place, clause in enumerate(clauses):
                other = clause[0] + clause[1] - failed
                if other in true:
                    kept.append(clause)
                    continue
                for spare in range(2, len(clause)):
                    if -clause[spare] not in true:
                        clause[0], clause[1], clause[spare] = other, clause[spare], failed
                        watching[clause[1]].append(clause)
                        break
                else:
                    if -other in true:
                        kept += clauses[place:]
                        return False
                    kept.append(clause)
                    true.add(other)
                    trail.append(other)
        return True
