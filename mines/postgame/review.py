"""Reviewing a whole game, or the click that lost one."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from mines.board.cells import Cell, brief
from mines.board.level import truth_of
from mines.board.level_position import is_plain, plan_of, position_on, readings_of
from mines.board.position import (
    CLUES,
    FLAG,
    HIDDEN,
    MINE,
    UNNUMBERED,
    Position,
    cells_with,
    marked,
    shape_of,
)
from mines.board.truth import Truth
from mines.deadline import Deadline
from mines.errors import InvalidInput
from mines.files import AnyPath
from mines.formats.api import log_remarks, only
from mines.formats.document import Document
from mines.formats.source import entries
from mines.game.game import Game, Status
from mines.game.level_game import LevelGame
from mines.game.record import Act, as_acts
from mines.postgame.judge import Click, Judge
from mines.postgame.unseen import Unseen
from mines.postgame.verdict import survival, verdict
from mines.postgame.watch import Watch
from mines.solve.deduce import deduce

Result = Literal["won", "lost", "unfinished"]

DEFAULT_TIMEOUT = 10.0
_RESULTS: dict[Status, Result] = {
    Status.WON: "won",
    Status.LOST: "lost",
    Status.PLAYING: "unfinished",
}


class Replay(NamedTuple):
    """To show the game again: the view at its first click, and three lists with an item a click.

    They have the flags that stood, the cells that it opened, and the numbered mines that were
    marked between it and the next.
    """

    start: Position
    truth: Truth | None
    flags: list[frozenset[int]]
    opened: list[list[int]]
    marked: list[list[int]]


@dataclass(frozen=True)
class Review:
    """`moves` has each click that opened something."""

    result: Result
    moves: tuple[Click, ...]
    _replay: Replay = field(repr=False, compare=False)
    _wrong_flags: tuple[Cell, ...] = ()  # that still stand at the end

    @property
    def verdict(self) -> str:
        return verdict(self.result, self.moves, self._wrong_flags)

    @property
    def survival(self) -> float | None:
        """The chance of surviving all the guesses that were made."""
        return survival(self.moves)

    def __str__(self) -> str:
        return self.verdict


def replay_of(found: Review) -> Replay:
    return found._replay


def review(game: Game | Position | AnyPath, *, timeout: float | None = DEFAULT_TIMEOUT) -> Review:
    """Judge each click by what its player could see, with the total. Flags are no evidence.

    It takes a Game, the path of a saved game or a replay, or a position whose one known mine is the
    one that was hit. A click that takes more than `timeout` seconds is left unjudged.
    """
    if isinstance(game, str | os.PathLike):
        entry = only(entries(game))
        log_remarks(entry.name, entry.document())
        return review_document(entry.document(), timeout)
    if not isinstance(game, Game | Position):
        raise InvalidInput(f"expected a Game, a lost Position or a path, not {brief(game)}")
    return review_document(Document.of(game), timeout)


def review_document(document: Document, timeout: float | None) -> Review:
    Deadline(timeout)
    if document.recorded is not None:
        return _played(document, document.recorded, 0, timeout)
    if "moves" in document.extra:
        return _played(document, *_saved_acts(document), timeout)
    if document.position and (hit := document.hit or _lone_mine(document, document.position)):
        return _lost_at(document, hit, timeout)
    no_game = "there is no game here: it has no moves, and no X for a mine that was hit"
    if document.position and document.position.known_mines:
        no_game += "; in a lost position, write that mine as X"
    raise InvalidInput(document.unfollowed or no_game)


def _saved_acts(document: Document) -> tuple[list[Act], int]:
    """The moves of a saved game, and how many of them set the board up."""
    board, given = document.board(), document.extra.get("given", 0)
    acts = as_acts(document.extra["moves"], board.rows, board.cols)
    given = given if type(given) is int else 0
    if document.layout and document.layout.start and document.extra.get("shown"):
        # A plain level with one cell shown is read as a layout, whose start has yet to be opened.
        return [Act("click", *document.layout.start), *acts], given + 1
    return acts, given


def _lone_mine(document: Document, position: Position) -> Cell | None:
    """The one known mine, if there is just one that the level does not show from the start."""
    mines = position.known_mines - (document.level.shown if document.level else frozenset())
    return min(mines) if len(mines) == 1 else None


def _played(document: Document, acts: Sequence[Act], given: int, timeout: float | None) -> Review:
    """The first `given` acts set the board up, and were not the player's."""
    truth = truth_of(document.board())
    truth = replace(truth, shown=0) if truth.floods else truth
    game = LevelGame(truth, recorded=document.recorded is not None)
    for act in acts[:given]:
        game.do(act)
    if game.status is Status.LOST:
        raise InvalidInput('there is no game here: one of the "given" moves hits a mine')
    # Flags that come before the first click are part of the view that it was made in.
    while given < len(acts) and not game.targets(acts[given]):
        game.do(acts[given])
        given += 1
    replay, clicks, cell = Replay(game.position, truth, [], [], []), [], truth.shape.cell
    watch, judge = Watch(truth, game.opened), Judge(timeout, Unseen.on(truth))
    for act in acts[given:]:
        if not (targets := game.targets(act)):
            if game.do(act) and _is_a_numbered_mine(truth, act):
                replay.marked[-1].append(truth.shape.index((act.row, act.col)))
            continue
        place, cells, before = (act.row, act.col), list(map(cell, targets)), len(game.opened)
        if truth.floods and not before:
            density = len(truth.mine_set) / truth.shape.full.bit_count()
            click = Click(
                place, (place,), "first", density if targets[0] in truth.mine_set else 0.0
            )
        elif watch.has_proved_safe(targets):
            click = Click(place, tuple(cells), "safe", 0.0, cells[0])
        else:
            click = judge.click(place, cells, lambda: game.position)
        around = truth.shape.near(truth.shape.index(place)) if act.action == "chord" else ()
        wrong = tuple(cell(at) for at in around if at in game.flagged and at not in truth.mine_set)
        replay.flags.append(frozenset(game.flagged))
        game.do(act)
        replay.opened.append(game.newly_opened)
        replay.marked.append([])
        watch.saw(game.newly_opened)
        clicks.append(
            replace(click, wrong_flags=wrong, hit=None if game.hit is None else cell(game.hit))
        )
    standing = tuple(cell(at) for at in sorted(game.flagged) if at not in truth.mine_set)
    return Review(_RESULTS[game.status], tuple(clicks), replay, standing)


