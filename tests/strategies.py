"""Boards for property tests. Each comes from one drawn seed, which gives natural-looking ones."""

from random import Random

from hypothesis import strategies as st

from mines import Layout
from tests import reference

randoms = st.integers(0, 2**32).map(Random)


def random_layout(rng, most_rows=4, most_cols=5, density=0.35, least=1):
    rows, cols = rng.randint(least, most_rows), rng.randint(least, most_cols)
    cells = reference.cells(rows, cols)
    rng.shuffle(cells)
    count = min(rng.randint(0, int(len(cells) * density) + 1), len(cells) - 1)
    mines, safe = cells[:count], cells[count:]
    zeros = [cell for cell in safe if not reference.number(cell, mines)]
    return Layout(rows, cols, mines, start=(zeros or safe)[0])


def random_field(rng, most_hidden=10, spoil=False):
    """A field and its total or None. If `spoil`, a clue or the total may be wrong."""
    layout = random_layout(rng, 4, 6, 0.5)
    cells = reference.cells(layout.rows, layout.cols)
    shown = set(cells) - set(
        rng.sample(cells, min(len(cells), rng.randint(most_hidden // 2, most_hidden)))
    )
    field = reference.field_of(
        layout.rows, layout.cols, layout.mines, shown - layout.mines, shown & layout.mines
    )
    total = rng.choice([None, len(layout.mines)])
    if spoil and rng.random() < 0.5:
        r, c = rng.choice(cells)
        field[r][c] = max(field[r][c] + rng.choice([-1, 1]), 0) % 9
    elif spoil:
        total = max(len(layout.mines) + rng.randint(-2, 2), 0)
    return field, total


def layouts(*args, **kwargs):
    return randoms.map(lambda rng: random_layout(rng, *args, **kwargs))


def fields(*args, **kwargs):
    return randoms.map(lambda rng: random_field(rng, *args, **kwargs))


def dealt(rows, cols, count, seed):
    """A random layout with an opening at its centre."""
    start = rows // 2, cols // 2
    room = sorted(set(reference.cells(rows, cols)) - reference.around(start) - {start})
    return Layout(rows, cols, Random(seed).sample(room, count), start=start)
