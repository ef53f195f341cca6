"""Writing Tametsi's `.puz` levels, with only the colours and the IDs that the game allows."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256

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
    lacks = {
        "always tells the total": not level.tells_total,
        "has no run rules": RUN in level.rule_names,
        "has no mines with a number": NUMBERED_MINE in level.rule_names,
    }
    for why in filter(lacks.get, lacks):
        raise InvalidInput(f"a Tametsi file cannot hold this level: the game {why}")
    return "".join(f"{line}\n" for line in _Writer(level).lines(document))


class _Writer:
    def __init__(self, level: Level) -> None:
        self._level, self._shape = level, level.plan.shape
        self._scale = 1 if isinstance(level.plan.shape, Graph) else _SCALE
        cells = indices(level.plan.shape.full)
        names = [level.plan.shape.cell(at) for at in cells]
        keeps = all(isinstance(name, str) and _TILE_ID.fullmatch(name) for name in names)
        self._ids = dict(zip(cells, names if keeps else map(str, range(len(cells))), strict=True))

    def lines(self, document: Document) -> Iterator[str]:
        title = document.title or "Untitled"
        body = list(self._body(title, str(document.extra.get("author") or "")))
        has_an_id = _PUZZLE_ID.fullmatch(document.puzzle_id)
        puzzle_id = document.puzzle_id if has_an_id else _new_id(title, body)
        yield from ("<PUZZLE>", _tag(1, "ID", puzzle_id), *body, "</PUZZLE>")

    def _body(self, title: str, author: str) -> Iterator[str]:
        yield from ("  <META>", _tag(2, "TILE_TEXT", tile_text(title)), _tag(2, "AUTHOR", author))
        yield from (*_tags(2, _MENU), "  </META>", _tag(1, "TITLE", title), "  <GRAPH>")
        for at in self._ids:
            yield from self._node(at)
        yield "  </GRAPH>"
        yield from self._hints()
        yield from _tags(1, _SCREEN)

    def _node(self, at: int) -> Iterator[str]:
        level, shape = self._level, self._shape
        yield from (
            "    <NODE>",
            _tag(3, "ID", self._ids[at]),
            _tag(3, "EDGES", self._listed(shape.near(at))),
        )
        yield from (_tag(3, "POS", self._points([shape.centre(at)])), "      <POLY>")
        yield from (_tag(4, "POINTS", self._points(shape.outline(at))), "      </POLY>")
        is_mine = at in level.mine_set
        states = {
            "HAS_MINE": is_mine,
            "SECRET": at in level.silent and not is_mine,
            "REVEALED": at in level.shown_set,
        }
        yield from (_tag(3, tag, str(state).lower()) for tag, state in states.items())
        yield "    </NODE>"

    def _hints(self) -> Iterator[str]:
        groups, lines = _groups_and_lines(self._level.plan.counts)
        yield "  <HINT_LIST>"
        for count, colour in zip(groups, _colours_for(groups), strict=True):
            yield from ("    <HINT>", _tag(3, "IDS", self._listed(count.cells)))
            yield _tag(3, "COLOR", colour.removeprefix(_DARK).upper())
            yield from (_tag(3, "IS_DARK", str(colour.startswith(_DARK)).lower()), "    </HINT>")
        yield from ("  </HINT_LIST>", "  <COLUMN_HINT_LIST>")
        for number, count in enumerate(lines):
            anchor = self._level.plan.anchor(count) or _below(self._shape, number)
            yield from ("    <COLUMN_HINT>", _tag(3, "IDS", self._listed(count.cells)))
            yield _tag(3, "TEXT_LOCATION", self._points([anchor]))
            yield from (*_tags(3, _LETTERING), "    </COLUMN_HINT>")
        yield "  </COLUMN_HINT_LIST>"

    def _listed(self, cells: Sequence[int]) -> str:
        return ",".join(self._ids[at] for at in cells)

    def _points(self, points: Sequence[Point]) -> str:
        return ",".join(
            repr(float(n) if self._scale == 1 else round(n * _SCALE, 3))
            for point in points
            for n in point
        )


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
        if (
            count.kind == "group"
            and painted.isdisjoint(count.cells)
            and len(groups) < len(_COLOURS)
        ):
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
    xs, ys = zip(*map(shape.centre, indices(shape.full)), strict=True)
    return min(xs) + number * shape.pitch, max(ys) + shape.pitch


def _tags(depth: int, texts: dict[str, str]) -> list[str]:
    return [_tag(depth, name, text) for name, text in texts.items()]


def _tag(depth: int, name: str, text: str) -> str:
    safe = one_line(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return f"{'  ' * depth}<{name}>{safe}</{name}>"
