"""Listening on this machine alone, until it is interrupted."""

import asyncio
import os
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import closing
from types import FrameType

import uvicorn

from mines.errors import InvalidInput
from mines.serve.app import application
from mines.serve.route import Route
from mines.serve.workers import Workers

_HOST = "127.0.0.1"
_LAST_WORDS_SECONDS = 1


def serve(
    routes: Sequence[Route],
    port: int,
    on_ready: Callable[[str], object],
    preloaded: Sequence[str] = (),
) -> None:
    """`on_ready` is told the address, once requests can be sent there. Port 0 is any free one.

    Each worker starts with the `preloaded` modules imported.
    """
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise InvalidInput(
            f"cannot listen on port {port}: {cause}; choose another (--port)"
        ) from None
    # Otherwise an answer's body waits 40 ms, for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, closing(Workers([*preloaded, "mines.serve.preload"])) as workers:
        config = uvicorn.Config(
            application(routes, workers), log_level="error", ws="none", proxy_headers=False
        )
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            # Its terminal was closed. uvicorn knows only the other signal as a request to stop.
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
        on_ready(f"http://{_HOST}:{listener.getsockname()[1]}/")
        _Server(config, workers).run([listener])


class _Server(uvicorn.Server):
    """On Ctrl-C, uvicorn waits for each request to be answered. Here that is always quick."""

    def __init__(self, config: uvicorn.Config, workers: Workers) -> None:
        super().__init__(config)
        self._workers = workers

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self.force_exit = False  # so a second Ctrl-C need not break off requests, with tracebacks

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._workers.stopping.set()
        asyncio.get_running_loop().call_later(_LAST_WORDS_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """On clients that are still sending a request, or do not read their answer."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
