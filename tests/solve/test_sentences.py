"""The numbers in each kind of sentence make its conclusion true."""

import re
from collections import Counter
from random import Random

from mines import Position, explain
from tests import reference
from tests.strategies import random_field

CELL = r"\(\d+, \d+\)"
CLUE = rf"[Tt]he \d at ({CELL})"


def cells_in(text):
    return {tuple(map(int, re.findall(r"\d+", cell))) for cell in re.findall(CELL, text)}


def check(sentence, field):
    """Check each claim against the field, and return the sentence's kind."""

    def clue(name):
        [cell] = cells_in(name)
        return reference.around(cell) & reference.where(field, -1), field[cell[0]][
            cell[1]
        ] - reference.number(cell, reference.where(field, 9))

    for name, need in re.findall(rf"{CLUE} needs (\d)", sentence):
        assert clue(name)[1] == int(need)
    if match := re.match(
        rf"{CLUE} needs .*?, but {CLUE} allows only (\d) in .*?, so (.*?) (is a mine|are mines)",
        sentence,
    ):
        (own, need), (other, allowed) = clue(match[1]), clue(match[2])
        assert (
            allowed == int(match[3])
            and cells_in(match[4]) == own - other
            and need - allowed == len(own - other) > 0
        )
        return "allows only"
    if match := re.match(rf"{CLUE} needs .* That also fills {CLUE}, so (.*)", sentence):
        (own, need), (other, others_need) = clue(match[1]), clue(match[2])
        assert own < other and need == others_need and cells_in(match[3]) == other - own
        return "also fills"
    if match := re.match(
        rf"{CLUE} .* That leaves {CLUE} (no|\d) mines? to find.*, so (.*)", sentence
    ):
        (own, need), (other, others_need) = clue(match[1]), clue(match[2])
        left = others_need - len(own & other) * bool(need)
        assert (
            need in (0, len(own))
            and left == int(match[3].replace("no", "0"))
            and left in (0, len(other - own))
        )
        assert cells_in(match[4]) == other - own and ("safe" in match[4]) == (not left)
        return "leaves"
    if match := re.fullmatch(
        rf"{CLUE} needs (\d) (?:more )?mines? and has only (\d) hidden cells?, so ([^.]*)\.",
        sentence,
    ):
        assert (
            int(match[2]) == int(match[3]) == len(clue(match[1])[0])
            and cells_in(match[4]) == clue(match[1])[0]
        )
        return "has only"
    if match := re.match(
        r"(\d+) mines? (?:is|are) left on the board.* That leaves (none|\d+)", sentence
    ):
        needs = map(int, re.findall(r"needs (\d)", sentence))
        assert int(match[1]) - sum(needs) == int(match[2].replace("none", "0"))
        return "the rest"
    return "other"


def test_every_sentence_follows():
    kinds = Counter()
    for seed in range(500):
        field, total = random_field(Random(seed), 9)
        for cell in sorted(reference.where(field, -1)):
            kinds[
                check(explain(Position.from_field(field, total=total), cell=cell).reason, field)
            ] += 1
    assert len(kinds) == 6 and min(kinds.values()) > 20


def test_a_clue_that_decides_by_itself_is_said_to():
    assert explain(Position.from_field([[-1, -1, 1, -1, 1]]), cell=(0, 1)).reason == (
        "The 1 at (0, 4) needs 1 mine and has only 1 hidden cell, so (0, 3) is a mine. "
        "That leaves the 1 at (0, 2) no mine to find, so (0, 1) is safe."
    )
