"""Two layouts that fit where play is stuck, cut down to the places where they differ."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from mines.bits import Bits, bits_of
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.plan import Plan
from mines.board.position import Position
from mines.board.shape import Point, Shape
from mines.bot.story import Story
from mines.puzzle.pencil import two_layouts
from mines.render.picture import Picture, rivals
from mines.words import plural

# In cells. Two close-ups of this size stand side by side on a phone, and can still be read.
_SIDE = 7
_LEAST_MARGIN = 1.25
_MOST_PLACES = 6


class Evidence(NamedTuple):
    """`pictures` has layout A and then layout B for each place, and `differ` the cells' indices."""

    pictures: list[Picture]
    differ: list[int]
    words: str


def evidence_for(story: Story) -> Evidence:
    layouts = two_layouts(story.end, story.walk.level.mine_bits, story.walk.engine)
    # A pencil puzzle is only a position, with no layout behind it.
    return close_ups(story.end, layouts, a_is_real=not story.walk.marks_mines)


def close_ups(
    position: Position,
    layouts: Iterable[Layout | Level],
    *,
    a_is_real: bool = False,
    first: int | None = None,
) -> Evidence:
    """The place that has the index `first`, if any, is shown first."""
    shape, pair = position.plan.shape, rivals(position, layouts)
    places = _places(sorted(map(shape.index, pair[0].marks)), shape)
    places.sort(key=lambda place: first not in place)
    parts = [_part_round(place, shape) for place in places[:_MOST_PLACES]]
    return Evidence(
        pictures=[replace(picture, part=part) for part in parts for picture in pair],
        differ=[at for place in places for at in place],
        words=" ".join(_sentences(position.plan, len(places), a_is_real)),
    )


def _sentences(plan: Plan, places: int, a_is_real: bool) -> Iterable[str]:
    yield "Both layouts fit, and they differ at the ringed cells."
    if a_is_real:
        yield "A is the real one."
    if places > 1:
        yield "Each pair of close-ups shows one part of the same two layouts."
    if places > _MOST_PLACES:
        yield f"They differ in {plural(places - _MOST_PLACES, 'more place')} on the board."
    if any(plan.anchor(count) and count.kind != "block" for count in plan.counts):
        yield "A line's number counts all of the line, not only the part in a close-up."


def _places(cells: list[int], shape: Shape) -> list[list[int]]:
    """The cells in groups that each fit in one close-up, the largest group first.

    They can lie far apart, as when a mine more in one corner means a mine fewer in another.
    """
    widest = (_SIDE - 2 * _LEAST_MARGIN) * shape.pitch
    places: list[list[int]] = []
    for at in cells:
        home = next((place for place in places if _span([*place, at], shape) <= widest), None)
        if home is None:
            places.append([at])
        else:
            home.append(at)
    return sorted(places, key=len, reverse=True)


def _part_round(place: list[int], shape: Shape) -> Bits:
    (left, top), (right, bottom) = _box(place, shape)
    margin = (_SIDE * shape.pitch - _span(place, shape)) / 2

    def is_near(at: int) -> bool:
        x, y = shape.centre(at)
        return left - margin <= x <= right + margin and top - margin <= y <= bottom + margin

    return bits_of(list(filter(is_near, shape.indices())))


def _box(cells: list[int], shape: Shape) -> tuple[Point, Point]:
    xs, ys = zip(*map(shape.centre, cells), strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def _span(cells: list[int], shape: Shape) -> float:
    (left, top), (right, bottom) = _box(cells, shape)
    return max(right - left, bottom - top)
