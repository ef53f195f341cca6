from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from mines.backends.registry import DEFAULT_BACKEND
from mines.board.names import printable
from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.bot.advice import Advice, advise
from mines.cli import options as o
from mines.cli.boards import Reader, draw
from mines.cli.console import complain, note, say, say_json, show, warn
from mines.cli.records import guess_as_json, step_as_json
from mines.cli.status import GAVE_UP, NO, YES, finish, status_of
from mines.deadline import Deadline
from mines.errors import MinesError
from mines.formats.document import Document
from mines.render.picture import Picture, marks, reason_cells, rivals
from mines.render.terminal import as_text
from mines.solve.probabilities import DEFAULT_DENSITY, DEFAULT_TIMEOUT


@click.command()
@o.BOARD
@click.option("--cell", type=o.CELL, help="Say why this cell is forced, or why it is not.")
@click.option(
    "--chances/--no-chances",
    default=None,
    help="Show each cell's chance of a mine. Default: when no cell is safe, and in --json.",
)
@click.option(
    "--density", type=float, help="A cell's prior chance of a mine, with no total. Default: 0.2."
)
@o.READ_POSITION
@o.BACKEND
@o.timeout(DEFAULT_TIMEOUT)
@o.SVG
@click.option("--overlay", type=o.PATH, metavar="PNG", help="Draw the hint over the screenshot.")
@o.JSON
def hint(
    board: str,
    cell: AnyCell | None,
    chances: bool | None,
    density: float | None,
    backend: str | None,
    timeout: float,
    svg: Path | None,
    overlay: Path | None,
    json: bool,
    **reading: Any,
) -> None:
    """Show a position's forced cells, the easiest step and the chances.

    `mines hint - --json` answers each line of JSON as it arrives.
    """
    o.check_writable(svg, overlay, inputs=[board])
    reader = Reader(explain_cells=not json, **reading)
    prior = float(DEFAULT_DENSITY) if density is None else density
    solver = backend or DEFAULT_BACKEND
    count = chances is not False if json else chances

    def answer(document: Document) -> int:
        with Deadline(timeout).watching():
            position = reader.view_of(document)
        o.refuse(document.shot is None, "to a board that is not a picture", overlay=overlay)
        if density is not None and (position.total is not None or chances is False):
            warn("--density does not apply: it is for chances when the total is not known")
        advice = advise(position, cell, count=count, density=prior, backend=solver, timeout=timeout)
        if backend and advice.chances is not None:
            note("--backend does not apply to the chances, which are counted with no backend")
        if advice.gave_up:
            warn(f"the forced cells are complete, but the rest is not: {advice.gave_up}")
            if advice.step and chances is not False:
                note("--no-chances leaves out the count")
        with_chances = not advice.forced.safe if chances is None else chances
        pictures = _pictures(position, advice, with_chances)
        draw(svg, *pictures)
        if overlay and document.shot:
            from mines.render.overlay import write_overlay

            write_overlay(overlay, document.shot, pictures[0])
        if json:
            say_json(_as_json(advice))
        else:
            for picture in pictures:
                show(as_text(picture))
            say("\n".join(_lines(position, advice, prior)))
        if advice.gave_up:
            return GAVE_UP
        return YES if advice.step and not advice.step.layouts else NO

    if not (board == "-" and json):
        finish(answer(reader.one(board, "view")))
    statuses = set()
    for entry in reader.arriving():
        try:
            statuses.add(answer(entry.document()))
        except MinesError as error:
            complain(f"error: {error}")
            say_json({"error": str(error), "status": status_of(error)})
            statuses.add(status_of(error))
    finish(*statuses)


def _pictures(position: Position, advice: Advice, with_chances: bool) -> list[Picture]:
    step, forced = advice.step, advice.forced
    if step and step.layouts:
        return rivals(position, step.layouts)
    shown = marks(
        safe=forced.safe,
        mine=forced.mines,
        wrong=advice.wrong_flags,
        pick=[advice.guess.cell] if advice.guess else (),
        **reason_cells(step),
    )
    chances = advice.chances if with_chances and advice.chances else {}
    caption, counts = (step.reason, step.counts) if step else ("", ())
    return [Picture(position, shown, chances, caption=caption, counts=counts)]


def _lines(position: Position, advice: Advice, density: float) -> list[str]:
    if advice.step and advice.step.layouts:
        return [advice.step.reason]
    forced, lines = advice.forced, []
    for label, cells in ("Safe", forced.safe), ("Mines", forced.mines):
        lines.append(f"{label}: {_named(cells) or 'none is forced'}")
    if advice.wrong_flags:
        lines.append(f"Wrong flags: {_named(advice.wrong_flags)}")
    if guess := advice.guess:
        best = f"{_named([guess.cell])}, at a risk of {guess.risk:.1%}"
        lines.append(f"Best guess: {best}. {guess.reason}")
        if position.total is None:
            assumed = f"a density of {density:g} is assumed"
            lines.append(f"The total is not known (--total), so {assumed}.")
    return lines


def _named(cells: Iterable[AnyCell]) -> str:
    return printable(" ".join(map(str, sorted(cells))))


def _as_json(advice: Advice) -> dict[str, Any]:
    step, guess, chances = advice.step, advice.guess, (advice.chances or {}).items()
    listed = [[cell, p] if isinstance(cell, str) else [*cell, p] for cell, p in chances]
    return {
        "safe": advice.forced.safe,
        "mines": advice.forced.mines,
        "wrong_flags": advice.wrong_flags,
        "step": step and step_as_json(step) | {"layouts": [one.mines for one in step.layouts]},
        "chances": None if advice.chances is None else listed,
        "guess": guess and guess_as_json(guess),
    }
