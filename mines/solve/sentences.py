"""An argument in words."""

from collections.abc import Sequence

from mines.board.names import printable
from mines.board.plan import Count
from mines.board.rule import Demand, number_kind
from mines.board.shape import AnyCell, label
from mines.constraints.parts import WidePart
from mines.solve.reasoning import Argument, Premise
from mines.words import capitalised, listing, plural

_MOST_NAMED = 8


def sentence(argument: Argument) -> str:
    return capitalised(_argued(argument))


def _argued(argument: Argument) -> str:
    premises, left, safe, mines = argument[:4]
    verdict = verdict_on(safe, mines)
    if left is not None:
        return _with_total(premises, left, verdict)
    if len(premises) == 1 and _asks(premises[0]):
        return f"{demands_of(premises, [*safe, *mines])}, so {verdict}."
    if any(premise.parts or _asks(premise) for premise in premises) or len(premises) > 2:
        these = "that is" if len(premises) == 1 else "these are all"
        return f"{demands_of(premises)}. However {these} met, {verdict}."
    if len(premises) == 1:
        return _alone(premises[0])
    a, b = sorted(premises, key=lambda p: (not p.decides_alone, -_count(p), len(p.cells)))
    return _one_then_another(a, b) if a.decides_alone else _together(a, b, safe, mines)


def _alone(clue: Premise) -> str:
    if clue.needs:
        room = plural(len(clue.cells), "hidden cell")
        has = "" if _is_a_count(clue) else "has "
        return f"{_needs(clue)} and {has}only {room}, so {verdict_on((), clue.cells)}."
    if _is_a_count(clue):
        met = f"{_has(clue)} no mine left"
    elif (number := _true_number(clue)) is None:
        met = "has room for no more mines"
    else:
        met = "already has all its mines" if number else "touches no mine"
    return f"{name_of(clue)} {met}, so {verdict_on(clue.cells, ())}."


def _one_then_another(first: Premise, second: Premise) -> str:
    """The first clue decides its cells by itself, and that leaves the second no choice."""
    rest = [cell for cell in second.cells if cell not in first.cells]
    shared_mines = len(second.cells) - len(rest) if first.needs else 0
    if left := _count(second) - shared_mines:
        then = f"{plural(left, 'mine')} to find in as many cells, so {verdict_on((), rest)}"
    else:
        then = f"no mine to find, so {verdict_on(rest, ())}"
    return f"{_alone(first)} That leaves {name_of(second)} {then}."


def _together(a: Premise, b: Premise, safe: Sequence[AnyCell], mines: Sequence[AnyCell]) -> str:
    """A's own cells are the mines, and B's own cells are safe."""
    if not mines:
        return f"{demands_of([a])}. That also fills {name_of(b)}, so {verdict_on(safe, ())}."
    allows = "allow" if is_plural(b) else "allows"
    text = (
        f"{_needs(a)}, but {name_of(b)} {allows} only {b.needs} in the cells that they share, "
        f"so {verdict_on((), mines)}."
    )
    if safe:
        text += f" The shared cells then fill {name_of(b)}, so {verdict_on(safe, ())}."
    return text


def _with_total(premises: Sequence[Premise], left: int, verdict: str) -> str:
    if not premises and not left:
        return f"every mine has been found, so {verdict}."
    remain = f"{plural(left, 'mine')} {'is' if left == 1 else 'are'} left"
    if not premises:
        return f"{remain} for as many hidden cells, so {verdict}."
    because = "However these are met with that total,"
    cells = [cell for premise in premises for cell in premise.cells]
    if len(set(cells)) == len(cells) and not any(map(_hides_its_count, premises)):
        spare = left - sum(map(_count, premises))
        because = f"That leaves {plural(spare, 'mine') if spare else 'none'} for the rest, so"
    return f"{remain} on the board, and {demands_of(premises)}. {because} {verdict}."


def _hides_its_count(clue: Premise) -> bool:
    return clue.needs is None or bool(_asks(clue))


