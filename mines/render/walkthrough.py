"""A solve, as the page that steps through it."""

from collections.abc import Iterator

from mines.bits import indices
from mines.board.lattice import FlatHex, Lattice
from mines.board.level import Level
from mines.board.position import FLAG, HIDDEN, Position
from mines.board.shape import Shape, label
from mines.bot.move import in_words
from mines.bot.story import Story
from mines.render.close_ups import Evidence, evidence_for
from mines.render.frames import Frame, Marks, Proof, Stop
from mines.render.origins import LEFT_OVER, UNDECIDED, UNOPENED, Origin, Origins
from mines.render.page import as_html
from mines.render.proofs import marks_for, passages_of
from mines.render.symbols import symbols_in
from mines.solve.explain import Step
from mines.solve.technique import title_of
from mines.words import plural

_MOST_UNDECIDED_MARKS = 3000  # past this only those beside an open cell are marked


def walkthrough(story: Story, title: str) -> str:
    level = story.walk.level
    start = level.view(0 if story.walk.floods else level.shown_bits)
    evidence = None if story.won or story.lost else evidence_for(story)
    return as_html(
        start=start,
        frames=list(_frames(story, evidence)),
        origins=_origins(story, start),
        title=title,
        verdict=_verdict(story),
        facts=facts_of(start if story.walk.marks_mines else level),
        jump="Hard step",
        kinds=story.end.kinds_in_sight,
        evidence=evidence,
        first=0 if story.walk.floods else 1,  # a first click is no step of the solve
    )


def facts_of(board: Level | Position) -> str:
    """The size and the total. A position has no total unless it tells one."""
    size = _size(board.plan.shape)
    if board.total is not None:
        return f"{size}, {plural(board.total, 'mine')}; the player knows how many."
    if isinstance(board, Position):
        return f"{size}; the number of mines is not told."
    return (
        f"{size}, {plural(board.mine_bits.bit_count(), 'mine')}; the player is not told how many."
    )


def _size(shape: Shape) -> str:
    # Hexcells' rows and columns interleave, so they say little of its size.
    if isinstance(shape, Lattice) and not isinstance(shape, FlatHex):
        return f"{shape.rows} x {shape.cols}"
    return plural(shape.full.bit_count(), "cell")


def _verdict(story: Story) -> str:
    guesses = len(story.guesses)
    if story.walk.marks_mines:
        return f"This puzzle has {'one solution' if story.won else 'more than one solution'}."
    if not guesses:
        return "This board needs no guess." if story.won else "This board needs a guess."
    return f"{'Won' if story.won else 'Lost'} after {plural(guesses, 'guess', 'guesses')}."


def _frames(story: Story, evidence: Evidence | None) -> Iterator[Frame]:
    level, index = story.walk.level, story.walk.level.plan.shape.index
    solved = symbols_in(level.view(story.end.decided_bits | level.mine_bits))
    left = (level.mine_bits & ~level.shown_bits).bit_count() if level.tells_total else None
    for move, opened in story.turns:
        changes = {at: solved[at] for at in map(index, opened)}
        if isinstance(move, Step):
            changes |= {at: solved[at] for at in map(index, sorted(move.mines))}
            yield _step_frame(move, level, changes, left)
            left = None if left is None else left - len(move.mines)
        else:
            at = index(move.cell)
            stop: Stop | None = "guess" if move.risk else None
            if at in level.mine_set:
                changes[at] = solved[at]
            yield Frame(in_words(move), Marks([(at, "click")]), changes, left, stop=stop)
    if evidence:
        text = "Stuck: each marked cell is a mine in some layout that fits these clues."
        undecided = dict.fromkeys([*evidence.differ, *_undecided(story.end)], "undecided")
        marks = Marks([(at, "pick") for at in evidence.differ], list(undecided.items()))
    elif story.lost:
        text, marks = f"{label(story.lost)} was a mine.", Marks([(index(story.lost), "mine")])
    else:
        text = "Every cell is decided." if story.walk.marks_mines else "Every safe cell is open."
        marks = Marks()
    yield Frame(text, marks, mines_left=left)


def _step_frame(step: Step, level: Level, changes: dict[int, str], left: int | None) -> Frame:
    assert step.technique
    is_simple = step.argument == (step.reason,)
    return Frame(
        step.reason,
        marks_for(step, level.plan),
        changes,
        mines_left=left,
        technique=title_of(step.technique),
        stop=None if step.technique == "one-clue" else "hard",
        proofs=() if is_simple else [Proof("", passages_of(step, level.plan))],
    )


def _origins(story: Story, start: Position) -> dict[int, Origin]:
    origins, index = Origins(start, story.walk.level), start.plan.shape.index
    for frame, (move, opened) in enumerate(story.turns):
        cells = sorted(move.safe | move.mines) if isinstance(move, Step) else [move.cell]
        origins.decide(frame, map(index, cells), map(index, opened))
    note = LEFT_OVER if story.won else UNOPENED if story.lost else UNDECIDED
    return origins.ending(len(story.turns), note)


def _undecided(stuck: Position) -> list[int]:
    shape, hidden = stuck.plan.shape, indices(stuck.cells_with(HIDDEN, FLAG))
    if len(hidden) <= _MOST_UNDECIDED_MARKS:
        return hidden
    covered = set(hidden)
    return [at for at in hidden if not covered.issuperset(shape.near(at))]
