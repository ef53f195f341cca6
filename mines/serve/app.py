"""The web application: its routes, its static files, and the form of its errors."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from threading import Event
from time import monotonic
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from mines.board.cells import brief
from mines.errors import Timeout
from mines.serve.guard import Guard
from mines.serve.limits import MAX_BODY_BYTES, TOO_LARGE, USUAL_SECONDS, whole_time
from mines.serve.reply import (
    HTTP_STATUSES,
    NOTES_HEADER,
    STATUS_HEADER,
    refusal,
    reply_from,
    reply_of,
    response_of,
)
from mines.serve.route import Answer, Body, Route
from mines.serve.schemas import Problem
from mines.serve.workers import Workers
from mines.status import BAD_INPUT, GAVE_UP, NO

_ABOUT = f"""\
Each route under `/api` runs the `mines` command of its name. The body has the board's own text,
which is never a path, and the command's options. The answer is what the command prints with
`--json`. The header `{STATUS_HEADER}` has its exit status, and `{NOTES_HEADER}` its notes and
warnings, as a JSON list.

The routes under `/site` serve the page, and change with it."""

_PROBLEMS = {
    HTTP_STATUSES[BAD_INPUT]: "Bad input, or a position that no layout fits.",
    HTTPStatus.FORBIDDEN: "A foreign Host or Origin.",
    HTTP_STATUSES[NO]: "It is proved that no mend exists.",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: f"The body is past {MAX_BODY_BYTES:,} bytes.",
    HTTP_STATUSES[GAVE_UP]: "It gave up, as on a time-out, or could not generate.",
    HTTPStatus.INTERNAL_SERVER_ERROR: "A crash, as in a plug-in.",
}
_MOST_FAULTS = 5  # that one message lists


def application(routes: Sequence[Route], workers: Workers) -> Guard:
    # The two pages of documentation would load their scripts from the network.
    app = FastAPI(
        title="mines",
        version=version("mines"),
        description=_ABOUT,
        docs_url=None,
        redoc_url=None,
        max_body_size=MAX_BODY_BYTES,
        exception_handlers={RequestValidationError: _bad_body, HTTPException: _bad_request},
    )
    problems: dict[int | str, dict[str, Any]] = {
        int(status): {"model": Problem, "description": words} for status, words in _PROBLEMS.items()
    }
    for route in routes:
        _, family, name = route.path.split("/")
        summary, _, more = route.about.partition("\n")
        app.post(
            route.path,
            operation_id=f"{family}_{name}",
            tags=[family],
            summary=summary,
            description=more.strip(),
            response_model=route.answer,
            responses=problems,
        )(_endpoint(route, workers))
    # These addresses follow the folders, so that one module imports another by the same path.
    for folder in "render", "serve":
        app.mount(f"/{folder}/static", StaticFiles(packages=[(f"mines.{folder}", "static")]))
    index = Path(__file__).with_name("static") / "index.html"
    app.get("/", include_in_schema=False)(lambda: FileResponse(index))
    return Guard(app)


def _endpoint(route: Route, workers: Workers) -> Callable[..., Awaitable[Response]]:
    async def endpoint(request: Request, body: Body) -> Response:
        keys, unwanted, began = dict(body), Event(), monotonic()
        timeout = keys.get("timeout", USUAL_SECONDS)
        call = partial(reply_from, route.function, keys, timeout)
        watcher = asyncio.create_task(_watch(request, unwanted))
        try:
            reply = await asyncio.wrap_future(workers.submit(call, whole_time(timeout), unwanted))
        except Timeout as error:
            reply = reply_of(Answer({"error": str(error)}, GAVE_UP), monotonic() - began >= timeout)
        finally:
            watcher.cancel()
        return response_of(reply)

    endpoint.__annotations__["body"] = route.body  # FastAPI takes the model from there
    return endpoint


async def _watch(request: Request, unwanted: Event) -> None:
    """A client says that it no longer wants an answer by closing its connection."""
    while (await request.receive())["type"] != "http.disconnect":
        pass
    unwanted.set()


async def _bad_body(request: Request, error: RequestValidationError) -> Response:
    # A value that may be of several types has a fault for each, of which the first is told.
    faults = {fault["loc"][1:2]: _in_words(fault) for fault in reversed(error.errors())}
    message = "; ".join(list(reversed(faults.values()))[:_MOST_FAULTS])
    return response_of(refusal(message, BAD_INPUT, HTTPStatus.BAD_REQUEST))


def _in_words(fault: Any) -> str:
    if fault["type"] == "json_invalid":
        return f"the body is not valid JSON: {fault['ctx']['error']}, at byte {fault['loc'][1]}"
    if len(fault["loc"]) == 1:
        return "the body must be a JSON object, sent as Content-Type: application/json"
    key = brief(fault["loc"][1])
    if fault["type"] == "extra_forbidden":
        return f"{key} is no option here; /openapi.json lists them, and none names a file"
    if fault["type"] == "string_pattern_mismatch":
        return f"{key} must name one that is built in, and not {brief(fault['input'])}"
    if items := [part for part in fault["loc"][2:] if isinstance(part, int)]:
        key += f", item {items[0]}"
    return f"{key}: {fault['msg'][0].lower()}{fault['msg'][1:]}"


async def _bad_request(request: Request, error: HTTPException) -> Response:
    message = {
        HTTPStatus.NOT_FOUND: "there is no such route; /openapi.json lists them",
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE: TOO_LARGE,
        HTTPStatus.BAD_REQUEST: "the body is not valid JSON in UTF-8",
    }.get(HTTPStatus(error.status_code), error.detail.lower())
    response = response_of(refusal(message, BAD_INPUT, error.status_code))
    response.headers.update(error.headers or {})
    return response
