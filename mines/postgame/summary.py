"""Many reviewed games, summed up."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from mines.postgame.loss import IN_WORDS, Loss, risks_beside_the_bot
from mines.postgame.review import Review
from mines.postgame.verdict import is_the_bots, outcome, percent
from mines.words import plural


class Summary:
    """`outcomes` may be added to by the caller, for games that could not be read."""

    def __init__(self) -> None:
        self.outcomes = Counter[str]()
        self._losses = Counter[Loss]()
        self._risks: list[tuple[float, float]] = []
        self._as_the_bot = self._needless = 0

    def add(self, found: Review) -> None:
        """Each guess counts, and not only the last: those that were survived cost as much."""
        self.outcomes[outcome(found.result, found.moves)] += 1
        if found.loss:
            self._losses[found.loss] += 1
        for click in found.moves:
            self._needless += click.kind == "guess" and not click.unavoidable
            if risks := risks_beside_the_bot(click):
                self._risks.append(risks)
                self._as_the_bot += is_the_bots(click)

    def lines(self) -> Iterator[str]:
        counts = ", ".join(f"{count} {words}" for words, count in self.outcomes.most_common())
        yield f"{self.outcomes.total()} games: {counts}"
        for loss, count in self._losses.most_common():
            yield f"  {count} lost to {IN_WORDS[loss]}"
        if self._risks:
            own, bots = (percent(fmean(risks)) for risks in zip(*self._risks, strict=True))
            yield (
                f"With no cell safe, the bot would have made {self._as_the_bot:,} of the "
                f"{plural(len(self._risks), 'guess', 'guesses')}. Their mean risk was {own}, and "
                f"that of the bot's {bots}."
            )
        if self._needless:
            yield f"{plural(self._needless, 'guess', 'guesses')} could have been avoided."
