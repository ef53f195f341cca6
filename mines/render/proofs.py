"""A step as marks on the board: the whole of it, and each line of its argument."""

from mines.board.plan import Count, Plan
from mines.render.frames import Marked, Marks, Passage
from mines.render.picture import demanded
from mines.solve.explain import Step, argument_of, lines_of
from mines.solve.lines import Line
from mines.solve.reasoning import Argument


def marks_for(step: Step, plan: Plan) -> Marks:
    argument, index = argument_of(step), plan.shape.index
    assert argument, "the step decides something"
    decided = [(index(cell), "safe") for cell in argument.safe]
    decided += [(index(cell), "mine") for cell in argument.mines]
    clues = [(premise.name, "clue") for premise in argument.premises]
    among = set(map(index, argument.among | demanded(argument, plan)))
    return Marks(_in_order(decided, clues, among, plan), uses_total=step.uses_total)


def passages_of(step: Step, plan: Plan) -> list[Passage]:
    """Each line marks what it adds, over what the lines before it have proved or supposed."""
    lines, argument = lines_of(step), argument_of(step)
    assert argument, "the step decides something"
    if len(lines) == 1:
        return [Passage(lines[0].text, marks_for(step, plan))]
    passages: list[Passage] = []
    before: dict[int, str] = {}
    suppositions: dict[int, Marked] = {}  # the latest at each depth
    for line in lines:
        known, among = _known_after(line, plan), _among(line, argument, plan)
        if line.supposes:
            suppositions[line.depth] = [(at, known[at]) for at in known if at in among]
            fresh = suppositions[line.depth]
        else:
            fresh = [(at, symbol) for at, symbol in known.items() if before.get(at) != symbol]
        earlier = [mark for mark in known.items() if mark not in fresh]
        clues = [(name, "broken" if line.breaks else "clue") for name in line.clues]
        chief = _in_order(fresh, clues, among, plan)
        if line.breaks:
            # The contradiction can only be seen with the supposition still on the board.
            failed = suppositions.get(line.depth, ())
            chief = [*((at, "refuted") for at, _ in failed), *failed, *chief]
        marks = Marks(chief, earlier, line.uses_total)
        passages.append(Passage(line.text, marks, line.depth - line.supposes))
        before = known
    return passages


def _known_after(line: Line, plan: Plan) -> dict[int, str]:
    """The mark of each cell that is proved, or supposed, by the end of a line."""
    kinds = {
        "safe": line.safe,
        "mine": line.mines,
        "supposed-safe": line.supposed_safe,
        "supposed-mine": line.supposed_mines,
    }
    return {plan.shape.index(cell): symbol for symbol, cells in kinds.items() for cell in cells}


def _among(line: Line, argument: Argument, plan: Plan) -> set[int]:
    """The cells that a line speaks of. A board rule has no number, so its cells stand for it."""
    used = tuple(premise for premise in argument.premises if premise.name in line.clues)
    cells = demanded(argument._replace(premises=used), plan).union(line.among)
    return set(map(plan.shape.index, cells))


def _in_order(decided: Marked, clues: Marked, among: set[int], plan: Plan) -> Marked:
    """Where the screen cannot hold them all, one decided cell and the clues matter most."""
    # A block's count is drawn on a cell, whose mark would hide the clue's if it came first.
    told = (plan.told(name) for name, _ in clues)
    bearers = {plan.bearer(count) for count in told if isinstance(count, Count)}
    lead = 0 if decided and decided[0][0] in bearers else 1
    marked = [*decided[:lead], *clues, *decided[lead:]]
    return marked + [(at, "among") for at in sorted(among.difference(at for at, _ in marked))]
