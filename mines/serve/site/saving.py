"""A level as a file in each format, and the certificate for one of those files."""

import json
from base64 import b64encode

from mines.certificate.writer import certify
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.options import ReadOptions
from mines.formats.registry import FORMATS, WRITABLE, encode
from mines.serve.content import document_in
from mines.serve.limits import MAX_API_CELLS, USUAL_SECONDS
from mines.serve.route import Record
from mines.serve.site import storage
from mines.words import listing


def files(board: str) -> Record:
    """The level in each format that holds it, in base64, and for each of the others, why not."""
    document = _finished(board)
    return {"files": [{"format": name} | _file(document, name) for name in WRITABLE]}


def certificate(board: str, to: str) -> Record:
    """It is about the level as this format holds it, which may give its cells other names."""
    if to not in WRITABLE:
        raise InvalidInput(f"to must be one of {', '.join(WRITABLE)}")
    data, _ = encode(_finished(board), to)
    proof = certify(_read_back(data, to).require_board(), timeout=USUAL_SECONDS)
    return {"certificate": json.dumps(proof) + "\n"}  # as text, since its ints may be huge


def _finished(board: str) -> Document:
    draft, source = storage.read_draft(board)
    return Document.of(draft.finished()).described_as(source)


def _file(document: Document, name: str) -> Record:
    try:
        data, losses = encode(document, name)
    except InvalidInput as error:
        return {"refusal": str(error)}
    if _read_back(data, name).board is None:
        return {"refusal": f"the {name} format holds a player's view, and not the mines"}
    warnings = [f"the {name} format drops {listing(losses)}"] if losses else []
    warnings += filter(None, [FORMATS[name].objection(document)])
    return {"suffix": FORMATS[name].suffix, "data": b64encode(data).decode(), "warnings": warnings}


def _read_back(data: bytes, name: str) -> Document:
    return document_in(data, MAX_API_CELLS, ReadOptions(name))
