"""The one-clue and two-clue tactics over a whole board at once, when the layout is known.

Knowing the layout saves counting, and nothing else. A clue needs no more mines exactly when no
unproven mine touches it, and needs all of its undecided cells exactly when no hidden safe cell
does. So each tactic fires just where it would for a player who counts.

Throughout, `hidden` is the safe cells not yet open, `unproven` the mines not yet proved, and
`readable` the safe cells whose number may be used once they are open.
"""

from mines.bits import Bits
from mines.board.grid import Grid

# Where the later clue of a pair can lie, other than side by side. The far corners are left out:
# such clues share one cell, so the one-clue tactic finds what they force.
_APART = (0, 2), (2, 0), (1, -1), (1, 1), (1, -2), (1, 2), (2, -1), (2, 1)


def sweep(
    grid: Grid, readable: Bits, hidden: Bits, unproven: Bits, pairs: bool = True
) -> tuple[Bits, Bits]:
    """Apply the tactics until they stall, and return the new `hidden` and `unproven`."""
    s = grid.stride
    while True:
        # Grid.grow is written out in this loop, where the calls would be a third of the cost.
        wide = unproven | unproven << 1 | unproven >> 1
        satisfied = readable ^ (readable & (wide | wide << s | wide >> s))
        fresh = satisfied ^ (satisfied & hidden)
        while fresh:
            wide = fresh | fresh << 1 | fresh >> 1
            fresh = (wide | wide << s | wide >> s) & hidden
            hidden ^= fresh
            fresh &= satisfied
        if not hidden:
            return hidden, unproven

        wide = hidden | hidden << 1 | hidden >> 1
        full = readable ^ (readable & (wide | wide << s | wide >> s))
        wide = full | full << 1 | full >> 1
        proved = (wide | wide << s | wide >> s) & unproven
        if not proved:
            opened, proved = _pairs(grid, readable, hidden, unproven) if pairs else (0, 0)
            if not (opened or proved):
                return hidden, unproven
            hidden ^= opened
        unproven ^= proved


def _pairs(grid: Grid, readable: Bits, hidden: Bits, unproven: Bits) -> tuple[Bits, Bits]:
    """The cells that the two-clue tactic opens and proves, from the nearest pairs that give any.

    It fires for clues A and B exactly when no hidden safe cell is A's alone and no unproven mine
    is B's alone. For each offset from an earlier clue to a later one, `one_way` is what stops it
    with the earlier as A, and `other_way` with the later. If nothing stops either, the two clues
    are the same and there is nothing to decide.
    """
    s, opened = grid.stride, readable ^ (readable & hidden)
    decided = 0
    for along, across in (1, s), (s, 1):
        # Side by side, each clue has just one line of three cells to itself, at its own end.
        safe_lines = hidden | hidden << across | hidden >> across
        mine_lines = unproven | unproven << across | unproven >> across
        one_way = safe_lines << along | mine_lines >> 2 * along
        other_way = mine_lines << along | safe_lines >> 2 * along
        if fired := (one_way ^ other_way) & opened & opened >> along:
            ends = fired >> along | fired << 2 * along
            decided |= ends | ends << across | ends >> across
    decided = decided or _pairs_apart(s, opened & grid.grow(hidden), hidden, unproven)
    return decided & hidden, decided & unproven


def _pairs_apart(s: int, clues: Bits, hidden: Bits, unproven: Bits) -> Bits:
    safe_rows, safe_cols = _behind(hidden, s)
    mine_rows, mine_cols = _behind(unproven, s)
    decided = 0
    for dr, dc in _APART:
        offset = dr * s + dc
        one_way = safe_rows[dr] | safe_cols[dc] | (mine_rows[-dr] | mine_cols[-dc]) >> offset
        other_way = mine_rows[dr] | mine_cols[dc] | (safe_rows[-dr] | safe_cols[-dc]) >> offset
        if fired := (one_way ^ other_way) & clues & clues >> offset:
            rows, cols = _behind(fired, s)
            decided |= rows[-dr] | cols[-dc]
            rows, cols = _behind(fired << offset, s)
            decided |= rows[dr] | cols[dc]
    return decided


def _behind(bits: Bits, stride: int) -> tuple[tuple[Bits, ...], tuple[Bits, ...]]:
    """The cells that would lose sight of one of `bits` by moving dr rows, and by moving dc columns.

    Both tables are indexed by the move, from -2 to 2.
    """
    wide, tall = bits | bits << 1 | bits >> 1, bits | bits << stride | bits >> stride
    down, up, right, left = wide << stride, wide >> stride, tall << 1, tall >> 1
    return (0, down, down | wide, up | wide, up), (0, right, right | tall, left | tall, left)
