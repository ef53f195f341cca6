"""A board in a request. It is always content: nothing here opens a file."""

from base64 import b64decode
from io import BytesIO
from itertools import islice
from typing import Literal

from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.options import INFERRED, ReadOptions
from mines.formats.registry import check_format
from mines.formats.source import entries_in
from mines.serve.limits import check_cells

Encoding = Literal["text", "base64"]


def bytes_of(board: str, encoding: str = "text") -> bytes:
    try:
        if encoding == "text":
            return board.encode()
        return b64decode("".join(board.split()), validate=True)
    except ValueError as error:
        raise InvalidInput(f"the board is not valid {encoding}: {error}") from None


def document_in(
    data: bytes, most_cells: int, options: ReadOptions = INFERRED, name: str = ""
) -> Document:
    """The one board. The suffix of a `name` helps to tell a kind of replay."""
    check_format(options.format)
    found = [entry.document() for entry in islice(entries_in(BytesIO(data), name, options), 2)]
    if len(found) != 1:
        raise InvalidInput(f"there is {'more than one' if found else 'no'} board here; give one")
    [document] = found
    check_cells(*document.size, most_cells)
    return document
