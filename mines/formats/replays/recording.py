"""What a replay holds, whatever its format, and the game that follows from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mines.board.cells import brief
from mines.board.layout import Layout, with_start
from mines.formats.document import Document, recorded
from mines.game.game import Status, acts_of
from mines.game.mouse import Mouse, MouseEvent
from mines.words import plural

CLASSIC = "classic"

# The modes in which clicks work as usual, each with any caveat that a review of it needs.
_KNEW_MORE = "the player may have known more than the board showed"
_MINES_MOVE = "a guess may not have had its usual risk"
_MODES = {
    CLASSIC: "",
    "density": "",
    "win7": "",
    "no-guess": "",
    "upk": _KNEW_MORE,
    "cheat": _KNEW_MORE,
    "lucky": _MINES_MOVE,
    "strict no-guess": _MINES_MOVE,
    "guessable": _MINES_MOVE,
}
_OMITTED = ("the replay's times and settings",)


class Recording(NamedTuple):
    """`result` is how the file says that the game ended, if it says.

    `other_rules` names the settings that change what a click does, and `notes` are the reader's.
    """

    layout: Layout
    events: Sequence[MouseEvent]
    question_marks: bool = False
    mode: str = CLASSIC
    result: Status | None = None
    other_rules: Sequence[str] = ()
    notes: Sequence[str] = ()


def document_of(recording: Recording) -> Document:
    """The layout with its moves or, if the moves cannot be trusted, with the reason for that."""
    layout, mouse = recording.layout, Mouse(recording.layout, recording.question_marks)
    for event in recording.events:
        mouse.follow(event)
    first = next(((act.row, act.col) for act in acts_of(mouse.game) if act.action == "click"), None)
    if first not in layout.mines:
        layout = with_start(layout, first)
    if obstacle := _obstacle(recording, mouse):
        unfollowed = f"the moves cannot be followed, so the game cannot be judged: {obstacle}"
        notes = (*recording.notes, unfollowed)
        return Document(layout, notes=notes, omitted=_OMITTED, unfollowed=unfollowed)
    notes = (*recording.notes, *_doubts(recording, mouse))
    return replace(recorded(layout, acts_of(mouse.game)), notes=notes, omitted=_OMITTED)


def _obstacle(recording: Recording, mouse: Mouse) -> str:
    """Why the game that was played is not the one that the usual rules give, if it is not."""
    status = mouse.game.status
    if recording.other_rules:
        return f"it was played with {' and '.join(recording.other_rules)}"
    if recording.mode not in _MODES:
        return f"the rules of the mode {brief(recording.mode)} are not known"
    if recording.result is Status.WON and status is not Status.WON:
        return "the file says that it was won, but by the usual rules its moves do not win"
    if recording.result is Status.LOST and status is Status.WON:
        return "the file says that it was lost, but by the usual rules its moves win"
    if status is Status.LOST and mouse.late and _MODES[recording.mode]:
        return f"in its {recording.mode} mode, play went on after a mine was hit"
    return ""


def _doubts(recording: Recording, mouse: Mouse) -> Iterator[str]:
    if caveat := _MODES[recording.mode]:
        yield f"this was played in {recording.mode} mode, so {caveat}"
    if recording.result is Status.LOST and mouse.game.status is Status.PLAYING:
        yield "the file says that the game was lost, but none of its moves hits a mine"
    if mouse.unpaired:
        yield (
            f"left out {plural(mouse.unpaired, 'mouse event')} with no press or release to match, "
            "as when a window loses the focus"
        )
    if mouse.late:
        yield f"left out {plural(mouse.late, 'click')} after the end of the game"
