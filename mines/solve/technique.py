"""The name that players give to a kind of step. docs/difficulty.md has a picture of each."""

from typing import Literal, get_args

from mines.solve.argument import Argument, Premise

Technique = Literal[
    "one-clue", "run", "subset", "1-2", "overlap", "line-region", "chain", "mine-count"
]
TECHNIQUES: tuple[Technique, ...] = get_args(Technique)
NAMES: dict[Technique, str] = {
    "one-clue": "One clue",
    "run": "A run rule",
    "subset": "Subset",
    "1-2": "1-2-1 and its kin",
    "overlap": "Overlap",
    "line-region": "A line against a region",
    "chain": "A chain of clues",
    "mine-count": "The mine count",
}


def technique_of(argument: Argument) -> Technique:
    """The first of these that fits, so that every step has just one name."""
    premises = argument.premises
    if argument.mines_left is not None:
        return "mine-count"
    if len(premises) > 2:
        return "chain"
    if any(premise.run_matters for premise in premises):
        return "run"
    if len(premises) == 1 or any(premise.decides_alone for premise in premises):
        return "one-clue"
    a, b = premises
    if a.told or b.told:
        return "line-region"
    if _is_one_two(a, b):
        return "1-2"
    return "subset" if set(a.cells) <= set(b.cells) or set(b.cells) <= set(a.cells) else "overlap"


def _is_one_two(a: Premise, b: Premise) -> bool:
    """A clue that needs 2 of three cells, two of which a clue that needs 1 shares.

    This is each half of 1-2-1 and 1-2-2-1, and of all that reduces to them, such as 2-3-2.
    """
    one, two = sorted((a, b), key=lambda premise: premise.needs)
    shared = set(one.cells) & set(two.cells)
    return (one.needs, two.needs, len(two.cells), len(shared)) == (1, 2, 3, 2)
