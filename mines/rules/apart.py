"""Rules that only keep mines apart."""

from mines.rules.squares import ACROSS, DIAGONALS, DOWN, THREES, Bans, line

_LONGEST_SHIP = 4


class NoTriplet(Bans):
    name = "no-triplet"
    letter = "T"
    words = "No three mines are consecutive in a row, a column or a diagonal."
    banned = THREES


class AntiKnight(Bans):
    name = "anti-knight"
    letter = "A"
    words = "No two mines are a knight's move apart."
    banned = tuple(line(move, 2) for move in ((1, -2), (1, 2), (2, -1), (2, 1)))


class NoHorizontal(Bans):
    name = "no-horizontal"
    letter = "H"
    words = "No two mines are side by side in a row."
    banned = (line(ACROSS, 2),)


class NoTouch(Bans):
    name = "no-touch"
    letter = "U"
    words = "No two mines share a side."
    banned = line(ACROSS, 2), line(DOWN, 2)


class Ships(Bans):
    """A ship with a bend would have two mines that touch at a corner, so all are straight."""

    name = "ships"
    letter = "D'"
    words = "The mines form straight ships of 1 to 4, which do not touch, even at a corner."
    banned = (
        *(line(step, 2) for step in DIAGONALS),
        *(line(step, _LONGEST_SHIP + 1) for step in (ACROSS, DOWN)),
    )
