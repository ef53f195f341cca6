"""A campaign's TOML file: a list of levels, with what each must and must not need."""

import os
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple

from mines.board.cells import brief
from mines.errors import InvalidInput
from mines.formats.lines import MAX_CHARACTERS, Line
from mines.formats.registry import announced_by
from mines.workshop.wanted import ANY, Wanted

VERSION = 1


class _Kind(NamedTuple):
    """The types that TOML may give a key's value, and how a message names them."""

    types: tuple[type, ...]
    words: str


_TEXT = _Kind((str,), "text in quotes")
_FLAG = _Kind((bool,), "true or false")
_WHOLE = _Kind((int,), "a whole number")
_NUMBER = _Kind((int, float), "a number")

_TOP_KEYS = {
    "version": _WHOLE,
    "title": _TEXT,
    "defaults": _Kind((dict,), "a table, under [defaults]"),
    "level": _Kind((list,), "a list of tables, each under [[level]]"),
}
_READING_KEYS = {  # each is the command line's option of the same name
    "format": _TEXT,
    "symbols": _TEXT,
    "select": _TEXT,
    "size": _Kind((str,), 'text such as "9x12"'),
    "total": _WHOLE,
    "start": _Kind((list, str), "[row, col], or a tile's name"),
    "trust_flags": _FLAG,
}
_DEFAULT_KEYS = {
    "require": _Kind((list, dict, str), 'a list such as ["overlap:3"], or a table'),
    "forbid": _Kind((list, str), 'a list such as ["chain"]'),
    "first": _TEXT,
    "grade": _TEXT,
    "min_score": _NUMBER,
    "max_score": _NUMBER,
    "use_total": _FLAG,
    "from_view": _FLAG,
    **_READING_KEYS,
}
_LEVEL_KEYS = {"file": _TEXT, "title": _TEXT, **_DEFAULT_KEYS}


@dataclass(frozen=True)
class Listing:
    """One [[level]] of the file, with the defaults filled in. A bad one has an `error`."""

    source: str
    title: str = ""
    wanted: Wanted = ANY
    use_total: bool = True
    from_view: bool = False
    reading: Mapping[str, Any] = field(default_factory=dict)
    error: InvalidInput | None = None


class Campaign(NamedTuple):
    title: str
    listings: list[Listing]


def read_campaign(path: str) -> Campaign:
    """A fault in one level is kept as its listing's error. Any other raises InvalidInput."""
    try:
        top = _parsed(path)
        # A later version may have keys that this one lacks, so it is named before they are.
        if type(version := top.get("version", VERSION)) is int and version != VERSION:
            advice = "; it needs a newer release of mines" if version > VERSION else ""
            raise InvalidInput(f"this is version {brief(version)}, not {VERSION}{advice}")
        _check_keys(top, _TOP_KEYS)
        defaults = _defaults(top.get("defaults", {}))
        if not top.get("level"):
            raise InvalidInput("it lists no level; each is a [[level]] with a file")
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None
    return Campaign(top.get("title", ""), [_listing(own, defaults, path) for own in top["level"]])


def _parsed(path: str) -> dict[str, Any]:
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise InvalidInput(f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InvalidInput("this is not UTF-8, as TOML must be; save it as UTF-8") from None
    if len(text) > MAX_CHARACTERS:
        raise InvalidInput(f"it is past the limit of {MAX_CHARACTERS // 2**20} MiB")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"this is not valid TOML: {error}") from None


def _defaults(table: dict[str, Any]) -> dict[str, Any]:
    try:
        _check_keys(table, _DEFAULT_KEYS)
        _wanted(table)
    except InvalidInput as error:
        raise InvalidInput(f"[defaults]: {error}") from None
    return table


def _listing(own: object, defaults: Mapping[str, Any], path: str) -> Listing:
    if not isinstance(own, dict):
        fault = f"a level must be a table with a file, under [[level]], not {brief(own)}"
        return Listing(path, error=InvalidInput(fault))
    file, title = (
        text if isinstance(text := own.get(key), str) else "" for key in ("file", "title")
    )
    source, keys = _source(file, path) if file else path, {**defaults, **own}
    try:
        _check_keys(own, _LEVEL_KEYS)
        if not file:
            raise InvalidInput('it names no file, as file = "level.mines" would')
        if not (os.path.exists(source) or _is_a_board(file)):
            raise InvalidInput("there is no such file; a path starts from the campaign's folder")
        if "total" in keys and not keys.get("use_total", True):
            raise InvalidInput("give a total or use_total = false, not both")
        return Listing(
            source,
            title,
            _wanted_with(defaults, own),
            use_total=keys.get("use_total", True),
            from_view=keys.get("from_view", False),
            reading={key: keys[key] for key in _READING_KEYS if key in keys},
        )
    except InvalidInput as error:
        return Listing(source, title, error=error)


def _source(file: str, campaign: str) -> str:
    """A path is relative to the campaign's folder."""
    path = os.path.join(os.path.dirname(campaign), file)
    if not os.path.exists(path) and _is_a_board(file):
        return file
    return os.path.join(os.curdir, path) if path == "-" else path  # never standard input


def _is_a_board(file: str) -> bool:
    """Whether it is a game ID or a URL, which holds the board itself."""
    return announced_by(Line(1, file)) is not None


def _wanted(keys: Mapping[str, Any]) -> Wanted:
    for key in "min_score", "max_score":
        if not keys.get(key, 0) >= 0:
            raise InvalidInput(f"{key} must be 0 or more, not {brief(keys[key])}")
    require, forbid = keys.get("require", ()), keys.get("forbid", ())
    score = keys.get("min_score"), keys.get("max_score")
    return Wanted.of(keys.get("grade"), require, forbid, score, keys.get("first"))


def _wanted_with(defaults: Mapping[str, Any], own: Mapping[str, Any]) -> Wanted:
    """If a level's own keys are sound, a fault lies in how they meet the defaults."""
    _wanted(own)
    try:
        return _wanted({**defaults, **own})
    except InvalidInput as error:
        raise InvalidInput(
            f"{error}, once [defaults] is added; a key of the level replaces the one there"
        ) from None


def _check_keys(table: Mapping[str, object], kinds: Mapping[str, _Kind]) -> None:
    for key, value in table.items():
        if key not in kinds:
            raise InvalidInput(f"unknown key {brief(key)}; {_advice(key, kinds)}")
        if type(value) not in kinds[key].types:  # `isinstance` would take true for a number
            raise InvalidInput(f"{key} must be {kinds[key].words}, not {brief(value)}")


def _advice(key: str, known: Collection[str]) -> str:
    if key in _LEVEL_KEYS:
        return f"it belongs under [[level]]{' or [defaults]' if key in _DEFAULT_KEYS else ''}"
    if key in _TOP_KEYS:
        return "it belongs at the top of the file, above any table"
    if near := get_close_matches(key.lower(), known, n=1):
        return f"did you mean {near[0]}?"
    return f"choose from {', '.join(known)}"
