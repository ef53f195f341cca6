"""The legends that `--format` names."""

from collections.abc import Mapping, Set

from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED
from mines.formats.lines import BLANK, DIGITS
from mines.formats.sniff.legend import Legend


def _all(symbols: str, code: int) -> dict[str, int]:
    """Each space-separated symbol means `code`. An empty spreadsheet cell is as good as a dot."""
    return dict.fromkeys([*symbols.split(), BLANK] if "." in symbols else symbols.split(), code)


_GRID = _all("# ? h u _ ⬜ ⬛ 🟦", HIDDEN) | _all("f 🚩", FLAG) | _all("* x 9 💣 💥", MINE)
_MS_VIEW = _all("10 18", HIDDEN) | {"11": FLAG} | _all("12 14", UNNUMBERED) | _all("15 16", MINE)
_MARKS = _all("* x m 💣", MINE)
_NUMBERED = DIGITS | _MARKS | {"9": MINE}

_VIEWS = [  # each with its name, and what sets it apart from the others
    ("grid", "* is a known mine and . is zero", DIGITS | _GRID | _all(".", 0) | {"+": UNNUMBERED}),
    ("checkio", "-1 is hidden", DIGITS | {"-1": HIDDEN, "9": MINE}),
    ("ms-toollib", "10 is hidden", DIGITS | _MS_VIEW),
    ("minesweepr", ". is zero and x is hidden", DIGITS | {".": 0, "x": HIDDEN, "*": MINE}),
    ("dots", ". or an empty cell is hidden", _NUMBERED | _all(".", HIDDEN) | {"f": FLAG}),
    ("tatham-text", "* is a flag", DIGITS | {"-": 0, "?": HIDDEN, "*": FLAG, "!": MINE}),
]
_LAYOUTS = [
    ("ms-toollib", "-1 is a mine", DIGITS | {"-1": MINE}),
    ("mine-map", "1 is a mine", _all("0 false", HIDDEN) | _all("1 true", MINE)),
    ("mine-map", "each mark is a mine", _all(". - _ o", HIDDEN) | _MARKS | {"#": MINE}),
    ("mine-map", "each mark is a mine", {"0": HIDDEN} | _MARKS),
    ("numbers", "a layout with its numbers", _NUMBERED | _all(". -", 0) | {"#": MINE}),
]
FORMATS = tuple(dict.fromkeys(name for name, _, _ in _VIEWS + _LAYOUTS))


def legends(format: str, used: Set[str], given: Mapping[str, int]) -> list[Legend]:
    """A format's legends, with the one that lacks the fewest of the grid's symbols first."""
    found = [Legend({**codes, **given}) for name, _, codes in _VIEWS if name == format]
    layouts = (codes for name, _, codes in _LAYOUTS if name == format)
    found += (Legend({**codes, **given}, is_layout=True) for codes in layouts)
    return sorted(found, key=lambda legend: len(used - legend.codes.keys()))


def how_to_choose(legend: Legend) -> str:
    """The option that picks this legend."""
    for name, meaning, codes in _LAYOUTS if legend.is_layout else _VIEWS:
        if legend.codes.items() <= codes.items():
            return f"--format {name} ({meaning})"
    return f"--symbols '{legend.spelled()}'"
