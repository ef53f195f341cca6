"""The exact distribution of a random procedure, found by running it down every branch."""

from collections import Counter
from fractions import Fraction
from itertools import combinations


class _Ticket:
    """A number from `randrange`, which is decided only as far as it is compared."""

    def __init__(self, dice, end):
        self._dice, self._low, self._high = dice, 0, end

    def __lt__(self, bound):
        if not self._low < bound < self._high:
            return bound >= self._high
        is_below = self._dice.branch([bound - self._low, self._high - bound]) == 0
        self._low, self._high = (self._low, bound) if is_below else (bound, self._high)
        return is_below


class _Dice:
    """Stands in for a `Random`. It follows a script, and past its end takes each first branch."""

    def __init__(self, script):
        self.script, self.chance, self.untried, self._place = list(script), Fraction(1), [], 0

    def branch(self, weights):
        if self._place == len(self.script):
            self.untried += [[*self.script, other] for other in range(1, len(weights))]
            self.script.append(0)
        taken = self.script[self._place]
        self._place += 1
        self.chance *= Fraction(weights[taken], sum(weights))
        return taken

    def randrange(self, end):
        return _Ticket(self, end)

    def sample(self, population, count):
        choices = list(combinations(population, count))
        return list(choices[self.branch([1] * len(choices))])

    def getrandbits(self, count):
        return 0


def distribution(run):
    """The chance of each result of `run(rng)`."""
    chances, scripts = Counter(), [[]]
    while scripts:
        dice = _Dice(scripts.pop())
        result = run(dice)
        chances[result] += dice.chance
        scripts += dice.untried
    return dict(chances)
