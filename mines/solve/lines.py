"""An argument a line at a time: its sentences, their nesting, and the cells that go with them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mines.bits import Bits, bits_of
from mines.constraints.argue.grounds import Grounds
from mines.constraints.argue.inference import Inference, Known, with_repeats
from mines.constraints.argue.search import argue
from mines.constraints.engine import Engine
from mines.deadline import watched
from mines.solve.reasoning import Argument, Cells
from mines.solve.sentences import sentence
from mines.solve.wording import Said, Wording
from mines.words import as_sentence


class Line(NamedTuple):
    """One sentence, with the `clues` that it uses, by name, and the cells that it speaks of.

    `safe` and `mines` have been proved by the end of it. The supposed cells are so only while the
    suppositions are open, of which there are `depth`. A line that `breaks` reaches a contradiction.
    """

    text: str
    depth: int
    clues: tuple[int, ...]
    uses_total: bool
    among: Cells
    safe: Cells
    mines: Cells
    supposed_safe: Cells = ()
    supposed_mines: Cells = ()
    breaks: bool = False

    @property
    def supposes(self) -> bool:
        """Whether it opens a supposition, which takes no clue."""
        return not self.clues and not self.uses_total


def lines_for(argument: Argument) -> tuple[Line, ...]:
    """A step that one sentence argues has that as its one line."""
    if (reason := argument.reason) is None or argument.is_simple:
        names = tuple(premise.name for premise in argument.premises)
        uses_total, among = argument.mines_left is not None, tuple(sorted(argument.among))
        text = sentence(argument)
        return (Line(text, 0, names, uses_total, among, argument.safe, argument.mines),)
    grounds = Grounds(reason, Engine(deadline=watched()))
    chain = argue(grounds, bits_of(reason.safe), bits_of(reason.mines))
    return tuple(_Writer(argument, grounds).lines(chain, Known()))


class _Writer:
    def __init__(self, argument: Argument, grounds: Grounds) -> None:
        self._grounds, self._words = grounds, Wording(argument, grounds)
        self._open: list[Inference] = []  # the suppositions, outermost first
        self._proved = Known()

    def lines(self, chain: Sequence[Inference], known: Known) -> Iterator[Line]:
        for place, (inference, repeats) in enumerate(with_repeats(chain)):
            if inference.kind == "supposition":
                yield from self._supposing(inference, known)
            else:
                *first, last = self._words.sentences(inference, known)
                if not first and inference.kind != "share" and (place or self._open):
                    opening = "but then" if inference.breaks else "then"
                    last = last._replace(text=f"{opening} {last.text}")
                elif inference.breaks:
                    last = last._replace(text=f"but {last.text}")
                yield from (self._line(said, known) for said in first)
                yield self._last_line(last, inference, known)
            known = known.after(inference)
            if repeats:
                safe, mines = sum(one.safe for one in repeats), sum(one.mines for one in repeats)
                together = inference._replace(safe=safe, mines=mines)
                verdict = self._words.verdict(together)
                text = f"supposing otherwise breaks the same clues in the same way, so {verdict}"
                terms = [term for inner in inference.body for term in inner.terms]
                yield self._last_line(Said(text, terms), together, known)
                known = known.after(together)

    def _supposing(self, supposition: Inference, known: Known) -> Iterator[Line]:
        self._open.append(supposition)
        state = "a mine" if supposition.safe else "safe"
        cell, supposed = supposition.safe | supposition.mines, known.denying(supposition)
        too = " too" if len(self._open) > 1 else ""
        said = Said(f"suppose{too} that {self._words.named(cell)} were {state}", ())
        yield self._line(said, supposed)._replace(among=self._cells(cell))
        yield from self.lines(supposition.body, supposed)
        self._open.pop()

    def _last_line(self, said: Said, inference: Inference, known: Known) -> Line:
        """A contradiction ends the innermost supposition, and says what that proves."""
        if inference.breaks:
            said = said._replace(text=f"{said.text}, so {self._words.verdict(self._open[-1])}")
            if len(self._open) == 1:
                self._proved = self._proved.after(self._open[0])
        elif not self._open:
            self._proved = self._proved.after(inference)
        return self._line(said, known.after(inference))._replace(breaks=inference.breaks)

    def _line(self, said: Said, known: Known) -> Line:
        clues = dict.fromkeys(term.scope.clue for term in said.terms)
        others = [term for term in said.terms if term.scope.clue != self._grounds.total]
        among = 0
        for term in others or said.terms:
            among |= term.cells
        proved = self._proved
        return Line(
            text=as_sentence(said.text),
            depth=len(self._open),
            clues=tuple(self._grounds.clues[n].name for n in clues if n != self._grounds.total),
            uses_total=self._grounds.total in clues,
            among=self._cells(among),
            safe=self._cells(proved.safe),
            mines=self._cells(proved.mines),
            supposed_safe=self._cells(known.safe & ~proved.cells),
            supposed_mines=self._cells(known.mines & ~proved.cells),
        )

    def _cells(self, cells: Bits) -> Cells:
        return self._words.cells(cells)
