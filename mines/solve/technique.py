"""The name that players give to a kind of step. docs/puzzles.md has a picture of each."""

from mines.board.plan import Count
from mines.board.rule import Demand, NumberKind, every_rule
from mines.solve.reasoning import Argument, Premise

Technique = str
"""One of those below, or the name of a rule that a step needs for more than its count."""

_TITLES = {
    "one-clue": "One clue",
    "subset": "Subset",
    "1-2": "1-2-1 and its kin",
    "overlap": "Overlap",
    "line-region": "A line against a region",
    "chain": "A chain of clues",
    "mine-count": "The mine count",
}

_ADVICE = {
    "one-clue": "count the mines that it still needs, and the hidden cells that it has",
    "subset": "the hidden cells of one lie within the other's, so compare what each needs",
    "1-2": "one needs 2 mines in three cells, and the other allows only 1 in two of them",
    "overlap": "ask how many mines the cells that they share must hold, and how many they can",
    "line-region": "ask how many of the line's mines must lie in the cells that they share",
    "chain": "add up what some need against what the others allow, or suppose a mine and follow it",
    "mine-count": "set the mines that are left on the board against those that the clues need",
}


def techniques() -> list[Technique]:
    """Every technique, easiest first."""
    rules = every_rule().values()
    own = sorted(of_a_rule(r.name) for r in rules if not isinstance(r, NumberKind) or r.has_details)
    easiest, *others = _TITLES
    return [easiest, *own, *others]


def is_of_a_rule(technique: Technique) -> bool:
    return technique not in _TITLES


def title_of(technique: Technique) -> str:
    return _TITLES.get(technique, f"The {technique} rule")


def advice_on(argument: Argument) -> str:
    """How to go about it, with no cell named."""
    technique = technique_of(argument)
    if technique == "one-clue" and isinstance(argument.premises[0].told, Demand):
        return "ask what it rules out, or calls for, beside the cells that are known"
    return _ADVICE.get(technique, "ask in which ways the mines can lie there, and still obey it")


def technique_of(argument: Argument) -> Technique:
    """The first of these that fits, so that every step has just one name."""
    premises = argument.premises
    if argument.mines_left is not None:
        return "mine-count"
    if len(premises) > 2:
        return "chain"
    if rules := [premise.rule for premise in premises if premise.parts]:
        return of_a_rule(min(rules))
    if len(premises) == 1 or any(premise.decides_alone for premise in premises):
        return "one-clue"
    a, b = premises
    if isinstance(a.told, Count) or isinstance(b.told, Count):
        return "line-region"
    if _is_one_two(a, b):
        return "1-2"
    return "subset" if set(a.cells) <= set(b.cells) or set(b.cells) <= set(a.cells) else "overlap"


def of_a_rule(rule: str) -> Technique:
    """A user may have given a rule the name of one of the other techniques."""
    return f"{rule}-rule" if rule in _TITLES else rule


def _is_one_two(a: Premise, b: Premise) -> bool:
    """A clue that needs 2 of three cells, two of which a clue that needs 1 shares.

    This is each half of 1-2-1 and 1-2-2-1, and of all that reduces to them, such as 2-3-2.
    """
    one, two = sorted((a, b), key=lambda premise: premise.needs or 0)
    shared = set(one.cells) & set(two.cells)
    return (one.needs, two.needs, len(two.cells), len(shared)) == (1, 2, 3, 2)
