"""A hint, told in three stages: where to look, how to reason there, and then the move."""

from collections.abc import Iterator
from typing import Literal, get_args

from mines.board.cells import Cell
from mines.board.plan import Count
from mines.board.position import Position
from mines.board.rule import Demand
from mines.board.shape import AnyCell
from mines.errors import culprits_in
from mines.render.picture import Picture, demanded, marks
from mines.solve.explain import argument_of, in_full, step_of
from mines.solve.hint import Lead, warning_of
from mines.solve.reasoning import Argument
from mines.solve.sentences import listed, name_of, verdict_on
from mines.solve.technique import advice_on, technique_of, title_of
from mines.words import listing, plural

Stage = Literal["where", "how", "move"]
STAGES: tuple[Stage, ...] = get_args(Stage)

_MOST_TOLD = 4  # steps; past this, those that find mines from one clue are told all at once
_MOST_NAMED = 6  # clues of one step


def hint_picture(position: Position, lead: Lead, stage: Stage, corner: Cell = (0, 0)) -> Picture:
    """Before the move, nothing that is marked or named gives a decided cell away.

    The caption has a line for each sentence. It names cells as they are on a larger board, if the
    position's (0, 0) is that board's `corner`.
    """
    steps = lead.steps
    opening = about_a_clash(lead, names_clues=stage == "move" and not any(corner))
    if not steps:
        return Picture(position, caption="\n".join([*opening, "No cell is forced safe."]))
    arguments = list(filter(None, map(argument_of, steps)))
    clues = {cell for step in steps for cell in step.clues}
    among = {cell for argument in arguments for cell in demanded(argument, position.plan)}
    premises = [premise for argument in arguments for premise in argument.premises]
    counts = tuple(dict.fromkeys(p.told.words for p in premises if isinstance(p.told, Count)))
    safe, wrong = steps[-1].safe, steps[-1].safe & position.flags
    if stage == "move":
        mines = {cell for step in steps for cell in step.mines}
        shown = marks(safe=safe, mine=mines, clue=clues, among=among, wrong=wrong)
    else:
        shown = marks(clue=clues, among=among - position.hidden - position.flags)
    if any(corner):
        arguments = [argument.moved(corner) for argument in arguments]
        wrong = frozenset((row + corner[0], col + corner[1]) for row, col in wrong)
    lines = list(_said(arguments, wrong, stage))
    if lead.to_flag:
        opening.append("No cell is safe yet, but a mine that may show a number can be found.")
    if lead.to_flag and stage == "move":
        lines.append(f"Flag {listed(sorted(lead.to_flag))} to see.")
    return Picture(position, shown, caption="\n".join(opening + lines), counts=counts)


def about_a_clash(lead: Lead, names_clues: bool = True) -> list[str]:
    """A line if the flags cannot all be right, and otherwise none."""
    if lead.clash is None:
        return []
    because = f": with them, no layout fits {culprits_in(lead.clash)}" if names_clues else ""
    return [f"Your flags cannot all be right{because}."]


def _said(arguments: list[Argument], wrong: frozenset[AnyCell], stage: Stage) -> Iterator[str]:
    if wrong:
        yield warning_of(wrong) if stage == "move" else "One of your flags is wrong."
    routine = _routine(arguments)
    if routine and stage == "move":
        mines = sorted(cell for argument in routine for cell in argument.mines)
        yield f"Single clues, each by itself, show that {verdict_on((), mines)}."
    elif routine:
        yield f"First find the mines that {plural(len(routine), 'marked clue')} give by themselves."
    for place, argument in enumerate(arguments[len(routine) :], len(routine)):
        if stage == "move":
            yield from in_full(step_of(argument))
            continue
        yield f"{'Then look' if place else 'Look'} at {_clues_of(argument)}."
        if stage == "how":
            yield f"  {title_of(technique_of(argument))}: {advice_on(argument)}."


def _routine(arguments: list[Argument]) -> list[Argument]:
    """The one-clue steps with which a long hint begins."""
    if len(arguments) <= _MOST_TOLD:
        return []
    harder = (n for n, argument in enumerate(arguments) if technique_of(argument) != "one-clue")
    routine = arguments[: next(harder, len(arguments) - 1)]
    return routine if len(routine) > 1 else []


def _clues_of(argument: Argument) -> str:
    """A board rule goes by its name alone, since the words for its place name hidden cells."""
    names = [
        f"the {premise.rule} rule" if isinstance(premise.told, Demand) else name_of(premise)
        for premise in argument.premises
    ]
    names = list(dict.fromkeys(names))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED // 2 :] = [f"{len(names) - _MOST_NAMED // 2} other marked clues"]
    if argument.mines_left is not None:
        names.append("the number of mines left")
    return listing(names)
