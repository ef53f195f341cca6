"""Game IDs of Simon Tatham's Mines. They put the column before the row."""

import re
from collections.abc import Sequence
from hashlib import sha1

from mines.board.grid import check_solvable_size
from mines.board.layout import Layout
from mines.formats.document import Document
from mines.formats.lines import Line

_PREFIX = r"\s*(?:\S+mines\.html#|(?:game id|random seed): *|sgtpuzzles:mines:)?[\"']?"

ID = re.compile(
    _PREFIX
    + r"[0-9]+(x[0-9]+[a-z0-9]*(#|%23)\w|(x[0-9]+)?[a-z0-9]*((:|%3a)[0-9a-fmur]|(#|%23)[0-9]{6}))",
    re.I,
)

_PARTS = re.compile(
    _PREFIX + r"(?P<cols>[0-9]++)(?:x(?P<rows>[0-9]++))?[^:#]*+(?P<mark>[:#])"
    r"(?:(?P<col>[0-9]+), ?(?P<row>[0-9]+), ?)?(?P<letter>[mur]?)",
    re.I,
)
_ESCAPE = re.compile("%(23|2c|3a)", re.I)  # the #, comma and colon of a link
_SPARED = 9  # the game keeps this many cells free for the first click
_ADVICE = "make the first click in the game, then copy the ID from Game > Specific"


def read(lines: Sequence[Line]) -> Document:
    line = lines[0]._replace(text=_ESCAPE.sub(lambda match: chr(int(match[1], 16)), lines[0].text))
    if len(lines) > 1:
        raise lines[1].error("expected one game ID on each line")
    match = _PARTS.match(line.text)
    if match is None:
        raise line.error("expected a game ID such as 5x4:1,0,m6f397")
    if match["mark"] == "#":
        raise line.error(f"a random seed holds no layout; {_ADVICE}", match.start("mark"))
    if match["letter"].lower() == "r":
        raise line.error(f"this game has no mines yet; {_ADVICE}", match.start("letter"))
    cols = line.integer(match["cols"], "the width")
    rows = line.integer(match["rows"] or match["cols"], "the height")
    digits, area = line.text[match.end() :].rstrip(" \t,;\"'"), rows * cols
    if stray := re.search("[^0-9a-fA-F]", digits):
        raise line.error(f"{stray[0]!r} is not a hex digit", match.end() + stray.start())
    if len(digits) != (area + 3) // 4:
        cause = f"a {cols}x{rows} board takes {(area + 3) // 4} hex digits, not {len(digits)}"
        raise line.error(cause, match.end())
    check_solvable_size(rows, cols)

    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if match["letter"].lower() == "m":
        bitmap = _unmask(bitmap, area)
    bits = format(int.from_bytes(bitmap, "big"), f"0{8 * len(bitmap)}b")[:area]
    mines = [divmod(one.start(), cols) for one in re.finditer("1", bits)]
    start = None
    if match["col"]:
        start = line.integer(match["row"], "a row"), line.integer(match["col"], "a column")
    return Document(Layout(rows, cols, mines, start=start))


def write(document: Document, masked: bool = True) -> str:
    layout = document.require_layout()
    check_solvable_size(layout.rows, layout.cols)
    area = layout.rows * layout.cols
    bitmap = bytearray((area + 7) // 8)
    for row, col in layout.mines:
        byte, bit = divmod(row * layout.cols + col, 8)
        bitmap[byte] |= 0x80 >> bit
    digits = (_mask(bytes(bitmap), area) if masked else bitmap).hex()[: (area + 3) // 4]
    click = f"{layout.start[1]},{layout.start[0]}," if layout.start else ""
    return f"{layout.cols}x{layout.rows}:{click}{'m' if masked else 'u'}{digits}\n"


def objection(document: Document) -> str | None:
    """Why the game itself would not load the ID, if it would not."""
    layout = document.require_layout()
    area = layout.rows * layout.cols
    # An ID gives no count, so the game checks its default of one mine in ten.
    if min(layout.rows, layout.cols) <= 2 or not 0 < area // 10 <= area - _SPARED:
        size = f"{layout.rows} x {layout.cols}"
        return f"Simon Tatham's Mines will reject this ID: {size} is too small for it"
    return None


def _mask(bitmap: bytes, area: int) -> bytes:
    head, tail = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    head = _scramble(head, tail)
    return head + _trim(_scramble(tail, head), area)


def _unmask(bitmap: bytes, area: int) -> bytes:
    head, tail = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    tail = _trim(_scramble(tail, head), area)
    return _scramble(head, tail) + tail


def _scramble(half: bytes, key: bytes) -> bytes:
    """XOR with the SHA-1 digests of key + "0", key + "1", and so on."""
    keyed, stream = sha1(key, usedforsecurity=False), bytearray()
    for counter in range(len(half) // keyed.digest_size + 1):
        block = keyed.copy()
        block.update(str(counter).encode())
        stream += block.digest()
    return bytes(a ^ b for a, b in zip(half, stream, strict=False))


def _trim(tail: bytes, area: int) -> bytes:
    """Clear the bits past the last cell. They feed the hash, so they matter."""
    spare = -area % 8
    return tail[:-1] + bytes([tail[-1] >> spare << spare])
