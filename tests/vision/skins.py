"""Screenshots of made-up games. The drawing shares nothing with what the network was taught on."""

import math
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

from tests import reference

BRIGHT = ["#00f", "#080", "#e00", "#008", "#800", "#088", "#000", "#666"]
PASTEL = ["#7cc7ff", "#66c266", "#f78", "#e8f", "#da2", "#6cc", "#ddd", "#aaa"]
# Three columns by five rows, as a digital clock's.
BLOCKS = [
    "010110010010111",
    "111001111100111",
    "111001111001111",
    "101101111001001",
    "111100111001111",
    "111100111101111",
    "111001001001001",
    "111101111101111",
]


class Skin(NamedTuple):
    window: str
    cover: str
    opened: str
    edge: str
    inks: list
    style: str  # bevel, lines, round or chequer
    blocky: bool = False
    flag: str = "pennant"  # or letter, ball or none
    flag_tile: str = ""  # the colour of a flagged tile, if it is not the cover's
    hit: str = "tile"  # what sets the mine that was hit apart: tile, ink, burst or nothing
    mines_on_covers: bool = False
    chequer: int = 12  # how much darker every other tile is, in that style


SKINS = {
    "classic": Skin("#c0c0c0", "#c0c0c0", "#c0c0c0", "#808080", BRIGHT, "bevel", blocky=True),
    "night": Skin("#1d2126", "#4c545c", "#384048", "#1e262e", PASTEL, "bevel"),
    "paper": Skin("#ffffff", "#9db4d6", "#f2f2ee", "#999999", BRIGHT, "lines"),
    "cards": Skin("#f6f5f4", "#babdb6", "#dededc", "#f6f5f4", ["#2e3436"] * 8, "round"),
    "dark cards": Skin("#101014", "#3a6ea5", "#26262c", "#101014", ["#eeeeee"] * 8, "round"),
    "lawn": Skin("#4a752c", "#aad751", "#e5c29f", "#87af3a", BRIGHT, "chequer"),
}
SKINS |= {
    "lettered": SKINS["paper"]._replace(flag="letter", hit="ink"),
    "badges": SKINS["cards"]._replace(flag_tile="#f5c211", hit="burst"),
    "chessboard": SKINS["lawn"]._replace(flag="letter", mines_on_covers=True, chequer=40),
}
LEFT, TOP = 2, 3  # where the board is in its picture, in cells
_FINE = 4  # it is drawn this many times too large, and then shrunk


def random_skin(rng):
    """One of endless games, whose numbers can be seen and whose covers differ from open tiles."""

    def colour(low, high, *unlike):
        while True:
            level, tint = rng.randint(low, high), rng.choice([0, 20, 70])
            made = [min(max(level + rng.randint(-tint, tint), 0), 255) for _ in range(3)]
            if all(math.dist(made, ImageColor.getrgb(other)) > 50 for other in unlike):
                return "#" + bytes(made).hex()

    is_dark = rng.random() < 0.3
    opened = colour(20, 60) if is_dark else colour(185, 250)
    cover = colour(70, 130, opened) if is_dark else colour(120, 200, opened)
    inks = PASTEL if is_dark else BRIGHT
    flag = rng.choice(["pennant"] * 4 + ["letter"] * 2 + ["none", "ball"])
    has_flag_tiles = flag == "none" or rng.random() < 0.25
    return Skin(
        window=colour(0, 255, opened, cover),
        cover=cover,
        opened=opened,
        edge=colour(0, 160, opened, cover),
        inks=rng.choice([inks, inks, [inks[6]] * 8]),
        style=rng.choice(["bevel", "lines", "round", "chequer"]),
        blocky=rng.random() < 0.25,
        flag=flag,
        flag_tile=colour(110, 220, opened, cover) if has_flag_tiles else "",
        hit=rng.choice(["tile", "tile", "ink", "burst", "nothing"]),
        mines_on_covers=rng.random() < 0.3,
        chequer=rng.randint(8, 30),
    )


