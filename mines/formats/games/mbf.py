"""MBF: width, height, a big-endian mine count, and then a column and a row for each mine."""

import re
from collections.abc import Sequence

from mines.board.layout import Layout
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.lines import CELL, Line

LONGEST = 4 + 2 * 0xFFFF
_NOT_HEX = re.compile(r"[^0-9a-fA-F\s,;]")


def read_binary(data: bytes) -> Document:
    if len(data) < 4:
        raise InvalidInput(f"an MBF board has at least 4 bytes, not {len(data)}")
    count = int.from_bytes(data[2:4], "big")
    if len(data) != 4 + 2 * count:
        raise InvalidInput(
            f"bytes 2 and 3 of this MBF board promise {count} mines, which takes "
            f"{4 + 2 * count} bytes, but it has {len(data)}"
        )
    return Document(Layout(data[1], data[0], zip(data[5::2], data[4::2], strict=True)))


def read_hex(lines: Sequence[Line]) -> Document:
    for line in lines:
        if stray := _NOT_HEX.search(line.text):
            raise line.error(f"{stray[0]!r} is not a hex digit", stray.start())
        for word in CELL.finditer(line.text):
            if len(word[0]) % 2:
                raise line.error("each byte takes two hex digits", word.start())
    return read_binary(bytes.fromhex("".join(w for line in lines for w in CELL.findall(line.text))))


def is_hex(lines: Sequence[Line]) -> bool:
    """Whether the text is hex bytes, and as many as its own header promises."""
    if any(_NOT_HEX.search(line.text) for line in lines):
        return False
    words = [word for line in lines for word in CELL.findall(line.text)]
    digits = "".join(words)
    if len(digits) < 8 or any(len(word) % 2 for word in words):
        return False
    # A header alone, on several lines, is more likely the rows of a grid.
    if len(digits) == 8 and len(words) == len(lines) > 1:
        return False
    return "00" not in (digits[:2], digits[2:4]) and len(digits) == 8 + 4 * int(digits[4:8], 16)


def write_binary(document: Document) -> bytes:
    layout = document.require_layout()
    if max(layout.rows, layout.cols) > 255:
        raise InvalidInput("MBF holds boards up to 255 x 255")
    header = bytes([layout.cols, layout.rows]) + len(layout.mines).to_bytes(2, "big")
    return header + b"".join(bytes([col, row]) for row, col in sorted(layout.mines))


def write_hex(document: Document) -> str:
    return write_binary(document).hex(" ") + "\n"
