"""Save files of Simon Tatham's Mines: a game ID, and the moves that give the player's view."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from mines.board.layout import Layout
from mines.formats.document import Document, recorded
from mines.formats.games import tatham
from mines.formats.lines import Line
from mines.game.record import Act, Action

HEADER = re.compile(r"\s*SAVEFILE *:")
_RECORD = re.compile(r"\s*([A-Z]+) *:([0-9]{1,9}):(.*)")
_ACTION = re.compile(r"([OFC])([0-9]{1,9}),([0-9]{1,9})")
_ACTIONS: dict[str, Action] = {"O": "click", "F": "flag", "C": "chord"}


def read(lines: Sequence[Line]) -> Document:
    settings: dict[str, Line] = {}
    history: list[tuple[str, Line]] = []
    for line in lines:
        match = _RECORD.fullmatch(line.text)
        if match is None:
            raise line.error("expected KEY:LENGTH:VALUE")
        value = Line(line.number, match[3].rstrip())
        if not len(value.text) <= int(match[2]) <= len(match[3].encode(errors="replace")):
            raise line.error(f"the value should be {match[2]} bytes long", match.start(3))
        if match[1] in ("MOVE", "SOLVE", "RESTART"):
            history.append((match[1], value))
        else:
            settings[match[1]] = value
    for key in "GAME", "CPARAMS", "DESC", "STATEPOS":
        if key not in settings:
            raise lines[-1].error(f"the save file has no {key} record")
    if settings["GAME"].text != "Mines":
        raise settings["GAME"].error(f"this is a save of {settings['GAME'].text:.30}, not of Mines")

    # PARAMS is the setting for the next game. CPARAMS is this one's.
    description, played = settings["DESC"], settings["STATEPOS"]
    game_id = Line(description.number, f"{settings['CPARAMS'].text}:{description.text}")
    layout = tatham.read([game_id]).require_layout()
    moves = played.integer(played.text, "STATEPOS") - 1  # later ones were undone
    if not 0 <= moves <= len(history):
        raise played.error(f"STATEPOS asks for {moves} moves, but the file has {len(history)}")
    restart = max((n for n in range(moves) if history[n][0] == "RESTART"), default=-1)
    acts = []
    if layout.start and (restart >= 0 or "PRIVDESC" not in settings):
        acts.append(Act("click", *layout.start))
    # SOLVE shows the answer, so neither it nor what follows is what the player worked out.
    for _, line in takewhile(lambda item: item[0] != "SOLVE", history[restart + 1 : moves]):
        acts += _acts(line, layout)
    return replace(recorded(layout, acts), omitted=("the save's settings and undone moves",))


def _acts(line: Line, layout: Layout) -> Iterator[Act]:
    for action in filter(None, line.text.split(";")):
        match = _ACTION.fullmatch(action)
        if not match or int(match[3]) >= layout.rows or int(match[2]) >= layout.cols:
            raise line.error(f"{action:.30} is not a move on this board")
        yield Act(_ACTIONS[match[1]], int(match[3]), int(match[2]))
