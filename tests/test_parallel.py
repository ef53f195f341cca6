import os
import signal
from functools import partial
from pathlib import Path

import pytest

from mines import Timeout
from mines.lab import rows
from mines.parallel import Workers
from tests.tools import needs


def test_a_dead_process_is_giving_up():
    with pytest.raises(Timeout, match="worker process died"):
        list(Workers(2).map(os._exit, [1]))


@pytest.fixture
def scheduler():
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster:
        yield cluster.scheduler_address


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
