"""A set of small ints as one Python int: member n is bit n."""

from collections.abc import Collection
from itertools import compress

Bits = int

# Up to this many bits, shifting an int for each member costs less than filling an array.
_NARROW = 2048
# Past one set bit in this many, going over every bit costs less than searching for each.
_DENSE = 5
_FEW = 8  # members, which are found before the other way has got going
_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")


def flags_of(bits: Bits, size: int) -> bytes:
    """Spell a bitboard as `size` bytes, each 0 or 1, for look-ups in constant time."""
    return format(bits, f"0{size}b").encode().translate(_TO_FLAGS)[::-1]


def from_flags(flags: bytes | bytearray) -> Bits:
    return int(flags.translate(_TO_DIGITS)[::-1], 2)


def indices(bits: Bits) -> list[int]:
    """The set bits, in reading order."""
    size = bits.bit_length()
    if bits.bit_count() > _FEW + size // _DENSE:
        return list(compress(range(size), flags_of(bits, size)))
    found = []
    find = bin(bits)[:1:-1].find
    at = find("1")
    while at >= 0:
        found.append(at)
        at = find("1", at + 1)
    return found


def bits_of(members: Collection[int]) -> Bits:
    """The bitboard with these indices set."""
    top = max(members, default=0)
    if top < _NARROW or len(members) < 16:
        bits = 0
        for at in members:
            bits |= 1 << at
        return bits
    flags = bytearray(top + 1)
    for at in members:
        flags[at] = 1
    return from_flags(flags)


def first(bits: Bits) -> int:
    """The lowest set bit: the first cell in reading order."""
    return (bits & -bits).bit_length() - 1
