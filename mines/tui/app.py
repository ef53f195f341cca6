"""The game's screen and keys."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Thread
from typing import ClassVar, TypeVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, Static

from mines.board.cells import Cell
from mines.board.placing import PRESETS
from mines.errors import MinesError, Timeout
from mines.files import write_whole
from mines.formats.lines import one_line
from mines.game.game import Game, Status
from mines.game.record import Act, Action
from mines.postgame.review import review_document
from mines.render.hinting import STAGES
from mines.tui import coach
from mines.tui.coach import Sight, is_seen_in_part
from mines.tui.sitting import Sitting
from mines.tui.view import BoardView

Result = TypeVar("Result")

_KEYS = "space open  f flag  h hint  p chances  u undo  s save  n new  ? more  q quit"
_KEYS_TO_READ_ON = "w read on  space open  f flag  h hint  p chances  u undo  ? more  q quit"
_HELP = (
    "Arrows move, with shift by a screen; g goes to a cell. Space, enter or a left click opens a "
    "cell, or chords a number (so does c). f or a right click flags. 1, 2 and 3 start the presets, "
    "and r reviews a game that is over. Chances are percentages, o is safe and M a mine. "
    "h says where, then how, and then the move. It puts > on clues, and : on a rule's cells."
)
_NOW_CLASSIC = "This is a classic game. The last level's shape, rules and counts are gone."
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_BUTTONS: dict[int, Action] = {2: "chord", 3: "flag"}  # the middle and the right; any other clicks


class MinesApp(App[None]):
    TITLE = "mines"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    CSS = """
    #status { height: 1; background: $primary-darken-2; }
    Horizontal { height: 1fr; }
    BoardView { height: 1fr; width: 1fr; }
    #across { height: 1; color: $text-muted; }
    #down { width: auto; color: $text-muted; }
    #words { height: 5; }
    #rules { color: $text-accent; }
    #made-up { height: 1; background: $warning-darken-3; }
    .made-up #words { height: 4; }
    .has-rules #words { height: 9; }
    #keys { height: 1; color: $text-muted; }
    Input { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"move({step}, False)") for key, step in _ARROWS.items()),
        *(Binding(f"shift+{key}", f"move({step}, True)") for key, step in _ARROWS.items()),
        *(Binding(str(key), f"new('{preset}')") for key, preset in enumerate(PRESETS, 1)),
        Binding("pageup", "move((-1, 0), True)"),
        Binding("pagedown", "move((1, 0), True)"),
        Binding("space,enter", "act('click')"),
        Binding("f", "act('flag')"),
        Binding("c", "act('chord')"),
        Binding("u", "undo"),
        Binding("h", "hint"),
        Binding("p", "chances"),
        Binding("g", "ask_where(True)"),
        Binding("escape", "ask_where(False)"),
        Binding("s", "save"),
        Binding("n", "new"),
        Binding("r", "review"),
        Binding("w", "more_words"),
        Binding("question_mark", "help"),
        Binding("q,ctrl+c", "quit"),
    ]

    def __init__(self, sitting: Sitting, save_to: Path, resumed_from: Path | None = None) -> None:
        super().__init__()
        self.board = BoardView(sitting)
        self._save_to = save_to
        self._may_replace = resumed_from is not None and resumed_from.resolve() == save_to.resolve()
        self._overlay = self._dealing = False
        self._may_drop = True  # whether a new game would lose nothing, or the player has been asked
        self._across, self._down = Static(id="across"), Static(id="down")
        self._told = Static(id="told", markup=False)
        self._turn = 0  # answers about an earlier turn are dropped
        self._hints = 0  # how many have been asked for in this turn
        self._made_up = Static(id="made-up", markup=False)
        self._status = Static(id="status", markup=False)
        self._message = Static(id="message", markup=False)
        self._rules = Static(id="rules", markup=False)
        self._words = VerticalScroll(self._message, self._rules, id="words", can_focus=False)
        self._keys = Static(_KEYS, id="keys")
        self._where = Input(placeholder="Go to row, column", compact=True)

    @property
    def sitting(self) -> Sitting:
        return self.board.sitting

    def compose(self) -> ComposeResult:
        yield from (self._status, self._made_up)
        yield from (self._across, Horizontal(self._down, self.board), self._told)
        yield from (self._words, self._where, self._keys)

    def on_mount(self) -> None:
        self.set_interval(0.5, self._show_status)
        self._changed(one_line(self.sitting.title))

    def action_move(self, step: tuple[int, int], by_screen: bool) -> None:
        (row, col), window = self.board.cursor, self.board.window
        rows, cols = (window.rows, window.cols) if by_screen else (1, 1)
        self.board.move_to(row + step[0] * rows, col + step[1] * cols)
        self._show_status()

    def on_board_view_pressed(self, event: BoardView.Pressed) -> None:
        self.action_act(_BUTTONS.get(event.button, "click"))

    def on_board_view_scrolled(self) -> None:
        self._show_status()
        if is_seen_in_part(self.sitting.game):
            self._work_out_chances()

    def action_act(self, action: Action) -> None:
        sitting, cell = self.sitting, self.board.cursor
        if self._dealing:
            return
        if not self.board.window.holds(cell):  # a hint has scrolled away from the cursor
            self.board.bring_into_sight(cell)
        elif sitting.layout is None and action == "click" and cell not in sitting.game.flags:
            self._deal(cell)
        elif self._do(Act(action, *cell)) or (  # a click on a number is a chord
            action == "click" and self._do(Act("chord", *cell))
        ):
            self._may_drop = False
            self._changed()

    def action_undo(self) -> None:
        if not self._dealing and self.sitting.undo():
            self._changed("Undone.")

    def action_hint(self) -> None:
        if self.sitting.layout is None:
            self._say("The first click is always safe.")
        elif self.sitting.game.status is Status.PLAYING:
            self._say("Thinking...")
            sight = Sight.of(self.sitting.game, self.board.window)
            stage = STAGES[min(self._hints, len(STAGES) - 1)]
            self._hints = asked = self._hints + 1

            def show(word: coach.Word) -> None:
                if asked == self._hints:  # or a later stage has been asked for since
                    self._show_word(word)

            self._think(partial(coach.hint, sight, stage), show)

    def action_chances(self) -> None:
        self._overlay = not self._overlay
        self._work_out_chances()

    def action_ask_where(self, wanted: bool) -> None:
        self._where.display, self._where.value = wanted, ""
        self.set_focus(self._where if wanted else None)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_ask_where(False)
        if match := re.fullmatch(r"[\s(]*(\d{1,18})[\s,]+(\d{1,18})[\s)]*", event.value):
            self.board.move_to(int(match[1]), int(match[2]), centre=True)
            self._show_status()
        else:
            self._say("Give a row and a column, such as 120, 45.")

    def action_save(self) -> None:
        if self._save_to.exists() and not self._may_replace:
            self._may_replace = True
            self._say(f"{self._save_to} exists. Press s again to replace it.")
            return
        try:
            write_whole(self._save_to, self.sitting.saved())
        except MinesError as error:
            self._say(f"Not saved: {error}.")
        else:
            self._may_replace = self._may_drop = True
            self._say(f"Saved. Resume with: mines play {self._save_to}")

    def action_new(self, preset: str | None = None) -> None:
        if not self._may_drop and self.sitting.game.status is Status.PLAYING:
            self._may_drop = True
            self._say("This game is not saved. Press that key again to drop it, or s to save it.")
            return
        setup, level = self.sitting.setup, self.sitting.level
        rows, cols, count = PRESETS[preset] if preset else (setup.rows, setup.cols, setup.count)
        self.board.show(Sitting.fresh(replace(setup, rows=rows, cols=cols, count=count, seed=None)))
        self._dealing = self._may_replace = False
        self._changed(_NOW_CLASSIC if level and not level.is_plain else "")

    def action_review(self) -> None:
        if self.sitting.game.status is Status.PLAYING:
            self._say("A game is reviewed when it is over.")
            return
        document = self.sitting.document()
        self._say("Reviewing...")
        self._think(lambda: review_document(document, coach.SECONDS).verdict, self._say)

    def action_help(self) -> None:
        self._say(_HELP)

    def action_more_words(self) -> None:
        """Turn to the next page of the message and the rules, and from the last to the first."""
        words = self._words
        is_last = words.scroll_y >= words.max_scroll_y
        words.scroll_to(y=0 if is_last else words.scroll_y + words.size.height, animate=False)

    def _do(self, act: Act) -> bool:
        try:
            return self.sitting.do(act)
        except Timeout as error:
            self._say(f"The move was not made, since its luck could not be decided: {error}.")
            return False

    def _deal(self, cell: Cell) -> None:
        setup, self._dealing = self.sitting.setup, True

        def dealt(game: Game) -> None:
            self._dealing = self._may_drop = False
            self.sitting.begin(game)
            self.sitting.do(Act("click", *cell))
            self._changed(f"Seed {setup.seed}{', no guess needed' if setup.no_guess else ''}.")

        self._say("Dealing...")
        self._think(lambda: Game(setup.deal(cell)), dealt)

    def _changed(self, message: str = "") -> None:
        self._turn, self._hints = self._turn + 1, 0
        self.board.marks = {}
        sitting, told = self.sitting, self.board.told
        if told:
            told.follow(sitting.game)
        self._rules.display = bool(told and told.rules)
        self._rules.update("\n".join(told.rules) if told else "")
        self.screen.set_class(self._rules.display, "has-rules")
        self._made_up.update(sitting.made_up)
        self._made_up.display = bool(sitting.made_up)
        self.screen.set_class(bool(sitting.made_up), "made-up")
        if sitting.game.status is Status.WON:
            message = f"Won in {sitting.seconds:.0f} s. r reviews the game, and n starts a new one."
        elif sitting.game.status is Status.LOST:
            message = "Lost. Was there a safe move? Thinking..."
            before = Sight.of(sitting.before_the_last_move(), self.board.window)
            clicked = (sitting.given + sitting.acts)[-1][1:]
            self._think(partial(coach.post_mortem, before, clicked), self._show_word)
        self._say(message)
        self._work_out_chances()

    def _work_out_chances(self) -> None:
        game = self.sitting.game
        self._show_chances({})
        if self._overlay and self.sitting.layout and game.status is Status.PLAYING:
            sight = Sight.of(game, self.board.window)
            self._think(partial(coach.chances, sight), self._show_chances)

    def _show_chances(self, chances: dict[Cell, float]) -> None:
        self.board.show_chances(chances if self._overlay else {})
        self._show_status()

    def _show_word(self, word: coach.Word) -> None:
        """The next key may open the cursor's cell, so it moves only to one that is safe."""
        self.board.marks = word.marks
        targets = [cell for cell, mark in word.marks.items() if mark not in ("clue", "among")]
        safe = [cell for cell in targets if word.marks[cell] in ("safe", "wrong")]
        if targets and self.sitting.game.status is Status.PLAYING:
            if safe:
                self.board.move_to(*min(safe), centre=True)
            else:
                self.board.bring_into_sight(min(targets))
        elif word.marks and self.sitting.game.status is Status.PLAYING:
            self.board.bring_into_sight(min(word.marks))
        self.board.refresh()
        self._say(word.text)

    def _think(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        """Run `work` off the screen's thread. A daemon, so that quitting need not wait for it."""
        turn = self._turn

        def give_up(error: MinesError) -> None:
            self._dealing = False
            self._say(f"No answer: {error}.")

        def run() -> None:
            try:
                deliver = partial(then, work())
            except MinesError as error:
                deliver = partial(give_up, error)
            with suppress(RuntimeError):  # the app has gone
                self.call_from_thread(lambda: deliver() if turn == self._turn else None)

        Thread(target=run, daemon=True).start()

    def _say(self, text: str) -> None:
        self._message.update(text)
        self._words.scroll_home(animate=False)
        self._show_status()

    def _show_status(self) -> None:
        sitting, cursor = self.sitting, self.board.cursor
        parts = [
            f" Mines {'not told' if sitting.mines_left is None else sitting.mines_left}",
            f"Time {sitting.seconds:.0f}",
            f"At {cursor}",
        ]
        if self.board.told and self.board.told.is_shaded:
            parts[-1] += " dark" if sum(cursor) % 2 else " light"
        if cursor in self.board.chances:
            local = " (local)" if is_seen_in_part(sitting.game) else ""
            parts.append(f"Risk{local} {self.board.chances[cursor]:.1%}")
        if sitting.terms.luck != "plain":
            parts.append(f"Luck {sitting.terms.luck}")
        if self.board.usual_chance is not None:
            parts.append(f"· is {self.board.usual_chance:.0%}")
        self._status.update("   ".join([*parts, sitting.game.status]))
        self._keys.update(_KEYS_TO_READ_ON if self._words.max_scroll_y else _KEYS)
        window, margin = self.board.window, len(str(sitting.game.rows - 1)) + 1
        self._down.styles.width = margin
        rows = range(window.top, window.top + window.rows)
        self._down.update("\n".join(f"{row:>{margin - 1}}" for row in rows))
        self._across.update(" " * margin + self.board.column_ruler())
        told = self.board.told.about(cursor) if self.board.told else ""
        self._told.display = bool(told)
        self._told.update(told)
