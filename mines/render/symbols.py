"""What each cell and mark looks like in SVG. Every mark has its own shape, as well as a colour."""

import re
from html import escape
from zlib import crc32

from mines.board.names import UNSHOWABLE
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, Position
from mines.board.rule import Reading
from mines.board.shape import Point
from mines.render.canvas import SQUARE, Outline, polygon

_INKS = "#63635e", "#1558d6", "#17753a", "#c5221f", "#4b2a9e", "#8a3b00", "#00707a", "#000", "#555"
_BOMB = (
    '<g class="bomb" stroke="#000"><circle cx="14" cy="14" r="5.5"/>'
    '<path d="M14 5v18M5 14h18M8 8l12 12M20 8L8 20" stroke-width="1.6"/></g>'
)
_HIGHLIGHT = 'class="clue" fill="#ffd83d" fill-opacity="{}" stroke="#8a5a00" stroke-width="{}"'
_NUMBER = re.compile(r"(mine|number)([0-9]+)-([0-9a-f]+)")


def symbols_in(position: Position) -> list[str]:
    """The name of the symbol at each index: "c" and its code, unless it has an unusual number."""
    codes = position.codes
    names = [f"c{code}" for code in range(max(codes) + 1)]
    symbols = [names[code] for code in codes]
    for at, reading in () if position.is_plain else position.readings.items():
        if at >= len(symbols):  # it is a count's
            continue
        if reading == Reading(reading.number) and reading.number in CLUES:
            symbols[at] = f"c{reading.number}"
        else:  # the name is part of an XML id, so the number's text goes into it as hex
            kind = "mine" if codes[at] == MINE else "number"
            symbols[at] = f"{kind}{abs(reading.number)}-{str(reading).encode().hex()}"
    return symbols


class Symbols:
    """The definitions that one document needs. Each outline has a set of its own."""

    def __init__(self) -> None:
        self._defined: dict[str, str] = {}

    def name(self, symbol: str, outline: Outline = SQUARE) -> str:
        look = "" if outline == SQUARE else f"-{crc32(repr(outline).encode()):x}"
        name = f"mines-{symbol}{look}"
        if name not in self._defined:
            self._defined[name] = _drawing(symbol, outline)
        return name

    def use(self, symbol: str, corner: Point, outline: Outline = SQUARE) -> str:
        return f'<use href="#{self.name(symbol, outline)}" x="{corner[0]}" y="{corner[1]}"/>'

    def definitions(self) -> str:
        groups = "".join(f'<g id="{name}">{body}</g>' for name, body in self._defined.items())
        return f"<defs>{groups}</defs>"


def as_markup(text: str) -> str:
    """Text that stays text in XML and HTML. XML allows no control character, even escaped."""
    return escape(re.sub(f"{UNSHOWABLE.pattern}|[\ufffe\uffff]", " ", text))


def label_text(text: str, *, x: int = 14, y: int, size: float = 6.5, more: str = "") -> str:
    """By default it is small, and centred in a cell. `more` has any further attributes."""
    return f'<text class="label" x="{x}" y="{y}" font-size="{size}"{more}>{as_markup(text)}</text>'


def _drawing(symbol: str, outline: Outline) -> str:
    opened = polygon(outline, 'class="open" fill="#fafaf7" stroke="#d4d4cf"')
    cover = polygon(outline, 'class="cover" fill="#b9c2cc" stroke="#fff"')
    if number := _NUMBER.fullmatch(symbol):
        text = as_markup(bytes.fromhex(number[3]).decode())
        if number[1] == "mine":
            return f'{cover}<circle cx="14" cy="14" r="10.5"/>{_glyph(text, "#fff", "on-mine", 13)}'
        ink = min(int(number[2]), len(_INKS) - 1)
        return opened + _glyph(text, _INKS[ink], f"ink{ink}", 13)
    return {
        **{f"c{n}": opened + _glyph(str(n), ink, f"ink{n}") for n, ink in enumerate(_INKS)},
        f"c{MINE}": cover + _BOMB,
        f"c{HIDDEN}": cover,
        f"c{FLAG}": f'{cover}<path d="M10 22V6l11 5-11 5" fill="#c5221f" stroke="#000"/>',
        f"c{UNNUMBERED}": opened + _glyph("?", _INKS[-1], "ink8"),
        "safe": polygon(outline, 'fill="#b5ebc0"', 1)
        + '<path d="M7 15l5 5 9-12" fill="none" stroke="#0b5a27" stroke-width="3"/>',
        "mine": polygon(outline, 'fill="#ffb3ab"', 1)
        + _BOMB.replace(' class="bomb"', "")
        + '<path d="M14 1l13 13-13 13L1 14z" fill="none" stroke="#a50e0e" stroke-width="1.6"/>',
        "clue": polygon(outline, _HIGHLIGHT.format(".25", 3), 2),
        "among": polygon(outline, _HIGHLIGHT.format(".3", 1.5) + ' stroke-dasharray="3 2"', 2),
        "undecided": polygon(outline, 'fill="#e6d3f5"', 1) + _glyph("?", "#5b1680", "query"),
        "wrong": '<path class="bomb" d="M5 5l18 18M23 5L5 23" stroke="#000" stroke-width="3"/>',
        "pick": (
            '<circle class="pick" cx="14" cy="14" r="13" fill="none" '
            'stroke="#7b1fa2" stroke-width="2.5"/>'
        ),
    }[symbol]


def _glyph(text: str, ink: str, kind: str, size: int = 17) -> str:
    place = f'x="14" y="{14 + size // 3 + 1}" font-size="{size}"'
    return f'<text class="{kind}" {place} font-weight="bold" fill="{ink}">{text}</text>'
