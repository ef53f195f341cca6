"""Binomial coefficients for counts of a million cells, within the watched deadline."""

from itertools import compress
from math import comb, isqrt, prod

from mines.deadline import look, paced

# `math.comb` cannot be interrupted. Up to here it takes a twentieth of a second at most.
_MOST_AT_ONCE = 50_000


def binomial(cells: int, mines: int) -> int:
    """The ways to choose `mines` of the `cells`, as a product of prime powers if they are many."""
    if cells <= _MOST_AT_ONCE:
        return comb(cells, mines)
    factors = [
        prime
        ** (_power_in(cells, prime) - _power_in(mines, prime) - _power_in(cells - mines, prime))
        for prime in paced(_primes_up_to(cells))
    ]
    # Multiplying in pairs keeps the two sides of one size, which is where long ints are quickest.
    while len(factors) > 2:
        look()
        factors = [prod(factors[at : at + 2]) for at in range(0, len(factors), 2)]
    return prod(factors)


def _power_in(number: int, prime: int) -> int:
    """How many times the prime divides the factorial of the number (Legendre's formula)."""
    power = 0
    while number := number // prime:
        power += number
    return power


def _primes_up_to(top: int) -> list[int]:
    is_prime = bytearray([0, 0]) + bytearray([1]) * (top - 1)
    for number in range(2, isqrt(top) + 1):
        if is_prime[number]:
            multiples = range(number * number, top + 1, number)
            is_prime[number * number :: number] = bytes(len(multiples))
    return list(compress(range(top + 1), is_prime))
