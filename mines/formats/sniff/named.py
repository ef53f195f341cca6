"""The legends that `--format` names."""

from typing import NamedTuple

from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED
from mines.formats.lines import DIGITS
from mines.formats.sniff.legend import Legend


class Named(NamedTuple):
    format: str
    meaning: str
    legend: Legend


def _all(symbols: str, code: int) -> dict[str, int]:
    """Each space-separated symbol means `code`. An empty spreadsheet cell is as good as a dot."""
    return dict.fromkeys(symbols.split() + [""] * ("." in symbols), code)


_GRID = _all("# ? h u _ ⬜ ⬛ 🟦", HIDDEN) | _all("f 🚩", FLAG) | _all("* x 9 💣 💥", MINE)
_MS_VIEW = _all("10 18", HIDDEN) | {"11": FLAG} | _all("12 14", UNNUMBERED) | _all("15 16", MINE)
_TRUTHS = _all("0 false", HIDDEN) | _all("1 true", MINE)
_MARKS = _all("* x m 💣", MINE)

NAMED = (
    Named(
        "grid",
        "* is a known mine and . is zero",
        Legend(DIGITS | _GRID | _all(".", 0) | {"+": UNNUMBERED}),
    ),
    Named("checkio", "-1 is hidden", Legend(DIGITS | {"-1": HIDDEN, "9": MINE})),
    Named("ms-toollib", "10 is hidden", Legend(DIGITS | _MS_VIEW)),
    Named("ms-toollib", "-1 is a mine", Legend(DIGITS | {"-1": MINE}, True)),
    Named(
        "minesweepr", ". is zero and x is hidden", Legend(DIGITS | {".": 0, "x": HIDDEN, "*": MINE})
    ),
    Named(
        "dots",
        ". or an empty cell is hidden",
        Legend(DIGITS | _all(".", HIDDEN) | _MARKS | {"f": FLAG, "9": MINE}),
    ),
    Named(
        "tatham-text", "* is a flag", Legend(DIGITS | {"-": 0, "?": HIDDEN, "*": FLAG, "!": MINE})
    ),
    Named("mine-map", "1 is a mine", Legend(_TRUTHS, True)),
    Named(
        "mine-map",
        "each mark is a mine",
        Legend(_all(". - _ o", HIDDEN) | _MARKS | {"#": MINE}, True),
    ),
    Named("mine-map", "each mark is a mine", Legend({"0": HIDDEN} | _MARKS, True)),
    Named(
        "numbers",
        "a layout with its numbers",
        Legend(DIGITS | _all(". -", 0) | _MARKS | {"9": MINE}, True),
    ),
)
FORMATS = tuple(dict.fromkeys(named.format for named in NAMED))


def how_to_choose(legend: Legend) -> str:
    """The option that picks this legend."""
    for name, meaning, whole in NAMED:
        if whole.is_layout == legend.is_layout and legend.codes.items() <= whole.codes.items():
            return f"--format {name} ({meaning})"
    return f"--symbols '{legend.spelled(sorted(legend.codes.keys() - DIGITS.keys()))}'"
