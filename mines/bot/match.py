"""Playing one strategy on many boards."""

import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import product, tee
from time import perf_counter
from typing import Any, NamedTuple, NoReturn, TypeVar

from mines.backends.registry import DEFAULT_BACKEND
from mines.board.boards import Board, as_level, is_a_field
from mines.board.grid import grid_of
from mines.board.layout import Layout, mine_bits
from mines.board.position import Position
from mines.board.shape import AnyCell
from mines.bot.bout import Bout
from mines.bot.checkio import checkio
from mines.bot.fault import Fault
from mines.bot.move import Move, best_guess, best_move, forced_move
from mines.bot.player import Player, Strategy, as_answer
from mines.bot.referee import Referee, acts_in
from mines.bot.series import Deal
from mines.constraints.engine import Engine
from mines.errors import InvalidInput, Timeout
from mines.game.game import Game, acts_of, cell_of, perform, set_terms
from mines.game.record import Act
from mines.game.terms import Terms
from mines.parallel import Workers
from mines.plugins import import_object
from mines.puzzle.stepwise import Walk
from mines.solve.deduce import deduce
from mines.solve.probabilities import DEFAULT_TIMEOUT
from mines.solve.seam import engine_for

Result = TypeVar("Result")

_BATCH = 20  # how many games go to a worker at a time


@dataclass(frozen=True)
class Played:
    """One game of a match. `Game.new(..., seed=seed)` with its first click deals the same board."""

    seed: str
    won: bool
    seconds: float
    _layout: Board = field(repr=False)
    _acts: list[Act] = field(repr=False)  # the strategy's own, after any start
    _assisted: bool = field(repr=False)

    @property
    def guesses(self) -> int:
        """The moves, after the first click, that were not provably right."""
        if self._assisted and all(act.action == "click" for act in self._acts):
            return len(self._acts)
        game, proved, count = self._begun(), set[tuple[str, AnyCell]](), 0
        for act in acts_of(self.game)[len(acts_of(game)) :]:
            if (move := (act.action, cell_of(game, act))) not in proved:
                position = game.position.trust_flags()
                forced = deduce(position)
                proved.update(product(["click"], forced.safe), product(["flag"], forced.mines))
                is_the_first = act.action == "click" and self._begins_blind and not position.clues
                count += move not in proved and not is_the_first
            perform(game, act)
        return count

    @property
    def _begins_blind(self) -> bool:
        return isinstance(self._layout, Layout) or is_a_field(self._layout)

    @property
    def game(self) -> Game:
        """The game played again, for `review` or `save`, with any forced moves made one by one."""
        game, walk = self._begun(), Walk(as_level(self._layout), Engine(), floods=True)
        shape = walk.level.plan.shape

        def make_forced_moves() -> None:
            for reason in walk.reasons() if self._assisted else ():
                for at in reason.safe:
                    game.click(*shape.cell(at))

        make_forced_moves()
        for act in self._acts:
            if act.action == "flag":
                set_terms(game, Terms(checks_marks=True))
            if cell_of(game, act) not in game.flags:  # an assisted strategy may mark a mine again
                perform(game, act)
            if self._assisted and act.action == "click" and act[1:] not in self._layout.mines:
                walk.open([shape.index(act[1:])])
                make_forced_moves()
        return game

    def _begun(self) -> Game:
        game = Game(self._layout)
        if self._layout.start:
            game.click(*self._layout.start)
        return game


class Stopped(NamedTuple):
    """A game that an error cut short. `played` has it up to the move that was not made."""

    played: Played
    fault: Fault


