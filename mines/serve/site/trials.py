"""Trying a level out: its verdict and score, a game on it, and the page that steps through it."""

from collections.abc import Sequence
from typing import Literal

from mines.backends.registry import DEFAULT_BACKEND
from mines.bits import indices
from mines.board.boards import plainest
from mines.board.position import FLAG, HIDDEN
from mines.board.shape import as_arguments, label
from mines.bot.story import play_through
from mines.errors import InvalidInput
from mines.game.game import Game, Status, is_hidden, safe_cells_left
from mines.puzzle.score import rating_of
from mines.puzzle.stepwise import Walk, walk_of
from mines.puzzle.verify import verify
from mines.render.frames import Marks
from mines.render.sheet import Sheet
from mines.render.walkthrough import walkthrough
from mines.serve.limits import USUAL_SECONDS
from mines.serve.route import Body, JsonCell, Record
from mines.serve.site import storage
from mines.serve.site.drawing import Tone, drawing_of, marked
from mines.serve.site.levels import sheet_of
from mines.solve.deduce import deduce
from mines.solve.seam import engine_for
from mines.words import as_sentence, plural
from mines.workshop.draft import Draft


class Move(Body):
    """Opening a cell that is open already is a chord."""

    action: Literal["open", "flag"]
    cell: JsonCell


def verdict(board: str) -> Record:
    """Whether a level needs a guess, with the cells that are undecided, or break a rule."""
    draft, _ = storage.read_draft(board)

    def said(tone: Tone, heading: str, lines: Sequence[str], marks: Marks) -> Record:
        words = {"tone": tone, "headline": heading, "lines": list(map(as_sentence, lines))}
        return words | marked(sheet_of(draft), marks)

    if breaches := draft.breaches():
        lines = [f"the {breach.rule} rule: {breach.words.removesuffix('.')}" for breach in breaches]
        cells = sorted(at for breach in breaches for at in breach.cells)
        marks = Marks([(at, "breach") for at in dict.fromkeys(cells)])
        return said("bad", "The mines break a rule.", lines, marks)
    found = verify(plainest(draft.finished()), timeout=USUAL_SECONDS)
    if found.stuck is None:
        total = "needs" if found.needs_total else "does not need"
        return said("good", "No guess is needed.", [f"the player {total} the total"], Marks())
    proved = draft.shape.bits(deduce(found.stuck, timeout=USUAL_SECONDS).mines)
    undecided = indices(found.stuck.cells_with(HIDDEN, FLAG) & ~proved)
    total = "even with" if draft.level.tells_total else "without"
    lines = [f"{plural(len(undecided), 'cell')} cannot be decided, {total} the total"]
    if not draft.level.shown_bits:
        lines.append("no cell is open yet, for the player to start from")
    return said("stuck", "It needs a guess.", lines, Marks([(at, "stuck") for at in undecided]))


def score(board: str) -> Record:
    """The score of a level that needs no guess, and how many waves need each technique.

    These come from the waves alone. The rest of a grade would take several times as long.
    """
    walk = _in_waves(storage.read_draft(board)[0])
    with walk.engine.deadline.watching():
        rating = rating_of(walk.waves())
    if not walk.won:
        raise InvalidInput("a level that needs a guess has no score")
    return {"score": rating.score, "techniques": rating.techniques}


def play(board: str, moves: Sequence[Move] = ()) -> Record:
    """A game on the level, after these moves."""
    level = storage.read_draft(board)[0].finished()
    shape, hit = level.plan.shape, None
    game = Game(played := plainest(level))
    if played.start:
        game.click(*played.start)
    for move in moves:
        cell = shape.cell(shape.find(move.cell, "the cell of a move"))
        if move.action == "flag":
            game.flag(*as_arguments(cell))
        else:
            opening = game.click if is_hidden(game, cell) else game.chord
            hit = opening(*as_arguments(cell)).hit or hit
    position = game.position
    words = {
        Status.PLAYING: ("plain", f"{plural(safe_cells_left(game), 'safe cell')} to open."),
        Status.WON: ("good", "Won: every safe cell is open."),
        Status.LOST: ("bad", f"Lost: {label(hit)} was a mine."),
    }[game.status]
    found = len(position.flags) + len(position.known_mines)
    marks = Marks([] if hit is None else [(shape.index(hit), "mine")])
    return {
        "drawing": drawing_of(Sheet(position), marks),
        "tone": words[0],
        "headline": words[1],
        "left": None if position.total is None else position.total - found,
    }


def steps(board: str) -> Record:
    """The page that `mines verify --html --waves` writes, which follows the score."""
    draft, source = storage.read_draft(board)
    walk = _in_waves(draft)
    with walk.engine.deadline.watching():
        return {"page": walkthrough(play_through(walk, guess=False), source.title)}


def _in_waves(draft: Draft) -> Walk:
    played = plainest(draft.finished())
    return walk_of(played, engine_for(played, DEFAULT_BACKEND, USUAL_SECONDS), in_waves=True)
