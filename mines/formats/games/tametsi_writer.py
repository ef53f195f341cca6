"""Writing Tametsi's `.puz` levels, with only the colours and the IDs that the game allows."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import starmap
from typing import Any

from mines.bits import indices
from mines.board.graph import Graph
from mines.board.level import Level
from mines.board.plan import Count
from mines.board.shape import Point, Shape
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.lines import one_line
from mines.rules.numbered_mines import NUMBERED_MINE
from mines.rules.runs import RUN

_MENU = {
    "NEXT_PUZZLE_ID": "",
    "UNLOCKED_BY_AMOUNT": "false",
    "REQUIRE_ALL_UNLOCK_PUZZLES": "false",
    "REQUIRE_PERFECT": "false",
    "UNLOCK_PUZZLES": "",
    "UNLOCK_AMOUNT": "0",
}
_SCREEN = {"TEXT": "", "TEXT_POS": "0.0,0.0", "CORNER_FLAG": "false"}
_LETTERING = {"TEXT_ROTATION": "0.0", "TEXT_SIZE_FACTOR": "1.0"}
SETTINGS = _MENU | _SCREEN | _LETTERING
"""What is written for the elements that mean nothing to the puzzle."""

_DARK = "dark "
_HUES = ("red", "orange", "yellow", "green", "blue", "indigo", "violet", "pink")
# In the order in which they are handed out. Grey is last, since it is the least like a colour.
_COLOURS = (*_HUES, *(_DARK + hue for hue in _HUES), "grey", _DARK + "grey")
_NEAREST_HUE = {"purple": "violet", "gray": "grey"}
_PUZZLE_ID = re.compile("[A-Za-z0-9]+")
_TILE_ID = re.compile("0|[1-9][0-9]{0,8}")
_TITLE_IN_ID, _DIGEST_IN_ID = 24, 10  # characters
_SCALE = 10  # the game's units from one grid cell to the next


def write(document: Document) -> str:
    level = document.require_start()
    if not level.tells_total:
        raise _cannot("always tells the total")
    if RUN in level.rule_names:
        raise _cannot("has no run rules")
    if NUMBERED_MINE in level.rule_names:
        raise _cannot("has no mines with a number")
    title, author = document.title or "Untitled", str(document.extra.get("author") or "")
    meta = {"TILE_TEXT": tile_text(title), "AUTHOR": author, **_MENU}
    body = list(_xml({"META": meta, "TITLE": title, **_board(level), **_SCREEN}))
    has_an_id = _PUZZLE_ID.fullmatch(document.puzzle_id)
    puzzle_id = document.puzzle_id if has_an_id else _new_id(title, body)
    return "\n".join(["<PUZZLE>", *_xml({"ID": puzzle_id}), *body, "</PUZZLE>", ""])


def _cannot(why: str) -> InvalidInput:
    return InvalidInput(f"a Tametsi file cannot hold this level: the game {why}")


def _board(level: Level) -> dict[str, Any]:
    """The elements for the tiles and the counts, in the form that `_xml` takes."""
    shape, cells = level.plan.shape, indices(level.plan.shape.full)
    names = [shape.cell(at) for at in cells]
    names_are_ids = all(isinstance(name, str) and _TILE_ID.fullmatch(name) for name in names)
    ids = dict(zip(cells, names if names_are_ids else map(str, range(len(cells))), strict=True))
    is_a_graph = isinstance(shape, Graph)

    def listed(tiles: Sequence[int]) -> str:
        return ",".join(ids[at] for at in tiles)

    def points(*places: Point) -> str:
        numbers = (n for place in places for n in place)
        return ",".join(repr(float(n) if is_a_graph else round(n * _SCALE, 3)) for n in numbers)

    def node(at: int) -> dict[str, Any]:
        return {
            "ID": ids[at],
            "EDGES": listed(shape.near(at)),
            "POS": points(shape.centre(at)),
            "POLY": {"POINTS": points(*shape.outline(at))},
            "HAS_MINE": at in level.mine_set,
            "SECRET": at in level.silent and at not in level.mine_set,
            "REVEALED": at in level.shown_set,
        }

    def hint(group: Count, colour: str) -> dict[str, Any]:
        hue, is_dark = colour.removeprefix(_DARK), colour.startswith(_DARK)
        return {"IDS": listed(group.cells), "COLOR": hue.upper(), "IS_DARK": is_dark}

    def column_hint(number: int, line: Count) -> dict[str, Any]:
        anchor = level.plan.anchor(line) or _below(shape, number)
        return {"IDS": listed(line.cells), "TEXT_LOCATION": points(anchor), **_LETTERING}

    groups, lines = _groups_and_lines(level.plan.counts)
    return {
        "GRAPH": {"NODE": map(node, cells)},
        "HINT_LIST": {"HINT": map(hint, groups, _colours_for(groups))},
        "COLUMN_HINT_LIST": {"COLUMN_HINT": starmap(column_hint, enumerate(lines))},
    }


def tile_text(title: str) -> str:
    """What the game's menu shows on the level's button."""
    return one_line(one_line(title)[:3].upper())


def _new_id(title: str, body: Sequence[str]) -> str:
    """The game shows one puzzle for each ID, so levels that share a title must not share that."""
    digest = sha256("\n".join(body).encode(errors="replace")).hexdigest()
    return "".join(_PUZZLE_ID.findall(title))[:_TITLE_IN_ID] + digest[:_DIGEST_IN_ID]


def _groups_and_lines(counts: Sequence[Count]) -> tuple[list[Count], list[Count]]:
    """A tile has one colour, so a group that overlaps an earlier one is told as a line."""
    groups: list[Count] = []
    lines, painted = [], set[int]()
    for count in counts:
        has_a_colour = count.kind == "group" and len(groups) < len(_COLOURS)
        if has_a_colour and painted.isdisjoint(count.cells):
            groups.append(count)
            painted.update(count.cells)
        elif count.cells:
            lines.append(count)
    return groups, lines


def _colours_for(groups: Sequence[Count]) -> list[str]:
    """Each group has the colour that it names, if the game has it, and the rest have spare ones."""
    named = [(group.colour or group.label).lower() for group in groups]
    nearest = [" ".join(_NEAREST_HUE.get(word, word) for word in name.split()) for name in named]
    chosen: dict[int, str] = {}
    for wishes in named, nearest, [group.label.lower() for group in groups]:
        for number, wish in enumerate(wishes):
            if wish in _COLOURS and wish not in chosen.values():
                chosen.setdefault(number, wish)
    spare = (colour for colour in _COLOURS if colour not in chosen.values())
    return [chosen.get(number) or next(spare) for number in range(len(groups))]


def _below(shape: Shape, number: int) -> Point:
    """A place under the board, for the number of a line that has no place of its own."""
    xs, ys = zip(*map(shape.centre, indices(shape.full)), strict=True)
    return min(xs) + number * shape.pitch, max(ys) + shape.pitch


def _xml(elements: dict[str, Any], indent: str = "  ") -> Iterator[str]:
    """Each key is a tag. Its value is a text, a bool, a dict of children, or several such dicts."""
    for tag, value in elements.items():
        if isinstance(value, bool):
            yield f"{indent}<{tag}>{str(value).lower()}</{tag}>"
        elif isinstance(value, str):
            text = one_line(value).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            yield f"{indent}<{tag}>{text}</{tag}>"
        else:
            for children in [value] if isinstance(value, dict) else value:
                yield from (f"{indent}<{tag}>", *_xml(children, indent + "  "), f"{indent}</{tag}>")
