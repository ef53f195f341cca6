from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from mines.backends.registry import DEFAULT_BACKEND
from mines.board.names import printable
from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.bot.advice import Advice, advise
from mines.cli import options as o
from mines.cli.boards import Reader, draw
from mines.cli.console import (
    CELLS_NOTE,
    GAVE_UP,
    NO,
    YES,
    complain,
    finish,
    note,
    say,
    say_json,
    show,
    status_of,
    warn,
)
from mines.cli.records import guess_as_json, step_as_json
from mines.cli.spec import Option
from mines.deadline import Deadline
from mines.errors import MinesError
from mines.formats.document import Document
from mines.render.picture import Picture, marks, rivals
from mines.render.terminal import as_text
from mines.solve.probabilities import DEFAULT_DENSITY, DEFAULT_TIMEOUT


def hint(
    board: o.Board,
    cell: Annotated[
        str | None, Option(metavar="ROW,COL", help="Say why this cell is forced, or why it is not.")
    ] = None,
    chances: Annotated[
        bool | None,
        Option(help="Show each cell's chance of a mine. Default: when no cell is safe."),
    ] = None,
    density: Annotated[
        float | None,
        Option(
            help="Each cell's prior chance of a mine, when the total is not known. Default: 0.2."
        ),
    ] = None,
    total: o.Total = None,
    no_total: o.NoTotal = False,
    start: o.Start = None,
    trust_flags: o.TrustFlags = False,
    format: o.Format = None,
    symbols: o.Symbols = None,
    select: o.Select = None,
    size: o.Extent = None,
    backend: o.Backend = None,
    timeout: o.Timeout = DEFAULT_TIMEOUT,
    svg: o.Svg = None,
    overlay: Annotated[
        Path | None, Option(metavar="PNG", help="Draw the hint over the screenshot that was read.")
    ] = None,
    json: o.Json = False,
) -> None:
    """Show a position's forced cells, the easiest step and the chances.

    `mines hint - --json` answers each line of JSON as it arrives.
    """
    o.check_writable(svg, overlay, inputs=[board])
    reader = Reader(
        format, total, o.cell_from(start, "--start"), trust_flags, no_total, symbols, select, size
    )
    asked, prior = (
        o.cell_from(cell, "--cell"),
        float(DEFAULT_DENSITY) if density is None else density,
    )

    def answer(document: Document) -> int:
        with Deadline(timeout).watching():
            position = reader.view_of(document)
        o.refuse(document.shot is None, "to a board that is not a picture", overlay=overlay)
        if density is not None and (position.total is not None or chances is False):
            warn("--density does not apply: it is for chances when the total is not known")
        advice = advise(
            position, asked, chances is not False, prior, backend or DEFAULT_BACKEND, timeout
        )
        if backend and advice.chances is not None:
            note("--backend does not apply to the chances, which are counted with no backend")
        if advice.gave_up:
            warn(f"the forced cells are complete, but the rest is not: {advice.gave_up}")
        pictures = _pictures(
            position, advice, not advice.forced.safe if chances is None else chances
        )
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
        decided = advice.step is not None and not advice.step.layouts
        return GAVE_UP if advice.gave_up else YES if decided else NO

    if not (board == "-" and json):
        return finish(answer(reader.one(board, "view")))
    statuses = set()
    for entry in reader.arriving():
        try:
            statuses.add(answer(entry.document()))
        except MinesError as error:
            complain(f"error: {error}")
            say_json({"error": str(error), "status": status_of(error)})
            statuses.add(status_of(error))
    return finish(*statuses)


def _pictures(position: Position, advice: Advice, with_chances: bool) -> list[Picture]:
    step, forced = advice.step, advice.forced
    if step and step.layouts:
        return rivals(position, step.layouts)
    shown = marks(
        safe=forced.safe,
        mine=forced.mines,
        clue=step.clues if step else (),
        wrong=advice.wrong_flags,
        pick=[advice.guess.cell] if advice.guess else (),
    )
    chances = advice.chances if with_chances and advice.chances else {}
    return [
        Picture(position, shown, chances, step.reason if step else "", step.counts if step else ())
    ]


def _lines(position: Position, advice: Advice, density: float) -> list[str]:
    lines = [CELLS_NOTE]
    if advice.step and advice.step.layouts:
        return [*lines, advice.step.reason]
    forced = advice.forced
    for label, cells in ("Safe", forced.safe), ("Mines", forced.mines):
        lines.append(f"{label}: {_named(cells) or 'none is forced'}")
    if advice.wrong_flags:
        lines.append(f"Wrong flags: {_named(advice.wrong_flags)}")
    if guess := advice.guess:
        lines.append(
            f"Best guess: {_named([guess.cell])}, at a risk of {guess.risk:.1%}. {guess.reason}"
        )
        if position.total is None:
            lines.append(
                f"The total is not known (--total), so a density of {density:g} is assumed."
            )
    return lines


def _named(cells: Iterable[AnyCell]) -> str:
    return printable(" ".join(map(str, sorted(cells))))


def _as_json(advice: Advice) -> dict[str, Any]:
    step, guess, chances = advice.step, advice.guess, advice.chances
    return {
        "safe": advice.forced.safe,
        "mines": advice.forced.mines,
        "wrong_flags": advice.wrong_flags,
        "step": step and step_as_json(step) | {"layouts": [one.mines for one in step.layouts]},
        "chances": None
        if chances is None
        else [[cell, p] if isinstance(cell, str) else [*cell, p] for cell, p in chances.items()],
        "guess": guess and guess_as_json(guess),
    }
