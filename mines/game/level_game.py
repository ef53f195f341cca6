"""A game on any grid shape, kept as sets of indices."""

from mines.bits import bits_of, indices
from mines.board.cells import Cell
from mines.board.lattice import Lattice
from mines.board.position import Position
from mines.board.shape import flood
from mines.board.truth import Truth
from mines.errors import InvalidInput
from mines.game.game import Status
from mines.game.record import Act


class LevelGame:
    """The rules of `Game`, from what a level shows. A move that is not legal changes nothing.

    A `recorded` game follows other programs: a flood stops at a flag, and a chord is taken on
    trust.
    """

    def __init__(self, truth: Truth, recorded: bool = False) -> None:
        if not isinstance(truth.shape, Lattice):
            raise InvalidInput("only a level on a grid can be played; this one is on a graph")
        self.truth, self.shape, self._recorded = truth, truth.shape, recorded
        self.rows, self.cols, self.total = self.shape.rows, self.shape.cols, truth.total
        self.opened = set(indices(truth.shown & truth.safe))
        self.newly_opened: list[int] = []
        self.flagged: set[int] = set()
        self.hit: int | None = None
        self._safe_cells = truth.safe.bit_count()
        self._known = set(indices(truth.shown & truth.mines))
        self._hidden = set(indices(self.shape.full ^ truth.shown))
        self._unflagged = set(self._hidden)

    @property
    def status(self) -> Status:
        if self.hit is not None:
            return Status.LOST
        return Status.WON if len(self.opened) == self._safe_cells else Status.PLAYING

    @property
    def flags(self) -> frozenset[Cell]:
        """The flags that stand, and the mines that are shown."""
        return frozenset(map(self.shape.cell, self.flagged | self._known))

    @property
    def position(self) -> Position:
        hit = [] if self.hit is None else [self.hit]
        return self.truth.position(
            bits_of([*self.opened, *self._known, *hit]), bits_of(self.flagged)
        )

    def targets(self, act: Act) -> list[int]:
        """The hidden cells that a click or a chord would open, before any flood."""
        at = self.shape.index_at(act[1:])
        if at is None or self.status is not Status.PLAYING or act.action == "flag":
            return []
        if act.action == "click":
            return [at] if at in self._unflagged else []
        if at not in self.opened or at in self.truth.silent:
            return []
        if not (self._recorded or self.has_its_flags(at)):
            return []
        return [near for near in self.shape.near(at) if near in self._unflagged]

    def has_its_flags(self, at: int) -> bool:
        """Whether a cell has as many flags round it as hidden mines, as a chord needs."""
        around = self._hidden.intersection(self.shape.near(at))
        return len(around & self.flagged) == len(around & self.truth.mine_set)

    def do(self, act: Act) -> bool:
        """Make a move. Return whether it changed anything."""
        if act.action == "flag":
            return self._flag(self.shape.index_at(act[1:]))
        targets, mines = self.targets(act), self.truth.mine_set
        self.hit = next((at for at in targets if at in mines), self.hit)
        reach = self._unflagged if self._recorded else self._hidden
        fresh = flood(
            self.shape, [at for at in targets if at not in mines], self.truth.is_zero, reach
        )
        self.newly_opened = fresh
        self.opened.update(fresh)
        self._hidden.difference_update(fresh)
        self._unflagged.difference_update(fresh)
        self.flagged.difference_update(fresh)
        return bool(targets)

    def _flag(self, at: int | None) -> bool:
        if at is None or at not in self._hidden or self.status is not Status.PLAYING:
            return False
        if at in self.truth.mine_set and at not in self.truth.silent:
            # A mine with a number shows it once it is marked, as in Hexcells.
            self._hidden.remove(at)
            self._known.add(at)
        else:
            self.flagged ^= {at}
        self._unflagged ^= {at}
        return True
