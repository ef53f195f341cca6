"""What the bot gains by its third move. Run: python -m benchmarks.bot [GAMES]

The games are classic Expert ones that nothing was tuned on. A change is worth keeping only if its
interval is above zero. The whole run takes about an hour.
"""

import sys
from functools import lru_cache
from time import process_time
from unittest.mock import patch

from benchmarks.common import EXPERT, begin
from mines import compare
from mines.bot.move import best_guess
from mines.constraints.engine import Engine

# Games begin in much the same few ways, so each side remembers its recent moves.
remembering = lru_cache(maxsize=4000)


def the_bot(position):
    return best_guess(position, Engine())


def on_two_moves(position):
    with patch("mines.bot.third_move._BOARDS", ()):
        return the_bot(position)


def main(games=24_000):
    begin()
    sides = remembering(the_bot), remembering(on_two_moves)
    found = compare(*EXPERT, *sides, games=games, samples=2, assist=True, seed="held out")
    low, high = found.interval
    print("with a third move {:.2%}, and without it {:.2%}".format(*found.rates))
    print(f"a lead of {found.lead:+.3%} (95%: {low:+.3%} to {high:+.3%})")
    print(f"they differ in {found.differed:,} of {games:,} games; {process_time():.0f} s of CPU")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
