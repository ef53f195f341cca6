"""A solve, as the page that steps through it."""

from collections.abc import Iterator
from dataclasses import replace

from mines.bits import bits_of, indices
from mines.board.grid import Grid
from mines.board.level import Level
from mines.board.plan import Plan
from mines.board.position import FLAG, HIDDEN, Position
from mines.board.shape import label
from mines.bot.move import in_words
from mines.bot.story import Story
from mines.puzzle.pencil import two_layouts
from mines.render.page import Frame, Stop, as_html
from mines.render.picture import Picture, demanded, rivals
from mines.render.symbols import symbols_in
from mines.solve.explain import Step, argument_of
from mines.solve.reasoning import Argument
from mines.solve.technique import title_of
from mines.words import plural

_MOST_UNDECIDED_MARKS = 3000  # past this only those beside an open cell are marked
# A close-up of where two layouts differ is at least this many cells wide, and has this margin.
_CLOSE_UP_WIDTH, _CLOSE_UP_MARGIN = 8, 1.5


def walkthrough(story: Story, title: str) -> str:
    level = story.walk.level
    evidence = [] if story.won or story.lost else _close_ups(story)
    return as_html(
        start=level.view(0 if story.walk.floods else level.shown_bits),
        frames=list(_frames(story, evidence)),
        title=title,
        verdict=_verdict(story),
        facts=facts_of(level),
        jump="Hard step",
        kinds=story.end.kinds_in_sight,
        evidence=evidence,
    )


def facts_of(level: Level) -> str:
    shape = level.plan.shape
    size = f"{plural(shape.full.bit_count(), 'cell')} ({shape.name})"
    if isinstance(shape, Grid):
        size = f"{shape.rows} x {shape.cols}"
    total = "the player knows how many" if level.tells_total else "the player is not told how many"
    return f"{size}, {plural(level.mine_bits.bit_count(), 'mine')}; {total}."


def marks_for(argument: Argument, plan: Plan) -> dict[int, str]:
    """What is decided comes first, since the page scrolls to the first mark."""
    index = plan.shape.index
    marks = {index(cell): "safe" for cell in argument.safe}
    marks |= {index(cell): "mine" for cell in argument.mines}
    marks |= {premise.name: "clue" for premise in argument.premises}
    among = sorted(map(index, argument.among | demanded(argument, plan)))
    return marks | {at: "among" for at in among if at not in marks}


def _verdict(story: Story) -> str:
    guesses = len(story.guesses)
    if story.walk.marks_mines:
        return f"This puzzle has {'one solution' if story.won else 'more than one solution'}."
    if not guesses:
        return "This board needs no guess." if story.won else "This board needs a guess."
    return f"{'Won' if story.won else 'Lost'} after {plural(guesses, 'guess', 'guesses')}."


def _frames(story: Story, evidence: list[Picture]) -> Iterator[Frame]:
    level, index = story.walk.level, story.walk.level.plan.shape.index
    solved = symbols_in(level.view(story.end.decided_bits | level.mine_bits))
    left = (level.mine_bits & ~level.shown_bits).bit_count() if level.tells_total else None
    for move, opened in story.turns:
        changes = {at: solved[at] for at in map(index, opened)}
        if isinstance(move, Step):
            argument = argument_of(move)
            assert argument and move.technique
            changes |= {at: solved[at] for at in map(index, sorted(move.mines))}
            marks, title = marks_for(argument, level.plan), title_of(move.technique)
            stop: Stop | None = None if move.technique == "one-clue" else "hard"
            yield Frame(move.reason, marks, changes, mines_left=left, technique=title, stop=stop)
            left = None if left is None else left - len(move.mines)
        else:
            at, stop = index(move.cell), "guess" if move.risk else None
            if at in level.mine_set:
                changes[at] = solved[at]
            yield Frame(in_words(move), {at: "pick"}, changes, mines_left=left, stop=stop)
    if story.won:
        text = "Every cell is decided." if story.walk.marks_mines else "Every safe cell is open."
        marks = {}
    elif story.lost:
        text, marks = f"{label(story.lost)} was a mine.", {index(story.lost): "mine"}
    else:
        text = "Stuck: each marked cell is a mine in some layout that fits these clues."
        differ = sorted(map(index, evidence[0].marks))
        marks = dict.fromkeys([*differ, *_undecided(story.end)], "undecided")
    yield Frame(text, marks, mines_left=left)


def _undecided(stuck: Position) -> list[int]:
    shape, hidden = stuck.plan.shape, indices(stuck.cells_with(HIDDEN, FLAG))
    if len(hidden) <= _MOST_UNDECIDED_MARKS:
        return hidden
    covered = set(hidden)
    return [at for at in hidden if not covered.issuperset(shape.near(at))]


def _close_ups(story: Story) -> list[Picture]:
    """Two layouts that fit where play is stuck, cut down to where they differ."""
    level, shape = story.walk.level, story.end.plan.shape
    pictures = rivals(story.end, two_layouts(story.end, level.mine_bits, story.walk.engine))
    xs, ys = zip(*(shape.centre(shape.index(cell)) for cell in pictures[0].marks), strict=True)
    spare = _CLOSE_UP_WIDTH * shape.pitch - max(max(xs) - min(xs), max(ys) - min(ys))
    margin = max(spare / 2, _CLOSE_UP_MARGIN * shape.pitch)
    left, right = float(min(xs) - margin), float(max(xs) + margin)
    top, bottom = float(min(ys) - margin), float(max(ys) + margin)

    def is_near(at: int) -> bool:
        x, y = shape.centre(at)
        return left <= x <= right and top <= y <= bottom

    part = bits_of(list(filter(is_near, indices(shape.full))))
    return [replace(picture, part=part) for picture in pictures]
