import os
import signal
import subprocess
import sys
from random import Random
from threading import Event, main_thread

import pytest

from mines import InvalidInput, Position, Timeout, deduce
from mines.backends import UNKNOWN, UNSATISFIABLE, Cardinality, Session, check_backend
from mines.backends.catalogue import offers, refusals
from mines.backends.pysat import PySatSession
from mines.backends.registry import get_backend
from mines.backends.threaded import interruptibly
from tests.tools import needs

NAMES = [
    f"{offer.name}:{encoding}"
    for offer in offers()
    if "pysat" in offer.name
    for encoding in offer.encodings
]
EXACT = pytest.param("exact", marks=needs("exact"))
HIGHS = pytest.param("highs", marks=needs("highspy"))
CADICAL = pytest.param("dimacs:cadical -q", marks=needs("cadical"))
POSITION = Position.from_field([[-1, -1, -1], [1, 2, 1]])


@pytest.mark.parametrize(
    "name", [*NAMES, "cpsat", "cpsat:linear", "auto", "auto:no-exact", EXACT, HIGHS, CADICAL]
)
def test_every_backend_on_offer_keeps_the_contract(name):
    assert check_backend(name) == []
    assert deduce(POSITION, backend=name, rules=False).safe == {(0, 1)}


@pytest.mark.parametrize(("name", "reason"), refusals().items())
def test_unsound_pairs_are_refused_with_the_reason(name, reason):
    with pytest.raises(InvalidInput, match=reason):
        deduce(POSITION, backend=name.replace("*", "glucose4"))


@pytest.mark.parametrize(
    "name",
    [
        "z3",
        "pysat:none",
        "pysat:glucose4:native",
        "pysat:glucose4:x",
        "dimacs:",
        "dimacs:'",
        "python:a:b",
        7,
    ],
)
def test_unknown_backends_are_refused(name):
    with pytest.raises(InvalidInput):
        deduce(POSITION, backend=name)


def altered(change):
    class Altered(Session):
        def __init__(self, variables, constraints):
            self.inner = PySatSession("minicard", "native", variables, constraints)

        def solve(self, assumptions, seconds):
            return change(self.inner, assumptions, seconds)

    return Altered


@pytest.mark.parametrize(
    "change",
    [
        lambda inner, assumptions, seconds: inner.solve([], seconds),
        lambda inner, assumptions, seconds: (
            UNSATISFIABLE if len(assumptions) == 2 else inner.solve(assumptions, seconds)
        ),
        lambda inner, assumptions, seconds: (
            UNSATISFIABLE if (a := inner.solve(assumptions, seconds)) is UNKNOWN else a
        ),
        lambda inner, assumptions, seconds: False,
    ],
    ids=[
        "drops assumptions",
        "refutes too much",
        "takes a time-out for a proof",
        "answers a boolean",
    ],
)
def test_the_suite_catches_a_faulty_backend(change):
    assert check_backend(altered(change))


def test_unknown_never_becomes_forced():
    shy = altered(
        lambda inner, assumptions, seconds: UNKNOWN if assumptions else inner.solve([], None)
    )
    with pytest.raises(Timeout):
        deduce(POSITION, backend=shy, rules=False)


def test_a_false_model_is_refused():
    with pytest.raises(InvalidInput, match="breaks a constraint"):
        deduce(POSITION, backend=altered(lambda *_: [1, 2, 3]), rules=False)


def test_a_closed_solver_proves_nothing():
    session = get_backend("pysat")(1, [Cardinality([1], 1, 1)])
    session.close()
    assert session.solve([], None) is UNKNOWN


@pytest.mark.parametrize("name", ["pysat", "pysat:cadical195", "cpsat", EXACT])
def test_no_time_gives_unknown_and_leaves_the_session_sound(name):
    session = get_backend(name)(
        30, [Cardinality(list(range(v, v + 8)), 3, 3) for v in range(1, 24, 3)]
    )
    assert session.solve([], 0) is UNKNOWN
    assert session.solve([], -1) is UNKNOWN
    assert 1 in session.solve([1], None)


@pytest.mark.parametrize(
    ("script", "error"),
    [("print('s UNSATISFIABLE'); exit(1)", "no verdict"), ("print('s SATISFIABLE')", "breaks")],
)
def test_a_broken_program_gives_no_answer(script, error):
    with pytest.raises(InvalidInput, match=error):
        deduce(POSITION, backend=f'dimacs:{sys.executable} -c "{script}"', rules=False)


@needs("cadical")
def test_a_program_that_stops_at_a_limit_of_its_own_gives_unknown():
    rng = Random(1)
    hard = [Cardinality(rng.sample(range(1, 61), 20), 10, 10) for _ in range(30)]
    assert get_backend("dimacs:cadical -q -c 1")(60, hard).solve([], None) is UNKNOWN


