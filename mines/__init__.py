from mines.board.layout import Layout
from mines.board.position import Position
from mines.errors import *
from mines.logic.deduce import deduce
from mines.puzzle.verify import verify
