"""What a page steps through. Cells are indices here, and a told count goes by its name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Stop = Literal["hard", "guess", "blunder", "unjudged"]
"""Why a frame is marked on the timeline."""

Marked = Sequence[tuple[int, str]]
"""Cells or counts, each with the name of a symbol."""


class Marks(NamedTuple):
    """The page brings as many of the `chief` marks into view as fit, in their order.

    An earlier one is drawn over a later one, and the `background` lies under them all.
    """

    chief: Marked = ()
    background: Marked = ()
    uses_total: bool = False


class Passage(NamedTuple):
    """One line of a proof. `depth` is how many suppositions it is indented under."""

    text: str
    marks: Marks
    depth: int = 0


class Proof(NamedTuple):
    """Lines to go through one at a time. With no heading, they stand in for their frame's text."""

    heading: str
    passages: Sequence[Passage]


@dataclass(frozen=True)
class Frame:
    """The board before a move, with `marks` on it, and the symbols that the move `changes`."""

    text: str
    marks: Marks
    changes: Mapping[int, str] = field(default_factory=dict)
    mines_left: int | None = None
    technique: str = ""
    stop: Stop | None = None
    proofs: Sequence[Proof] = ()

    def symbols(self) -> Iterator[str]:
        """Every symbol that it may put on the board."""
        yield from self.changes.values()
        for marks in self.marks, *(line.marks for proof in self.proofs for line in proof.passages):
            yield from (symbol for _, symbol in (*marks.chief, *marks.background))
