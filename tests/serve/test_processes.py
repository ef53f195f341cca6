"""Starting and stopping, and the workers that keep one request out of another's way."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from threading import Event

import psutil
import pytest

from mines import Level, Timeout, generate_level
from mines.formats.document import Document
from mines.formats.own import json_writer
from tests.serve.running import SERVED, Server, eventually, reply_on
from tests.serve.test_api import FIELD

pytestmark = SERVED

ENDLESS = {"board": "mines format 3\nrules: endless\nlevel:\no*"}


def test_hard_requests_do_not_hold_up_an_easy_one_and_stop_when_unwanted(server, busy):
    hard = [server.send("/api/verify", ENDLESS) for _ in range(6)]
    eventually(lambda: len(busy()) == 6)
    assert server.ask("/api/hint", {"board": FIELD}).json["safe"] == [[0, 1]]
    for connection in hard[1:]:
        connection.close()
    eventually(lambda: len(busy()) == 1)
    hard[0].close()
    eventually(lambda: not busy())


def test_more_requests_than_workers_are_all_answered(server):
    boards = [f"[[{', '.join(['-1'] * n)}, 0]]" for n in range(1, 25)]
    sent = [server.send("/api/hint", {"board": board}) for board in boards]
    assert [reply_on(one).json["safe"] for one in sent] == [[[0, n]] for n in range(24)]


def test_work_that_ignores_its_time_limit_is_stopped(server, busy):
    reply = server.ask("/api/verify", ENDLESS | {"timeout": 0.1})
    assert (reply.status, reply.json["timed_out"]) == (422, True)
    assert "after 10.3 s" in reply.json["error"] and not busy()


def test_a_worker_that_dies_is_no_answer(server, busy):
    connection = server.send("/api/verify", ENDLESS)
    os.kill(*eventually(busy), signal.SIGKILL)
    reply = reply_on(connection)
    assert (reply.status, reply.json["timed_out"]) == (422, False) and "died" in reply.json["error"]


def heed_hangups():
    """Under `nohup` the server would inherit an order to ignore them, and would obey it."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_stopping_leaves_no_process_behind(plugin, busy, how):
    with Server("--plugin", plugin, preexec_fn=heed_hangups) as server:
        connection = server.send("/api/verify", ENDLESS)
        half_sent = server.send("/api/hint", b"{", headers={"Content-Length": "9"})
        eventually(busy)
        processes = server.processes()
        server.process.send_signal(how)
        time.sleep(0.05)  # so that the two are not merged into one
        assert "Traceback" not in server.stop(how)
        half_sent.close()
    if how != signal.SIGKILL:
        assert server.process.returncode == (130 if how == signal.SIGINT else 143)
        assert reply_on(connection).json["error"] == "gave up: the server is stopping"
    eventually(lambda: not any(map(is_running, processes)))


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_work_is_stopped_for_its_time_and_for_its_memory(monkeypatch):
    from mines.serve import workers

    with closing(workers.Workers()) as pool:
        with pytest.raises(Timeout, match="time ran out"):
            pool.submit(partial(time.sleep, 100), 0.1, Event()).result()
        assert pool.submit(partial(abs, -1), 100, Event()).result() == 1
        monkeypatch.setattr(workers, "MAX_MEMORY_BYTES", 1)
        with pytest.raises(Timeout, match="needs more than"):
            pool.submit(partial(time.sleep, 100), 100, Event()).result()


def test_a_port_that_is_taken_is_named(server, cli):
    ran = cli("serve", "--port", server.port, "--no-open")
    assert ran.status == 2 and f"cannot listen on port {server.port}" in ran.err and not ran.out


def test_the_extra_is_named_when_it_is_missing(cli, monkeypatch):
    monkeypatch.setattr("mines.cli.serve.find_spec", lambda name: None)
    ran = cli("serve")
    assert ran.status == 2 and "`serve` extra" in ran.err


@pytest.mark.parametrize(("flags", "opens"), [([], True), (["--no-open"], False)])
def test_a_browser_is_opened_unless_that_is_declined(cli, monkeypatch, flags, opens):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("mines.serve.server.serve", lambda _, port, ready, __: ready(f"at {port}"))
    assert cli("serve", *flags).out == "at 8642\n"
    assert eventually(lambda: opened) == ["at 8642"] if opens else not opened


FIRST_ANSWERS = """
import sys
import mines.serve.site.routes
import mines.serve.preload

preloaded = set(sys.modules)
from mines.serve.reply import reply_from
from mines.serve.site import levels, trials

board = sys.stdin.read()
for function in levels.edit_level, trials.verdict, trials.score:
    assert reply_from(function, {"board": board}, 60).http_status == 200
print(sorted(sys.modules.keys() - preloaded))
"""


def test_a_new_worker_imports_nothing_for_its_first_answers():
    level = generate_level(Level(10, 10, []), 20, seed=0, numbers="liar")
    board = json_writer.write(Document.of(level))
    late = subprocess.check_output([sys.executable, "-c", FIRST_ANSWERS], input=board, text=True)
    assert late.strip() == "[]"
