"""Drawing what a level tells: the numbers of its lines, and the colours of its groups."""

from collections.abc import Iterator
from itertools import cycle
from math import hypot
from string import ascii_uppercase
from typing import NamedTuple

from mines.board.graph import Graph
from mines.board.position import Position, reading_of
from mines.board.rule import CLASSIC
from mines.render.canvas import HALF, Canvas
from mines.render.symbols import as_markup, polygon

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


class Key(NamedTuple):
    """A count that has no place on the board. Its cells are tinted, and bear its letter."""

    name: int
    letter: str
    paint: str
    text: str


def keys_of(position: Position, canvas: Canvas) -> list[Key]:
    plan = canvas.plan
    placeless = [
        (n, c) for n, c in zip(plan.count_names, plan.counts, strict=True) if not plan.anchor(c)
    ]
    wanted = [(count.colour or count.label).lower().removeprefix("dark ") for _, count in placeless]
    wanted = [_SAME_PAINT.get(name, name) for name in wanted]
    spare = cycle(
        [paint for name, paint in _PAINTS.items() if name not in wanted] or _PAINTS.values()
    )
    return [
        Key(
            name,
            letter,
            _PAINTS.get(own) or next(spare),
            f"{letter}: {count.words}, {reading_of(position, name)}",
        )
        for (name, count), own, letter in zip(placeless, wanted, cycle(ascii_uppercase))
    ]


def overlay(position: Position, canvas: Canvas) -> Iterator[str]:
    """What lies over the cells, and never changes in play."""
    plan, drawn = canvas.plan, set(canvas.cells)
    letters: dict[int, str] = {}
    for key in keys_of(position, canvas):
        for at in drawn.intersection(plan.site(key.name, CLASSIC).cells):
            if at not in letters:
                tint = (
                    f'fill="{key.paint}" fill-opacity=".25" stroke="{key.paint}" stroke-width="1.5"'
                )
                yield _at(canvas, at, polygon(canvas.outline(at), tint, 1))
            letters[at] = letters.get(at, "") + key.letter
    for at, own in sorted(letters.items()):
        yield _at(canvas, at, f'<text class="label" x="14" y="26" font-size="6.5">{own}</text>')
    for at in canvas.cells if isinstance(plan.shape, Graph) else ():
        tile = as_markup(plan.shape.cell(at))
        yield _at(canvas, at, f'<text class="label" x="14" y="7" font-size="6.5">{tile}</text>')
    for name in canvas.anchors:
        number = (
            '<text class="label" x="14" y="19" font-size="13" '
            f'font-weight="bold">{reading_of(position, name)}</text>'
        )
        yield _at(canvas, name, number + _pointer(canvas, name))


def _pointer(canvas: Canvas, name: int) -> str:
    """A short stroke from a count's number towards the nearest of its cells."""
    x, y = canvas.corner(name)
    offsets = [
        (cx - x, cy - y) for cx, cy in map(canvas.corner, canvas.plan.site(name, CLASSIC).cells)
    ]
    dx, dy = min(offsets, key=lambda offset: hypot(*offset), default=(0, 0))
    if not (length := hypot(dx, dy)):
        return ""
    ends = (
        f"{HALF + dx / length * reach:.1f} {HALF + dy / length * reach:.1f}" for reach in (10, HALF)
    )
    return '<path class="pointer" d="M{}L{}" stroke="#555" stroke-width="2"/>'.format(*ends)


def _at(canvas: Canvas, name: int, markup: str) -> str:
    return '<g transform="translate({} {})">{}</g>'.format(*canvas.corner(name), markup)
