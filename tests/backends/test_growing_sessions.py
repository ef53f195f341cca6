"""Our own sessions take more constraints between calls, and some give cores."""

import signal
import subprocess
import sys
from contextlib import closing
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mines.backends import UNSATISFIABLE, Cardinality
from mines.backends.protocol import Incremental
from mines.backends.registry import get_backend
from tests.tools import needs

SIZE = 6
LITERALS = st.sampled_from([n for n in range(-SIZE, SIZE + 1) if n])


@st.composite
def constraints(draw):
    literals = draw(st.lists(LITERALS, min_size=1, unique_by=abs))
    low = draw(st.integers(0, len(literals)))
    return Cardinality(literals, low, draw(st.integers(low, len(literals))))


@pytest.mark.parametrize(
    "name", ["pysat", "auto:no-exact", pytest.param("exact", marks=needs("exact"))]
)
@settings(max_examples=150)
@given(st.lists(st.tuples(constraints(), st.lists(LITERALS, max_size=4)), max_size=6))
def test_answers_and_cores_are_those_of_brute_force(name, rounds):
    models = [set(signs) for signs in product(*((v, -v) for v in range(1, SIZE + 1)))]
    with closing(get_backend(name)(SIZE, [])) as session:
        for constraint, assumptions in rounds:
            literals, low, high = constraint
            models = [model for model in models if low <= len(model & {*literals}) <= high]
            session.extend(SIZE, [constraint])
            session.prefer([-literal for literal in literals])
            answer = session.solve(assumptions, None)
            if answer is not UNSATISFIABLE:
                assert set(answer) in models and set(answer) >= set(assumptions)
                continue
            core = session.core() if isinstance(session, Incremental) else assumptions
            assert set(core) <= set(assumptions) and not any(m >= set(core) for m in models)


@needs("exact")
def test_exact_leaves_the_process_its_signals_even_from_a_thread():
    script = """
import os, signal, threading, time
from mines.backends.registry import get_backend
thread = threading.Thread(target=get_backend("exact"), args=(1, []))
thread.start(), thread.join()
try:
    os.kill(os.getpid(), signal.SIGINT), time.sleep(5)
except KeyboardInterrupt:
    print(get_backend("exact")(1, []).solve([1], None), flush=True)
os.kill(os.getpid(), signal.SIGTERM), time.sleep(5)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.stdout, ran.returncode) == ("[1]\n", -signal.SIGTERM)
