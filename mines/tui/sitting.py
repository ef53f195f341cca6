"""One game at the terminal, apart from the screen: its moves, its clock and its save file."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import monotonic

from mines.board.cells import Cell, as_count, as_size, brief
from mines.board.graph import Graph
from mines.board.grid import MAX_CELLS, check_solvable_size
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.placing import as_mine_count, random_mines, rng_for, spared_cells
from mines.board.position import CLUES, UNNUMBERED, Position
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.lines import readable
from mines.formats.own import json_writer
from mines.game.game import Game, Status, perform, replayed, set_terms, terms_of
from mines.game.record import Act
from mines.game.terms import USUAL, Luck, Terms, terms_with
from mines.tui.fitting import NOTICES, fitting
from mines.workshop.generate import generate

_DEAL_SECONDS = 20


@dataclass(frozen=True)
class Setup:
    """A game whose mines are placed at its first click."""

    rows: int
    cols: int
    count: int
    no_guess: bool = False
    seed: int | None = None
    luck: Luck = "plain"

    def __post_init__(self) -> None:
        as_mine_count(self.count, *as_size(self.rows, self.cols), spared=1)
        if self.no_guess or self.luck != "plain":
            check_solvable_size(self.rows, self.cols)

    def deal(self, click: Cell) -> Layout:
        """An opening at `click`, if there is room for one. This can be slow."""
        size = self.rows, self.cols
        if self.no_guess:
            return generate(*size, self.count, start=click, seed=self.seed, timeout=_DEAL_SECONDS)
        spared = spared_cells(*size, click, "opening")
        if self.count + len(spared) > self.rows * self.cols:
            spared = [click]
        mines = random_mines(*size, self.count, rng_for(self.seed), spared)
        return Layout(*size, mines, start=click)


class Sitting:
    """`layout` is None until the board is dealt. The `given` moves set it up, and are not undone.

    `made_up` tells the player if the mines are not the file's own. It is saved as the description.
    """

    def __init__(self, setup: Setup, layout: Layout | Level | None = None, title: str = "") -> None:
        self.setup, self.layout, self.title = setup, layout, title
        self.made_up, self.terms = "", terms_with(setup.luck, setup.seed)
        self.given: list[Act] = []
        self.acts: list[Act] = []
        if self.level and isinstance(self.level.plan.shape, Graph):
            raise InvalidInput("only a level on a grid can be played here; this one is on a graph")
        self.game = self._played([])
        # The clock: the seconds up to its last stop, and when it began again, if it is going.
        self._banked, self._since = 0.0, None if layout is None else monotonic()

    @classmethod
    def fresh(cls, setup: Setup) -> "Sitting":
        seed = secrets.randbelow(10**9) if setup.seed is None else setup.seed
        return cls(replace(setup, seed=seed))

    @classmethod
    def of(cls, document: Document, seed: int | None = None, luck: Luck | None = None) -> "Sitting":
        """Resume a saved game, begin a board, or play on from a view with mines that fit it."""
        terms = _terms_for(document, luck, seed)
        board, position = document.board, document.position
        description = document.extra.get("description")
        made_up = description if description in NOTICES else ""
        if board is None:
            board, made_up = fitting(document.view(), seed)
        elif position and not board.starts_with_a_click and "moves" not in document.extra:
            board = document.resumed()
        count = min(len(board.mines), board.rows * board.cols - 1)
        sitting = cls(Setup(board.rows, board.cols, count, luck=terms.luck), board, document.title)
        sitting.made_up, sitting.terms = made_up, terms
        if "moves" in document.extra:
            sitting._resume(document)
        elif position:
            sitting.given = list(_acts_to(position, not board.starts_with_a_click))
        elif board.start:
            sitting.given = [Act("click", *board.start)]
        sitting._replay()
        return sitting

    def _resume(self, document: Document) -> None:
        saved = document.extra
        as_count(saved.get("given", 0), '"given"')
        acts, given = document.saved_acts()
        self.given, self.acts = acts[:given], acts[given:]
        seconds = saved.get("seconds", 0)
        if type(seconds) not in (int, float) or not 0 <= seconds < 10**12:
            raise InvalidInput(f'"seconds" must be a number, 0 or more, not {brief(seconds)}')
        self._banked = seconds

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else monotonic() - self._since)

    @property
    def level(self) -> Level | None:
        return self.layout if isinstance(self.layout, Level) else None

    @property
    def mines_left(self) -> int | None:
        """The total, less the flags and the mines that are shown. None if it is not told."""
        total = self.game.total if self.layout else self.setup.count
        shown = self.level.shown_bits & self.level.mine_bits if self.level else 0
        return None if total is None else total - len(self.game.flags) - shown.bit_count()

    def begin(self, game: Game) -> None:
        """Take over a game on the layout that `setup.deal` gave. Flags placed so far stay."""
        self.layout, self.game = game.layout, game
        set_terms(game, self.terms)
        for act in self.acts:
            game.flag(act.row, act.col)

    def do(self, act: Act) -> bool:
        """Make a move. Return whether it changed anything. Luck may raise Timeout."""
        changed = bool(perform(self.game, act))
        if changed:
            self.layout = self.layout and self.game.layout  # luck may have drawn another
            self.acts.append(act)
            self._run_clock()
        return changed

    def undo(self) -> bool:
        if not self.acts:
            return False
        self.acts.pop()
        self._replay()
        return True

    def before_the_last_move(self) -> Game:
        return self._played(self.given + self.acts[:-1])

    def document(self) -> Document:
        """The board, with the moves and the clock."""
        if self.layout is None:
            raise InvalidInput("there is nothing to save before the first click")
        small = self.layout.rows * self.layout.cols <= MAX_CELLS
        # A lone start is the game's first click. More than that is a view that was set up.
        given = len(self.given) if len(self.given) > 1 else None
        progress = {
            "moves": self.given + self.acts,
            "given": given,
            "description": self.made_up or None,
            "seconds": round(self.seconds, 1),
        }
        extra = {key: value for key, value in progress.items() if value is not None}
        position = self.game.position if small else None
        return Document(self.layout, position, self.title, extra, terms=self.terms)

    def saved(self) -> str:
        return readable(json_writer.write(self.document()))

    def _played(self, acts: list[Act]) -> Game:
        board = self.layout or Layout(self.setup.rows, self.setup.cols, [])
        return replayed(board, acts, self.terms)

    def _replay(self) -> None:
        self.game = self._played(self.given + self.acts)
        self.terms = terms_of(self.game)  # which now have any density that luck needs
        self._run_clock()

    def _run_clock(self) -> None:
        running = self.layout is not None and self.game.status is Status.PLAYING
        self._banked, self._since = self.seconds, monotonic() if running else None


def _terms_for(document: Document, luck: Luck | None, seed: int | None) -> Terms:
    """A saved game keeps its luck, or its review would misjudge the moves that it has."""
    if "moves" not in document.extra:
        return terms_with(luck, seed) if luck else USUAL
    if luck not in (None, own := document.terms.luck):
        raise InvalidInput(f"this game was begun with {own} luck, and cannot go on with {luck}")
    return document.terms._replace(checks_marks=False)


def _acts_to(position: Position, is_shown_already: bool) -> Iterator[Act]:
    if not is_shown_already:
        opened = position.plan.shape.cells(position.cells_with(*CLUES, UNNUMBERED))
        yield from (Act("click", *cell) for cell in opened)
    yield from (Act("flag", *cell) for cell in sorted(position.flags | position.known_mines))
