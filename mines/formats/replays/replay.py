"""Replays of real games, parsed by ms-toollib: `.avf`, `.evf`, `.mvf` and `.rmv`.

That library aborts the interpreter on a damaged file, so it runs in a child process.
"""

import json
import re
import struct
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mines.board.layout import Layout
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.replays.recording import CLASSIC, Recording, document_of
from mines.game.game import Status
from mines.game.mouse import MouseEvent

_CHILD = Path(__file__).with_name("replay_child.py")
_SECONDS = 60
_VERSIONS_READ = {
    "avf": "those of Minesweeper Arbiter with no Shift-click",
    "evf": "versions 0 to 4",
    "mvf": "that of Minesweeper Clone 0.97 beta",
    "rmv": "versions 1 and 2",
}
# By ms-toollib's numbers. In 6 even a lucky guess loses, and from 7 on a guess moves mines.
_MODES = {0: CLASSIC, 1: "upk", 2: "cheat", 3: "density", 4: "win7", 5: "no-guess"}
_MODES |= {6: "strict no-guess"} | dict.fromkeys(range(7, 11), "guessable")

_AVF_MARKS = re.compile(rb"(.).\[[0-3]\|", re.S)  # two bytes before `[level|date|...]`
_AVF_MARKS_ON = b"\x11"
_EVF_FIRST_WITH_SETTINGS = 3
_EVF_MARKS_BIT = 0x80
_MVF_MARKS_AT = 96
# For each version: where the header lists the sizes of the sections before the properties, how
# many those are, and the header's own size.
_RMV_HEADERS = {1: (10, 5, 28), 2: (12, 4, 30)}


def read(data: bytes, kind: str) -> Document:
    replay = _parsed(data, kind)
    result = None
    if replay["won"] or "win" in replay["states"]:
        result = Status.WON
    elif "fail" in replay["states"]:
        result = Status.LOST
    recording = Recording(
        Layout(replay["rows"], replay["cols"], replay["mines"]),
        [MouseEvent(name, (row, col)) for name, row, col in replay["events"]],
        question_marks=has_question_marks(data, kind),
        mode=_MODES.get(replay["mode"], str(replay["mode"])),
        result=result,
    )
    return document_of(recording)


def has_question_marks(data: bytes, kind: str) -> bool:
    """Whether they were turned on, in a file that ms-toollib has parsed. It does not tell us."""
    if kind == "avf":
        setting = _AVF_MARKS.search(data)
        return setting is not None and setting[1] == _AVF_MARKS_ON
    if kind == "evf":
        version, _, settings = data[:3]
        return version >= _EVF_FIRST_WITH_SETTINGS and bool(settings & _EVF_MARKS_BIT)
    if kind == "mvf":
        return bool(data[_MVF_MARKS_AT])
    sizes_at, sections, header_size = _RMV_HEADERS[int.from_bytes(data[4:6], "big")]
    properties_at = header_size + sum(struct.unpack_from(f">{sections}H", data, sizes_at))
    if properties_at >= len(data):
        raise InvalidInput("this .rmv replay is damaged: its sections are longer than the file")
    return bool(data[properties_at])


def _parsed(data: bytes, kind: str) -> Any:
    """What `replay_child.py` prints."""
    if find_spec("ms_toollib") is None:
        raise InvalidInput(
            "this is a replay, which needs ms-toollib: install this package's `replays` extra"
        )
    with TemporaryDirectory(prefix="mines-") as folder:
        path = Path(folder, f"replay.{kind}")
        path.write_bytes(data)
        # -P keeps this folder, whose files share names with standard modules, off the child's path.
        command = [sys.executable, "-P", str(_CHILD), str(path)]
        try:
            child = subprocess.run(
                command, capture_output=True, timeout=_SECONDS, cwd=folder, check=True
            )
            return json.loads(child.stdout.splitlines()[-1])
        except (subprocess.SubprocessError, ValueError, IndexError):
            raise InvalidInput(
                f"ms-toollib cannot read this .{kind} replay: either it is cut short or damaged, "
                "or it is in a version that ms-toollib does not know (it reads only "
                f"{_VERSIONS_READ[kind]})"
            ) from None
