"""Replays of real games, read by ms-toollib: `.avf`, `.evf`, `.mvf` and `.rmv`.

That library aborts the interpreter on a damaged file, so it runs in a child process.
"""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from mines.board.layout import Layout
from mines.errors import InvalidInput
from mines.formats.document import Document, recorded_game
from mines.game.record import as_acts

_SECONDS = 60


def read(data: bytes, kind: str) -> Document:
    if find_spec("ms_toollib") is None:
        raise InvalidInput(
            "this is a replay, which needs ms-toollib: install this package's `replays` extra"
        )
    with TemporaryDirectory(prefix="mines-") as folder:
        path = Path(folder, f"replay.{kind}")
        path.write_bytes(data)
        # -P keeps this folder, whose files share names with standard modules, off the child's path.
        command = [
            sys.executable,
            "-P",
            str(Path(__file__).with_name("replay_child.py")),
            str(path),
        ]
        try:
            child = subprocess.run(
                command, capture_output=True, timeout=_SECONDS, cwd=folder, check=True
            )
            game = json.loads(child.stdout.splitlines()[-1])
        except (subprocess.SubprocessError, ValueError, IndexError):
            raise InvalidInput(
                f"this .{kind} replay is cut short or damaged: ms-toollib cannot read it"
            ) from None
    acts = as_acts(game["moves"], game["rows"], game["cols"])
    mines = {(row, col) for row, col in game["mines"]}
    first = next((act[1:] for act in acts if act.action == "click"), None)
    return recorded_game(
        Layout(game["rows"], game["cols"], mines, start=None if first in mines else first), acts
    )
