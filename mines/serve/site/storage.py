"""The page keeps its work as our own JSON, and sends it with each request. The server keeps none.

A draft is the one extension: its "rules" need not hold yet.
"""

import json
from contextlib import suppress

from mines.board.boards import as_level
from mines.board.position import Position
from mines.formats.document import Document
from mines.formats.own import json_writer
from mines.serve.content import bytes_of, document_in
from mines.serve.limits import MAX_SITE_CELLS
from mines.workshop.draft import Draft

_VERSION_WITH_RULES = 3


def read(board: str) -> Document:
    return document_in(bytes_of(board), MAX_SITE_CELLS)


def read_draft(board: str) -> tuple[Draft, Document]:
    """The draft, and a document that has its title and credits."""
    board, rules = without_rules(board)
    document = read(board)
    draft = Draft.of(as_level(document.require_board()))
    return draft.with_rules([*draft.rules, *rules]), document


def without_rules(board: str) -> tuple[str, list[str]]:
    """The text of a draft less its rules, and those rules. Any other text is left as it is."""
    with suppress(ValueError, RecursionError):
        match data := json.loads(board):
            case {"format": "mines", "version": 3, "mines": _, "rules": [*rules]}:
                if "position" not in data and "moves" not in data:
                    return json.dumps(data | {"rules": []}), rules
    return board, []


def position_text(position: Position, source: Document) -> str:
    return _compact(Document(position=position).described_as(source))


def draft_text(draft: Draft, source: Document) -> str:
    document = Document(draft.level).described_as(source)
    more = {"version": _VERSION_WITH_RULES, "rules": draft.rules} if draft.rules else {}
    return _compact(document, **more)


def _compact(document: Document, **more: object) -> str:
    """With no spaces, since a link carries it."""
    return json.dumps(json.loads(json_writer.write(document)) | more, separators=(",", ":"))
