"""The comments that say what a formula and its variables mean."""

from collections.abc import Iterator

from mines.board.shape import label
from mines.certificate.drat.formula import StepFormula
from mines.deadline import paced

# A step may decide thousands of cells, and some readers of DIMACS limit a comment's length.
_LITERALS_A_LINE = 12


def legend(formula: StepFormula) -> Iterator[str]:
    """One comment at a time. `label` escapes a tile's name, so that it cannot end its line."""
    level, links = formula.level, formula.links
    claim = "the puzzle has one solution" if formula.is_pencil else "no guess is needed"
    yield f"Some step of this solve is wrong. If that is unsatisfiable, {claim}."
    yield "A cell's variable is true for a mine. A cell that is shown at the start has none."
    yield "Link i is true just when steps 1 to i are right. Higher variables are helpers."
    yield "A step lists the literals that it claims. The last clause denies the last link."
    yield f"shape {level.shape}"
    for name in sorted({*level.rules, *level.kinds}):
        yield f"rule {name}"
    yield "total unused" if formula.total_from is None else f"total from link {formula.total_from}"
    for variable, at in enumerate(paced(formula.cells), 1):
        yield f"variable {variable} is {label(level.plan.shape.cell(at))}"
    for number, variable in enumerate(links):
        yield f"variable {variable} is link {number}"
    for number, step in enumerate(paced(formula.steps), 1):
        literals = list(map(str, formula.literals(step)))
        for first in range(0, len(literals), _LITERALS_A_LINE):
            yield f"step {number} claims {' '.join(literals[first : first + _LITERALS_A_LINE])}"
