"""Draw a small picture of each rule, for rules.md. Run: python docs/images/rules.py

A board rule has a layout that obeys it. A kind of number has one number, at the `o`, with the
cells that it depends on marked.
"""

from pathlib import Path

from mines import Level
from mines.board.position import UNNUMBERED
from mines.render.canvas import Canvas, moved
from mines.render.svg import document
from mines.render.symbols import Symbols, symbols_in
from mines.render.told import overlay

BOARD_RULES = {
    "quad": "*..*. .*... .*.** ..*.. *.*.*",
    "no-triplet": "**.** *...* ..... .**.* **..*",
    "triplets": "***.. ....* .*..* ..*.* ...*.",
    "dominoes": "**..* ....* .**.. *.... *..**",
    "ships": "****. ..... *.*.* *...* *....",
    "anti-knight": "**..* **... ..... ....* *..**",
    "no-horizontal": "*.*.* *...* .*.*. .*... *..*.",
    "no-touch": "*.*.. .*..* *..*. ..*.. *...*",
    "balance": "**... ..*.* *..*. .**.. ...**",
    "connected": "*...* .*.*. ..**. .*..* **...",
    "outside": "*..** ....* **... .*.*. ...*.",
    "snake": "***.. ..*.* .**.* .*..* .****",
}
_RING = "..... .***. ..o.. .*... ....."
_FURTHER = "..**. *.*.. *.o*. .*... ...*."
_LINES = ".*... ..... .*o.* ..... ..*.*"
KINDS = {
    "count": _RING,
    "dark-double": _RING,
    "difference": _RING,
    "liar": _RING,
    "cross": _FURTHER,
    "small-cross": _FURTHER,
    "knight": _FURTHER,
    "walls": _RING,
    "wall-count": _RING,
    "longest-wall": _RING,
    "sight": _LINES,
    "sight-difference": _LINES,
}


def level_of(name: str) -> Level:
    rows = (BOARD_RULES | KINDS)[name].split()
    symbols = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
    mines, blank = ([cell for cell in symbols if symbols[cell] == wanted] for wanted in "*.")
    rule = {"numbers": name} if name in KINDS else {"rules": [name]}
    return Level(len(rows), len(rows[0]), mines, unnumbered=blank, **rule)


def depended_on(level: Level, at: int) -> list[int]:
    """A number of sight does not depend on what lies behind a mine."""
    kind, shown = level.kind_at(at), level.reading(at)
    cells = list(level.plan.site(at, kind).cells)
    if KINDS[kind] != _LINES:
        return cells
    return [n for n in cells if level.with_mines(level.mine_bits ^ 1 << n).reading(at) != shown]


def picture(name: str) -> str:
    level = level_of(name)
    position = level.view(level.plan.shape.full)
    canvas, symbols, shown = Canvas(level.plan), Symbols(), symbols_in(position)
    drawn = [(at, shown[at].replace(f"c{UNNUMBERED}", "blank")) for at in canvas.cells]
    drawn += [(at, "among") for own in position.readings for at in depended_on(level, own)]
    uses = [symbols.use(symbol, canvas.corner(at)) for at, symbol in drawn]
    board = moved((1, 1), "".join([*uses, *overlay(position, level.kinds, canvas, symbols)]))
    return document(board, (canvas.width + 2, canvas.height + 2), symbols, f"The {name} rule")


if __name__ == "__main__":
    for name in BOARD_RULES | KINDS:
        Path(__file__).with_name("rules").joinpath(f"{name}.svg").write_text(picture(name), "utf-8")
