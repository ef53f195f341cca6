"""The boards in a JSON list, or in the part of a JSON file that a JMESPath selects."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from mines.board.cells import brief
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.formats.lines import Line, has_words
from mines.formats.options import ReadOptions
from mines.formats.own import json_board
from mines.formats.registry import GRIDS, announced_by, read_lines
from mines.formats.sniff import json_search

_DEEPEST = 8  # how far lists of boards may nest; each wildcard of a JMESPath adds one list


def boards_in(
    lines: Sequence[Line], options: ReadOptions
) -> Iterator[tuple[str, Callable[[], Document]]]:
    """Each board's index, such as "[2]" or "" if it is alone, with a function that reads it."""
    lines = _without_margins(lines)
    whole = json_board.parse(lines)
    selected = whole if options.select is None else _search(options.select, whole, options)
    # The object that holds a grid may hold its total too.
    parents = {
        id(item): (path, value)
        for path, value in json_search.walk(whole if options.select else {})
        if isinstance(value, dict)
        for item in value.values()
    }

    def read(value: Any) -> Document:
        if isinstance(value, dict):
            document = json_board.from_object(value, lines[0], options)
        elif not isinstance(value, str | list) or not value or _is_a_collection(value, options):
            raise InvalidInput(f"expected a board, not {brief(value)}")
        elif isinstance(value, str) and _shows_its_format(value):
            document = read_lines(json_search.lines_of(value), options)
        elif options.format not in (None, "json", *GRIDS):
            raise InvalidInput(f"this is a bare grid, and is not in the {options.format} format")
        else:
            owners = [parents[id(value)]] if id(value) in parents else []
            return json_search.read_grid(value, owners, options)
        omitted = (json_search.THE_REST,) if options.select else ()
        return replace(document, omitted=(*document.omitted, *omitted))

    return ((index, partial(read, value)) for index, value in _items(selected, options))


def _without_margins(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines of JSON, less any title, comments and code fence."""
    for n, line in enumerate(lines):
        if line.text.lstrip().startswith(("{", "[")):
            return [it for it in lines[n:] if not it.text.lstrip().startswith(("#", "//", "```"))]
        if not has_words(line):
            break
    raise InvalidInput("--select is for JSON, and this is not JSON")


def _search(select: str, data: Any, options: ReadOptions) -> Any:
    import jmespath

    try:
        selected = jmespath.search(select, data)
    except (ValueError, TypeError, RecursionError) as error:  # the library's own are ValueErrors
        cause = str(error).splitlines()[0].rstrip(":")
        raise InvalidInput(f"--select {brief(select)} is no JMESPath that fits: {cause}") from None
    if selected in (None, []):
        advice = json_search.what_to_select(data, options)
        raise InvalidInput(f"--select {brief(select)} selects nothing; {advice}")
    return selected


def _items(value: Any, options: ReadOptions, index: str = "") -> Iterator[tuple[str, Any]]:
    """A list is a collection if it has boards in it, and is otherwise a board's rows."""
    if index.count("[") < _DEEPEST and _is_a_collection(value, options):
        for n, item in enumerate(value):
            yield from _items(item, options, f"{index}[{n}]")
    else:
        yield index, value


def _is_a_collection(value: Any, options: ReadOptions) -> bool:
    return isinstance(value, list) and any(_is_more_than_a_row(item, options) for item in value)


def _is_more_than_a_row(item: Any, options: ReadOptions) -> bool:
    if isinstance(item, str):
        return "\n" in item.strip() or _shows_its_format(item)
    if not isinstance(item, list):
        return isinstance(item, dict)
    is_nested = not {list, dict}.isdisjoint(map(type, item))
    return is_nested or json_search.is_a_grid(item, options) or _is_a_collection(item, options)


def _shows_its_format(text: str) -> bool:
    return announced_by(Line(1, text.lstrip().split("\n")[0])) is not None
