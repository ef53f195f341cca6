"""What each cell and mark looks like in SVG. Every mark has its own shape, as well as a colour."""

import re
from html import escape
from zlib import crc32

from mines.board.names import UNSHOWABLE, printable
from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, Position
from mines.board.rule import CLASSIC, Reading, number_kind
from mines.board.shape import Point
from mines.render.canvas import HALF, SQUARE, Outline, polygon
from mines.render.lettering import LARGEST, fitted, width_of

_INKS = "#63635e", "#1558d6", "#17753a", "#c5221f", "#4b2a9e", "#8a3b00", "#00707a", "#000", "#555"
_BOMB = (
    '<g class="bomb" stroke="#000"><circle cx="14" cy="14" r="5.5"/>'
    '<path d="M14 5v18M5 14h18M8 8l12 12M20 8L8 20" stroke-width="1.6"/></g>'
)
_HIGHLIGHT = 'class="clue" fill="#ffd83d" fill-opacity="{}" stroke="#8a5a00" stroke-width="{}"'
_BROKEN = 'class="broken" fill="#ff5147" fill-opacity=".2" stroke="#c5221f" stroke-width="2.2"'
_BROKEN_WITHIN = 'class="broken" fill="none" stroke="#c5221f"'
_NUMBER = re.compile(r"(mine|number|variant)([0-9]+)-([0-9a-f]*)(?:-([0-9a-f]*))?")
_OPEN = 'class="open" fill="#fafaf7" stroke="#d4d4cf"'
_COVER = 'class="cover" fill="#b9c2cc" stroke="#fff"'
_SAFE, _MINE = 'fill="#b5ebc0"', 'fill="#ffb3ab"'
_DARK_CORNER = '<path class="label" d="M0 0h7L0 7z"/>'
_DISC = '<circle cx="14" cy="14" r="10.5"/>'
_TICK = '<path d="M7 15l5 5 9-12" fill="none" stroke="#0b5a27" stroke-width="3"/>'
_DIAMOND = '<path d="M14 1l13 13-13 13L1 14z" fill="none" stroke="#a50e0e" stroke-width="1.6"/>'
_CROSS = '<path class="bomb" d="M5 5l18 18M23 5L5 23" stroke="#000" stroke-width="3"/>'
_SLASH = '<path d="M3 25L25 3" stroke="#c5221f" stroke-width="3"/>'
_FLAG = '<path d="M10 22V6l11 5-11 5" fill="#c5221f" stroke="#000"/>'
_RING = '<circle class="{}" cx="14" cy="14" r="13" fill="none" stroke="{}" stroke-width="2.5"{}/>'
_SIGHTS = (
    '<path class="pick" d="M14 0v6M14 22v6M0 14h6M22 14h6" stroke="#7b1fa2" stroke-width="2.5"/>'
)
_BRACKETS = (
    '<path class="chosen" d="M1 9V1h8M19 1h8v8M27 19v8h-8M9 27H1v-8" fill="none" '
    'stroke="#0b4fd0" stroke-width="3.5"/>'
)
# What is only supposed is drawn hollow, on a disc that leaves the cell's cover in sight.
_BUBBLE = '<circle cx="14" cy="14" r="10.5" fill="#fff" stroke="{}" stroke-dasharray="2.5 1.5"/>'
_HOLLOW_TICK = (
    '<path d="M7 15l2.5-2.5 3 3 6-8 3 2.2-8.7 11.3z" fill="none" stroke="#0b5a27" '
    'stroke-width="1.2"/>'
)
_HOLLOW_BOMB = (
    '<g stroke="#a50e0e" stroke-width="1.3">'
    '<path d="M14 6v16M6 14h16M8.5 8.5l11 11M19.5 8.5l-11 11"/>'
    '<circle cx="14" cy="14" r="4.5" fill="#fff"/></g>'
)
# On a tile that bears its name, the figure is shrunk into the part of the cell below the name.
_BELOW_THE_NAME = '<g transform="translate(4.2 7.7) scale(.7)">{}</g>'
_HOLE = 'class="hole" fill="#000" fill-opacity="0" stroke="#c9ced4" stroke-dasharray="2 3"'
_STUCK = 'class="stuck" fill="#9b4fd1" fill-opacity=".3" stroke="#7b1fa2" stroke-width="1"'
_PADLOCK = (
    '<g stroke="#3d2c00"><path d="M20.5 6V4.5a2 2 0 0 1 4 0V6" fill="none" stroke-width="1.2"/>'
    '<rect x="19" y="6" width="7" height="5" rx="1" fill="#ffd83d" stroke-width=".8"/></g>'
)

UNDER_COVER, UNCOVERED = "under-", "bare-"
"""For an author, who sees all. Before a symbol's name, they change its ground: a safe cell that
starts hidden shows its number faintly on a cover, and a mine that starts shown lies in the open."""

