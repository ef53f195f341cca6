"""Files that are not text: what each is, from its first bytes."""

import re
from importlib.util import find_spec
from pathlib import PurePath
from typing import TYPE_CHECKING

from mines.errors import BOARD_FOLLOWS, InvalidInput
from mines.formats.document import Document
from mines.formats.shot import Shot

if TYPE_CHECKING:
    from mines.vision.screenshot import Seen

PICTURE = "picture"
REPLAYS = ("avf", "evf", "mvf", "rmv")
NAMES = (PICTURE, *REPLAYS)

_SIGNATURES = {
    rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0": PICTURE,
    rb"\*rmv": "rmv",
    rb"\x11M": "mvf",
    rb"[\0-\x04].{12,40}[0-9]\.[0-9]": "evf",  # a version byte, and soon the program's own version
    rb".{0,4}[\0-\x1f].{0,2000}?\[[0-9]\|": "avf",  # the mines, and then `[level|date|...]`
}
_UNREADABLE = {
    rb"%PDF-": "a PDF document",
    rb"PK\x03\x04": "a zip archive, or a spreadsheet that must be saved as CSV",
    rb"\x1f\x8b": "a gzip archive",
    rb"\x93NUMPY": "a NumPy .npy file; save it with numpy.savetxt",
    rb"II\*\0|MM\0\*|....ftyp(hei|avif|mif1)": "a kind of picture that is not read; save it as PNG",
}


def kind_of(head: bytes, name: str, is_text: bool) -> str | None:
    """One of NAMES, or None. A file that is known to be something else is refused."""
    for signature, what in _UNREADABLE.items():
        if re.match(signature, head, re.S):
            raise InvalidInput(f"this is {what}")
    suffix = PurePath(name).suffix.lower()[1:]
    found = (kind for signature, kind in _SIGNATURES.items() if re.match(signature, head, re.S))
    kind = next(found, None)
    if is_text:  # the first bytes of a PNG file can pass for UTF-16
        return kind if kind == PICTURE else None
    return suffix if suffix in REPLAYS and kind != PICTURE else kind


def read(data: bytes, kind: str, size: tuple[int, int] | None) -> Document:
    if kind == PICTURE:
        return _picture(data, size)
    from mines.formats.replays import replay

    return replay.read(data, kind)


def _picture(data: bytes, size: tuple[int, int] | None) -> Document:
    if find_spec("PIL") is None:
        raise InvalidInput(
            "this is a picture, which needs Pillow: install this package's `pictures` extra"
        )
    from mines.vision import screenshot

    return document_of(screenshot.read(data, size), data)


def document_of(seen: "Seen", data: bytes) -> Document:
    """What was seen in the picture that has these bytes."""
    position, shot = seen.position, Shot(data, *seen.box)
    board = f"{position.rows} x {position.cols} board{BOARD_FOLLOWS}{seen.text}"
    notes = (f"this came from a picture; check the {board}", *seen.notes)
    return Document(position=position, notes=notes, hit=seen.hit, shot=shot)