@dataclass(frozen=True)
class Match:
    """A strategy, which may be given by its import name, and how it plays. None is the bot.

    Under `checkio` rules a layout begins all hidden, and its total is not told.
    """

    strategy: Strategy | str | None = None
    assist: bool = False
    checkio: bool = False

    def __post_init__(self) -> None:
        self.player()  # this raises now, and not in a worker, if the strategy is bad

    def check_it_can_be_sent(self, workers: Workers) -> None:
        try:
            if workers.jobs > 1:
                pickle.dumps(self.strategy)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise InvalidInput(
                "with more than one job, a strategy must be a top-level function"
            ) from None

    def games(
        self,
        deals: Iterable[Deal],
        workers: Workers,
        on_stop: Callable[[Stopped], object] | None = None,
    ) -> Iterator[Played]:
        """`on_stop` is shown a game that an error stopped, before that error is raised."""
        with closing(attempts(self._play, deals, workers)) as games:
            for game in games:
                if isinstance(game, Stopped):
                    if on_stop:
                        on_stop(game)
                    raise_from_a_game(game.fault, game.played.seed)
                yield game

    def player(self, default: Strategy | None = None, takes_a_field: bool = False) -> Player:
        strategy = (default or _the_bot) if self.strategy is None else self.strategy
        function = import_object(strategy) if isinstance(strategy, str) else strategy
        return Player(function, takes_a_field)

    def begun(self, layout: Layout) -> Bout:
        """The game after its first click, which is made for the strategy."""
        assert layout.start is not None
        assisted = self.assist or self.strategy is None
        bout = Bout(grid_of(layout.rows, layout.cols), mine_bits(layout), assisted)
        bout.make(False, layout.start)
        return bout

    def _play(self, deal: Deal) -> Played | Stopped:
        """An error is returned and not raised, so that the earlier games of its batch are kept."""
        board, acts, assisted = deal.board(), list[Act](), False
        if isinstance(board, Layout) and board.start and not self.checkio:
            play = partial(self._on_bitboards, board, acts)
            assisted = self.assist or self.strategy is None
        else:
            judge = Referee(board, tells_total=not self.checkio)
            play, board = partial(self._refereed, judge, acts), judge.board
        began = perf_counter()
        try:
            won, fault = play(), None
        except (Exception, SystemExit) as error:
            won, fault = False, Fault.of(error)
        seconds = perf_counter() - began
        played = Played(deal.seed, won, seconds, _layout=board, _acts=acts, _assisted=assisted)
        return Stopped(played, fault) if fault else played

    def _on_bitboards(self, layout: Layout, acts: list[Act]) -> bool:
        """Play to the end, adding to `acts`, and return whether the game was won."""
        bout, player = self.begun(layout), self.player()
        while not bout.is_over:
            is_mine, cell = bout.ask(player)
            acts.append(Act("flag" if is_mine else "click", *cell))
            bout.make(is_mine, cell)
        return bout.is_won

    def _refereed(self, judge: Referee, acts: list[Act]) -> bool:
        """The same for any board, with no first click made for the strategy."""
        player = self.player(checkio if self.checkio else best_move, takes_a_field=self.checkio)
        try:
            outcome = judge.watch(partial(_forced_or_asked, player) if self.assist else player)
        finally:
            acts += acts_in(judge.board, judge.moves)
        if judge.saw_an_illegal_move:
            raise InvalidInput(f"the strategy made an illegal move: {outcome.reason}")
        return outcome.won


def attempts(
    play: Callable[[Deal], Result], deals: Iterable[Deal], workers: Workers
) -> Generator[Result, None, None]:
    """What `play` makes of each deal, in order."""
    to_play, awaited = tee(deals)
    try:
        for result in workers.map(play, to_play, batch=_BATCH):
            yield result
            next(awaited)
    except Timeout as error:  # a worker died, and cannot say which game it was playing
        seed = next(awaited).seed
        raise Timeout(f"{error}. The games from seed {seed} on have no result") from None


def raise_from_a_game(fault: Fault, seed: str) -> NoReturn:
    fault.error.add_note(f"It stopped the game with seed {seed!r}.")
    raise fault.error


def _the_bot(position: Position) -> Move:
    return best_guess(position, Engine.of("pysat", DEFAULT_TIMEOUT))


def _forced_or_asked(player: Player, position: Position) -> Any:
    move = forced_move(position, engine_for(position, DEFAULT_BACKEND, DEFAULT_TIMEOUT))
    return as_answer(move) if move else player(position)