# These leave the middle of a cell in sight, or lie over a symbol that shows its block's count.
_SEE_THROUGH = {
    *("clue", "among", "broken", "refuted", "wrong"),
    *("pick", "click", "better", "chosen", "zero"),
    *("stuck", "breach", "doubt", "guess", "changed", "locked"),
}
_PLATE_TYPE = 7.5  # pixels
_HALF_A_DIGIT = 0.36  # of its height, in ems


def symbols_in(position: Position) -> list[str]:
    """The name of the symbol at each index: "c" and its code, unless it has an unusual number."""
    codes = position.codes
    names = [f"c{code}" for code in range(max(codes) + 1)]
    symbols = [names[code] for code in codes]
    for at, reading in () if position.is_plain else position.readings.items():
        if at >= len(symbols):  # it is a count's
            continue
        is_classic = reading == Reading(reading.number)
        if is_classic and position.plan.numbers != CLASSIC:  # so it has a tag
            symbols[at] = _variant(reading, position.plan.text(reading))
        elif is_classic and reading.number in CLUES:
            symbols[at] = f"c{reading.number}"
        elif codes[at] == MINE or number_kind(reading.kind).extends_classic:
            kind = "mine" if codes[at] == MINE else "number"
            symbols[at] = f"{kind}{abs(reading.number)}-{_as_hex(str(reading))}"
        else:
            symbols[at] = _variant(reading, position.plan.text(reading))
    return symbols


def _variant(reading: Reading, text: str) -> str:
    number, ink = str(reading), min(abs(reading.number), len(_INKS) - 1)
    return f"variant{ink}-{_as_hex(number)}-{_as_hex(text.removeprefix(number))}"


def _as_hex(text: str) -> str:
    """A symbol's name is part of an XML id, so a text goes into it as hex."""
    return printable(text).encode().hex()


class Symbols:
    """The definitions that one document needs. Each outline has a set of its own.

    `block` is the count of a block that is drawn on the same cell, which no symbol may hide.
    With `under_names`, each symbol leaves the top of its cell free for the tile's name.
    """

    def __init__(self, under_names: bool = False) -> None:
        self._under_names = under_names
        self._defined: dict[str, str] = {}

    def name(self, symbol: str, outline: Outline = SQUARE, block: str = "") -> str:
        block = "" if symbol in _SEE_THROUGH else block
        look = "" if outline == SQUARE else f"-{crc32(repr(outline).encode()):x}"
        look += "-named" if self._under_names else ""
        name = f"mines-{symbol}{look}" + (block and f"-block{_as_hex(block)}")
        if name not in self._defined:
            ground, figure = _drawing(symbol, outline)
            if figure and self._under_names:
                figure = _BELOW_THE_NAME.format(figure)
            drawn = ground + figure
            self._defined[name] = _with_block(symbol, outline, block, drawn) if block else drawn
        return name

    def use(self, symbol: str, corner: Point, outline: Outline = SQUARE, block: str = "") -> str:
        return f'<use href="#{self.name(symbol, outline, block)}" x="{corner[0]}" y="{corner[1]}"/>'

    def definitions(self) -> str:
        groups = "".join(f'<g id="{name}">{body}</g>' for name, body in self._defined.items())
        return f"<defs>{groups}</defs>"


def sample_of(symbol: str) -> str:
    """The symbol on a plain square, as a legend shows it."""
    return "".join(_drawing(symbol, SQUARE))


def as_markup(text: str) -> str:
    """Text that stays text in XML and HTML. XML allows no control character, even escaped."""
    return escape(re.sub(f"{UNSHOWABLE.pattern}|[\ufffe\uffff]", " ", text))


def label_text(text: str, *, x: float = HALF, y: float, size: float, more: str = "") -> str:
    """By default it is centred in a cell. `more` has any further attributes."""
    return f'<text class="label" x="{x}" y="{y}" font-size="{size}"{more}>{as_markup(text)}</text>'


def plate(text: str, x: float, y: float, room: float) -> str:
    """Small text on its own patch of paper, so that it can be read whatever lies under it.

    It is centred on the point, and shrunk if it would be more than `room` pixels wide.
    """
    ems = width_of(text) or 1
    size = min(_PLATE_TYPE, room / ems)
    width, height = size * ems + 1, size
    left, top = x - width / 2, y - height / 2
    box = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
    patch = f'<rect class="paper" {box} rx="1.5" fill="#fff"/>'
    return patch + label_text(text, x=x, y=round(y + size * _HALF_A_DIGIT, 1), size=round(size, 1))


def badge(block: str) -> str:
    """A block's count in a corner of its cell, for when something else has the middle."""
    patch = '<rect class="paper" x="1" y="1" width="10" height="11" fill="#fff"/>'
    return patch + label_text(block, x=6, y=10, size=10)


