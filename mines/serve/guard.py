"""Keeping other sites out. Any page that the user visits can send requests to 127.0.0.1."""

import re
from base64 import b64encode
from hashlib import sha256
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mines.render.page import script
from mines.serve.limits import MAX_BODY_BYTES, TOO_LARGE
from mines.serve.reply import refusal, response_of
from mines.status import BAD_INPUT

_LOCAL = re.compile(r"(?:127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)


class Guard:
    """Middleware that refuses foreign requests, and tells browsers what the site may load."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._headers = app, _browser_headers()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        app = self._app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            if why := _objection(headers.get("host", ""), headers.get("origin")):
                app = response_of(refusal(why, BAD_INPUT, HTTPStatus.FORBIDDEN))
            elif int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
                # FastAPI keeps the limit too, but when it is told the length, it answers in text.
                app = response_of(
                    refusal(TOO_LARGE, BAD_INPUT, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
                )
        await app(scope, receive, send_with_headers)


def _objection(host: str, origin: str | None) -> str | None:
    """Why a request with these headers is refused, if it is.

    A foreign Host is a name that someone has pointed at this machine, so that a browser takes us
    for their site. A foreign Origin is another site's page, even one on another port here.
    """
    if not (ours := _LOCAL.fullmatch(host)):
        return "this server answers only to the hosts 127.0.0.1 and localhost"
    if origin is not None:
        scheme, _, rest = origin.partition("://")
        theirs = _LOCAL.fullmatch(rest)
        if scheme != "http" or not theirs or theirs[1] != ours[1]:
            return "this server answers no page but its own"
    return None


def _browser_headers() -> dict[str, str]:
    """A browser that is told these loads nothing from elsewhere, and runs no script but ours.

    The site shows a walkthrough in a frame, whose one inline script is allowed by its hash.
    """
    digest = b64encode(sha256(script().encode()).digest()).decode()
    policy = (
        "default-src 'self'",
        f"script-src 'self' 'sha256-{digest}'",
        "style-src 'self' 'unsafe-inline'",
        "img-src 'self' data:",
        "frame-src blob:",
        "base-uri 'none'",
        "form-action 'none'",
    )
    return {
        "Content-Security-Policy": "; ".join(policy),
        "X-Frame-Options": "DENY",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",  # so that an upgrade never mixes old modules with new
    }