def _is_a_numbered_mine(truth: Truth, act: Act) -> bool:
    at = truth.shape.index((act.row, act.col))
    return at in truth.mine_set and at not in truth.silent


def _lost_at(document: Document, hit: Cell, timeout: float | None) -> Review:
    position = document.view()
    if document.level or not is_plain(position):
        before = _covered(position, hit)
    else:
        # The mines that a lost game shows, and the flags that it shows to be wrong, were hidden.
        shown_afterwards = cells_with(position, MINE, UNNUMBERED)
        before = marked(position, shape_of(position).cells(shown_afterwards), HIDDEN)
    if document.level or not is_plain(position) or before.clues:
        unseen = Unseen.on(truth_of(document.level)) if document.level else Unseen.behind(position)
        click = Judge(timeout, unseen).click(hit, [hit], lambda: before)
        if click.kind == "safe":
            deduce(marked(before, [hit], MINE))  # raises the Contradiction, with its place
    else:
        click = Click(hit, (hit,), "first", before.total and before.total / len(before.hidden))
    flags = frozenset(map(shape_of(before).index, before.flags))
    return Review("lost", (replace(click, hit=hit),), Replay(before, None, [flags], [[]], [[]]))


def _covered(position: Position, hit: Cell) -> Position:
    """A level's view before this mine was hit. If it has a number, the player had not seen that."""
    at = shape_of(position).index(hit)
    return position_on(
        plan_of(position),
        {name: reading for name, reading in readings_of(position).items() if name != at},
        opened=cells_with(position, *CLUES, UNNUMBERED),
        known=cells_with(position, MINE) & ~(1 << at),
        flags=cells_with(position, FLAG),
        total=position.total,
    )
