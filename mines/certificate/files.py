"""Checking a certificate that is in a file, and that it is about the board that is meant."""

import json
import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mines.errors import InvalidInput
from mines.files import AnyPath

if TYPE_CHECKING:
    from mines.board.layout import Layout
    from mines.board.level import Level

_MEBIBYTE = 2**20
_MOST_MEBIBYTES = 512


def read_certificate(source: AnyPath) -> Any:
    """From a file, or from standard input ("-")."""
    with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
        # In pieces, since one `read` of the whole limit would allocate that much at once.
        text = b"".join(islice(iter(lambda: file.read(_MEBIBYTE), b""), _MOST_MEBIBYTES + 1))
    if len(text) > _MOST_MEBIBYTES * _MEBIBYTE:
        raise InvalidInput(f"{source}: past the limit of {_MOST_MEBIBYTES} MiB")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{source}: not valid JSON: {error}") from None


def is_about(certificate: dict[str, Any], board: "Layout | Level") -> bool:
    """Whether a valid certificate is about a board. It may drop the total, or add a start."""
    # These draw on the deduction code, which checking alone must not load.
    from mines.board.boards import as_level
    from mines.board.layout import Layout, with_start
    from mines.certificate.claim import claim_about

    if isinstance(board, Layout) and certificate["version"] == 1:
        proved = Layout(*(certificate[key] for key in ("rows", "cols", "mines")))
        return with_start(proved, board.start and certificate["start"]) == board
    claim = claim_about(as_level(board).using_total(certificate["use_total"]))
    return all(certificate.get(key) == value for key, value in claim.items())


def uses_the_total(certificate: dict[str, Any]) -> bool:
    """As `verify` says it: a yes is "with the total" only if a step needs it."""
    needed = any(step["uses_total"] for step in certificate["steps"])
    return bool(needed if certificate["solvable"] else certificate["use_total"])
