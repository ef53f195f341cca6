"""A board in a request. It is always content: nothing here opens a file."""

from base64 import b64decode
from io import BytesIO
from typing import Annotated, Literal

from pydantic import Field

from mines.errors import InvalidInput
from mines.formats.api import only
from mines.formats.document import Document
from mines.formats.options import INFERRED, ReadOptions
from mines.formats.registry import check_format
from mines.formats.source import entries_in
from mines.serve.limits import check_cells

Encoding = Annotated[
    Literal["text", "base64"],
    Field(description="How `board` is written. A picture or a replay needs base64."),
]


def bytes_of(board: str, encoding: str = "text") -> bytes:
    if encoding == "text":
        return board.encode(errors="replace")
    try:
        return b64decode("".join(board.split()), validate=True)
    except ValueError as error:
        raise InvalidInput(f"the board is not valid base64: {error}") from None


def document_in(
    data: bytes, most_cells: int, options: ReadOptions = INFERRED, name: str = ""
) -> Document:
    """The one board. The suffix of a `name` helps to tell a kind of replay."""
    check_format(options.format)
    document = only(entries_in(BytesIO(data), name, options)).document()
    check_cells(*document.size, most_cells)
    return document
