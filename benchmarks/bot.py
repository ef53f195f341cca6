"""Changes to the bot, judged by their paired lead. Run: python -m benchmarks.bot [GAMES]

The games are classic Expert ones that no constant was tuned on. A change is worth keeping only if
its interval excludes zero.
"""

import sys
from contextlib import ExitStack
from time import process_time
from unittest.mock import patch

from benchmarks.common import EXPERT
from mines import winrate

TRIALS = {
    "a deeper endgame": {
        "endgame.MOST_LAYOUTS": 15_000,
        "endgame._MOST_WORK": 3_000_000,
        "endgame._MOST_PARTIAL_LAYOUTS": 200_000,
    },
    "more candidates": {
        "lookahead._CANDIDATES": 60,
        "lookahead._FREE_CANDIDATES": 16,
        "lookahead._RISK_MARGIN": 0.85,
    },
    "more future 50/50s": {"coinflips._MOST_WITNESSES": 4},
}


def played(games, changes):
    with ExitStack() as patches:
        for name, value in changes.items():
            patches.enter_context(patch(f"mines.bot.{name}", value))
        began = process_time()
        rate = winrate(*EXPERT, games=games, seed="held out")
    return rate, (process_time() - began) / games * 1e3


def main(games=12_000):
    present, cost = played(games, {})
    print(f"the bot as it is: {present.rate:.2%} of {games:,}, {cost:.0f} ms a game", flush=True)
    for name, changes in TRIALS.items():
        rate, cost = played(games, changes)
        lead = "{:+.2%} (95%: {:+.2%} to {:+.2%})".format(*rate.lead_over(present))
        print(f"{name}: {rate.rate:.2%}, a lead of {lead}, {cost:.0f} ms a game", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
