import os
import signal
from concurrent.futures import wait
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from mines import Timeout, parallel
from mines.lab import rows
from mines.parallel import Workers
from tests.tools import needs


def test_a_dead_process_is_giving_up():
    with pytest.raises(Timeout, match="worker process died"):
        list(Workers(2).map(os._exit, [1]))


def local_cluster(workers):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    return LocalCluster(n_workers=workers, threads_per_worker=1, processes=True, **options)


@pytest.fixture
def scheduler():
    with local_cluster(2) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def empty_cluster(monkeypatch):
    monkeypatch.setattr(parallel, "_BETWEEN_CHECKS", 0.01)
    with local_cluster(0) as cluster:
        yield cluster


def before_the_first_wait(monkeypatch, act):
    """Do something to the cluster once work has been submitted to it."""
    pending = [act]

    def waiting(*arguments):
        if pending:
            pending.pop()()
        return wait(*arguments)

    monkeypatch.setattr(parallel, "wait", waiting)


def ten_seconds_a_check(monkeypatch):
    monkeypatch.setattr(parallel, "monotonic", count(0, 10).__next__)


COMMANDS = [
    ["verify", "puzzles"],
    ["generate", "beginner", "-n", 5, "-o", "made.mines"],
    ["winrate", "beginner", "-n", 500],
    ["phase", "--side", 8, "-n", 2],
    ["bench", "rows.jsonl", "--family", "play", "-n", 1, "--backend", "pysat"],
]


@needs("distributed")
@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_a_cluster_with_no_worker_is_reported_and_given_up(
    cli, empty_cluster, monkeypatch, caplog, command
):
    ten_seconds_a_check(monkeypatch)
    ran = cli(*command, "--scheduler", empty_cluster.scheduler_address)
    assert caplog.text.count("has no worker; waiting up to 30 s") == 1
    assert (ran.status, ran.out) == (3, "") and "has had no worker for 30 s" in ran.err
    assert not Path("made.mines").exists()


@needs("distributed")
@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_a_scheduler_that_stops_is_giving_up(cli, empty_cluster, monkeypatch, command):
    before_the_first_wait(monkeypatch, empty_cluster.close)
    ran = cli(*command, "--scheduler", empty_cluster.scheduler_address)
    assert (ran.status, ran.out) == (3, "") and "has stopped" in ran.err


@needs("distributed")
def test_a_scheduler_may_stop_between_two_submissions(empty_cluster):
    def items():
        yield 1
        empty_cluster.close()
        yield from range(20)

    with pytest.raises(Timeout, match="has stopped"):
        list(Workers(scheduler=empty_cluster.scheduler_address).map(abs, items()))


@needs("distributed")
def test_a_late_worker_is_used_and_losing_the_last_one_is_giving_up(empty_cluster, monkeypatch):
    import dask

    before_the_first_wait(monkeypatch, lambda: empty_cluster.scale(1))
    with dask.config.set({"distributed.scheduler.no-workers-timeout": "2 minutes"}):
        results = Workers(scheduler=empty_cluster.scheduler_address).map(abs, count())
        assert [next(results) for _ in range(9)] == list(range(9))
    empty_cluster.scale(0)
    ten_seconds_a_check(monkeypatch)
    with pytest.raises(Timeout, match="no worker for 120 s"):
        list(results)


@needs("distributed")
def test_dask_gives_the_same_results_even_when_a_worker_is_killed(cli, scheduler, tmp_path):
    for command in (
        ["verify", "puzzles", "--json"],
        ["generate", "beginner", "-n", 5, "--seed", 1],
        ["winrate", "beginner", "-n", 60],
    ):
        assert cli(*command, "--scheduler", scheduler)[:2] == cli(*command)[:2]

    answers = []
    for name, where in ("a.jsonl", []), ("b.jsonl", ["--scheduler", scheduler]):
        assert (
            cli("bench", name, "--family", "play", "-n", 3, "--backend", "pysat", *where).status
            == 0
        )
        answers.append({(row["instance"], row["answer"]) for row in rows.read(Path(name)).rows})
    assert answers[0] == answers[1]

    def square_but_die_once(marker, number):
        if number == 7 and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return number**2

    work = partial(square_but_die_once, tmp_path / "died")
    assert list(Workers(scheduler=scheduler).map(work, range(20), batch=3)) == [
        n**2 for n in range(20)
    ]
    assert (tmp_path / "died").exists()
    assert len(set(Workers(scheduler=scheduler).map(os.urandom, [16] * 5))) == 5
