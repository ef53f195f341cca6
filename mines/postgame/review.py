"""Reviewing a whole game, or the click that lost one."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mines.board.boards import as_level
from mines.board.cells import Cell, brief
from mines.board.level import Level
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, Position, position_on
from mines.bot.referee import Outcome, acts_in, board_of
from mines.deadline import Deadline
from mines.errors import InvalidInput
from mines.files import AnyPath
from mines.formats.api import log_remarks, only
from mines.formats.document import Document
from mines.formats.source import entries
from mines.game.game import Game, Status, perform, recorded_game
from mines.game.record import Act
from mines.game.terms import Terms
from mines.postgame.judge import Click, Judge
from mines.postgame.loss import Loss, loss_in
from mines.postgame.onlooker import Onlooker, Replay, Result
from mines.postgame.unseen import Unseen
from mines.postgame.verdict import survival, verdict
from mines.solve.deduce import deduce

DEFAULT_TIMEOUT = 10.0


@dataclass(frozen=True)
class Review:
    """`moves` has each click that opened something."""

    result: Result
    moves: tuple[Click, ...]
    _replay: Replay = field(repr=False, compare=False)
    _wrong_flags: tuple[Cell, ...] = ()  # that still stand at the end
    _foul: str = ""  # the illegal move that lost a refereed game

    @property
    def verdict(self) -> str:
        return verdict(self.result, self.moves, self._wrong_flags, self._foul)

    @property
    def loss(self) -> Loss | None:
        """The kind of loss, or None if the game was not lost."""
        if self.result != "lost":
            return None
        return "illegal-move" if self._foul else loss_in(self.moves[-1])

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


def review(
    game: Game | Outcome | Position | AnyPath, *, timeout: float | None = DEFAULT_TIMEOUT
) -> Review:
    """Judge each click by what its player could see, with any total. Flags are no evidence.

    It takes a Game, the referee's Outcome, the path of a saved game or a replay, or a position
    whose one known mine is the one that was hit. A click that takes more than `timeout` seconds is
    left unjudged.
    """
    if isinstance(game, str | os.PathLike):
        entry = only(entries(game))
        log_remarks(entry.name, entry.document())
        return review_document(entry.document(), timeout)
    if isinstance(game, Outcome):
        return _refereed(game, timeout)
    if not isinstance(game, Game | Position):
        kinds = "a Game, an Outcome, a lost Position or a path"
        raise InvalidInput(f"expected {kinds}, not {brief(game)}")
    return review_document(Document.of(game), timeout)


def _refereed(outcome: Outcome, timeout: float | None) -> Review:
    board, terms = board_of(outcome), Terms(checks_marks=True)
    document = Document(board, extra={"moves": acts_in(board, outcome.moves)}, terms=terms)
    found = review_document(document, timeout)
    if outcome.won or found.result == "lost":
        return found
    return replace(found, result="lost", _foul=outcome.reason)


def review_document(document: Document, timeout: float | None) -> Review:
    Deadline(timeout)  # refuses a bad timeout, even if no click comes to need it
    if document.recorded is not None:
        return _played(document, document.recorded, 0, timeout)
    if "moves" in document.extra:
        return _played(document, *document.saved_acts(), timeout)
    if document.position and (hit := document.hit or _lone_mine(document, document.position)):
        return _lost_at(document, hit, timeout)
    no_game = "there is no game here: it has no moves, and no X for a mine that was hit"
    if document.position and document.position.known_mines:
        no_game += "; in a lost position, write that mine as X"
    raise InvalidInput(document.unfollowed or no_game)


def _lone_mine(document: Document, position: Position) -> Cell | None:
    """The one known mine, if there is just one that the level does not show from the start."""
    mines = position.known_mines - (as_level(document.board).shown if document.board else set())
    return min(mines) if len(mines) == 1 else None


def _played(document: Document, acts: Sequence[Act], given: int, timeout: float | None) -> Review:
    """The first `given` acts set the board up, and were not the player's."""
    board = document.require_board()
    game = Game(board) if document.recorded is None else recorded_game(board)
    for act in acts[:given]:
        perform(game, act)
    if game.status is Status.LOST:
        raise InvalidInput('there is no game here: one of the "given" moves hits a mine')
    onlooker = Onlooker(board, game, document.terms, timeout)
    for act in acts[given:]:
        onlooker.follow(act)
    wrong_flags = tuple(sorted(game.flags - board.mines))
    return Review(onlooker.result, tuple(onlooker.clicks), onlooker.replay, wrong_flags)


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
