"""What symbols can mean, and every legend that a grid's symbols allow."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import product
from typing import NamedTuple

from mines.board.cells import brief
from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED
from mines.errors import InvalidInput
from mines.formats.lines import DIGITS, Line, has_words
from mines.formats.sniff.dressing import EMPTY_BOX

Symbols = str | Mapping[str, str | int]
"""A legend from a caller: "B=0,E=hidden", or the same as a mapping."""

HIDDEN_MINE = 14  # a code of legends alone: hidden in the view, and a mine in the layout
BLANK = ""
HIT = frozenset(["x", "💥", "15"])
"""Where one of these is a known mine, and stands alone, it is the mine that was hit."""

MEANINGS = DIGITS | {"hidden": HIDDEN, "flag": FLAG, "mine": MINE, "safe": UNNUMBERED}
MEANINGS |= {"hidden-mine": HIDDEN_MINE}
_NAMES = {code: name for name, code in MEANINGS.items()}
_ALIASES = {"zero": 0, "#": HIDDEN, "f": FLAG, "*": MINE, "+": UNNUMBERED, "covered": HIDDEN}
_BLANK_NAMES = ("blank", "space")


def _each(symbols: str, *codes: int) -> dict[str, tuple[int, ...]]:
    return dict.fromkeys(symbols.split(), codes)


_ANY_SQUARE = f"{EMPTY_BOX} ■ ▢ █ ▒ ░ ⬜ ⬛ 🟦"
IN_A_VIEW: dict[str, tuple[int, ...]] = {
    **{digit: (number,) for digit, number in DIGITS.items()},
    **_each(f"# ? h u {_ANY_SQUARE} ❓ -1 10 18 none null", HIDDEN),
    **_each("f ! ⚑ 🚩 11", FLAG),
    **_each("* m @ 9 💣 💥 15 16", MINE),
    **_each("+ 12 14", UNNUMBERED),
    **_each(". - _ ·", 0, HIDDEN),
    "x": (HIDDEN, MINE),
    BLANK: (0, HIDDEN),
}
_MINES_OF_A_LAYOUT = frozenset(["*", "x", "m", "!", "@", "💣", "💥"])
_BLANKS_OF_A_LAYOUT = frozenset([BLANK, "0", ".", "-", "_", "·", "o"])
_SQUARES = frozenset(_ANY_SQUARE.split())
_SQUARES_OF_A_LAYOUT = frozenset("⬜⬛🟦")
_TATHAM = frozenset("-12345678?*!")
_ZERO_AND_HIDDEN = ((".", "x"), ("-", "?"))  # in minesweepr, and in Simon Tatham's Mines
_OUR_OWN = DIGITS | {"#": HIDDEN, "f": FLAG, "*": MINE, "+": UNNUMBERED, "-1": HIDDEN, "9": MINE}


class Legend(NamedTuple):
    """A code for each symbol. In a layout every code but MINE is a safe cell."""

    codes: Mapping[str, int]
    is_layout: bool = False

    @property
    def doubles(self) -> bool:
        """Whether two symbols mean the same, which few people write."""
        return len(set(self.codes.values())) < len(self.codes)

    @property
    def has_a_plain_zero(self) -> bool:
        """Whether a known pair of symbols leaves no doubt of the zeros, flooded or not."""
        return any(
            (self.codes.get(zero), self.codes.get(hidden)) == (0, HIDDEN)
            for zero, hidden in _ZERO_AND_HIDDEN
        )

    def spelled(self, symbols: Sequence[str]) -> str:
        """In the form that `--symbols` takes."""
        names = _NAMES | ({HIDDEN: "safe"} if self.is_layout else {})
        return ",".join(
            f"{s.replace(EMPTY_BOX, '[]') or 'blank'}={names[self.codes[s]]}" for s in symbols
        )

    def unusual(self) -> list[str]:
        """The symbols that do not mean what they do in our own files, or in CheckiO's."""
        usual = DIGITS | {".": HIDDEN, "*": MINE} if self.is_layout else _OUR_OWN
        return sorted(symbol for symbol, code in self.codes.items() if usual.get(symbol) != code)


