"""Writing down why a layout does or does not need a guess. `checker.py` reads the result."""

from collections.abc import Iterator, Sequence
from typing import Any

from mines.backends.protocol import Backend
from mines.bits import Bits, first
from mines.board.layout import Layout
from mines.board.level import as_board
from mines.board.position import MINE, Position, cells_with
from mines.certificate.checker import FORMAT, VERSION
from mines.constraints.engine import Engine
from mines.constraints.entail import find_mines
from mines.puzzle.stepwise import Walk
from mines.puzzle.verify import ready_to_play
from mines.solve.seam import system_of


def certify(
    layout: Layout,
    *,
    start: Sequence[int] | None = None,
    use_total: bool = True,
    backend: str | Backend = "pysat",
    timeout: float | None = None,
) -> dict[str, Any]:
    """A certificate of `verify`'s answer, ready for `json.dump` and for `check`."""
    engine = Engine.of(backend, timeout)
    truth = ready_to_play(as_board(layout, start), use_total, engine)
    walk = Walk(truth, engine)
    grid = truth.shape
    stride = grid.size // grid.rows
    steps = [
        {
            "clues": [[at // stride, at % stride] for at, *_ in clues],
            "uses_total": mines_left is not None,
            "safe": [[at // stride, at % stride] for at in safe],
            "mines": [[at // stride, at % stride] for at in mines],
        }
        for clues, mines_left, safe, mines in walk.reasons()
    ]
    rivals = [] if walk.won else _covering(walk.position(), truth.mines, engine)
    return {
        "format": FORMAT,
        "version": VERSION,
        "rows": layout.rows,
        "cols": layout.cols,
        "mines": [*map(list, sorted(layout.mines))],
        "start": list(grid.cell(first(truth.shown))),
        "use_total": truth.tells_total,
        "solvable": walk.won,
        "steps": steps,
        "layouts": [[*map(list, grid.cells(mines))] for mines in rivals],
    }


def _covering(stuck: Position, truth: Bits, engine: Engine) -> Iterator[Bits]:
    """Layouts that fit, and that between them put a mine on every hidden cell."""
    system, known = system_of(stuck), cells_with(stuck, MINE)
    bare, mines = system.hidden, truth
    yield truth
    while bare := bare & ~mines:
        mines = find_mines(system.assuming(first(bare), True), engine, prefer=bare)
        yield mines | known
