"""What symbols can mean, and every legend that a grid's symbols allow."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from itertools import product
from typing import NamedTuple

from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED
from mines.formats.lines import BLANK, DIGITS
from mines.formats.sniff.dressing import EMPTY_BOX

HIDDEN_MINE = 14  # a code that only legends use: hidden in the view, and a mine in the layout
HIT = frozenset(["x", "💥", "15"])
"""If one of these means a known mine and appears just once, it is the mine that was hit."""

_WORDS = {HIDDEN: "hidden", FLAG: "flag", MINE: "mine", UNNUMBERED: "safe"}
NAMES = {code: digit for digit, code in DIGITS.items()} | _WORDS | {HIDDEN_MINE: "hidden-mine"}
_SPELLINGS = {BLANK: "blank", EMPTY_BOX: "[]"}


def _each(symbols: str, *codes: int) -> dict[str, tuple[int, ...]]:
    return dict.fromkeys(symbols.split(), codes)


_ANY_SQUARE = f"{EMPTY_BOX} ■ ▢ █ ▒ ░ ⬜ ⬛ 🟦"
USUALLY_MINES, _DOTS = ("*", "@", "9"), (".", "-", "_", "·")
IN_A_VIEW: dict[str, tuple[int, ...]] = {
    **{digit: (number,) for digit, number in DIGITS.items()},
    **_each(f"# ? h u {_ANY_SQUARE} ❓ -1 10 18 none null", HIDDEN),
    **_each("f ! ⚑ 🚩 11", FLAG),
    **_each("m 💣 💥 15 16", MINE),
    **dict.fromkeys(USUALLY_MINES, (MINE, HIDDEN)),
    **_each("+ 12 14", UNNUMBERED),
    **dict.fromkeys(_DOTS, (0, HIDDEN)),
    "x": (HIDDEN, MINE),
    BLANK: (0, HIDDEN),
}
_MINES_OF_A_LAYOUT, _BLANKS_OF_A_LAYOUT = frozenset("*xm!@💣💥"), frozenset([*_DOTS, BLANK, *"0o"])
_SQUARES, _SQUARES_OF_A_LAYOUT = frozenset(_ANY_SQUARE.split()), frozenset("⬜⬛🟦")
TATHAM = frozenset("-12345678?*!")
_OUR_OWN = DIGITS | {"#": HIDDEN, "f": FLAG, "*": MINE, "+": UNNUMBERED, "-1": HIDDEN, "9": MINE}


class Legend(NamedTuple):
    """A code for each symbol. In a layout every code but MINE is a safe cell."""

    codes: Mapping[str, int]
    is_layout: bool = False

    @property
    def has_twins(self) -> bool:
        """Whether two symbols mean the same. That is rare, unless one is a question mark."""
        return any(self.has_a_twin(symbol, self.codes.keys() - {"?"}) for symbol in self.codes)

    def means(self, symbol: str, *codes: int) -> bool:
        return self.codes.get(symbol) in codes

    def has_a_twin(self, symbol: str, used: Set[str]) -> bool:
        """Whether the symbol is used, and so is another that means the same."""
        return symbol in used and any(self.means(s, self.codes[symbol]) for s in used - {symbol})

    def spelled(self) -> str:
        """The symbols that are not plain digits, in the form that `--symbols` takes."""
        names = NAMES | ({HIDDEN: "safe"} if self.is_layout else {})
        pairs = sorted(self.codes.items() - DIGITS.items())
        return ",".join(f"{_SPELLINGS.get(symbol, symbol)}={names[code]}" for symbol, code in pairs)

    def unusual(self) -> set[str]:
        """The symbols that do not mean what they do in our own files, or in CheckiO's."""
        usual = DIGITS | {".": HIDDEN, "*": MINE} if self.is_layout else _OUR_OWN
        return {symbol for symbol, code in self.codes.items() if usual.get(symbol) != code}


def legends(used: Counter[str], given: Mapping[str, int], kind: str) -> Iterator[Legend]:
    """Each way to give the symbols meanings. `kind` is "layout" or "view", if that is known."""
    fixed = {symbol: given[symbol] for symbol in used if symbol in given}
    options = {symbol: _in_a_view(symbol, used.keys()) for symbol in sorted(used.keys() - fixed)}
    views = () if kind == "layout" else product(*options.values())
    for choice in views:
        codes = fixed | dict(zip(options, choice, strict=True))
        hidden = {symbol for symbol, code in codes.items() if code == HIDDEN}
        # Two kinds of square may both be hidden, since some games draw hidden cells chequered.
        doubtful = {symbol for symbol in hidden - _SQUARES if len(options.get(symbol, ())) > 1}
        if len(hidden) < 2 or all(_may_be_a_twin(symbol, codes, used) for symbol in doubtful):
            yield Legend(codes)
    if kind != "view" and set(fixed.values()).isdisjoint([HIDDEN, FLAG, HIDDEN_MINE]):
        fixed = {symbol: HIDDEN if code == UNNUMBERED else code for symbol, code in fixed.items()}
        blanks = _BLANKS_OF_A_LAYOUT | (_SQUARES_OF_A_LAYOUT if kind == "layout" else set())
        yield from (Legend(rest | fixed, is_layout=True) for rest in _layouts(set(options), blanks))


def _may_be_a_twin(symbol: str, codes: Mapping[str, int], used: Counter[str]) -> bool:
    """Whether a symbol with several meanings may mean hidden, although another one does too."""
    if 0 in IN_A_VIEW[symbol] and 0 not in codes.values():
        return False  # it may be the zero that the grid lacks
    return symbol in _DOTS or 0 < used["?"] <= used[symbol]  # a player's few question marks


def _in_a_view(symbol: str, used: Set[str]) -> tuple[int, ...]:
    """What a symbol may mean. The clues cannot tell a flag from a mine, but other symbols may."""
    if symbol in ("*", "!") and "?" in used and used <= TATHAM:  # as Simon Tatham's Mines has them
        star = (FLAG,) if "-" in used else (MINE, FLAG)
        return star if symbol == "*" else (MINE,)
    if symbol in _SQUARES and len(used & _SQUARES) > 1:
        return (HIDDEN, 0)
    if symbol == "-2" and "-1" not in used:  # with both, either may be a flag or a mine
        return (HIDDEN,)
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
