"""The kinds of number that version 2 of each of our formats has spellings for."""

from mines.board.rule import CLASSIC
from mines.rules.numbered_mines import NUMBERED_MINE
from mines.rules.runs import RUN

HEXCELLS_KINDS = {CLASSIC, RUN, NUMBERED_MINE}