def demands_of(premises: Sequence[Premise], decided: Sequence[AnyCell] = ()) -> str:
    """Each board rule is named once, before the first of its demands."""
    texts, rule = [], ""
    for clue in premises:
        if asks := _asks(clue):
            text = f"{name_of(clue)} {asks}"
            is_wide = clue.told and any(isinstance(part, WidePart) for part in clue.parts)
            if is_wide and set(clue.cells) != set(decided):
                text += f", which bears on {listed(clue.cells)}"
        else:
            text = f"{_needs(clue)} among {listed(clue.cells)}{_condition_of(clue)}"
        if isinstance(clue.told, Demand) and clue.rule != rule:
            text, rule = f"by the {clue.rule} rule, {text}", clue.rule
        texts.append(text)
    return "; ".join(texts)


def _asks(clue: Premise) -> str:
    """What it asks for, in its rule's own words. Empty if a number of mines says it."""
    if isinstance(clue.told, Demand):
        return printable(clue.told.asks)
    if clue.needs is not None or _counts_allowed(clue):
        return ""
    assert clue.reading is not None
    return printable(number_kind(clue.rule).asks(clue.reading))


def _condition_of(clue: Premise) -> str:
    """What its parts ask for, beside a count."""
    if clue.reading is None or clue.needs is None or not clue.parts:
        return ""
    return f", {number_kind(clue.rule).condition(clue.reading)}"


def _needs(clue: Premise) -> str:
    if clue.needs is None:
        return f"{name_of(clue)} needs {_how_many(_counts_allowed(clue), len(clue.cells))}"
    if _is_a_count(clue):
        return f"{name_of(clue)} {_has(clue)} {plural(clue.needs, 'mine')} left"
    more = "more " if has_found_some(clue, clue.needs) else ""
    return f"{name_of(clue)} needs {plural(clue.needs, more + 'mine')}"


def has_found_some(clue: Premise, needs: int) -> bool:
    """Whether a clue that now needs so many mines is known to have had others."""
    return needs < max(_true_number(clue) or 0, clue.needs or 0)


def _counts_allowed(clue: Premise) -> list[int]:
    """The numbers of mines that a clue with no one count allows. Empty if it says more than so."""
    is_one_sum = len(clue.parts) == 1 and len(clue.parts[0].cells) == len(clue.cells)
    return (clue.parts[0].counts or []) if is_one_sum else []


def _how_many(counts: Sequence[int], cells: int) -> str:
    if counts == list(range(counts[0], cells + 1)):
        return f"at least {plural(counts[0], 'mine')}"
    return listing([*counts[:-1], plural(counts[-1], "mine")], "or")


def _count(clue: Premise) -> int:
    assert clue.needs is not None
    return clue.needs


def _true_number(clue: Premise) -> int | None:
    """The mines that it shows, found or not. None unless its number says that."""
    return clue.reading.number if clue.reading and number_kind(clue.rule).extends_classic else None


def name_of(clue: Premise) -> str:
    if clue.told:
        return printable(clue.told.words)
    assert clue.reading is not None
    return number_kind(clue.rule).called(clue.reading, label(clue.place))


def _is_a_count(clue: Premise) -> bool:
    return isinstance(clue.told, Count)


def is_plural(clue: Premise) -> bool:
    return isinstance(clue.told, Count) and clue.told.kind == "group"


def _has(clue: Premise) -> str:
    return "have" if is_plural(clue) else "has"


def verdict_on(safe: Sequence[AnyCell], mines: Sequence[AnyCell]) -> str:
    parts = []
    if safe:
        parts.append(f"{listed(safe)} {'is' if len(safe) == 1 else 'are'} safe")
    if mines:
        parts.append(f"{listed(mines)} {'is a mine' if len(mines) == 1 else 'are mines'}")
    return ", and ".join(parts)


def listed(cells: Sequence[AnyCell]) -> str:
    names = [label(cell) for cell in cells[:_MOST_NAMED]]
    if len(cells) > _MOST_NAMED:
        names[3:] = [f"{len(cells) - 3:,} other cells"]
    return listing(names)
