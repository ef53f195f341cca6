"""The openings of a layout: its 8-connected regions of zeros."""

from mines.bits import Bits, flags_of
from mines.board.grid import Grid


def openings(grid: Grid, mines: Bits) -> list[int]:
    """The first cell of each opening, in reading order. Costs by the strips of zeros."""
    zeros = bytearray(flags_of(grid.full ^ grid.grow(mines), grid.size))
    firsts = []
    at = zeros.find(1)
    while at >= 0:
        firsts.append(at)
        take_region(zeros, at, grid.stride)
        at = zeros.find(1, at)
    return firsts


def take_region(flags: bytearray, at: int, stride: int) -> list[tuple[int, int]]:
    """Clear the 8-connected region of 1s round index `at`, and return it as [start, end) strips.

    Every row of `flags` must end in a 0.
    """
    strips = []
    seeds = [at]
    while seeds:
        at = seeds.pop()
        if flags[at]:
            start, end = flags.rfind(0, 0, at) + 1, flags.find(0, at)
            flags[start:end] = bytes(end - start)
            strips.append((start, end))
            for step in -stride, stride:
                seeds += [seed for seed, _ in strips_in(flags, start + step - 1, end + step + 1)]
    return strips


def strips_in(flags: bytearray, low: int, high: int) -> list[tuple[int, int]]:
    """The [start, end) strips of 1s from index `low` up to `high`."""
    strips = []
    end, high = max(low, 0), max(high, 0)
    while (start := flags.find(1, end, high)) >= 0:
        end = flags.find(0, start, high)
        end = high if end < 0 else end
        strips.append((start, end))
    return strips
