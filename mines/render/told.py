"""Drawing what a level tells: the numbers of its lines, its groups, its rules and dark cells."""

from collections.abc import Collection, Iterator
from itertools import cycle
from math import hypot
from string import ascii_uppercase
from typing import NamedTuple

from mines.board.graph import Graph
from mines.board.legend import has_dark_cells, rules_in_words, shape_in_words
from mines.board.plan import Count, Plan
from mines.board.position import Position
from mines.board.shape import Point
from mines.render.canvas import HALF, Canvas, moved, polygon
from mines.render.symbols import Symbols, label_text, plate
from mines.rules.dark import is_dark

PAINTS = {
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
# Where small text stands in a cell: its x and y, and the most that it may be wide.
_NAME = HALF, 6.5, 22
_LETTERS = HALF, 24.5, 22
_LETTERS_ON_A_TILE = 23.8, 17.5, 6  # beside the figure, which the name has pushed down


class Key(NamedTuple):
    """A count that has no place on the board. Its cells are tinted, and bear its letter."""

    name: int
    told: Count
    letter: str
    paint: str
    text: str


def keys_of(position: Position) -> list[Key]:
    """A group has the colour that it is named after, or else one that no group is named after."""
    plan = position.plan
    told = zip(plan.count_names, position.told_counts(), strict=True)
    groups = [(name, count, shown) for name, (count, shown) in told if not plan.anchor(count)]
    named = [(count.colour or count.label).lower().removeprefix("dark ") for _, count, _ in groups]
    named = [_SAME_PAINT.get(name, name) for name in named]
    spare = cycle([PAINTS[name] for name in PAINTS if name not in named] or PAINTS.values())
    paints = [PAINTS.get(name) or next(spare) for name in named]
    return [
        Key(name, count, letter, paint, text=f"{letter}: {count.words}, {shown}")
        for (name, count, shown), paint, letter in zip(groups, paints, cycle(ascii_uppercase))
    ]


def rules_of(plan: Plan, kinds: Collection[str]) -> list[str]:
    where_dark = "Each dark cell has a marked corner."
    return shape_in_words(plan) + rules_in_words(plan, kinds, where_dark, with_hexcells=True)


def has_named_tiles(plan: Plan) -> bool:
    """Whether each cell bears its name, since there are no rulers to find it by."""
    return isinstance(plan.shape, Graph)


def tints(position: Position, canvas: Canvas) -> Iterator[str]:
    """The groups' colours, which lie under the marks. A cell in several has the first one's."""
    paints = {at: key.paint for key in reversed(keys_of(position)) for at in key.told.cells}
    for at in filter(paints.__contains__, canvas.cells):
        tint = f'fill="{paints[at]}" fill-opacity=".25" stroke="{paints[at]}" stroke-width="1.5"'
        yield moved(canvas.corner(at), polygon(canvas.outline(at), tint, inset=1))


def overlay(
    position: Position, kinds: Collection[str], canvas: Canvas, symbols: Symbols
) -> Iterator[str]:
    """What lies over the cells and their marks, and never changes in play.

    `kinds` are those of the numbers.
    """
    plan, shape, drawn = canvas.plan, canvas.plan.shape, set(canvas.cells)
    for at in canvas.cells if has_dark_cells({*plan.rule_names, *kinds}) else ():
        if is_dark(shape, at):
            yield symbols.use("dark", canvas.corner(at), canvas.outline(at))
    letters: dict[int, str] = {}
    for key in keys_of(position):
        for at in drawn.intersection(key.told.cells):
            letters[at] = letters.get(at, "") + key.letter
    place = _LETTERS_ON_A_TILE if has_named_tiles(plan) else _LETTERS
    for at, own in sorted(letters.items()):
        yield moved(canvas.corner(at), plate(own, *place))
    for at in canvas.cells if has_named_tiles(plan) else ():
        yield moved(canvas.corner(at), plate(shape.cell(at), *_NAME))
    for name, (count, shown) in zip(plan.count_names, position.told_counts(), strict=True):
        if name in canvas.anchors and plan.bearer(count) is None:  # or it is in its cell's symbol
            cells = [at for at in count.cells if at in drawn]
            yield moved(canvas.corner(name), line_number(str(shown), _towards(canvas, name, cells)))


def line_number(text: str, towards: Point) -> str:
    """A line's count, with a short stroke that points the way to its cells."""
    return label_text(text, y=19, size=13, more=' font-weight="bold"') + _pointer(*towards)


def _towards(canvas: Canvas, name: int, cells: list[int]) -> Point:
    """From a count's number to the nearest of these cells."""
    x, y = canvas.corner(name)
    offsets = [(cx - x, cy - y) for cx, cy in map(canvas.corner, cells)]
    return min(offsets, key=lambda offset: hypot(*offset), default=(0, 0))


def _pointer(dx: float, dy: float) -> str:
    if not (length := hypot(dx, dy)):
        return ""
    ends = (f"{HALF + dx / length * far:.1f} {HALF + dy / length * far:.1f}" for far in _POINTER)
    return '<path class="pointer" d="M{}L{}" stroke="#555" stroke-width="2"/>'.format(*ends)
