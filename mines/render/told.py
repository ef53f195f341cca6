"""Drawing what a level tells: the numbers of its lines, its groups, its rules and dark cells."""

from collections.abc import Collection, Iterator
from itertools import cycle
from math import hypot
from string import ascii_uppercase
from typing import NamedTuple

from mines.board.graph import Graph
from mines.board.legend import has_dark_cells, rules_in_words
from mines.board.plan import Plan
from mines.board.position import Position
from mines.render.canvas import HALF, Canvas, moved, polygon
from mines.render.symbols import Symbols, label_text
from mines.rules.dark import is_dark

_PAINTS = {
    "red": "#e5484d",
    "blue": "#2f7de1",
    "green": "#2fa35a",
    "yellow": "#e9c400",
    "purple": "#9256d9",
    "orange": "#f0841f",
    "pink": "#e668b3",
    "cyan": "#17b3c4",
    "gray": "#77808a",
    "indigo": "#4b4fb8",
}
_SAME_PAINT = {"violet": "purple", "grey": "gray"}
_POINTER = 10, HALF  # where it starts and ends, in pixels from the middle of a count's number


class Key(NamedTuple):
    """A count that has no place on the board. Its cells are tinted, and bear its letter."""

    cells: tuple[int, ...]
    letter: str
    paint: str
    text: str


def keys_of(position: Position) -> list[Key]:
    """A group has the colour that it is named after, or else one that no group is named after."""
    plan = position.plan
    groups = [(count, shown) for count, shown in position.told_counts() if not plan.anchor(count)]
    named = [(count.colour or count.label).lower().removeprefix("dark ") for count, _ in groups]
    named = [_SAME_PAINT.get(name, name) for name in named]
    spare = cycle([_PAINTS[name] for name in _PAINTS if name not in named] or _PAINTS.values())
    paints = [_PAINTS.get(name) or next(spare) for name in named]
    return [
        Key(count.cells, letter, paint, text=f"{letter}: {count.words}, {shown}")
        for (count, shown), paint, letter in zip(groups, paints, cycle(ascii_uppercase))
    ]


def rules_of(plan: Plan, kinds: Collection[str]) -> list[str]:
    return rules_in_words(plan, kinds, "Each dark cell has a marked corner.", with_hexcells=True)


def overlay(
    position: Position, kinds: Collection[str], canvas: Canvas, symbols: Symbols
) -> Iterator[str]:
    """What lies over the cells, and never changes in play. `kinds` are those of the numbers."""
    plan, shape, drawn = canvas.plan, canvas.plan.shape, set(canvas.cells)
    for at in canvas.cells if has_dark_cells({*plan.rule_names, *kinds}) else ():
        if is_dark(shape, at):
            yield symbols.use("dark", canvas.corner(at), canvas.outline(at))
    letters: dict[int, str] = {}
    for cells, letter, paint, _ in keys_of(position):
        tint = f'fill="{paint}" fill-opacity=".25" stroke="{paint}" stroke-width="1.5"'
        for at in drawn.intersection(cells):
            if at not in letters:
                yield moved(canvas.corner(at), polygon(canvas.outline(at), tint, inset=1))
            letters[at] = letters.get(at, "") + letter
    for at, own in sorted(letters.items()):
        yield moved(canvas.corner(at), label_text(own, y=26))
    for at in canvas.cells if isinstance(shape, Graph) else ():
        yield moved(canvas.corner(at), label_text(shape.cell(at), y=7))
    for name, (count, shown) in zip(plan.count_names, position.told_counts(), strict=True):
        if name in canvas.anchors and plan.bearer(count) is None:  # or it is in its cell's symbol
            number = label_text(str(shown), y=19, size=13, more=' font-weight="bold"')
            yield moved(canvas.corner(name), number + _pointer(canvas, name))


def _pointer(canvas: Canvas, name: int) -> str:
    """A short stroke from a count's number towards the nearest of its cells."""
    (x, y), count = canvas.corner(name), canvas.plan.counts[name - canvas.plan.shape.size]
    offsets = [(cx - x, cy - y) for cx, cy in map(canvas.corner, count.cells)]
    dx, dy = min(offsets, key=lambda offset: hypot(*offset), default=(0, 0))
    if not (length := hypot(dx, dy)):
        return ""
    ends = (f"{HALF + dx / length * far:.1f} {HALF + dy / length * far:.1f}" for far in _POINTER)
    return '<path class="pointer" d="M{}L{}" stroke="#555" stroke-width="2"/>'.format(*ends)
