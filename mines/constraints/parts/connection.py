"""Mines, or safe cells, that must hang together.

There are two encodings. A cut is a clause that bans one way of falling apart, and is added when a
model does so. Layers say which members lie within one step of the first, within two, and so on.
They say it all at once, but take a helper for each cell in each layer.
"""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import chain
from math import ceil
from operator import or_
from typing import NamedTuple

from mines.bits import Bits, bits_of, first, indices
from mines.constraints.encoder import Encoder
from mines.deadline import look, paced
from mines.errors import InvalidInput

MAX_CONNECTED_CELLS = 20_000
"""Each cell has a bitboard of its links, so the memory is quadratic: about 30 MB at this size."""

# Where a piece may be empty, each of its cells needs a cut. A few of them do nearly as well.
_MOST_CUTS_A_PIECE = 3


@dataclass(frozen=True, eq=False)
class Links:
    """The cells that each cell is linked to. It is shared, and so is compared by identity."""

    of: dict[int, Bits]


class _Piece(NamedTuple):
    """Members that hang together in one layout, and the `wall` of other cells round them."""

    inside: Bits
    wall: Bits
    has_an_island: bool


class Connection(NamedTuple):
    """The members, which are the mines if `of_mines` and else the safe cells, are in one piece.

    Members that are decided lie in `islands`. All that matters of an island is its shore: the
    undecided cells that it is linked to. `Connection.of` is the way to make one.
    """

    cells: tuple[int, ...]
    links: Links
    of_mines: bool
    islands: tuple[Bits, ...] = ()

    @classmethod
    def of(
        cls,
        neighbours: Mapping[int, Iterable[int]],
        *,
        of_mines: bool = True,
        roots: Collection[int] | None = None,
    ) -> "Connection":
        """A link goes both ways. With `roots`, each piece need only have one of those cells."""
        check_connectable(len(neighbours))
        links = dict.fromkeys(neighbours, 0)
        for cell in paced(neighbours):
            for other in neighbours[cell]:
                links[cell] |= 1 << other
                links[other] |= 1 << cell
        islands = () if roots is None else (bits_of(roots),)
        return cls(tuple(sorted(links)), Links(links), of_mines, islands)

    @property
    def is_broken(self) -> bool:
        return len(self.islands) > 1 and not all(self.islands)

    @property
    def counts(self) -> None:
        """It asks for more than a number of mines."""

    def holds(self, mines: Container[int]) -> bool:
        return len(self._pieces(self._members(mines))) <= 1

    def strays(self, mines: Container[int]) -> list[int]:
        """The members outside the main piece, which is one with an island, or else the largest."""
        pieces = self._pieces(self._members(mines))
        pieces.sort(key=lambda piece: (piece.has_an_island, piece.inside.bit_count()), reverse=True)
        return [cell for piece in pieces[1:] for cell in indices(piece.inside)]

    def narrowed(
        self, undecided: Container[int], mines: Container[int], count: int | None
    ) -> "Connection | None":
        """None once every cell is decided and it holds."""
        cells, islands = [], list(self.islands)
        for cell in paced(self.cells):
            if cell in undecided:
                cells.append(cell)
            elif (cell in mines) == self.of_mines:
                islands = _joined(islands, cell, self.links.of[cell])
        return self._on(cells, self.links, islands)

    def ignoring(self, cells: Set[int]) -> "Connection | None":
        """These cells may be passed through, and need not be reached."""
        links, islands = dict(self.links.of), list(self.islands)
        left = bits_of(self.cells)
        for cell in paced([cell for cell in self.cells if cell in cells]):
            left ^= 1 << cell
            if any(shore >> cell & 1 for shore in islands):
                islands = _joined(islands, cell, links[cell])
            else:
                for other in indices(links[cell] & left):
                    links[other] |= links[cell] & ~(1 << other)
        return self._on(indices(left), Links(links), islands)

    def encode(self, encoder: Encoder, count: int | None) -> None:
        encoder.defer(self)

    def encode_cuts(self, encoder: Encoder, mines: Bits, total: int | None) -> bool:
        """If a layout falls apart, ban the wall of each piece. Return whether it did.

        A piece with a member cannot be walled in while there is a member elsewhere. An anchor is a
        set of cells that is known to have one. Given the `total` of its cells there is always one
        elsewhere, since the piece is too small to hold them all.
        """
        cells = bits_of(self.cells)
        pieces = self._pieces(cells & (mines if self.of_mines else ~mines))
        if len(pieces) <= 1:
            return False
        facts, steps = encoder.facts(), _steps(self.links, self.islands)[0]
        held = [some for some in facts.some_are[self.of_mines] if some | cells == cells]
        cells &= ~facts.all_are[not self.of_mines]
        ashore = [piece for piece in pieces if piece.has_an_island]
        for piece in paced(pieces):
            wall, unless = piece.wall & cells, []
            own = piece.inside | piece.wall
            anchors = chain((p.inside | p.wall for p in ashore if p is not piece), held)
            anchor = next((some for some in anchors if not some & piece.inside), None)
            if anchor is None and total is None:
                other = first(pieces[piece is pieces[0]].inside)
                anchor, unless = 1 << other, [encoder.literal(other, not self.of_mines)]
            if anchor is not None:  # a path from there comes in by a part of the wall that faces it
                wall &= _flooded(steps, anchor, cells & ~own)[1]
            clause = [encoder.literal(cell, self.of_mines) for cell in indices(wall)] + unless
            if piece.has_an_island or any(some | own == own for some in held):
                encoder.require_any(clause)
                continue
            inside = indices(piece.inside)
            for cell in inside[:: ceil(len(inside) / _MOST_CUTS_A_PIECE)]:
                encoder.require_any([*clause, encoder.literal(cell, not self.of_mines)])
        return True

    def mended(self, mines: Bits, kept: Bits, total: int | None) -> Bits | None:
        """A guess at a layout in one piece that is as `mines` on the `kept` cells.

        The kept members are joined by shortest paths, and the piece then grows to the `total`.
        None if that plainly fails.
        """
        cells, steps = bits_of(self.cells), _steps(self.links, self.islands)[0]
        members = cells & (mines if self.of_mines else ~mines)
        ground = cells & ~kept | members
        goals = [*(1 << cell for cell in indices(members & kept)), *self.islands]
        piece = 0
        for goal in paced(goals or [members]):
            if not goal & piece:
                if not (path := _path(steps, piece or goal & ground, goal, ground)):
                    return None
                piece |= path
        if total is not None:
            if (missing := self._depth(total) - piece.bit_count()) < 0:
                return None
            for ring in _rings(steps, piece, ground):
                fresh = indices(ring & ~piece)[:missing]
                piece, missing = piece | bits_of(fresh), missing - len(fresh)
        return mines & ~cells | (piece if self.of_mines else cells ^ piece)

    def layers_size(self, total: int | None) -> int:
        """About how many helpers `encode_layers` takes."""
        return len(self.cells) * self._depth(total)

    def encode_layers(self, encoder: Encoder, total: int | None) -> None:
        """Every member, and the shore of every island, is reached within enough steps."""
        member = {cell: encoder.literal(cell, self.of_mines) for cell in self.cells}
        shores, cells = list(map(indices, self.islands)), bits_of(self.cells)
        steps = _steps(self.links, self.islands[1:])[0]
        near = {cell: {cell, *indices(steps[cell] & cells)} for cell in self.cells}
        reached = {cell: member[cell] for cell in shores[0]} if shores else _first(encoder, member)
        for _ in range(self._depth(total) - 1):
            look()
            ways = {cell: [reached[at] for at in near[cell] if at in reached] for cell in near}
            reached = {
                cell: encoder.all_of([member[cell], -encoder.all_of([-way for way in own])])
                for cell, own in ways.items()
                if own
            }
        for cell, is_member in member.items():
            encoder.require_any([-is_member, reached[cell]] if cell in reached else [-is_member])
        for shore in shores[1:]:
            encoder.require_any([member[cell] for cell in shore])

    def _depth(self, total: int | None) -> int:
        """The most members that there can be, and so the longest path."""
        if total is None:
            return len(self.cells)
        return total if self.of_mines else len(self.cells) - total

    def _on(self, cells: list[int], links: Links, islands: list[Bits]) -> "Connection | None":
        if not cells and len(islands) <= 1:
            return None
        left = bits_of(cells)
        shores = tuple(sorted([shore & left for shore in islands]))
        return Connection(tuple(cells), links, self.of_mines, shores)

    def _members(self, mines: Container[int]) -> Bits:
        return bits_of([cell for cell in self.cells if (cell in mines) == self.of_mines])

    def _pieces(self, members: Bits) -> list[_Piece]:
        """An island with no member on its shore is a piece by itself."""
        steps, ashore = _steps(self.links, self.islands)
        pieces = [_Piece(0, shore, True) for shore in self.islands if not shore & members]
        while members:
            inside, reach = _flooded(steps, members & -members, members)
            members ^= inside
            pieces.append(_Piece(inside, reach & ~inside, bool(inside & ashore)))
        return pieces


