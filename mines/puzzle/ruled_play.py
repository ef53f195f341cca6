"""Perfect play on a level whose rules tie the whole board together.

There is then nothing to split, and the total cannot be kept apart. So one solver is kept for the
whole game, and is told each number as it opens. It also suits any small level.
"""

from functools import lru_cache

from mines.bits import Bits, bits_of, indices
from mines.board.level import Level
from mines.board.rule import BoardRule, board_rule_named
from mines.board.shape import Shape
from mines.constraints.backbone import encoded
from mines.constraints.encoder import Encoder
from mines.constraints.engine import Engine
from mines.constraints.prober import Prober
from mines.constraints.solver import Solver
from mines.constraints.system import Clue
from mines.deadline import paced


class RuledPlay:
    """As in `LevelPlay`, the total is called on only once nothing else moves.

    With `proves_mines`, a game that sticks ends with every forced mine decided. Otherwise only
    those with a number are asked about.
    """

    def __init__(self, level: Level, engine: Engine, proves_mines: bool) -> None:
        self._level, self._engine, self._proves_mines = level, engine, proves_mines
        self._undecided = set(paced(indices(level.plan.shape.full)))
        self.used_total = False

    @property
    def decided(self) -> Bits:
        return self._level.plan.shape.full ^ bits_of(self._undecided)

    def show(self, cells: Bits) -> bool:
        """Begin with these cells open or marked, and play on. Return whether that wins."""
        level, plan = self._level, self._level.plan
        rules = _encoded_rules(plan.shape, tuple(map(board_rule_named, plan.rules)))
        with Solver(rules.copy(), self._engine) as solver:
            prober = Prober(solver, level.mine_set)
            for name in paced(plan.count_names):
                prober.tell(plan.clue(name, level.reading(name)))
            self._see(indices(cells), prober)
            if self._play(prober):
                return True
            if level.tells_total:
                prober.tell_total()
                self.used_total = True
                if self._play(prober):
                    return True
            while self._proves_mines and (mine := prober.next_forced(self._undecided)) is not None:
                self._see([mine], prober)
            return False

    def _play(self, prober: Prober) -> bool:
        level = self._level
        safe = self._undecided - level.mine_set
        wanted = safe | self._undecided - level.silent
        while safe and (cell := prober.next_forced(wanted)) is not None:
            safe.discard(cell)
            wanted.remove(cell)
            self._see([cell], prober)
        return not safe

    def _see(self, cells: list[int], prober: Prober) -> None:
        self._undecided.difference_update(cells)
        for cell in paced(cells):
            prober.fix(cell)
        for clue in self._level.clues(cells, self._undecided):
            prober.tell(clue)


@lru_cache(maxsize=8)
def _encoded_rules(shape: Shape, rules: tuple[BoardRule, ...]) -> Encoder:
    """A generator plays very many games on one shape, and so does a collection."""
    demands = [demand for rule in rules for demand in rule.demands(shape)]
    clues = [Clue(name, demand.cells, None, demand.parts) for name, demand in enumerate(demands)]
    return encoded(clues, shape.indices())