def _with_block(symbol: str, outline: Outline, block: str, usual: str) -> str:
    """The count takes the place of the symbol's figure. A mine's is white on a black disc."""
    number, on_a_mine = _fitted(block, "#000", "ink7"), _DISC + _fitted(block, "#fff", "on-mine")
    small_tick = f'<g transform="translate(16 16) scale(.45)">{_TICK}</g>'
    centred = {
        f"c{HIDDEN}": polygon(outline, _COVER) + number,
        f"c{UNNUMBERED}": polygon(outline, _OPEN) + number,
        f"c{MINE}": polygon(outline, _COVER) + on_a_mine,
        "safe": polygon(outline, _SAFE, 1) + _fitted(block, "#000", "on-safe") + small_tick,
        "mine": polygon(outline, _MINE, 1) + _DIAMOND + on_a_mine,
    }
    return centred.get(symbol) or usual + badge(block)


def _drawing(symbol: str, outline: Outline) -> tuple[str, str]:
    """The ground, which takes up the whole cell, and the figure that stands on it."""
    opened, cover = polygon(outline, _OPEN), polygon(outline, _COVER)
    if symbol.startswith(UNDER_COVER):
        _, figure = _drawing(symbol.removeprefix(UNDER_COVER), outline)
        return cover, f'<g class="faint" opacity=".6">{figure}</g>'
    if symbol.startswith(UNCOVERED):
        return opened, _drawing(symbol.removeprefix(UNCOVERED), outline)[1]
    if number := _NUMBER.fullmatch(symbol):
        text, tag = (bytes.fromhex(digits or "").decode() for digits in number.group(3, 4))
        if number[1] == "mine":
            return cover, _DISC + _glyph(text, "#fff", "on-mine", 13)
        ink = min(int(number[2]), len(_INKS) - 1)
        if number[1] == "variant":
            return opened, _fitted(text, _INKS[ink], f"ink{ink}", tag)
        return opened, _glyph(text, _INKS[ink], f"ink{ink}", 13)
    ring = _RING.format("pick", "#7b1fa2", "")
    double_border = polygon(outline, _BROKEN, 1.5) + polygon(outline, _BROKEN_WITHIN, 4.2)
    return {
        "blank": (opened, ""),
        "dark": (polygon(outline, 'class="shade" fill-opacity=".16"') + _DARK_CORNER, ""),
        **{f"c{n}": (opened, _glyph(str(n), ink, f"ink{n}")) for n, ink in enumerate(_INKS)},
        f"c{MINE}": (cover, _BOMB),
        f"c{HIDDEN}": (cover, ""),
        f"c{FLAG}": (cover, _FLAG),
        f"c{UNNUMBERED}": (opened, _glyph("?", _INKS[-1], "ink8")),
        "safe": (polygon(outline, _SAFE, 1), _TICK),
        "mine": (polygon(outline, _MINE, 1), _BOMB.replace(' class="bomb"', "") + _DIAMOND),
        "supposed-safe": ("", _BUBBLE.format("#0b5a27") + _HOLLOW_TICK),
        "supposed-mine": ("", _BUBBLE.format("#a50e0e") + _HOLLOW_BOMB),
        "refuted": ("", _SLASH),
        "clue": (polygon(outline, _HIGHLIGHT.format(".25", 3), 2), ""),
        **dict.fromkeys(["broken", "breach"], (double_border, "")),
        "among": (
            polygon(outline, _HIGHLIGHT.format(".3", 1.5) + ' stroke-dasharray="3 2"', 2),
            "",
        ),
        "undecided": (polygon(outline, 'fill="#e6d3f5"', 1), _glyph("?", "#5b1680", "query")),
        "wrong": ("", _CROSS),
        **dict.fromkeys(["pick", "changed"], (ring, "")),
        **dict.fromkeys(["click", "guess"], (ring + _SIGHTS, "")),
        "better": (_RING.format("better", "#0b7a33", ""), ""),
        "zero": (_RING.format("clue", "#8a5a00", ' stroke-dasharray="4 2"'), ""),
        "chosen": (_BRACKETS, ""),
        "hole": (polygon(outline, _HOLE, 2), ""),
        "stuck": (polygon(outline, _STUCK, 1.5), ""),
        "doubt": (polygon(outline, 'fill="#ffc58a"', 1), _glyph("?", "#6b3000", "query")),
        "locked": (_PADLOCK, ""),
    }[symbol]


def _glyph(text: str, ink: str, kind: str, size: float = LARGEST, y: float = 0) -> str:
    """By default it stands in the middle of a cell."""
    place = f'x="14" y="{y or HALF + size // 3 + 1:g}" font-size="{size:g}"'
    return f'<text class="{kind}" {place} font-weight="bold" fill="{ink}">{as_markup(text)}</text>'


def _fitted(text: str, ink: str, kind: str, tag: str = "") -> str:
    """A number of any length, shrunk or on several lines so that it stays inside its cell."""
    size, lines = fitted(text, tag)
    first = HALF + size * (_HALF_A_DIGIT - (len(lines) - 1) / 2)
    placed = ((line, round(first + n * size, 1)) for n, line in enumerate(lines))
    return "".join(_glyph(line, ink, kind, size, y) for line, y in placed)