@lru_cache(maxsize=8)
def _steps(links: Links, islands: tuple[Bits, ...]) -> tuple[dict[int, Bits], Bits]:
    """The links, where a step across an island is like any other, and all of the shores."""
    steps, ashore = dict(links.of), 0
    for shore in paced(islands):
        ashore |= shore
        for cell in indices(shore):
            steps[cell] |= shore
    return steps, ashore


def _flooded(steps: dict[int, Bits], start: Bits, ground: Bits) -> tuple[Bits, Bits]:
    """The ground that a flood covers, and all that it touches."""
    dry, reach = ground, start
    while wave := reach & dry:
        dry ^= wave
        while wave:
            cell = wave.bit_length() - 1
            wave ^= 1 << cell
            reach |= steps[cell]
    return ground ^ dry, reach


def _rings(steps: dict[int, Bits], start: Bits, ground: Bits) -> Iterator[Bits]:
    """The start, the ground that is one step from it, that which is two steps, and so on."""
    while start:
        yield start
        ground &= ~start
        start = ground & reduce(or_, map(steps.__getitem__, indices(start)))


def _path(steps: dict[int, Bits], start: Bits, goal: Bits, ground: Bits) -> Bits:
    """A shortest way over the ground from some cell of one to some cell of the other, or 0."""
    rings = []
    for ring in _rings(steps, start, ground):
        rings.append(ring)
        if ring & goal:
            break
    else:
        return 0
    path = 0
    for ring in reversed(rings):
        cell = first(ring & goal)
        path, goal = path | 1 << cell, steps[cell]
    return path


def check_connectable(cells: int) -> None:
    if cells > MAX_CONNECTED_CELLS:
        limit = f"the limit of {MAX_CONNECTED_CELLS:,}"
        raise InvalidInput(f"{cells:,} cells is past {limit} under a rule that connects")


def _joined(islands: list[Bits], cell: int, shore: Bits) -> list[Bits]:
    """A new member makes one island of itself and of those that it touches."""
    apart = []
    for other in islands:
        if other >> cell & 1:
            shore |= other
        else:
            apart.append(other)
    return [*apart, shore]


def _first(encoder: Encoder, member: dict[int, int]) -> dict[int, int]:
    """For each cell, a literal that says that it is the first member in reading order."""
    is_first: dict[int, int] = {}
    none_before: list[int] = []
    for cell, is_member in member.items():
        is_first[cell] = encoder.all_of([*none_before, is_member])
        none_before = [encoder.all_of([*none_before, -is_member])]
    return is_first
