import io
import json
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from mines.board.rule import every_rule
from mines.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A run that a script starts with `&` ignores Ctrl-C, and so would every process that it starts.
# The tests that send that signal would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def root():
    return Path(__file__).parent.parent


@pytest.fixture
def scratch_rules():
    """Every rule, by name. Those that the test defines are forgotten afterwards."""
    before = set(every_rule())
    yield every_rule()
    for name in set(every_rule()) - before:
        del every_rule()[name]


@pytest.fixture
def cli(capsys, monkeypatch, root, tmp_path):
    """Run the command in a scratch folder that has the sample puzzles. A crash is a failure."""
    (tmp_path / "puzzles").symlink_to(root / "puzzles")
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin="", may_crash=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        ran = Ran(stop.value.code, *capsys.readouterr())
        assert may_crash or "error: crashed" not in ran.err
        return ran

    return run
