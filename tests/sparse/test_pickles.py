"""An index that a release pickled still answers."""

import pickle
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["index-v1.pickle", "index-v2.pickle"])
def test_a_released_index_still_loads(name):
    index = pickle.loads(Path(__file__).with_name(name).read_bytes())
    for each in index, pickle.loads(pickle.dumps(index)):
        assert each.reveal_counts([(0, 0), (3, 3), (3, 4)]) == [10**10 - 2, -1, 1]
