"""The sharp comparison: its bias, and its cost beside plain paired games.

Run: python -m benchmarks.compare [GAMES]
"""

import sys
from itertools import combinations, product
from math import sqrt
from statistics import fmean, stdev
from time import process_time
from unittest.mock import patch

from benchmarks.bot import on_two_moves, the_bot
from benchmarks.common import EXPERT, begin
from mines import Layout, compare, probabilities, winrate

SMALL = 4, 5, 4  # few enough layouts to play them all


def safest(position):
    chances = probabilities(position)
    return min(chances, key=chances.get)


def safest_from_the_end(position):
    chances = probabilities(position)
    return min(reversed(chances), key=chances.get)


def more_careful(position):
    """The bot on two moves, with one constant changed."""
    with patch("mines.bot.lookahead._DISCOUNT", 0.92):
        return on_two_moves(position)


def bias(size, runs, games):
    """Compare the estimates of many runs with the true lead, from playing every layout."""
    rows, cols, count = size
    start, *room = product(range(rows), range(cols))
    layouts = [Layout(rows, cols, mines, start=start) for mines in combinations(room, count)]
    pair = safest, safest_from_the_end
    first, second = (winrate(boards=layouts, strategy=one, assist=True).rate for one in pair)
    found = [compare(*size, *pair, games=games, assist=True, seed=run) for run in range(runs)]
    leads, truth = [one.lead for one in found], first - second
    covered = sum(one.interval[0] <= truth <= one.interval[1] for one in found)
    print(f"{rows} x {cols} with {count} mines: the true lead is {truth:+.3%}")
    print(
        f"  {runs} runs of {games} games give {fmean(leads):+.3%} on average, with a standard "
        f"error of {stdev(leads) / sqrt(runs):.3%}; {covered} of their intervals hold the truth",
        flush=True,
    )


def timed(run):
    began = process_time()
    return run(), process_time() - began


def saving(name, pair, size, games):
    """The CPU that an interval needs goes with its width squared, times the CPU that it took."""
    options = {"assist": True, "seed": "saving"}

    def paired():
        first, second = (winrate(*size, games=games, strategy=one, **options) for one in pair)
        return first.lead_over(second)

    (lead, low, high), plain = timed(paired)
    found, sharp = timed(lambda: compare(*size, *pair, games=games // 4, **options))
    half, narrower = (high - low) / 2, (found.interval[1] - found.interval[0]) / 2
    print(
        f"{name}: plain {lead:+.2%} ± {half:.2%} in {plain:.0f} s, sharp {found.lead:+.2%} ± "
        f"{narrower:.2%} in {sharp:.0f} s, {half**2 * plain / (narrower**2 * sharp):.1f} times "
        f"less CPU; they differ in {found.differed / found.games:.0%} of the games",
        flush=True,
    )


def main(games=4000):
    begin()
    bias(SMALL, runs=200, games=200)
    saving("one constant changed", (more_careful, on_two_moves), EXPERT, games)
    saving("a third move", (the_bot, on_two_moves), EXPERT, games)
    saving("the safest cell", (safest, on_two_moves), EXPERT, games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
