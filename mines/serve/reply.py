"""From a route's function to an HTTP status, a body and headers. Every error has the same form."""

import json
from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from time import monotonic
from typing import NamedTuple

from starlette.responses import Response

from mines.serve.route import Answer, Record
from mines.status import BAD_INPUT, GAVE_UP, NO, message_of, status_of

STATUS_HEADER, NOTES_HEADER = "Mines-Status", "Mines-Notes"

HTTP_STATUSES = {
    NO: HTTPStatus.CONFLICT,
    BAD_INPUT: HTTPStatus.BAD_REQUEST,
    # Browsers send a request again after a 408, and a 5xx would say that the server is at fault.
    GAVE_UP: HTTPStatus.UNPROCESSABLE_ENTITY,
}
"""For an answer that has an `error`, by its exit status."""

_NOTES_BYTES = 12_000  # many HTTP clients take no more than 16 kB of headers
_LONGEST_NOTE = 1500  # characters; a picture's reading of an Expert board fits


class Reply(NamedTuple):
    http_status: int
    body: bytes
    headers: Mapping[str, str]


def reply_from(function: Callable[..., Answer | Record], keys: Record, timeout: float) -> Reply:
    """This runs in the worker, so that only bytes have to come back."""
    began = monotonic()
    try:
        found = function(**keys)
    except Exception as error:
        if (message := message_of(error)) is None:
            from mines.bot.fault import Fault

            crash = f"crashed: {Fault.of(error).summary}"  # most likely in a user's rule
            return refusal(crash, GAVE_UP, HTTPStatus.INTERNAL_SERVER_ERROR)
        found = Answer({"error": message}, status_of(error))
    answer = found if isinstance(found, Answer) else Answer(found)
    return reply_of(answer, out_of_time=monotonic() - began >= timeout)


def refusal(message: str, status: int, http_status: int) -> Reply:
    return reply_of(Answer({"error": message}, status))._replace(http_status=http_status)


def reply_of(answer: Answer, out_of_time: bool = False) -> Reply:
    record, status, notes = answer
    headers = {STATUS_HEADER: str(status), NOTES_HEADER: json.dumps(_cut_short(notes))}
    if "error" not in record:
        return Reply(HTTPStatus.OK, _encoded(record), headers)
    record = record | {"status": status, "timed_out": status == GAVE_UP and out_of_time}
    return Reply(HTTP_STATUSES[status], _encoded(record), headers)


def response_of(reply: Reply) -> Response:
    return Response(reply.body, reply.http_status, reply.headers, "application/json")


def _encoded(record: Record) -> bytes:
    return json.dumps(record, default=sorted).encode()  # JSON has no sets of cells


def _cut_short(notes: Sequence[str]) -> list[str]:
    """Three dots stand for whatever is left out."""
    kept: list[str] = []
    for note in notes:
        kept.append(note if len(note) <= _LONGEST_NOTE else f"{note[:_LONGEST_NOTE]}...")
        if len(json.dumps(kept)) > _NOTES_BYTES:
            return [*kept[:-1], "..."]
    return kept
