"""Perfect play on a level whose rules tie the whole board together.

There is then nothing to split, and the total cannot be kept apart. So one solver is kept for the
whole game, and is told each number as it opens. It also suits any small variant.
"""

from functools import lru_cache

from mines.bits import Bits, bits_of, indices
from mines.board.level import Level
from mines.board.plan import demands_of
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
        self.level, self.engine, self._proves_mines = level, engine, proves_mines
        self._undecided = set(paced(indices(level.plan.shape.full)))
        self.used_total = False
        self.deduced: list[int] = []
        """The cells that have been found to be forced, in order."""
        self.deduced_without_total = 0

    @property
    def decided(self) -> Bits:
        return self.level.plan.shape.full ^ bits_of(self._undecided)

    def show(self, cells: Bits) -> bool:
        """Begin with these cells open or marked, and play on. Return whether that wins."""
        level, plan = self.level, self.level.plan
        rules = _encoded_rules(plan.shape, tuple(map(board_rule_named, plan.rules)))
        with Solver(rules.copy(), self.engine) as solver:
            prober = Prober(solver, level.mine_set)
            for name in paced(plan.count_names):
                prober.tell(plan.clue(name, level.reading(name)))
            self._see(indices(cells), prober)
            won = self._play(prober)
            self.deduced_without_total = len(self.deduced)
            if not won and level.tells_total:
                prober.tell_total()
                self.used_total = True
                won = self._play(prober)
            if self._proves_mines and not won:
                while self._deduce(self._undecided, prober) is not None:
                    pass
            return won

    def _play(self, prober: Prober) -> bool:
        level = self.level
        safe = self._undecided - level.mine_set
        wanted = safe | self._undecided - level.silent
        while safe and (cell := self._deduce(wanted, prober)) is not None:
            safe.discard(cell)
            wanted.remove(cell)
        return not safe

    def _deduce(self, wanted: set[int], prober: Prober) -> int | None:
        """Open or mark one of these cells that is forced, if any is."""
        if (cell := prober.next_forced(wanted)) is not None:
            self.deduced.append(cell)
            self._see([cell], prober)
        return cell

    def _see(self, cells: list[int], prober: Prober) -> None:
        self._undecided.difference_update(cells)
        for cell in paced(cells):
            prober.fix(cell)
        for clue in self.level.clues(cells, self._undecided):
            prober.tell(clue)


@lru_cache(maxsize=8)
def _encoded_rules(shape: Shape, rules: tuple[BoardRule, ...]) -> Encoder:
    """A generator plays very many games on one shape, and so does a collection."""
    demands = demands_of(shape, rules)
    clues = [Clue(name, demand.cells, None, demand.parts) for name, demand in enumerate(demands)]
    return encoded(clues, shape.indices())
