from pathlib import Path
from typing import Any

import click

from mines.audit.stages import Audit
from mines.backends.registry import DEFAULT_BACKEND
from mines.bot.move import Move, in_words
from mines.bot.referee import Outcome, play_with
from mines.bot.story import play_out
from mines.cli import options as o
from mines.cli.boards import Reader, draw
from mines.cli.console import note, say, say_json, show
from mines.cli.records import argued_step_as_json, guess_as_json, solutions_as_json
from mines.deadline import Deadline
from mines.files import write_whole
from mines.formats.document import Document
from mines.formats.source import Entry
from mines.plugins import import_object
from mines.render.picture import Picture, marks, solved
from mines.render.svg import check_drawable
from mines.render.terminal import as_text
from mines.solve.explain import argued, in_full
from mines.solve.seam import engine_for
from mines.status import NO, YES, finish
from mines.words import plural

_LARGEST_SOLUTION = 300, 300  # a pencil puzzle's is printed whole, up to these rows and columns


@click.command()
@o.BOARD
@o.STEPS
@click.option(
    "--strategy",
    metavar="NAME",
    help="Who plays: bot (default), module:function or file.py:function.",
)
@o.READ_POSITION
@o.BACKEND
@o.timeout(None)
@o.SVG
@o.HTML
@o.JSON
def solve(
    board: str,
    steps: bool,
    strategy: str | None,
    backend: str | None,
    timeout: float | None,
    svg: Path | None,
    html: Path | None,
    json: bool,
    **reading: Any,
) -> None:
    """Play a layout or a level to its end, guessing if need be, or solve a pencil puzzle."""
    o.check_writable(svg, html, inputs=[board])
    is_the_users = strategy not in (None, "bot")
    o.refuse(is_the_users, "to your strategy", steps=steps, backend=backend, timeout=timeout)
    reader = Reader(explain_cells=not json, **reading)
    document = reader.one(board, "mines")
    solver, use_total = backend or DEFAULT_BACKEND, not reader.no_total
    if (given := document.board) is None:
        o.refuse(is_the_users, "to a view, whose mines are not known", strategy=strategy)
        audit = Audit(use_total, backend=solver, timeout=timeout, steps=steps, html=html, svg=svg)
        finish(_solve_pencil(document, audit, json))
    if svg or html:
        check_drawable(given.rows, given.cols)
    if document.position:
        note("the file's position, the player's view, is not used; `mines hint` goes on from it")
    if strategy and is_the_users:
        finish(_watch(strategy, document, use_total, svg, html, json))
    engine = engine_for(given, solver, timeout)
    story, outcome = play_out(given, use_total, engine)
    if steps or html:
        argued(story.steps, Deadline(timeout))
    picture = Picture(story.end, marks(mine=[story.lost] if story.lost else []))
    draw(svg, picture)
    if html:
        from mines.render.walkthrough import walkthrough

        write_whole(html, walkthrough(story, document.title))
    if json:
        listed = {"steps": list(map(argued_step_as_json, story.steps))} if steps else {}
        say_json(_as_json(outcome, story.guesses) | listed)
    else:
        show(as_text(picture))
        for move, _ in story.turns:
            if steps or (isinstance(move, Move) and move.risk):
                say(in_words(move) if isinstance(move, Move) else "\n".join(in_full(move)))
        say(_ending(outcome, story.guesses))
    finish(YES if outcome else NO)


def _watch(
    name: str, document: Document, use_total: bool, svg: Path | None, html: Path | None, json: bool
) -> int:
    """A strategy gives no reasons, so its game is reviewed."""
    from mines.postgame.review import review
    from mines.postgame.verdict import described

    outcome, end = play_with(import_object(name), document.require_board(), use_total)
    found = review(outcome)
    risky = [click for click in found.moves if click.kind not in ("first", "safe")]
    guesses = [
        Move(click.cell, click.is_mark, click.risk or 0, described(click))
        for click in risky
        if click.kind == "guess"
    ]
    picture = Picture(end, marks(mine=[click.hit for click in found.moves[-1:] if click.hit]))
    draw(svg, picture)
    if html:
        from mines.render.reviewed import review_page

        write_whole(html, review_page(found, document.title or "A game reviewed"))
    if json:
        say_json(_as_json(outcome, guesses))
    else:
        show(as_text(picture))
        say("\n".join([*map(described, risky), _ending(outcome, guesses)]))
    return YES if outcome else NO


def _as_json(outcome: Outcome, guesses: list[Move]) -> dict[str, Any]:
    ending = {"won": outcome.won, "reason": outcome.reason, "moves": outcome.moves}
    return ending | {"guesses": list(map(guess_as_json, guesses))}


def _ending(outcome: Outcome, guesses: list[Move]) -> str:
    made = plural(len(guesses), "guess", "guesses") if guesses else "no guess"
    moves = plural(len(outcome.moves), "move")
    return f"{'Won' if outcome else 'Lost'} in {moves}, with {made}: {outcome.reason}."


def _solve_pencil(document: Document, audit: Audit, json: bool) -> int:
    finding = audit(Entry("", document))
    if finding.error:
        raise finding.error
    if json:
        listed = {"steps": list(map(argued_step_as_json, finding.steps))} if audit.steps else {}
        say_json(solutions_as_json(finding.solutions) | listed)
    else:
        for picture in solved(document.view(), finding.solutions):
            show(as_text(picture, _LARGEST_SOLUTION))
        for step in finding.steps:
            say("\n".join(in_full(step)))
        say("The solution is unique." if finding.is_sound else "The solution is not unique.")
    return YES if finding.is_sound else NO
