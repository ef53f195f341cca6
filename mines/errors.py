"""Every error that the toolkit raises on purpose."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

BOARD_FOLLOWS = " as it was read:\n"
"""The one way in which a message goes on to further lines."""

IN_DOUBT = "%"
"""Stands for a cell of such a board that could not be read. No reader takes it as a cell."""


class MinesError(Exception):
    """The base of all of this package's errors."""


class InvalidInput(MinesError, ValueError):
    """An argument or a file is malformed, or is past a stated limit."""


class UnclearPicture(InvalidInput):
    """Some cells of a screenshot are in doubt. What was `seen` of it has them as hidden."""

    seen: Any


class Contradiction(MinesError):
    """No layout fits the position.

    `clues` and `counts` hold a minimal set of clue cells and told counts that cannot all be right,
    and `uses_total` says whether the total is one of the culprits. A place where a board rule makes
    a demand is among the `counts`, and has its rule's name at the same place in `rules`.
    `supposing` has, in words, any cells that the caller wanted to be safe or mined.
    """

    def __init__(
        self,
        clues: Iterable[Any] = (),
        uses_total: bool = False,
        counts: Iterable[Any] = (),
        rules: Iterable[str] = (),
        supposing: str = "",
    ) -> None:
        self.clues = frozenset(clues)
        self.uses_total = uses_total
        self.counts = tuple(counts)
        self._rules, self._supposing = tuple(rules), supposing
        super().__init__(self.clues, uses_total, self.counts)

    def __str__(self) -> str:
        if self._supposing:
            culprits = culprits_in(self) or "the position"
            return f"impossible: no layout with {self._supposing} fits {culprits}"
        return f"impossible position: no layout fits {culprits_in(self)}"


def culprits_in(error: Contradiction) -> str:
    cells = ", ".join(map(str, sorted(error.clues)))
    culprits = [f"the {'clues' if len(error.clues) > 1 else 'clue'} at {cells}"] if cells else []
    for words, rule in zip_longest(error.counts, error._rules):
        culprits.append(f"the {rule} rule for {words}" if rule else f"the count of {words}")
    if error.uses_total:
        culprits.append("the total")
    return " together with ".join(culprits)


class Timeout(MinesError):
    """The time or memory budget ran out. It says nothing about the answer."""


class GenerationFailed(MinesError):
    """No board of the kind asked for exists, or none was found within the budget."""
