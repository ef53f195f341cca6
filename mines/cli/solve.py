from mines.board.layout import Layout, with_start
from mines.bot.move import Move
from mines.bot.story import Story, play_through, refereed
from mines.cli import options as o
from mines.cli.boards import Reader, draw
from mines.cli.console import CELLS_NOTE, NO, YES, finish, say, say_json
from mines.cli.records import guess_as_json, solutions_as_json, step_as_json
from mines.constraints.engine import Engine
from mines.errors import InvalidInput
from mines.files import write_whole
from mines.puzzle.pencil import solutions
from mines.render.html import as_html
from mines.render.picture import Picture, marks, solved
from mines.render.svg import check_drawable
from mines.render.terminal import as_text
from mines.words import plural


def solve(
    board: o.Board,
    steps: o.Steps = False,
    total: o.Total = None,
    no_total: o.NoTotal = False,
    start: o.Start = None,
    trust_flags: o.TrustFlags = False,
    format: o.Format = None,
    backend: o.Backend = "pysat",
    timeout: o.Timeout = None,
    svg: o.Svg = None,
    html: o.Html = None,
    json: o.Json = False,
) -> None:
    """Play a layout through the referee, guessing if need be, or solve a pencil puzzle."""
    o.check_writable(svg, html, inputs=[board])
    document = Reader(format, total, o.cell_from(start, "--start"), trust_flags, no_total).one(
        board
    )
    if svg or html:
        check_drawable(document.main.rows, document.main.cols)
    if document.layout is None:
        if html or steps:
            raise InvalidInput("--html and --steps need a layout; this is a pencil puzzle")
        found = solutions(document.view(), backend=backend, timeout=timeout)
        pictures = solved(document.view(), found)
        draw(svg, *pictures)
        if json:
            say_json(solutions_as_json(found))
        else:
            for picture in pictures:
                say(as_text(picture))
            say("The solution is unique." if len(found) == 1 else "The solution is not unique.")
        return finish(YES if len(found) == 1 else NO)

    engine = Engine.of(backend, timeout)
    story = play_through(_from_the_corner(document.layout), engine, not no_total, guess=True)
    outcome = refereed(story)
    picture = Picture(story.end, marks(mine=[story.lost] if story.lost else []))
    draw(svg, picture)
    if html:
        write_whole(html, as_html(story, document.title))
    if json:
        say_json(
            {
                "won": outcome.won,
                "reason": outcome.reason,
                "moves": outcome.moves,
                "guesses": list(map(guess_as_json, story.guesses)),
                **({"steps": list(map(step_as_json, story.steps))} if steps else {}),
            }
        )
    else:
        say(as_text(picture))
        _tell(story, steps)
        guesses = f"{len(story.guesses) or 'no'} guess{'es' * (len(story.guesses) > 1)}"
        moves = plural(len(outcome.moves), "move")
        say(f"{'Won' if outcome else 'Lost'} in {moves}, with {guesses}: {outcome.reason}.")
    return finish(YES if outcome else NO)


def _from_the_corner(layout: Layout) -> Layout:
    """CheckiO's boards name no start, but promise a zero at (0, 0)."""
    corner = {(0, 0), (0, 1), (1, 0), (1, 1)}
    return with_start(layout, (0, 0)) if not layout.start and not corner & layout.mines else layout


def _tell(story: Story, every_step: bool) -> None:
    say(CELLS_NOTE)
    for move, _ in story.turns:
        if isinstance(move, Move) and move.risk:
            say(f"Guess {move.cell}, at a risk of {move.risk:.1%}. {move.reason}")
        elif every_step:
            say(move.reason)
