"""The terms that a game is played on, where they are not the usual ones."""

import secrets
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

from mines.board.cells import as_int, brief
from mines.board.placing import Seed
from mines.errors import InvalidInput

Luck = Literal["plain", "fair", "strict"]

LUCK_SECONDS = 10.0
"""How long the luck may take over one move, unless the caller says otherwise."""

_SEED_BITS = 53  # as many as any program that reads JSON keeps exactly


class Terms(NamedTuple):
    """The luck, and how the game was refereed.

    Luck draws from `seed`. Where the total is not told it draws at `density`, which is that of the
    board as it was first laid.

    A game that `checks_marks` was refereed: a flag on a safe cell lost it, and one on a mine made
    that mine known.
    """

    luck: Luck = "plain"
    seed: Seed = None
    density: Fraction | None = None
    checks_marks: bool = False


USUAL = Terms()


def terms_with(luck: Luck, seed: Seed) -> Terms:
    """Check a caller's luck. With no seed one is picked, since a saved game needs it."""
    if luck not in get_args(Luck):
        raise InvalidInput(f"luck must be 'plain', 'fair' or 'strict', not {brief(luck)}")
    if luck == "plain":
        return USUAL
    if seed is None:
        return Terms(luck, secrets.randbits(_SEED_BITS))
    return Terms(luck, seed if isinstance(seed, str) else as_int(seed, "the seed"))
