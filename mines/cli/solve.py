from mines.audit import Audit
from mines.backends.registry import DEFAULT_BACKEND
from mines.board.position import Position
from mines.bot.move import Move, in_words
from mines.bot.story import Story, play_out
from mines.cli import options as o
from mines.cli.boards import Reader, draw
from mines.cli.console import CELLS_NOTE, NO, YES, finish, note, say, say_json, show
from mines.cli.records import guess_as_json, solutions_as_json, step_as_json
from mines.files import write_whole
from mines.formats.document import Document
from mines.formats.source import Entry
from mines.render.picture import Picture, marks, solved
from mines.render.svg import check_drawable
from mines.render.terminal import as_text
from mines.solve.seam import engine_for
from mines.words import plural


def solve(
    board: o.Board,
    steps: o.Steps = False,
    total: o.Total = None,
    no_total: o.NoTotal = False,
    start: o.Start = None,
    trust_flags: o.TrustFlags = False,
    format: o.Format = None,
    symbols: o.Symbols = None,
    select: o.Select = None,
    size: o.Extent = None,
    backend: o.Backend = None,
    timeout: o.Timeout = None,
    svg: o.Svg = None,
    html: o.Html = None,
    json: o.Json = False,
) -> None:
    """Play a layout or a level to its end, guessing if need be, or solve a pencil puzzle."""
    o.check_writable(svg, html, inputs=[board])
    reader = Reader(
        format, total, o.cell_from(start, "--start"), trust_flags, no_total, symbols, select, size
    )
    document, solver = reader.one(board, "mines"), backend or DEFAULT_BACKEND
    if isinstance(given := document.main, Position):
        return _pencil(
            document, Audit(not no_total, solver, timeout, steps=steps, html=html, svg=svg), json
        )
    if svg or html:
        check_drawable(given.rows, given.cols)
    if document.position:
        note("the file's position, the player's view, is not used; `mines hint` goes on from it")
    engine = engine_for(given, solver, timeout)
    story, outcome = play_out(given, not no_total, engine)
    picture = Picture(story.end, marks(mine=[story.lost] if story.lost else []))
    draw(svg, picture)
    if html:
        from mines.render.walkthrough import walkthrough

        write_whole(html, walkthrough(story, document.title))
    if json:
        listed = {"steps": list(map(step_as_json, story.steps))} if steps else {}
        say_json({**vars(outcome), "guesses": list(map(guess_as_json, story.guesses)), **listed})
    else:
        show(as_text(picture))
        _tell(story, steps)
        guesses = f"{len(story.guesses) or 'no'} guess{'es' * (len(story.guesses) > 1)}"
        moves = plural(len(outcome.moves), "move")
        say(f"{'Won' if outcome else 'Lost'} in {moves}, with {guesses}: {outcome.reason}.")
    return finish(YES if outcome else NO)


def _pencil(document: Document, audit: Audit, json: bool) -> None:
    finding = audit(Entry("", document))
    if finding.error:
        raise finding.error
    if json:
        listed = {"steps": list(map(step_as_json, finding.steps))} if audit.steps else {}
        say_json(solutions_as_json(finding.solutions) | listed)
    else:
        for picture in solved(document.view(), finding.solutions):
            show(as_text(picture))
        for step in finding.steps:
            say(step.reason)
        say("The solution is unique." if finding.is_sound else "The solution is not unique.")
    finish(YES if finding.is_sound else NO)


def _tell(story: Story, every_step: bool) -> None:
    say(CELLS_NOTE)
    for move, _ in story.turns:
        if every_step or (isinstance(move, Move) and move.risk):
            say(in_words(move) if isinstance(move, Move) else move.reason)
