"""`mines serve` in a process of its own, and requests to it."""

import json
import signal
import subprocess
import sys
from http.client import HTTPConnection
from time import monotonic, sleep
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from tests.tools import needs

SERVED = [needs("fastapi"), needs("uvicorn")]


class Reply(NamedTuple):
    status: int
    headers: object
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def notes(self):
        return json.loads(self.headers["Mines-Notes"])


class Server:
    def __init__(self, *options, port=0, command=(sys.executable, "-m", "mines"), **popen):
        self.process = subprocess.Popen(
            [*command, "serve", "--port", str(port), "--no-open", *map(str, options)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **popen,
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        self.port = urlsplit(self.address).port

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop()

    def stop(self, how=signal.SIGINT):
        """Return its standard error."""
        self.process.send_signal(how)
        return self.process.communicate(timeout=30)[1]

    def send(self, path, body=None, headers=None):
        """Return the connection, with no wait for the answer."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"Content-Type": "application/json"} | (headers or {})
        connection.request("GET" if body is None else "POST", path, data, headers)
        return connection

    def ask(self, path, body=None, **how):
        return reply_on(self.send(path, body, **how))

    def processes(self):
        return psutil.Process(self.process.pid).children(recursive=True)


def reply_on(connection):
    response = connection.getresponse()
    reply = Reply(response.status, response.headers, response.read().decode())
    connection.close()
    return reply


def eventually(condition):
    """Its first true value. The limit is only there so that a failure does not hang."""
    end = monotonic() + 30
    while not (value := condition()):
        assert monotonic() < end
        sleep(0.02)
    return value
