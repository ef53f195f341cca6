"""A whole backend: depth-first search that backs up as soon as a bound is out of reach.

Check it with: mines backends --check python:models/plugin_backend.py:Backtracking
"""

from time import monotonic

from mines.backends import UNKNOWN, UNSATISFIABLE, Session


class Backtracking(Session):
    def __init__(self, variables, constraints):
        self.variables, self.constraints = variables, constraints

    def solve(self, assumptions, seconds):
        began, stack = monotonic(), [set(assumptions)]
        while stack:
            if seconds is not None and monotonic() - began > seconds:
                return UNKNOWN  # running out of time proves nothing
            chosen = stack.pop()
            if all(self.can_hold(constraint, chosen) for constraint in self.constraints):
                free = [v for v in range(1, self.variables + 1) if not {v, -v} & chosen]
                if not free:
                    return sorted(chosen, key=abs)
                stack += [chosen | {-free[0]}, chosen | {free[0]}]
        return UNSATISFIABLE

    @staticmethod
    def can_hold(constraint, chosen):
        members, low, high = constraint
        true, false = (sum(sign * v in chosen for v in members) for sign in (1, -1))
        return true <= high and len(members) - false >= low
