"""A solve, as the page that steps through it."""

from collections.abc import Iterator
from dataclasses import replace

from mines.bits import bits_of, indices
from mines.board.grid import Grid
from mines.board.lattice import Lattice
from mines.board.level import Level
from mines.board.plan import Plan
from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED, Position, cells_with, shape_of
from mines.board.shape import label
from mines.bot.move import in_words
from mines.bot.story import Story
from mines.puzzle.pencil import two_layouts
from mines.render.page import Frame, Page, as_html
from mines.render.picture import Picture, rivals
from mines.render.symbols import symbol_of
from mines.solve.explain import Step, argument_of
from mines.solve.reasoning import Argument
from mines.solve.technique import title_of
from mines.words import plural

_MOST_UNDECIDED_MARKS = 3000  # past this only those beside an open cell are marked
_REACH = 4  # cells from a difference between two layouts to the edge of its picture


def walkthrough(story: Story, title: str) -> str:
    level, engine = story.walk.level, story.walk.engine
    evidence = []
    if not story.won and not story.lost:
        evidence = _close_ups(
            story.end, rivals(story.end, two_layouts(story.end, level.mine_bits, engine))
        )
    start = level.view(0 if story.walk.floods else level.shown_bits)
    frames = list(_frames(story, evidence))
    return as_html(
        Page(title, _verdict(story), facts_of(level), start, frames, "Hard step", evidence)
    )


def facts_of(level: Level) -> str:
    shape = level.plan.shape
    size = (
        f"{shape.rows} x {shape.cols}"
        if isinstance(shape, Grid)
        else f"{plural(shape.full.bit_count(), 'cell')} ({shape.name})"
    )
    total = "the player knows how many" if level.tells_total else "the player is not told how many"
    cells = " Cells are (row, column), counted from 0." * isinstance(shape, Lattice)
    return f"{size}, {plural(level.mine_bits.bit_count(), 'mine')}; {total}.{cells}"


def symbol_at(level: Level, at: int) -> str:
    """What a cell shows once it is decided."""
    if at in level.silent:
        return f"c{MINE if at in level.mine_set else UNNUMBERED}"
    return symbol_of(level.reading(at), on_a_mine=at in level.mine_set)


def marks_for(argument: Argument, plan: Plan) -> dict[int, str]:
    """What is decided comes first, since the page scrolls to the first mark."""
    index = plan.shape.index
    marks = dict.fromkeys(map(index, argument.safe), "safe") | dict.fromkeys(
        map(index, argument.mines), "mine"
    )
    marks |= {premise.name: "clue" for premise in argument.premises}
    return marks | {at: "among" for at in sorted(map(index, argument.among)) if at not in marks}


def _verdict(story: Story) -> str:
    guesses = len(story.guesses)
    if story.walk.marks_mines:
        return f"This puzzle has {'one solution' if story.won else 'more than one solution'}."
    if not guesses:
        return "This board needs no guess." if story.won else "This board needs a guess."
    return f"{'Won' if story.won else 'Lost'} after {plural(guesses, 'guess', 'guesses')}."


def _frames(story: Story, evidence: list[Picture]) -> Iterator[Frame]:
    level, index = story.walk.level, story.walk.level.plan.shape.index
    left = (
        None
        if level.total is None
        else level.total - (level.shown_bits & level.mine_bits).bit_count()
    )
    for move, opened in story.turns:
        changed = list(map(index, opened))
        if isinstance(move, Step):
            argument = argument_of(move)
            assert argument and move.technique
            changed += map(index, sorted(move.mines))
            frame = Frame(
                move.reason,
                marks_for(argument, level.plan),
                technique=title_of(move.technique),
                stop=None if move.technique == "one-clue" else "hard",
            )
        else:
            changed += level.mine_set.intersection([index(move.cell)])
            frame = Frame(
                in_words(move), {index(move.cell): "pick"}, stop="guess" if move.risk else None
            )
        yield replace(frame, changes={at: symbol_at(level, at) for at in changed}, mines_left=left)
        if left is not None and isinstance(move, Step):
            left -= len(move.mines)
    if story.won:
        yield Frame(
            "Every cell is decided." if story.walk.marks_mines else "Every safe cell is open.",
            mines_left=left,
        )
    elif story.lost:
        yield Frame(
            f"{label(story.lost)} was a mine.", {index(story.lost): "mine"}, mines_left=left
        )
    else:
        differ = [index(cell) for cell in evidence[0].marks]
        marks = dict.fromkeys([*sorted(differ), *_undecided(story.end)], "undecided")
        yield Frame(
            "Stuck: each marked cell is a mine in some layout that fits these clues.",
            marks,
            mines_left=left,
        )


def _undecided(stuck: Position) -> list[int]:
    shape, hidden = shape_of(stuck), indices(cells_with(stuck, HIDDEN, FLAG))
    if len(hidden) <= _MOST_UNDECIDED_MARKS:
        return hidden
    covered = set(hidden)
    return [at for at in hidden if not covered.issuperset(shape.near(at))]


def _close_ups(stuck: Position, pictures: list[Picture]) -> list[Picture]:
    """Two layouts are cut down to where they differ, so that they fit beside the board."""
    shape = shape_of(stuck)
    xs, ys = zip(*(shape.centre(shape.index(cell)) for cell in pictures[0].marks), strict=True)
    margin = max(
        _REACH * shape.pitch - max(max(xs) - min(xs), max(ys) - min(ys)) / 2, 1.5 * shape.pitch
    )

    left, right = float(min(xs) - margin), float(max(xs) + margin)
    top, bottom = float(min(ys) - margin), float(max(ys) + margin)

    def is_near(at: int) -> bool:
        x, y = shape.centre(at)
        return left <= x <= right and top <= y <= bottom

    part = bits_of(list(filter(is_near, indices(shape.full))))
    return [replace(picture, part=part) for picture in pictures]
