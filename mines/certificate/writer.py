"""Writing down why a board does or does not need a guess. `checker.py` reads the result."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from mines.backends.protocol import Backend
from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import Bits, first, indices
from mines.board.boards import as_board
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.position import MINE
from mines.board.shape import AnyCell, Shape
from mines.certificate.checker import FORMAT
from mines.certificate.claim import claim_about
from mines.certificate.level_checker import LevelBoard
from mines.certificate.prover import Prover
from mines.certificate.ruled.board import RuledBoard
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.constraints.steps import Reason
from mines.puzzle.perfect_play import reach
from mines.puzzle.ruled_play import RuledPlay
from mines.puzzle.stepwise import Walk
from mines.puzzle.verify import ready_to_play
from mines.solve.seam import engine_for, system_of


def certify(
    layout: Layout | Level,
    *,
    start: AnyCell | None = None,
    use_total: bool = True,
    backend: str | Backend = DEFAULT_BACKEND,
    timeout: float | None = None,
) -> dict[str, Any]:
    """A certificate of `verify`'s answer, ready for `json.dump` and for `check`.

    It is of the oldest version that can describe the board.
    """
    engine = engine_for(layout, backend, timeout)
    with engine.deadline.watching():
        level = ready_to_play(as_board(layout, start), use_total, engine)
        certificate, shape = {"format": FORMAT, **claim_about(level)}, level.plan.shape
        if certificate["version"] == 3:
            play = RuledPlay(level, engine.repeatable(), proves_mines=False)
            won, decided = play.show(level.shown_bits), play.decided
            steps = list(_steps_in_clauses(play, RuledBoard(certificate)))
        else:
            # The checker of version 1 floods zeros and re-proves each step itself. That of version
            # 2 does neither, so there each step carries its proofs.
            walk = Walk(level, engine, floods=certificate["version"] == 1)
            if walk.floods:
                steps = list(_steps_to_the_last_safe_cell(walk))
            else:
                steps = list(_proved_steps(walk, LevelBoard(certificate)))
            won, decided = walk.won, walk.decided
        covering = () if won else _covering(level, decided, engine)
        layouts = [shape.listed(indices(mines)) for mines in covering]
    return certificate | {"solvable": won, "steps": steps, "layouts": layouts}


def _step(reason: Reason, shape: Shape) -> dict[str, Any]:
    return {
        "clues": shape.listed([clue.name for clue in reason.clues if clue.name < shape.size]),
        "uses_total": reason.mines_left is not None,
        "safe": shape.listed(reason.safe),
        "mines": shape.listed(reason.mines),
    }


def _steps_to_the_last_safe_cell(walk: Walk) -> Iterator[dict[str, Any]]:
    """Where play sticks is far quicker to work out than to find by a search for one more step."""
    level, shape = walk.level, walk.level.plan.shape
    in_reach = (level.safe_bits & reach(level, level.shown_bits, walk.engine)).bit_count()
    while len(walk.opened) < in_reach and (reason := walk.next_reason()):
        walk.take(reason)
        yield _step(reason, shape)


def _proved_steps(walk: Walk, board: LevelBoard) -> Iterator[dict[str, Any]]:
    """`board` is the checker's own, so that each proof is about the facts as it will see them."""
    shape = walk.level.plan.shape
    in_order, deadline = indices(shape.full), walk.engine.deadline
    prover = Prover(lambda cells: shape.listed([in_order[n] for n in cells]), deadline)
    for reason in walk.reasons():
        step = _step(reason, shape)
        step["counts"] = [c.name - shape.size for c in reason.clues if c.name >= shape.size]
        facts, step["proofs"] = board.facts(step), []
        values = board.values_in(facts)
        for cell, is_mine in board.claims(step):
            step["proofs"].append(prover.refute(facts, values | {cell: not is_mine}))
            board.values[cell] = values[cell] = is_mine
        yield step


def _steps_in_clauses(play: RuledPlay, board: RuledBoard) -> Iterator[dict[str, Any]]:
    """A step for each cell of a game that has been played."""
    from mines.certificate.clause_prover import ClauseProver  # it needs PySAT, whatever the backend

    level, shape = play.level, play.level.plan.shape
    numbers = {at: number for number, at in enumerate(indices(shape.full))}
    with closing(ClauseProver(board, play.engine, len(level.mine_set))) as prover:
        for turn, at in enumerate(play.deduced):
            if uses_total := turn >= play.deduced_without_total:
                board.tell_the_total()
            is_mine, cell = at in level.mine_set, shape.listed([at])
            yield {
                "safe": [] if is_mine else cell,
                "mines": cell if is_mine else [],
                "uses_total": uses_total,
                "proof": prover.prove(numbers[at], is_mine),
            }


def _covering(level: Level, decided: Bits, engine: Engine) -> Iterator[Bits]:
    """Layouts that fit. Each hidden cell is a mine in one, and each numbered mine safe in one."""
    stuck = level.view(decided)
    system, known = system_of(stuck), stuck.cells_with(MINE)
    # The cells that have yet to be a mine in some layout, and those that have yet to be safe.
    never_mines = system.hidden & level.safe_bits
    never_safe = system.hidden & level.mine_bits & level.numbered_bits
    yield level.mine_bits
    while never_mines or never_safe:
        otherwise = system.assuming(first(never_mines or never_safe), is_mine=bool(never_mines))
        mines = find_mines(otherwise, engine, prefer=never_mines)
        never_mines, never_safe = never_mines & ~mines, never_safe & mines
        yield mines | known
