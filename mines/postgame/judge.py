"""What could have been known at one click."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from mines.backends.registry import DEFAULT_BACKEND
from mines.board.cells import Cell
from mines.board.position import MINE, UNNUMBERED, Position
from mines.board.shape import Shape
from mines.bot.move import Move, best_guess, safe_move
from mines.constraints.engine import Engine
from mines.constraints.steps import reason_for
from mines.deadline import Deadline
from mines.errors import Timeout
from mines.game.terms import Luck
from mines.postgame.sealed import is_sealed
from mines.postgame.unseen import Unseen
from mines.solve.deduce import Deduction, deduce_with
from mines.solve.explain import Step, step_in
from mines.solve.probabilities import DEFAULT_DENSITY, as_float, chances_with
from mines.solve.seam import engine_for, system_of

Kind = Literal["first", "safe", "guess", "blunder", "unjudged"]

_NEAREST = 12  # safe cells, among which the one with the simplest reason is named


class MineProof(NamedTuple):
    """Why `cell` was a mine. A chord can be sure to lose though none of its cells is a sure mine.

    The step then takes some of the others, `if_safe`, to be safe.
    """

    cell: Cell
    step: Step
    if_safe: tuple[Cell, ...]


@dataclass(frozen=True)
class Click:
    """A click or a chord at `cell` that opened `cells`, as it looked to the player then.

    `risk` is the chance that it hit a mine, and `safe_cell` one that was provably safe. A guess is
    `unavoidable` if it was `sealed`, so that no other move could ever settle it, or if no cell was
    safe and there were no `mines_to_mark`.

    Where a referee checked the marks, one that was not proved is judged too, and `is_mark`.
    """

    cell: Cell
    cells: tuple[Cell, ...]
    kind: Kind
    risk: float | None = None
    safe_cell: Cell | None = None
    unavoidable: bool = False
    sealed: bool = False
    safest: tuple[Cell, float] | None = None
    """Where no cell was safe, the one of least risk, with that risk."""
    wrong_flags: tuple[Cell, ...] = ()
    hit: Cell | None = None
    _proof: Step | None = field(default=None, repr=False, compare=False)
    mines_to_mark: tuple[Cell, ...] = ()
    """Where no cell was safe, the provable mines whose own numbers would have spared the guess."""
    _mine_proof: MineProof | None = field(default=None, repr=False, compare=False)
    bot_move: Move | None = field(default=None, compare=False)
    """Beside a guess or a blunder, what the bot would have opened, if it chose in time."""
    is_mark: bool = False
    luck: Luck = "plain"
    """The luck that decided a guess. Its `risk` is then 0 or 1."""

    @property
    def reason(self) -> str | None:
        """Why `safe_cell` was safe, where the click was not."""
        return self._proof.reason if self._proof else None


def proof_of(click: Click) -> Step | None:
    return click._proof


def mine_proof_of(click: Click) -> MineProof | None:
    """Only a blunder has one, and only if it was found in time."""
    return click._mine_proof


class Judge:
    """Judges one game's clicks in order. A cell that was once proved safe is not proved again."""

    def __init__(self, timeout: float | None, unseen: Unseen, luck: Luck = "plain") -> None:
        self._timeout, self._unseen, self._luck = timeout, unseen, luck
        self._safe: set[Cell] = set()

    def click(self, cell: Cell, cells: Sequence[Cell], view: Callable[[], Position]) -> Click:
        """Each click gets the whole time limit. Past it, it is unjudged."""
        click = Click(cell, tuple(cells), "safe", risk=0.0, safe_cell=cells[0])
        if self._safe.issuperset(cells):
            return click
        try:
            position, forced, engine = self._look(view)
            if self._safe.issuperset(cells):
                return click
            click = _risky(click, position, forced, self._unseen, engine)
        except Timeout:
            return Click(cell, tuple(cells), "unjudged")
        click = _with_luck(click, self._luck)
        return click if click.risk == 0 else _with_the_bot(click, position, forced, engine)

    def mark(self, cell: Cell, view: Callable[[], Position]) -> Click | None:
        """Judge a mark that would have lost if it were wrong. None if the mine was proved."""
        click = Click(cell, (cell,), "unjudged", is_mark=True)
        try:
            position, forced, engine = self._look(view)
            if cell in forced.mines:
                return None
            click = _risky_mark(click, position, forced, engine)
        except Timeout:
            return click
        return _with_the_bot(click, position, forced, engine)

    def _look(self, view: Callable[[], Position]) -> tuple[Position, Deduction, Engine]:
        with Deadline(self._timeout).watching():
            position = view()
        engine = engine_for(position, DEFAULT_BACKEND, self._timeout)
        forced = deduce_with(position, engine)
        self._safe |= forced.safe
        return position, forced, engine


def _risky(
    click: Click, position: Position, forced: Deduction, unseen: Unseen, engine: Engine
) -> Click:
    doubtful = [cell for cell in click.cells if cell not in forced.safe]
    is_certain = not forced.mines.isdisjoint(doubtful)
    risk, safest = (1.0, None) if is_certain else _risk(position, doubtful, engine)
    if forced.safe:
        safe_cell, proof = _simplest_safe(position, forced, click.cell, engine)
        click = replace(click, risk=risk, safe_cell=safe_cell, _proof=proof)
    else:
        to_mark = _mines_to_mark(position, forced, doubtful, unseen, engine)
        click = replace(click, risk=risk, safe_cell=None, safest=safest, mines_to_mark=to_mark)
    if risk == 1:
        why = _mine_proof(position, forced, doubtful, engine)
        return replace(click, kind="blunder", _mine_proof=why)
    index = position.plan.shape.index
    sealed = all(is_sealed(position, forced, index(cell), unseen) for cell in doubtful)
    was_stuck = not forced.safe and not click.mines_to_mark
    return replace(click, kind="guess", unavoidable=sealed or was_stuck, sealed=sealed)


