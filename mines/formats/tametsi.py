"""Tametsi's `.puz` levels: tiles on a graph, as XML."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple
from xml.parsers import expat

from mines.bits import bits_of, indices
from mines.board.cells import brief
from mines.board.graph import Graph, Tile
from mines.board.plan import Count, Plan
from mines.board.shape import Point, Shape
from mines.board.truth import Truth
from mines.errors import InvalidInput
from mines.formats.document import Document, holding
from mines.formats.level_json import as_point
from mines.formats.lines import Line, at_line, one_line

HEADER = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|PUZZLE\b)")

_MOST_ELEMENTS = 2_000_000
_COLOURS = ("RED", "ORANGE", "YELLOW", "GREEN", "BLUE", "PURPLE")
_SCALE = 10  # the game's units from one grid cell to the next


class _Element(NamedTuple):
    tag: str
    line: Line
    pieces: list[str]
    children: "list[_Element]"

    def all(self, path: str) -> "list[_Element]":
        found = [self]
        for tag in path.split("/"):
            found = [child for element in found for child in element.children if child.tag == tag]
        return found

    def one(self, path: str) -> "_Element":
        """An empty stand-in, if there is none."""
        first, *others = self.all(path) or [_Element(path, self.line, [], [])]
        if others:
            raise others[0].line.error(f"<{others[0].tag}> is given twice")
        return first

    def text(self, path: str) -> str:
        return "".join(self.one(path).pieces).strip()

    def words(self, path: str) -> list[str]:
        return [word for part in self.text(path).split(",") if (word := part.strip())]

    def is_true(self, path: str) -> bool:
        if (text := self.text(path).lower()) not in ("true", "false", ""):
            raise self.one(path).line.error(f"<{path}> must be true or false, not {brief(text)}")
        return text == "true"

    def points(self, path: str) -> list[Point]:
        try:
            numbers = list(map(float, self.words(path)))
            return [as_point(pair) for pair in zip(numbers[::2], numbers[1::2], strict=True)]
        except ValueError:
            raise self.one(path).line.error(f"<{path}> must be numbers, in x,y pairs") from None


def _parse(lines: Sequence[Line]) -> _Element:
    """Entities can only be declared in a DOCTYPE, so refusing that turns them off."""
    parser, elements = expat.ParserCreate("utf-8"), 0
    stack = [_Element("", lines[0], [], [])]

    def here() -> Line:
        return lines[min(parser.CurrentLineNumber, len(lines)) - 1]

    def start(tag: str, _: object) -> None:
        nonlocal elements
        if (elements := elements + 1) > _MOST_ELEMENTS:
            raise here().error(f"past the limit of {_MOST_ELEMENTS:,} XML elements")
        stack.append(_Element(tag, here(), [], []))
        stack[-2].children.append(stack[-1])

    def refuse(*_: object) -> None:
        raise here().error("a Tametsi level has no DOCTYPE, and entities are not read")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda text: stack[-1].pieces.append(text)
    try:
        parser.Parse("\n".join(line.text for line in lines).lstrip().encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise here().error(
            f"not valid XML: {expat.ErrorString(error.code)}", error.offset
        ) from None
    return stack[0].children[0]


def read(lines: Sequence[Line]) -> Document:
    puzzle = _parse(lines)
    nodes = puzzle.all("GRAPH/NODE")
    if puzzle.tag != "PUZZLE" or not nodes:
        raise puzzle.line.error(
            "this XML is no Tametsi level, which is a PUZZLE with a GRAPH of NODEs"
        )
    names: dict[str, int] = {}
    for at, node in enumerate(nodes):
        if not (name := node.text("ID")) or names.setdefault(name, at) != at:
            raise node.one("ID").line.error(
                f"duplicate ID {brief(name)}" if name else "a NODE needs an ID"
            )

    def listed(element: _Element, path: str, what: str) -> list[str]:
        words = list(dict.fromkeys(element.words(path)))
        if unknown := [word for word in words if word not in names]:
            raise element.one(path).line.error(
                f"unknown {what} {brief(unknown[0])}: no NODE has that ID"
            )
        return words

    def marked(path: str) -> int:
        return bits_of([at for at, node in enumerate(nodes) if node.is_true(path)])

    shape = Graph(
        Tile(
            name,
            tuple(listed(node, "EDGES", "neighbour")),
            next(iter(node.points("POS")), None),
            tuple(node.points("POLY/POINTS")),
        )
        for name, node in zip(names, nodes, strict=True)
    )
    counts = []
    for hint in puzzle.all("HINT_LIST/HINT"):
        colour = "dark " * hint.is_true("IS_DARK") + (hint.text("COLOR").lower() or "gray")
        cells = sorted(map(shape.index, listed(hint, "IDS", "tile")))
        counts.append(Count("group", colour, tuple(cells), colour=colour))
    for hint in puzzle.all("COLUMN_HINT_LIST/COLUMN_HINT"):
        line = listed(hint, "IDS", "tile")
        words = f"from tile {line[0]} to tile {line[-1]}" if line else "of no tiles"
        anchor = next(iter(hint.points("TEXT_LOCATION")), None)
        counts.append(Count("line", words, tuple(map(shape.index, line)), anchor=anchor))
    mines = marked("HAS_MINE")
    with at_line(puzzle.line):
        truth = Truth(
            Plan(shape, tuple(counts)),
            mines,
            marked("REVEALED"),
            shape.full & ~mines & ~marked("SECRET"),
        )
    document = holding(truth, None, puzzle.text("TITLE"))
    return replace(
        document, extra={"author": puzzle.text("META/AUTHOR") or None, "the game's settings": True}
    )


def write(document: Document) -> str:
    truth = document.as_level()
    lacks = {
        "always tells the total": not truth.tells_total,
        "has no run rules": truth.runs or any(count.run for count in truth.plan.counts),
        "has no mines with a number": truth.numbered & truth.mines,
    }
    for why in filter(lacks.get, lacks):
        raise InvalidInput(f"a Tametsi file cannot hold this level: the game {why}")
    return "".join(f"{line}\n" for line in _Writer(truth).lines(document))


class _Writer:
    def __init__(self, truth: Truth) -> None:
        self._truth, self._shape = truth, truth.shape
        self._scale = 1 if isinstance(truth.shape, Graph) else _SCALE
        cells = indices(truth.shape.full)
        names = [truth.shape.cell(at) for at in cells]
        keeps = all(isinstance(name, str) and name.isdecimal() for name in names)
        self._ids = dict(zip(cells, names if keeps else map(str, range(len(cells))), strict=True))

    def lines(self, document: Document) -> Iterator[str]:
        title = document.title or "Untitled"
        yield from ("<PUZZLE>", _tag(1, "ID", re.sub(r"\W", "", title)), "  <META>")
        yield _tag(2, "TILE_TEXT", title[:3].upper())
        yield _tag(2, "AUTHOR", str(document.extra.get("author") or ""))
        yield _tag(2, "NEXT_PUZZLE_ID", "")
        for tag in "UNLOCKED_BY_AMOUNT", "REQUIRE_ALL_UNLOCK_PUZZLES", "REQUIRE_PERFECT":
            yield _tag(2, tag, "false")
        yield from (_tag(2, "UNLOCK_PUZZLES", ""), _tag(2, "UNLOCK_AMOUNT", "0"), "  </META>")
        yield from (_tag(1, "TITLE", title), "  <GRAPH>")
        for at in self._ids:
            yield from self._node(at)
        yield "  </GRAPH>"
        yield from self._hints()
        yield from (
            _tag(1, "TEXT", ""),
            _tag(1, "TEXT_POS", "0.0,0.0"),
            _tag(1, "CORNER_FLAG", "false"),
            "</PUZZLE>",
        )

    def _node(self, at: int) -> Iterator[str]:
        truth, shape = self._truth, self._shape
        yield from (
            "    <NODE>",
            _tag(3, "ID", self._ids[at]),
            _tag(3, "EDGES", self._listed(shape.near(at))),
        )
        yield from (_tag(3, "POS", self._points([shape.centre(at)])), "      <POLY>")
        yield from (_tag(4, "POINTS", self._points(shape.outline(at))), "      </POLY>")
        is_mine = at in truth.mine_set
        states = {
            "HAS_MINE": is_mine,
            "SECRET": at in truth.silent and not is_mine,
            "REVEALED": at in truth.shown_set,
        }
        yield from (_tag(3, tag, str(state).lower()) for tag, state in states.items())
        yield "    </NODE>"

    def _hints(self) -> Iterator[str]:
        """A tile has one colour, so a group that overlaps an earlier one is told as a line."""
        colours: dict[str, Count] = {}
        lines, painted = [], set[int]()
        for count in self._truth.plan.counts:
            spare = [
                name
                for plain in ("", "dark ")
                for c in _COLOURS
                if (name := plain + c.lower()) not in colours
            ]
            if count.kind == "group" and painted.isdisjoint(count.cells) and spare:
                own = count.colour or (count.label.lower() if count.label.lower() in spare else "")
                colours[own if own and own not in colours else spare[0]] = count
                painted.update(count.cells)
            elif count.cells:
                lines.append(count)
        yield "  <HINT_LIST>"
        for colour, count in colours.items():
            yield from ("    <HINT>", _tag(3, "IDS", self._listed(count.cells)))
            yield _tag(3, "COLOR", colour.removeprefix("dark ").upper())
            yield from (_tag(3, "IS_DARK", str(colour.startswith("dark ")).lower()), "    </HINT>")
        yield from ("  </HINT_LIST>", "  <COLUMN_HINT_LIST>")
        for number, count in enumerate(lines):
            anchor = self._truth.plan.anchor(count) or _below(self._shape, number)
            yield from ("    <COLUMN_HINT>", _tag(3, "IDS", self._listed(count.cells)))
            yield from (
                _tag(3, "TEXT_LOCATION", self._points([anchor])),
                _tag(3, "TEXT_ROTATION", "0.0"),
            )
            yield from (_tag(3, "TEXT_SIZE_FACTOR", "1.0"), "    </COLUMN_HINT>")
        yield "  </COLUMN_HINT_LIST>"

    def _listed(self, cells: Sequence[int]) -> str:
        return ",".join(self._ids[at] for at in cells)

    def _points(self, points: Sequence[Point]) -> str:
        return ",".join(
            repr(float(n) if self._scale == 1 else round(n * _SCALE, 3))
            for point in points
            for n in point
        )


def _below(shape: Shape, number: int) -> Point:
    xs, ys = zip(*map(shape.centre, indices(shape.full)), strict=True)
    return min(xs) + number * shape.pitch, max(ys) + shape.pitch


def _tag(depth: int, name: str, text: str) -> str:
    safe = one_line(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return f"{'  ' * depth}<{name}>{safe}</{name}>"
