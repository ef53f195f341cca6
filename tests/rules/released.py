"""A plug-in backend that knows only the protocol as it was before there were rules."""

from pysat.solvers import Solver

from mines.backends import UNSATISFIABLE, Session


class Released(Session):
    """It holds its caller to all that the protocol promises, so no literal may be negated."""

    def __init__(self, variables, constraints):
        self.variables, self.solver = range(1, variables + 1), Solver("minicard")
        for variable in self.variables:
            self.solver.add_clause([variable, -variable])
        for members, low, high in constraints:
            assert members and all(member in self.variables for member in members)
            assert 0 <= low <= high <= len(members) == len(set(members))
            self.solver.add_atmost(list(members), high)
            self.solver.add_atmost([-member for member in members], len(members) - low)

    def solve(self, assumptions, seconds):
        assert all(abs(literal) in self.variables for literal in assumptions)
        return self.solver.get_model() if self.solver.solve(list(assumptions)) else UNSATISFIABLE

    def close(self):
        self.solver.delete()
