"""Reading Tametsi's `.puz` levels: tiles on a graph, as XML."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from xml.parsers import expat

from mines.bits import bits_of
from mines.board.cells import brief
from mines.board.graph import Graph, Tile
from mines.board.level import Level
from mines.board.plan import Count, Plan
from mines.board.rule import CLASSIC
from mines.board.shape import FARTHEST, Point
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.games.tametsi_writer import SETTINGS, tile_text
from mines.formats.lines import Line

HEADER = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|PUZZLE\b)")

_MOST_ELEMENTS = 2_000_000
_READ = (
    *("ID", "TITLE", "AUTHOR", "EDGES", "POS", "POINTS", "HAS_MINE", "SECRET", "REVEALED"),
    *("IDS", "COLOR", "IS_DARK", "TEXT_LOCATION"),
)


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
        """The only element at this path, or an empty one if there is none."""
        first, *others = self.all(path) or [_Element(path, self.line, [], [])]
        if others:
            raise others[0].line.error(f"<{others[0].tag}> is given twice")
        return first

    def error(self, path: str, cause: str) -> InvalidInput:
        return self.one(path).line.error(cause)

    def text(self, path: str) -> str:
        return "".join(self.one(path).pieces).strip()

    def words(self, path: str) -> list[str]:
        return [word for part in self.text(path).split(",") if (word := part.strip())]

    def is_true(self, path: str) -> bool:
        if (text := self.text(path).lower()) not in ("true", "false", ""):
            raise self.error(path, f"<{path}> must be true or false, not {brief(text)}")
        return text == "true"

    def points(self, path: str) -> list[Point]:
        with suppress(ValueError):
            numbers = list(map(float, self.words(path)))
            if all(abs(number) < FARTHEST for number in numbers):
                return list(zip(numbers[::2], numbers[1::2], strict=True))
        raise self.error(path, f"<{path}> must be numbers, in x,y pairs")


def _parse(lines: Sequence[Line]) -> tuple[_Element, list[str]]:
    """The root, and what kinds of thing were skipped.

    Entities can only be declared in a DOCTYPE, so refusing that turns them off.
    """
    skipped: set[str] = set()
    parser, elements = expat.ParserCreate("utf-8"), 0
    stack = [_Element("", lines[0], [], [])]

    def here() -> Line:
        return lines[min(parser.CurrentLineNumber, len(lines)) - 1]

    def start(tag: str, attributes: object) -> None:
        nonlocal elements
        if attributes:
            skipped.add("the XML attributes")
        if (elements := elements + 1) > _MOST_ELEMENTS:
            raise here().error(f"past the limit of {_MOST_ELEMENTS:,} XML elements")
        stack.append(_Element(tag, here(), [], []))
        stack[-2].children.append(stack[-1])

    def refuse(*_: object) -> None:
        raise here().error("a Tametsi level has no DOCTYPE, and entities are not read")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda text: stack[-1].pieces.append(text)
    parser.CommentHandler = lambda _: skipped.add("the comments")
    try:
        parser.Parse("\n".join(line.text for line in lines).lstrip().encode(errors="replace"), True)
    except expat.ExpatError as error:
        cause = f"not valid XML: {expat.ErrorString(error.code)}"
        raise here().error(cause, error.offset) from None
    return stack[0].children[0], sorted(skipped)


def read(lines: Sequence[Line]) -> Document:
    puzzle, omitted = _parse(lines)
    nodes = puzzle.all("GRAPH/NODE")
    if puzzle.tag != "PUZZLE" or not nodes:
        cause = "this XML is no Tametsi level, which is a PUZZLE with a GRAPH of NODEs"
        raise puzzle.line.error(cause)
    names: dict[str, int] = {}
    for at, node in enumerate(nodes):
        if not (name := node.text("ID")) or names.setdefault(name, at) != at:
            raise node.error("ID", f"duplicate ID {brief(name)}" if name else "a NODE needs an ID")

    def listed(element: _Element, path: str, what: str) -> list[str]:
        words = list(dict.fromkeys(element.words(path)))
        if unknown := [word for word in words if word not in names]:
            raise element.error(path, f"unknown {what} {brief(unknown[0])}: no NODE has that ID")
        return words

    def marked(path: str) -> int:
        return bits_of([at for at, node in enumerate(nodes) if node.is_true(path)])

    def tile(name: str, node: _Element) -> Tile:
        neighbours = tuple(listed(node, "EDGES", "neighbour"))
        centre = next(iter(node.points("POS")), None)
        return Tile(name, neighbours, centre, outline=tuple(node.points("POLY/POINTS")))

    shape, counts = Graph(map(tile, names, nodes)), []
    for hint in puzzle.all("HINT_LIST/HINT"):
        colour = hint.text("COLOR").lower() or "gray"
        colour = f"dark {colour}" if hint.is_true("IS_DARK") else colour
        cells = sorted(map(shape.index, listed(hint, "IDS", "tile")))
        counts.append(Count("group", colour, tuple(cells), colour=colour))
    for hint in puzzle.all("COLUMN_HINT_LIST/COLUMN_HINT"):
        line = listed(hint, "IDS", "tile")
        words = f"from tile {line[0]} to tile {line[-1]}" if line else "of no tiles"
        anchor = next(iter(hint.points("TEXT_LOCATION")), None)
        counts.append(Count("line", words, tuple(map(shape.index, line)), anchor=anchor))
    mines, title = marked("HAS_MINE"), puzzle.text("TITLE")
    kinds = {CLASSIC: shape.full & ~mines & ~marked("SECRET")}
    level = Level.of(Plan(shape, tuple(counts)), mines, shown=marked("REVEALED"), kinds=kinds)
    if _has_other_settings(puzzle, title):
        omitted.append("the game's settings")
    extra, puzzle_id = {"author": puzzle.text("META/AUTHOR") or None}, puzzle.text("ID")
    return Document(level, title=title, extra=extra, omitted=tuple(omitted), puzzle_id=puzzle_id)


def _has_other_settings(puzzle: _Element, title: str) -> bool:
    """Whether any element that is not read differs from what the writer would put there."""
    written = SETTINGS | {"TILE_TEXT": tile_text(title)}
    elements = [puzzle]
    for element in elements:
        elements += element.children
        text = "".join(element.pieces).strip()
        if element.tag not in _READ and text != written.get(element.tag, ""):
            return True
    return False