def game(rng, rows, cols, lost=False):
    """The rows of a game in progress, with some flags, or of one that has just been lost."""
    cells = reference.cells(rows, cols)
    mines = set(rng.sample(cells, len(cells) // 6))
    safe = [cell for cell in cells if cell not in mines]
    opened = set().union(
        *(reference.flood(rows, cols, mines, cell) for cell in rng.sample(safe, len(safe) // 5))
    )
    flags = {
        cell for cell in sorted(mines) if reference.around(cell) & opened and rng.random() < 0.4
    }

    hit = rng.choice(sorted(mines - flags)) if lost else None

    def symbol(cell):
        if cell == hit:
            return "X"
        if cell in opened:
            return str(reference.number(cell, mines))
        return "F" if cell in flags else "*" if lost and cell in mines else "#"

    return ["".join(symbol((r, c)) for c in range(cols)) for r in range(rows)]


def screenshot(rows, skin, pitch):
    """The board, two cells from the left and three from the top, among some furniture."""
    side = round(pitch * _FINE)
    image = Image.new("RGB", ((len(rows[0]) + 7) * side, (len(rows) + 5) * side), skin.window)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(side * 0.75)
    pen.text((side / 2, side / 3), "Game   Options   Help", skin.inks[6], font)
    pen.text((side * 2.2, side * 1.6), "Mines 038      Time 127", skin.inks[2], font)
    for n in range(3):
        left, top = (len(rows[0]) + 3.4) * side, (3.3 + 1.7 * n) * side
        pen.rounded_rectangle(
            [left, top, left + 3 * side, top + 1.2 * side], side / 5, skin.cover, skin.edge, _FINE
        )
    for r, row in enumerate(rows):
        for c, symbol in enumerate(row):
            tile = _ground(symbol, skin, side, (r + c) % 2)
            _draw_glyph(ImageDraw.Draw(tile), symbol, skin, side, font)
            image.paste(tile, ((c + LEFT) * side, (r + TOP) * side))
    return image.reduce(_FINE)


def cropped(image, rows, pitch, left=None, top=None, right=None, bottom=None):
    """With so many cells of margin on each side that is named. Less than 0 cuts into the board."""
    box = (
        0 if left is None else (LEFT - left) * pitch,
        0 if top is None else (TOP - top) * pitch,
        image.width if right is None else (LEFT + len(rows[0]) + right) * pitch,
        image.height if bottom is None else (TOP + len(rows) + bottom) * pitch,
    )
    return image.crop(box)


def _ground(symbol, skin, side, is_odd):
    covered = symbol in ("#F*X" if skin.mines_on_covers else "#F")
    paint = skin.cover if covered else skin.opened
    if symbol == "X" and skin.hit == "tile":
        paint = "#ff2020"
    if symbol == "F" and skin.flag_tile:
        paint = skin.flag_tile
    tile = Image.new("RGB", (side, side), skin.edge if skin.style == "round" else paint)
    pen, unit = ImageDraw.Draw(tile), side / 16
    if skin.style == "round":
        pen.rounded_rectangle([unit, unit, side - unit, side - unit], 2 * unit, paint)
    elif skin.style == "chequer":
        tile.paste(tile.point(lambda level: level - skin.chequer * is_odd))
    elif skin.style == "bevel" and covered:
        pen.rectangle([0, 0, side, side], skin.edge)
        pen.polygon(
            [(0, 0), (side, 0), (0, side)],
            tuple(level + 50 for level in Image.new("RGB", (1, 1), paint).getpixel((0, 0))),
        )
        pen.rectangle([2 * unit, 2 * unit, side - 2 * unit, side - 2 * unit], paint)
    else:
        pen.rectangle(
            [0, 0, side, side], outline=skin.edge, width=max(round(unit * 0.6), _FINE // 2)
        )
    return tile


def _draw_glyph(pen, symbol, skin, side, font):
    unit = side / 16
    if symbol == "F" and skin.flag == "letter":
        pen.text((side / 2, side / 2), "F", skin.inks[6], font, "mm", stroke_width=round(unit / 4))
    elif symbol == "F" and skin.flag == "ball":
        pen.ellipse([4 * unit, 4 * unit, 12 * unit, 12 * unit], "#e62010")
    elif symbol == "F" and skin.flag == "pennant":
        pen.polygon([(6 * unit, 3 * unit), (12 * unit, 6 * unit), (6 * unit, 9 * unit)], "#e62010")
        pen.rectangle([5 * unit, 3 * unit, 6.2 * unit, 13 * unit], skin.inks[6])
    elif symbol == "X" and skin.hit == "burst":
        for turn in 0, 45:
            pen.regular_polygon((side / 2, side / 2, 6 * unit), 4, turn, "#f06000")
    elif symbol in "*X":
        ink = "#e00000" if symbol == "X" and skin.hit == "ink" else skin.inks[6]
        pen.ellipse([4.5 * unit, 4.5 * unit, 11.5 * unit, 11.5 * unit], ink)
        for line in (
            (8, 2.7, 8, 13.3),
            (2.7, 8, 13.3, 8),
            (4.2, 4.2, 11.8, 11.8),
            (4.2, 11.8, 11.8, 4.2),
        ):
            pen.line([n * unit for n in line], ink, round(unit))
    elif symbol in "12345678" and skin.blocky:
        for n in (n for n, bit in enumerate(BLOCKS[int(symbol) - 1]) if bit == "1"):
            x, y = (4.4 + 2.4 * (n % 3)) * unit, (3 + 2 * (n // 3)) * unit
            pen.rectangle([x, y, x + 2.4 * unit, y + 2 * unit], skin.inks[int(symbol) - 1])
    elif symbol in "12345678":
        pen.text(
            (side / 2, side / 2),
            symbol,
            skin.inks[int(symbol) - 1],
            font,
            "mm",
            stroke_width=round(unit / 3),
        )


def saved(image, quality=None):
    """As PNG or, with a quality, as JPEG."""
    file = BytesIO()
    image.save(file, "JPEG" if quality else "PNG", quality=quality)
    return file.getvalue()
