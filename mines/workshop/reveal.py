"""Choosing cells to show at the start, so that a level needs no guess."""

from collections.abc import Callable, Iterable
from random import Random

from mines.bits import Bits, bits_of, indices
from mines.board.level import Level
from mines.board.rule import variants_among
from mines.constraints.engine import Engine
from mines.puzzle.perfect_play import reach

_COST_OF_A_VARIANT = 25  # the solver decides each of its cells, where tactics decide most others


def cost_of_a_game(level: Level) -> int:
    """About how long it takes to play, in cells of the classic game. A clock would break seeds."""
    is_a_variant = not level.is_plain and variants_among(level.rule_names)
    return level.plan.shape.full.bit_count() * (_COST_OF_A_VARIANT if is_a_variant else 1)


def enough_to_show(
    level: Level, allowed: Bits, looks: int, rng: Random, engine: Engine
) -> list[int] | None:
    """Some of `allowed` that make it no-guess, or None if even all of them do not.

    Wherever play sticks, `looks` cells are tried, and the one that opens most is taken.
    """
    shown: list[int] = []
    proves_mines = bool(allowed & level.mine_bits)  # one that is proved is not worth showing
    decided = reach(level, level.shown_bits, engine, proves_mines)
    while level.safe_bits & ~decided:
        if not (choices := allowed & ~decided):
            return None
        ranked = _near_the_front_first(level, choices, decided, rng)
        outcomes = {}
        for at in ranked[:looks]:
            outcomes[at] = reach(level, decided | 1 << at, engine, proves_mines)
            if not level.safe_bits & ~outcomes[at]:
                break
        best = max(outcomes, key=lambda at: (level.safe_bits & outcomes[at]).bit_count())
        shown.append(best)
        decided = outcomes[best]
    return shown


def _near_the_front_first(level: Level, choices: Bits, decided: Bits, rng: Random) -> list[int]:
    """A number says most where it overlaps those that are open."""
    cells, opened = indices(choices), set(indices(decided & level.safe_bits))
    rng.shuffle(cells)
    return sorted(cells, key=lambda at: opened.isdisjoint(level.plan.shape.within_two(at)))


def none_to_spare(cells: Iterable[int], will_do: Callable[[Bits], bool]) -> Bits:
    """Drop each cell that can go. One that is needed stays so as others go, so one pass does."""
    order = list(cells)
    kept = bits_of(order)
    for at in order:
        if will_do(kept ^ 1 << at):
            kept ^= 1 << at
    return kept


def wins_with(level: Level, engine: Engine) -> Callable[[Bits], bool]:
    return lambda more: not level.safe_bits & ~reach(level, level.shown_bits | more, engine)
