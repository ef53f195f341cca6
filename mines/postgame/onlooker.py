"""Following a game move by move, and having each click judged."""

from dataclasses import replace
from typing import Literal, NamedTuple, cast

from mines.bits import indices
from mines.board.boards import Board, as_level, is_a_field
from mines.board.cells import Cell
from mines.board.level import Level
from mines.board.position import Position
from mines.board.shape import label
from mines.constraints.tactics import Worksheet
from mines.deadline import Deadline
from mines.errors import InvalidInput
from mines.game.game import Game, Status, cell_of, is_hidden, perform, targets_of
from mines.game.record import Act
from mines.game.terms import Terms
from mines.postgame.judge import Click, Judge
from mines.postgame.unseen import Unseen
from mines.solve.knowledge import Knowledge

Result = Literal["won", "lost", "unfinished"]


class Replay(NamedTuple):
    """What is needed to show the game again. `start` is the view at its first click.

    Each list has an item for each click: the flags that stood, the cells that it opened, and the
    numbered mines that were marked between it and the next. `last_flags` stood at the end.
    """

    start: Position
    level: Level | None
    flags: list[frozenset[int]]
    opened: list[list[int]]
    marked: list[list[int]] = []  # noqa: RUF012 (a released pickle lacks it)
    last_flags: frozenset[int] | None = None

    def flags_after(self, click: int) -> frozenset[int]:
        """The flags that stood at the next click, or at the end."""
        if click + 1 < len(self.flags):
            return self.flags[click + 1]
        if self.last_flags is None:
            return self.flags[click].difference(self.opened[click])
        return self.last_flags

    def marked_after(self, click: int) -> list[int]:
        return self.marked[click] if self.marked else []


class Onlooker:
    """It makes each move in the `game`, which is a plain one on `board`."""

    def __init__(self, board: Board, game: Game, terms: Terms, timeout: float | None) -> None:
        self.clicks: list[Click] = []
        self._game, self._level, self._checks_marks = game, as_level(board), terms.checks_marks
        self._shape, self._known = self._level.plan.shape, Knowledge(self._level)
        self._judge = Judge(timeout, Unseen.on(self._level), terms.luck)
        self._starts_with_a_click = board.starts_with_a_click or is_a_field(self._level)
        self._replay = Replay(game.position, self._level, flags=[], opened=[], marked=[])
        self._known.see(indices(self._replay.start.decided_bits))
        self._marked_a_safe_cell = False

    @property
    def result(self) -> Result:
        """To a referee, marking every mine wins too."""
        game = self._game
        if game.status is not Status.PLAYING:
            return cast(Result, game.status.value)
        if self._marked_a_safe_cell:
            return "lost"
        is_won = self._checks_marks and game.flags >= self._level.mines - self._level.shown
        return "won" if is_won else "unfinished"

    @property
    def replay(self) -> Replay:
        start = self._replay.start if self.clicks else self._game.position
        return self._replay._replace(start=start, last_flags=self._flags())

    def follow(self, act: Act) -> None:
        if self._marked_a_safe_cell or self._game.status is not Status.PLAYING:
            return
        place, cells = cell_of(self._game, act), targets_of(self._game, act)
        if cells:
            self._open(act, place, cells)
        elif act.action == "flag" and place is not None and is_hidden(self._game, place):
            self._flag(act, place)

    def _open(self, act: Act, place: Cell, cells: list[Cell]) -> None:
        game, shape, level = self._game, self._shape, self._level
        if self._starts_with_a_click and not self.clicks and not self._replay.start.clues:
            is_a_mine = shape.index(place) in level.mine_set
            risk = len(level.mine_set) / shape.full.bit_count() if is_a_mine else 0.0
            click = Click(place, (place,), "first", risk=risk)
        elif self._tactics().safe.issuperset(map(shape.index, cells)):
            click = Click(place, tuple(cells), "safe", risk=0.0, safe_cell=cells[0])
        else:
            click = self._judge.click(place, cells, self._view)
        flags = self._begin_a_frame()
        around = shape.near(shape.index(place)) if act.action == "chord" else ()
        wrong = [at for at in around if at in flags and at not in level.mine_set]
        change = game.click(*act[1:]) if act.action == "click" else game.chord(*act[1:])
        if click.luck != "plain" and bool(click.risk) != (change.hit is not None):
            raise InvalidInput(f"the move at {label(place)} did not go as {click.luck} luck has it")
        self._replay.opened[-1] += map(shape.index, change)
        self._known.see(self._replay.opened[-1])
        self.clicks.append(
            replace(click, wrong_flags=tuple(map(shape.cell, wrong)), hit=change.hit)
        )

    def _flag(self, act: Act, place: Cell) -> None:
        at = self._shape.index(place)
        if self._checks_marks:
            if at not in self._tactics().mines and (guess := self._judge.mark(place, self._view)):
                self._begin_a_frame()
                self.clicks.append(guess)
            self._marked_a_safe_cell = at not in self._level.mine_set
        perform(self._game, act)
        if self.clicks and not is_hidden(self._game, place):
            self._replay.marked[-1].append(at)

    def _begin_a_frame(self) -> frozenset[int]:
        """Make room for one more click, and return the flags that stand before it."""
        if not self.clicks:  # flags that come before the first click are part of its view
            self._replay = self._replay._replace(start=self._game.position)
        self._replay.flags.append(flags := self._flags())
        self._replay.opened.append([])
        self._replay.marked.append([])
        return flags

    def _tactics(self) -> Worksheet:
        """They prove most moves, which spares a deduction over the whole board."""
        while self._known.work_out(Deadline()):
            pass
        return self._known.sheet

    def _view(self) -> Position:
        position = self._game.position
        return position.trust_flags() if self._checks_marks else position

    def _flags(self) -> frozenset[int]:
        """A numbered mine that has been marked shows its number, and no flag."""
        game = self._game
        return frozenset(self._shape.index(cell) for cell in game.flags if is_hidden(game, cell))
