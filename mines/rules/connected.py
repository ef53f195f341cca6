"""The mines hang together."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache

from mines.board.rule import BoardRule, Demand
from mines.board.shape import Shape, label
from mines.constraints.parts.connection import Connection, check_connectable
from mines.deadline import paced

Neighbours = Mapping[int, Sequence[int]]


class Connected(BoardRule):
    name = "connected"
    letter = "C"
    words = "The mines form one piece, in which any two neighbours are joined, even at a corner."

    def check_shape(self, shape: Shape) -> None:
        check_connectable(shape.full.bit_count())

    def holds(self, shape: Shape, mines: Set[int]) -> bool:
        return len(pieces(mines, _both_ways(shape))) <= 1

    def demands(self, shape: Shape) -> Iterator[Demand]:
        part = Connection.of(_both_ways(shape))
        yield Demand(self.name, "the mines", part.cells, (part,), "must be connected")

    def breach(self, shape: Shape, mines: Set[int]) -> str:
        return cut_off(shape, "mine", pieces(mines, _both_ways(shape)))


def pieces(members: Set[int], neighbours: Neighbours) -> list[list[int]]:
    """The sets of members that hang together, each from its first cell."""
    left, found = set(members), []
    for start in sorted(members):
        if start in left:
            left.remove(start)
            found.append(piece := [start])
            for cell in piece:
                fresh = left.intersection(neighbours[cell])
                left -= fresh
                piece += fresh
    return found


def cut_off(shape: Shape, noun: str, apart: Sequence[Sequence[int]]) -> str:
    one, other = (label(shape.cell(piece[0])) for piece in apart[:2])
    return f"the {noun} at {other} is cut off from the one at {one}"


@lru_cache(maxsize=4)
def _both_ways(shape: Shape) -> Neighbours:
    """On a graph one tile may count another that does not count it. They are still connected."""
    linked = {at: set(shape.near(at)) for at in paced(shape.indices())}
    for at in paced(linked):
        for other in shape.near(at):
            linked[other].add(at)
    return {at: tuple(others) for at, others in linked.items()}
