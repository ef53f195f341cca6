"""That limits are looked at. How soon is for `benchmarks.scale` to show."""

from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from mines import (
    GenerationFailed,
    Position,
    Timeout,
    best_move,
    deduce,
    explain,
    generate_pencil,
    probabilities,
)
from mines.deadline import Deadline, paced


def test_a_long_pass_stops_at_the_deadline():
    seen = []
    with Deadline(0).watching(), pytest.raises(Timeout):
        seen.extend(paced(range(10**6)))
    assert len(seen) < 5000 and sum(1 for _ in paced(range(10**4))) == 10**4


@pytest.mark.parametrize("call", [deduce, explain, probabilities, best_move])
def test_a_call_gives_up_while_it_is_still_reading_the_clues(call):
    position = Position.from_field([[-1, 1, -1] * 50 if r % 2 else [-1] * 150 for r in range(200)])
    with (
        patch("mines.deadline.monotonic", count().__next__),
        patch("mines.constraints.tactics.Worksheet", side_effect=AssertionError),
        patch("mines.constraints.entail.Component", side_effect=AssertionError),
        pytest.raises(Timeout),
    ):
        call(position, timeout=2.5)


def test_counting_gives_up_when_the_process_has_grown_too_much():
    sizes = count(1, 10**9)
    growing = SimpleNamespace(memory_info=lambda: SimpleNamespace(rss=next(sizes)))
    position = Position.from_field([[-1, 2] * 40, [-1] * 80], total=50)
    with (
        patch("psutil.Process", lambda: growing),
        patch("mines.deadline._BETWEEN_LOOKS", 0),
        pytest.raises(Timeout, match="800 MB"),
    ):
        probabilities(position)


def test_pencil_generation_keeps_its_limit():
    with (
        patch("mines.deadline.monotonic", count().__next__),
        pytest.raises(GenerationFailed, match="in 200 s"),
    ):
        generate_pencil(30, 30, 0, timeout=200)