def legends(used: Set[str], given: Mapping[str, int], layouts_only: bool) -> Iterator[Legend]:
    """Each way to give the symbols meanings. The rules of the game have yet to be asked."""
    fixed = {symbol: given[symbol] for symbol in used if symbol in given}
    unknown = sorted(used - fixed.keys())
    options = [_in_a_view(symbol, used) for symbol in unknown]
    # Two kinds of square may both be hidden, since a cover may be chequered.
    spare = {s for s, own in zip(unknown, options, strict=True) if len(own) > 1} - _SQUARES
    for choice in () if layouts_only else product(*options):
        codes = fixed | dict(zip(unknown, choice, strict=True))
        hidden = [symbol for symbol, code in codes.items() if code == HIDDEN]
        # Beside a symbol that is plainly hidden, one that could be something else is.
        if len(hidden) < 2 or spare.isdisjoint(hidden):
            yield Legend(codes)
    if set(fixed.values()).isdisjoint([HIDDEN, FLAG, HIDDEN_MINE]):
        fixed = {symbol: HIDDEN if code == UNNUMBERED else code for symbol, code in fixed.items()}
        blanks = _BLANKS_OF_A_LAYOUT | _SQUARES_OF_A_LAYOUT if layouts_only else _BLANKS_OF_A_LAYOUT
        yield from (Legend(rest | fixed, True) for rest in _layouts(set(unknown), blanks))


def _in_a_view(symbol: str, used: Set[str]) -> tuple[int, ...]:
    """No rule tells a flag from a known mine, so the company that a symbol keeps must."""
    if "?" in used and used <= _TATHAM:  # as Simon Tatham's Mines copies a view
        if symbol == "*":
            return (FLAG,) if "-" in used else (MINE, FLAG)
        if symbol == "!":
            return (MINE,)
    if symbol in _SQUARES and len(used & _SQUARES) > 1:
        return (HIDDEN, 0)
    if symbol == "_" and "." in used:  # as `print_board` writes a view
        return (HIDDEN,)
    return IN_A_VIEW.get(symbol, ())


def _layouts(used: Set[str], blanks: Set[str]) -> Iterator[dict[str, int]]:
    """A map of mines and safe cells, or a layout with all of its numbers."""
    if used <= {"0", "1", "false", "true"}:
        yield {symbol: MINE if symbol in ("1", "true") else HIDDEN for symbol in used}
    elif used <= _MINES_OF_A_LAYOUT | blanks | {"#"} and not {"0", "#"} <= used:
        yield {symbol: HIDDEN if symbol in blanks else MINE for symbol in used}
    elif used <= _MINES_OF_A_LAYOUT | blanks | DIGITS.keys() | {"9", "-1"}:
        yield {s: DIGITS.get(s, 0 if s in blanks else MINE) for s in used}


def as_legend(symbols: Symbols | None) -> dict[str, int]:
    """Check a caller's legend. As everywhere in grids, letter case means nothing."""
    if isinstance(symbols, str):
        items = [item.rpartition("=")[::2] for item in re.split(r"[\s,;]+", symbols) if item]
        if not items or not all(symbol for symbol, _ in items):
            raise InvalidInput(f"symbols are given as B=0,E=hidden,M=mine, not {brief(symbols)}")
    elif isinstance(symbols, Mapping | None):
        items = [(str(symbol), str(meaning)) for symbol, meaning in (symbols or {}).items()]
    else:
        raise InvalidInput(f"symbols must be text or a mapping, not {brief(symbols)}")
    legend: dict[str, int] = {}
    for symbol, meaning in items:
        code = (MEANINGS | _ALIASES).get(meaning.lower())
        if code is None:
            raise InvalidInput(
                f"the symbol {brief(symbol)} cannot mean {brief(meaning)}; choose from 0 to 8, "
                "hidden, flag, mine, safe and hidden-mine"
            )
        name = symbol.strip().lower().replace("[]", EMPTY_BOX)
        if legend.setdefault(BLANK if name in _BLANK_NAMES else name, code) != code:
            raise InvalidInput(f"the symbol {brief(symbol)} is given two meanings")
    return legend


def reads_as_words(line: Line, given: Mapping[str, int]) -> bool:
    """As `has_words`, where the symbols of a caller's legend are cells."""
    text = line.text.lower()
    for symbol in sorted(filter(None, given), key=len, reverse=True):
        text = text.replace(symbol, "#")
    return has_words(line._replace(text=text))
