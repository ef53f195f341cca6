"""A step as marks on the board: the whole of it, and each line of its argument."""

from mines.board.plan import Plan
from mines.render.frames import Marks, Passage
from mines.render.picture import demanded
from mines.solve.explain import Step, argument_of


def marks_for(step: Step, plan: Plan) -> Marks:
    argument, index = argument_of(step), plan.shape.index
    assert argument, "the step decides something"
    decided = [(index(cell), "safe") for cell in argument.safe]
    decided += [(index(cell), "mine") for cell in argument.mines]
    clues = [(premise.name, "clue") for premise in argument.premises]
    among = set(map(index, argument.among | demanded(argument, plan)))
    return Marks(_in_order(decided, clues, among), uses_total=step.uses_total)


def passages_of(step: Step, plan: Plan) -> list[Passage]:
    return [Passage(step.reason, marks_for(step, plan))]


def _in_order(
    decided: list[tuple[int, str]], clues: list[tuple[int, str]], among: set[int]
) -> list[tuple[int, str]]:
    """Where the screen cannot hold them all, one decided cell and the clues matter most."""
    marked = [*decided[:1], *clues, *decided[1:]]
    return marked + [(at, "among") for at in sorted(among.difference(at for at, _ in marked))]