def _risky_mark(click: Click, position: Position, forced: Deduction, engine: Engine) -> Click:
    """Its risk is the chance that the cell is safe. If it surely is, that is the proof to show."""
    if click.cell in forced.safe:
        proof = _simplest_step(position, forced, [click.cell], engine)
        return replace(click, kind="blunder", risk=1.0, safe_cell=click.cell, _proof=proof)
    chance = chances_with(position, engine, DEFAULT_DENSITY, exact=True)[click.cell]
    click = replace(click, kind="guess", risk=as_float(*(1 - chance).as_integer_ratio()))
    if not forced.safe:
        return replace(click, unavoidable=True)
    safe_cell, step = _simplest_safe(position, forced, click.cell, engine)
    return replace(click, safe_cell=safe_cell, _proof=step)


def _with_luck(click: Click, luck: Luck) -> Click:
    """Under luck, even a sealed guess is best left until no cell is safe."""
    if luck == "plain" or click.kind != "guess":
        return click
    if click.safe_cell is None:
        return replace(click, luck=luck, risk=0.0, safest=None, sealed=False)
    needless = replace(click, unavoidable=False, sealed=False)
    return replace(needless, luck=luck, risk=1.0) if luck == "strict" else needless


def _with_the_bot(click: Click, position: Position, forced: Deduction, engine: Engine) -> Click:
    """The click stays judged even if the bot runs out of time."""
    if click.safe_cell is not None:
        return replace(click, bot_move=safe_move(click.safe_cell))
    if not click.mines_to_mark and position.hidden != forced.mines:
        with suppress(Timeout):
            return replace(click, bot_move=best_guess(position, engine))
    return click


def _mines_to_mark(
    position: Position, forced: Deduction, clicked: Sequence[Cell], unseen: Unseen, engine: Engine
) -> tuple[Cell, ...]:
    """The numbered mines that lead to a safe cell, or that give away a mine among those clicked.

    A view alone does not say what they would have shown, so there any of them may have helped.
    """
    shape = position.plan.shape
    if unseen.level is None:
        return tuple(shape.cells(unseen.worth_marking(position, forced)))
    to_mark: list[Cell] = []
    while not forced.safe and (fresh := unseen.worth_marking(position, forced)):
        to_mark += shape.cells(fresh)
        position = unseen.level.view(position.decided_bits | fresh)
        forced = deduce_with(position, engine)
    given_away = not forced.mines.union(to_mark).isdisjoint(clicked)
    return tuple(to_mark) if forced.safe or given_away else ()


def _risk(
    position: Position, cells: Sequence[Cell], engine: Engine
) -> tuple[float, tuple[Cell, float]]:
    """The chance that any of these is a mine, and the safest cell of all with its own risk.

    The cells' chances are not independent, so each is taken given that those before it are safe.
    """
    chances = chances_with(position, engine, DEFAULT_DENSITY, exact=True)
    safest = min(chances, key=chances.__getitem__)
    least, survival = as_float(*chances[safest].as_integer_ratio()), 1 - chances[cells[0]]
    for count in range(1, len(cells)):
        if survival:
            given = position.marked(cells[:count], UNNUMBERED)
            survival *= 1 - chances_with(given, engine, DEFAULT_DENSITY, exact=True)[cells[count]]
    return as_float(*(1 - survival).as_integer_ratio()), (safest, least)


def _simplest_safe(
    position: Position, forced: Deduction, near: Cell, engine: Engine
) -> tuple[Cell, Step | None]:
    """A safe cell close to `near`, and why."""
    nearest = _by_distance(forced.safe, near, position.plan.shape)[:_NEAREST]
    try:
        step = _simplest_step(position, forced, nearest, engine)
    except Timeout:
        return nearest[0], None
    return next(cell for cell in nearest if cell in step.safe), step


def _mine_proof(
    position: Position, forced: Deduction, cells: Sequence[Cell], engine: Engine
) -> MineProof | None:
    """These cells cannot all be safe. So take them as safe in turn, until another is a mine."""
    supposed, now, count = position, forced, 0
    try:
        while not (mines := [cell for cell in cells if cell in now.mines]):
            count += 1
            supposed = position.marked(cells[:count], UNNUMBERED)
            now = deduce_with(supposed, engine)
        step = _simplest_step(supposed, forced, mines, engine)
    except Timeout:
        return None
    return MineProof(next(c for c in mines if c in step.mines), step, tuple(cells[:count]))


def _simplest_step(
    position: Position, forced: Deduction, cells: Sequence[Cell], engine: Engine
) -> Step:
    """A step that decides one of these cells. A flag that is provably right needs no reason."""
    ahead = position.marked((position.flags & forced.mines).difference(cells), MINE)
    targets = list(map(position.plan.shape.index, cells))
    return step_in(ahead, reason_for(system_of(ahead), targets, engine), engine)


def _by_distance(cells: Iterable[Cell], origin: Cell, shape: Shape) -> list[Cell]:
    """Nearest first, as they are drawn. The tiles of a graph have no rows or columns to go by."""
    x, y = shape.centre(shape.index(origin))

    def distance(cell: Cell) -> float:
        other_x, other_y = shape.centre(shape.index(cell))
        return abs(other_x - x) + abs(other_y - y)

    return sorted(sorted(cells), key=distance)
