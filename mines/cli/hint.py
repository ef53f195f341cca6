from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mines.backends.registry import DEFAULT_BACKEND
from mines.board.names import printable
from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.bot.advice import Advice, advise
from mines.cli import console
from mines.cli import options as o
from mines.cli.boards import Reader, draw
from mines.cli.console import complain, note, say, say_json, warn
from mines.cli.records import argued_step_as_json, guess_as_json, step_as_json
from mines.deadline import Deadline
from mines.errors import MinesError
from mines.formats.document import Document
from mines.postgame.unseen import numbered_mines
from mines.render.hinting import Stage, about_a_clash, hint_picture
from mines.render.picture import Picture, marks, reason_cells, rivals
from mines.render.terminal import as_text
from mines.solve.deduce import deduce_with
from mines.solve.explain import Step, in_full
from mines.solve.hint import lead_for
from mines.solve.probabilities import DEFAULT_DENSITY, DEFAULT_TIMEOUT
from mines.solve.seam import engine_for
from mines.status import GAVE_UP, NO, YES, finish, status_of


@click.command()
@o.BOARD
@o.choice("--show", Stage, help="Lead to the easiest safe cell, and say only this much.")
@click.option("--cell", type=o.CELL, help="Say why this cell is forced, or why it is not.")
@click.option(
    "--chances/--no-chances",
    default=None,
    help="Show each cell's chance of a mine. Default: when no cell is safe, and in --json.",
)
@o.DENSITY
@o.READ_POSITION
@o.BACKEND
@o.timeout(DEFAULT_TIMEOUT)
@o.SVG
@click.option("--overlay", type=o.PATH, metavar="PNG", help="Draw the hint over the screenshot.")
@o.JSON
def hint(
    board: str,
    show: Stage | None,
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
    """Show the way to the easiest safe cell, every forced cell, and the chances.

    `mines hint - --json` answers each line of JSON as it arrives.
    """
    o.check_writable(svg, overlay, inputs=[board])
    o.refuse(show is not None, "with --show", cell=cell, chances=chances, density=density)
    reader = Reader(explain_cells=not json, **reading)
    prior = float(DEFAULT_DENSITY) if density is None else density
    solver = backend or DEFAULT_BACKEND
    count = chances is not False if json else chances

    def deliver(document: Document, pictures: list[Picture], record: dict[str, Any]) -> None:
        draw(svg, *pictures)
        if overlay and document.shot:
            from mines.render.overlay import write_overlay

            write_overlay(overlay, document.shot, pictures[0])
        if json:
            say_json(record)
        else:
            for picture in pictures:
                console.show(as_text(picture))

    def answer(document: Document) -> int:
        with Deadline(timeout).watching():
            position = reader.view_of(document)
        o.refuse(document.shot is None, "to a board that is not a picture", overlay=overlay)
        numbered = numbered_mines(document.board, position)
        if show:
            engine = engine_for(position, solver, timeout)
            lead = lead_for(position, deduce_with(position, engine), numbered, engine)
            with Deadline(timeout).watching():
                picture = hint_picture(position, lead, show)
            deliver(document, [picture], _stage_as_json(picture, lead.steps, show))
            return YES if lead.steps else NO
        if density is not None and (position.total is not None or chances is False):
            warn("--density does not apply: it is for chances when the total is not known")
        advice = advise(
            position,
            cell,
            count=count,
            density=prior,
            backend=solver,
            timeout=timeout,
            for_a_person=not json,
            numbered=numbered,
        )
        if backend and advice.chances is not None:
            note("--backend does not apply to the chances, which are counted with no backend")
        if advice.gave_up:
            warn(f"the forced cells are complete, but the rest is not: {advice.gave_up}")
            if advice.step and chances is not False:
                note("--no-chances leaves out the count")
        with_chances = not advice.forced.safe if chances is None else chances
        pictures = _pictures(position, advice, with_chances) if svg or overlay or not json else []
        deliver(document, pictures, _as_json(advice) if json else {})
        if not json:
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
    clash = about_a_clash(advice.lead)
    if advice.lead.steps:
        reasoned = hint_picture(position, advice.lead, "move")
    elif step:
        caption = "\n".join(clash + in_full(step))
        shown = marks(**reason_cells(step))
        reasoned = Picture(position, shown, caption=caption, counts=step.counts)
    else:
        reasoned = Picture(position, caption="\n".join(clash))
    shown = marks(
        clue=reasoned.cells_marked("clue"),
        among=reasoned.cells_marked("among"),
        safe=forced.safe,
        mine=forced.mines - position.flags,
        wrong=advice.wrong_flags,
        pick=[advice.guess.cell] if advice.guess else (),
    )
    chances = advice.chances if with_chances and advice.chances else {}
    return [replace(reasoned, marks=shown, chances=chances)]


def _lines(position: Position, advice: Advice, density: float) -> list[str]:
    if advice.step and advice.step.layouts:
        return [advice.step.reason]
    forced, lines = advice.forced, []
    lines.append(f"Safe: {_named(forced.safe) or 'none is forced'}")
    nothing = "none but those that are flagged" if forced.mines else "none is forced"
    lines.append(f"Mines: {_named(forced.mines - position.flags) or nothing}")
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


def _stage_as_json(picture: Picture, way: Sequence[Step], stage: Stage) -> dict[str, Any]:
    return {
        "show": stage,
        "text": picture.caption.splitlines(),
        "clues": picture.cells_marked("clue"),
        "counts": picture.counts,
        "techniques": None if stage == "where" else [step.technique for step in way],
        "steps": list(map(argued_step_as_json, way)) if stage == "move" else None,
    }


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
