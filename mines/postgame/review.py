"""Reviewing a whole game, or the click that lost one."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, cast

from mines.bits import indices
from mines.board.boards import as_level
from mines.board.cells import Cell, brief
from mines.board.level import Level
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, Position, position_on
from mines.board.shape import Shape
from mines.deadline import Deadline
from mines.errors import InvalidInput
from mines.files import AnyPath
from mines.formats.api import log_remarks, only
from mines.formats.document import Document
from mines.formats.source import entries
from mines.game.game import Game, Status, cell_of, is_hidden, perform, recorded_game, targets_of
from mines.game.record import Act, as_acts
from mines.postgame.judge import Click, Judge
from mines.postgame.unseen import Unseen
from mines.postgame.verdict import survival, verdict
from mines.solve.deduce import deduce
from mines.solve.knowledge import Knowledge

Result = Literal["won", "lost", "unfinished"]

DEFAULT_TIMEOUT = 10.0


class Replay(NamedTuple):
    """What is needed to show the game again. `start` is the view at its first click.

    Each list has an item for each click: the flags that stood, the cells that it opened, and the
    numbered mines that were marked between it and the next. `last_flags` stood at the end.
    """

    start: Position
    level: Level | None
    flags: list[frozenset[int]]
    opened: list[list[int]]
    marked: list[list[int]] = []  # noqa: RUF012 (a released pickle lacks it)
    last_flags: frozenset[int] | None = None

    def flags_after(self, click: int) -> frozenset[int]:
        """The flags that stood at the next click, or at the end."""
        if click + 1 < len(self.flags):
            return self.flags[click + 1]
        if self.last_flags is None:
            return self.flags[click].difference(self.opened[click])
        return self.last_flags

    def marked_after(self, click: int) -> list[int]:
        return self.marked[click] if self.marked else []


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


def wrong_flags_of(found: Review) -> tuple[Cell, ...]:
    """Those that still stand at the end."""
    return found._wrong_flags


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
    Deadline(timeout)  # refuses a bad timeout, even if no click comes to need it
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
    board, given = document.require_board(), document.extra.get("given", 0)
    acts = as_acts(document.extra["moves"], board.rows, board.cols)
    given = given if type(given) is int else 0
    if board.start and document.extra.get("shown"):
        # A plain level with one cell shown is read as a layout, whose start has yet to be opened.
        return [Act("click", *board.start), *acts], given + 1
    return acts, given


def _lone_mine(document: Document, position: Position) -> Cell | None:
    """The one known mine, if there is just one that the level does not show from the start."""
    mines = position.known_mines - (as_level(document.board).shown if document.board else set())
    return min(mines) if len(mines) == 1 else None


def _played(document: Document, acts: Sequence[Act], given: int, timeout: float | None) -> Review:
    """The first `given` acts set the board up, and were not the player's."""
    board = document.require_board()
    level = as_level(board)
    game = Game(board) if document.recorded is None else recorded_game(board)
    for act in acts[:given]:
        perform(game, act)
    if game.status is Status.LOST:
        raise InvalidInput('there is no game here: one of the "given" moves hits a mine')
    # Flags that come before the first click are part of the view that it was made in.
    while given < len(acts) and not targets_of(game, acts[given]):
        perform(game, acts[given])
        given += 1
    replay, clicks = Replay(game.position, level, flags=[], opened=[], marked=[]), list[Click]()
    shape, mines, judge = level.plan.shape, board.mines, Judge(timeout, Unseen.on(level))
    known, never = Knowledge(level), Deadline()
    known.see(indices(replay.start.decided_bits))
    for act in acts[given:]:
        place, cells = cell_of(game, act), targets_of(game, act)
        if not cells:
            if perform(game, act) and not is_hidden(game, place):
                replay.marked[-1].append(shape.index(place))
            continue
        # The tactics prove most clicks safe, which spares a deduction over the whole board.
        while known.work_out(never):
            pass
        if board.starts_with_a_click and not clicks and not replay.start.clues:
            risk = len(mines) / shape.full.bit_count() if place in mines else 0.0
            click = Click(place, (place,), "first", risk=risk)
        elif known.sheet.safe.issuperset(map(shape.index, cells)):
            click = Click(place, tuple(cells), "safe", risk=0.0, safe_cell=cells[0])
        else:
            click = judge.click(place, cells, lambda: game.position)
        flags = _flags_in(game, shape)
        around = shape.near(shape.index(place)) if act.action == "chord" else ()
        wrong = [at for at in around if at in flags and at not in level.mine_set]
        change = game.click(*act[1:]) if act.action == "click" else game.chord(*act[1:])
        replay.flags.append(flags)
        replay.opened.append(list(map(shape.index, change)))
        replay.marked.append([])
        known.see(replay.opened[-1])
        clicks.append(replace(click, wrong_flags=tuple(map(shape.cell, wrong)), hit=change.hit))
    result = cast(Result, "unfinished" if game.status is Status.PLAYING else game.status.value)
    replay = replay._replace(last_flags=_flags_in(game, shape))
    return Review(result, tuple(clicks), replay, _wrong_flags=tuple(sorted(game.flags - mines)))


def _flags_in(game: Game, shape: Shape) -> frozenset[int]:
    """A numbered mine that has been marked shows its number, and no flag."""
    return frozenset(shape.index(cell) for cell in game.flags if is_hidden(game, cell))


def _lost_at(document: Document, hit: Cell, timeout: float | None) -> Review:
    position = document.view()
    if not document.is_plain:
        before = _covered(position, hit)
    else:
        # The mines that a lost game shows, and the flags that it shows to be wrong, were hidden.
        shown_afterwards = position.cells_with(MINE, UNNUMBERED)
        before = position.marked(position.plan.shape.cells(shown_afterwards), HIDDEN)
    if not document.is_plain or before.clues:
        board = document.board
        unseen = Unseen.on(board) if isinstance(board, Level) else Unseen.behind(position)
        click = Judge(timeout, unseen).click(hit, [hit], lambda: before)
        if click.kind == "safe":
            deduce(before.marked([hit], MINE))  # raises the Contradiction, with its place
    else:
        click = Click(hit, (hit,), "first", risk=before.total and before.total / len(before.hidden))
    flags = frozenset(map(before.plan.shape.index, before.flags))
    replay = Replay(before, level=None, flags=[flags], opened=[[]], marked=[[]])
    return Review("lost", (replace(click, hit=hit),), replay)


def _covered(position: Position, hit: Cell) -> Position:
    """A level's view before this mine was hit. If it has a number, the player had not seen that."""
    at = position.plan.shape.index(hit)
    return position_on(
        position.plan,
        {name: reading for name, reading in position.readings.items() if name != at},
        opened=position.cells_with(*CLUES, UNNUMBERED),
        known=position.cells_with(MINE) & ~(1 << at),
        flags=position.cells_with(FLAG),
        total=position.total,
    )