def test_cp_sat_takes_two_hints_for_one_variable_and_reports_an_invalid_model():
    session = get_backend("cpsat")(2, [Cardinality([1, 2], 1, 1)])
    session.prefer([1, 1, -1])
    assert session.solve([2], None) == [-1, 2]
    session._model.proto.variables[0].domain.append(5)  # a domain is a list of pairs
    with pytest.raises(InvalidInput, match=r"CP-SAT refused the model: .*domain"):
        session.solve([], None)


def test_ctrl_c_does_not_wait_for_a_search_that_is_slow_to_stop():
    released, told, ended = Event(), Event(), Event()

    def search():
        released.wait(0.2)
        signal.pthread_kill(main_thread().ident, signal.SIGINT)
        released.wait(60)
        ended.set()

    with pytest.raises(KeyboardInterrupt):
        interruptibly(search, stop=told.set)
    assert told.wait(60) and not ended.is_set()
    released.set()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_command_exits_though_its_search_never_stops(tmp_path, number):
    (tmp_path / "deaf.py").write_text(f"""
import signal, threading, time
from mines.backends import Session
from mines.backends.threaded import interruptibly

def search():
    time.sleep(0.2)
    signal.pthread_kill(threading.main_thread().ident, {int(number)})
    threading.Event().wait()

class Deaf(Session):
    def __init__(self, *problem): pass
    def solve(self, *question): interruptibly(search, stop=lambda: None)
""")
    words = "hint", "puzzles/fifty-fifty.mines", f"--backend=python:{tmp_path}/deaf.py:Deaf"
    ran = subprocess.run([sys.executable, "-m", "mines", *words], timeout=60)
    assert ran.returncode == 128 + number


def test_ctrl_c_while_encoding_is_an_ordinary_interrupt():
    """A thread could not run during an encoding, so a shell sends the signal."""
    script = """
import os, subprocess, pysat.card
from mines.backends.encodings import Helpers, get_encoding
encode = get_encoding("kmtotalizer")
for _ in range(15):
    try:
        subprocess.Popen(f"sleep 0.05; kill -INT {os.getpid()}", shell=True)
        while True:
            encode(range(1, 201), 100, Helpers(200))
    except KeyboardInterrupt:
        print("interrupted")
"""
    said = subprocess.check_output([sys.executable, "-c", script], timeout=60)
    assert said.split() == [b"interrupted"] * 15


def test_a_plug_in_is_found_through_its_entry_point(tmp_path, root):
    info = tmp_path / "toy-2.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toy\nVersion: 2.0\n")
    (info / "entry_points.txt").write_text("[mines.backends]\ntoy = plugin_backend:Backtracking\n")
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(root / "models")])}
    command = [sys.executable, "-m", "mines", "backends"]
    assert "toy" in subprocess.check_output(command, env=env, text=True)
    assert "passes" in subprocess.check_output([*command, "--check", "toy"], env=env, text=True)


# Subset-sum constraints with no structure, which take every solver far longer than the test.
_HARD = """
import random, sys
from mines import Position, deduce
from mines.backends import UNKNOWN, Cardinality
from mines.backends.registry import get_backend
rng, backend = random.Random(1), get_backend(sys.argv[1])
hard = [Cardinality(rng.sample(range(1, 161), 40), 20, 20) for _ in range(70)]
assert backend(160, hard).solve([], 0.2) is UNKNOWN
for _ in range(2):
    session = backend(160, hard)
    try:
        print("solving", flush=True)
        print(session.solve([], None), flush=True)
    except KeyboardInterrupt:
        session.close()
        print("interrupted", flush=True)
print(*deduce(Position.from_field([[-1] * 3, [1, 2, 1]]), backend=sys.argv[1], rules=False).safe)
"""


@pytest.mark.parametrize(
    "name",
    [
        "pysat",
        "pysat:glucose4",
        "pysat:cadical153",
        "pysat:cadical195",
        "cpsat",
        "auto:no-exact",
        EXACT,
        HIGHS,
    ],
)
def test_time_limits_and_ctrl_c_leave_the_process_usable(name):
    with subprocess.Popen(
        [sys.executable, "-c", _HARD, name], stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            for _ in range(2):
                assert child.stdout.readline() == "solving\n"
                with pytest.raises(subprocess.TimeoutExpired):
                    child.wait(0.3)
                child.send_signal(signal.SIGINT)
                assert child.stdout.readline() == "interrupted\n"
            assert child.stdout.readline() == "(0, 1)\n"
            assert child.wait(30) == 0
        finally:
            child.kill()
