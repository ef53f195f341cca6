"""Reading boards as JSON objects: our own versioned form, and the plain ones that people write."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from mines.board.boards import as_level
from mines.board.cells import as_list, brief
from mines.board.layout import Layout
from mines.board.position import Position, from_code_rows
from mines.errors import InvalidInput
from mines.formats.document import CREDITS, Document
from mines.formats.lines import Line, Row, decode_rows, only_place
from mines.formats.options import INFERRED, ReadOptions
from mines.formats.own import game_terms
from mines.formats.own.json_writer import NAME, PROGRESS
from mines.formats.own.sections import HIT_SYMBOL, POSITION_SYMBOLS
from mines.formats.sniff import grids, json_search
from mines.formats.stored_rules import refuse_stray_rules

_ROWS, _COLS = ("rows", "m", "height"), ("cols", "n", "columns", "width")
_MINES, _TOTALS = ("mines", "bombs"), ("total", "total_mines")
VERSION_1_KEYS = {"format", "version", "title", "start", "position", "field", "board"}
VERSION_1_KEYS |= {*_ROWS, *_COLS, *_MINES, *_TOTALS, *CREDITS, *PROGRESS}

_OUR_FORMATS = re.compile(rf"\s*{NAME}\b", re.I)  # certificates too, but not "minesweeper"
_CHECKIO = frozenset(range(-1, 10))
_EXACT = 2**53  # past this a float may not be the integer that was written


def parse(lines: Sequence[Line]) -> Any:
    """JSON, with every failure turned into InvalidInput."""
    try:
        text = "\n".join(line.text for line in lines)
        return json.loads(text, object_pairs_hook=_no_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        line = lines[min(error.lineno, len(lines)) - 1]
        raise line.error(f"not valid JSON: {error.msg}", error.colno - 1) from None
    except RecursionError:
        raise lines[0].error("the JSON is nested too deeply") from None
    except InvalidInput:
        raise
    except ValueError:
        raise lines[0].error("the JSON holds a number that is far too long") from None


def _number(text: str) -> float:
    """Some programs write every number as a float."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < _EXACT else number


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for key, value in pairs:
        if key in merged:
            raise InvalidInput(f"the JSON key {brief(key)} is given twice")
        merged[key] = value
    return merged


def check_version(data: Any, name: str, newest: int) -> None:
    """Make sure that `data` is a JSON object of one of our formats, in a version that we read."""
    if not isinstance(data, Mapping) or str(data.get("format")).strip().lower() != name:
        raise InvalidInput(f'expected a JSON object with "format": "{name}"')
    if type(data.get("version")) is not int or not 1 <= data["version"] <= newest:
        found = brief(data.get("version"))
        raise InvalidInput(f"this release reads {name} up to version {newest}, not {found}")


def read(lines: Sequence[Line], options: ReadOptions = INFERRED) -> Document:
    return from_object(parse(lines), lines[0], options)


def from_object(data: Any, place: Line, options: ReadOptions) -> Document:
    """An object with none of the keys that we know is searched for a grid."""
    if not isinstance(data, dict):
        raise place.error(f"expected a JSON object, not {brief(data)}")
    lowered = {key.lower(): value for key, value in data.items()}
    options = options._replace(format=None) if options.format == "json" else options
    has_a_legend = bool(options.format or options.symbols)
    is_ours = bool(_OUR_FORMATS.match(str(lowered.get("format"))))
    if is_ours and has_a_legend:
        raise InvalidInput("symbols are for a bare grid, and this is in the json format")
    if not is_ours or lowered.get("version") == 1:
        for key, value in lowered.items():
            refuse_stray_rules(key, value, 'need "format": "mines" and "version": 3')
    if is_ours or (_has_known_keys(lowered) and not has_a_legend):
        return _from_known_keys(lowered, place)
    return json_search.read(data, options)


def _has_known_keys(data: Mapping[str, Any]) -> bool:
    """Other programs use the same keys for other things, so the values must be of our kinds too."""

    def rows_of(key: str, kind: type) -> list[Any]:
        value = data.get(key)
        is_a_list = isinstance(value, list) and all(isinstance(row, kind) for row in value)
        return data[key] if is_a_list else []

    symbols = set("".join(rows_of("position", str)).lower())
    field = [cell for row in rows_of("field", list) for cell in row]
    values = set(field) if set(map(type, field)) == {int} else set()
    board = data.get("board")
    # minesweepr writes x for hidden. A board on several lines with no total may be any program's.
    is_minesweeprs = isinstance(board, str) and (
        "\n" not in board or ("total_mines" in data and "x" in board.lower())
    )
    has_a_size = not data.keys().isdisjoint(_ROWS + _COLS)
    has_pairs = any(
        isinstance(data.get(key), list) and not json_search.is_a_grid(data[key], INFERRED)
        for key in _MINES
    )
    is_a_position = bool(symbols) and symbols <= POSITION_SYMBOLS.keys()
    is_a_field = bool(values) and values <= _CHECKIO and values != {0, 1}
    return is_a_position or is_a_field or is_minesweeprs or (has_a_size and has_pairs)


def _from_known_keys(data: dict[str, Any], place: Line) -> Document:
    if "format" in data:
        check_version(data, NAME, newest=game_terms.VERSION)
        if data["version"] == game_terms.VERSION:
            return _with_terms(data, place)
    game_terms.refuse_stray_terms(data)
    if "format" in data and data["version"] > 1:
        from mines.formats.own import level_json  # msgspec takes a while to load

        return level_json.read(data)

    def first_of(*keys: str) -> Any:
        return next((data[key] for key in keys if data.get(key) is not None), None)

    rows, cols = first_of(*_ROWS), first_of(*_COLS)
    mines, total = first_of(*_MINES), first_of(*_TOTALS)
    if type(mines) is int and total is None:
        mines, total = None, mines
    layout = position = hit = None
    if mines is not None and (rows, cols) != (None, None):
        layout = Layout(rows, cols, mines)
    if "position" in data:
        position = _own_position(data["position"], place)
        hit = only_place(data["position"], HIT_SYMBOL)
    elif "field" in data:
        position = Position.from_field(data["field"])
    elif isinstance(data.get("board"), str):
        text = [Line(place.number, row) for row in data["board"].split()]
        position = grids.read(text or [Line(place.number, "")], ReadOptions("minesweepr")).position
    if not (layout or position):
        raise place.error('a board needs "rows", "cols" and "mines", or a "position" or a "field"')
    if position and (rows, cols) not in ((None, None), (position.rows, position.cols)):
        raise place.error(f'the position is {position.rows} x {position.cols}, not "rows" x "cols"')

    document = Document(layout, position, str(first_of("title") or ""), extra=data, hit=hit)
    return document.completed(document.total if total is None else total, first_of("start"))


def _with_terms(data: dict[str, Any], place: Line) -> Document:
    terms, is_a_level = game_terms.terms_in(data), "shape" in data
    rest = {key: value for key, value in data.items() if key not in game_terms.KEYS}
    document = from_object(rest | {"version": 3 if is_a_level else 1}, place, INFERRED)
    # A level is not made a layout here, whose start would flood and so change what luck saw.
    board = as_level(document.require_board()) if is_a_level else document.board
    return replace(document, board=board, terms=terms)


def _own_position(value: Any, place: Line) -> Position:
    rows = as_list(value, '"position"')
    if not rows or not all(isinstance(row, str) for row in rows):
        raise place.error('"position" must be a list of strings, one for each row')
    return from_code_rows(decode_rows([Row(place, row) for row in rows], POSITION_SYMBOLS))
