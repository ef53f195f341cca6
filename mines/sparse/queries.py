"""Reveal sizes in one call."""

from collections.abc import Iterable, Sequence

from mines.board.layout import Layout


def reveal_counts(
    m: int, n: int, bombs: Iterable[Sequence[int]], clicks: Iterable[Sequence[int]]
) -> list[int]:
    """Answer each click as if on a fresh m x n board.

    The answer is -1 on a bomb, 1 on a number, and on a zero the size of its 8-connected region plus
    the distinct numbers that border it.
    """
    from mines.sparse.index import SparseIndex

    return SparseIndex(Layout(m, n, bombs)).reveal_counts(clicks)
