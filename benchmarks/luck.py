"""Sampling beside `probabilities`, and the time of a click under luck.

Run: python -m benchmarks.luck [GAMES]
"""

import sys
from collections import Counter
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.common import EXPERT, begin, guess_fields, race
from mines import Game, Position, deduce, probabilities, sample

FURTHER = 10  # samples; the first few cost most, since they fill the tables that later ones use
SLIPS = 0.002  # the share of a player's clicks that are guesses although a cell is safe


def verdict(value, target):
    return f"(target {target}: {'met' if value < target else 'MISSED'})"


def sampling(count):
    positions = [Position.from_field(field, total=99) for field in guess_fields(count)]
    (counting, chances), (one, _), (more, drawn) = race(
        lambda: [probabilities(position) for position in positions],
        lambda: [sample(position, seed=0) for position in positions],
        lambda: [sample(position, count=1 + FURTHER, seed=0) for position in positions],
        rounds=5,
    )
    for own, layouts in zip(chances, drawn, strict=True):
        for layout in layouts:
            assert all(risk != (cell not in layout.mines) for cell, risk in own.items())
    first, further = one / counting, (more - one) / FURTHER / counting
    print(f"{count} Expert positions: probabilities takes {counting / count * 1e3:.2f} ms")
    print(f"  the first sample takes {first:.2f} times that {verdict(first, 2)}")
    print(f"  each of the next {FURTHER} takes {further:.2f} times {verdict(further, 0.2)}")


def clicks(game, rng):
    """Play, and yield the seconds of each click and whether it was a guess.

    A guess is made anywhere at random, which scatters the numbers and so makes counting harder.
    """
    safe = []
    while game.status == "playing":
        position = game.position
        hidden = position.hidden
        slips = rng.random() < SLIPS
        if slips or not (safe := [cell for cell in safe if cell in hidden]):
            forced = deduce(position)
            safe, doubtful = sorted(forced.safe), sorted(hidden - forced.safe - forced.mines)
        is_a_guess = not safe or (slips and bool(doubtful))
        cell = rng.choice(doubtful if is_a_guess else safe)
        began = perf_counter()
        game.click(*cell)
        yield perf_counter() - began, is_a_guess


def playing(luck, games):
    times, guesses, endings = [], [], Counter()
    for seed in range(games):
        game = Game.new(*EXPERT, seed=seed, luck=luck)
        for seconds, is_a_guess in clicks(game, Random(seed)):
            times.append(seconds * 1e3)
            guesses += [seconds * 1e3] if is_a_guess else []
        endings[str(game.status)] += 1
    middle, worst = median(times), max(times)
    print(f"{luck} luck: {endings['won']:,} of {games:,} games won, in {len(times):,} clicks")
    print(f"  the median click takes {middle:.3f} ms {verdict(middle, 10)}")
    print(f"  the median of the {len(guesses):,} guesses takes {median(guesses):.1f} ms")
    print(f"  the worst takes {worst:.0f} ms {verdict(worst, 100)}", flush=True)


def main(games=1000):
    begin()
    sampling(300)
    for luck in "fair", "strict":
        playing(luck, games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
