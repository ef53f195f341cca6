"""Made-up Minesweeper tiles, in styles chosen at random. No game's artwork is used."""

import math
from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from mines.vision.glyphs import TILE

SIDE = 64  # a tile is drawn this large, and then shrunk as a screenshot would have it
MARGIN = 16
LETTERED_FLAGS = 0.25  # the share of flags that are the letter F

# Digits as strokes through a box one unit a side, for the blocky lettering that no font has.
STROKES = {
    "1": ["50 59", "22 50 59|19 99", "22 50 59", "20 50 59|19 99", "13 50 59|19 99"],
    "2": [
        "00 90 94 04 09 99",
        "02 01 10 80 91 93 07 09 99",
        "01 20 70 92 93 09 99",
        "02 10 80 91 93 84 15 06 09 99",
    ],
    "3": [
        "00 90 99 09|24 94",
        "00 80 91 93 84 95 98 89 09|34 84",
        "01 20 70 92 64 96 97 79 29 08",
        "00 90 44 74 96 98 79 09",
    ],
    "4": ["00 05 95|70 79", "20 04 94|70 79", "79 70 06 96", "00 04 94|90 99", "30 05 95|72 79"],
    "5": ["90 00 04 94 99 09", "90 00 04 84 95 98 89 09", "90 10 04 64 96 97 79 29 08"],
    "6": ["90 00 09 99 94 04", "80 10 01 08 19 89 98 95 84 04", "70 30 04 07 29 79 97 96 74 04"],
    "7": ["00 90 99", "00 90 92 49", "00 90 39", "02 00 90 93 56 59"],
    "8": ["00 90 99 09 00|04 94", "14 03 01 10 80 91 93 84 14 05 08 19 89 98 95 84"],
    "0": ["00 90 99 09 00", "10 80 91 98 89 19 08 01 10"],
    "F": ["90 00 09|04 74", "90 00 09|04 94"],
}


@cache
def fonts():
    """Every installed font whose digits are digits, less most of the many for other scripts."""
    found = []
    for path in sorted(Path("/usr/share/fonts").rglob("*.[to]tf")):
        is_other = path.name.startswith("Noto") and path.name.split("-")[0] not in (
            "NotoSans",
            "NotoSerif",
        )
        if not is_other and not any(
            word in path.name for word in ("D050", "Symbol", "Z003", "Math", "unifont_", "Hairline")
        ):
            found.append(ImageFont.truetype(path, 64))
    return found


@cache
def lettering(font, text):
    mask = Image.new("L", (256, 128))
    ImageDraw.Draw(mask).text((24, 16), text, 255, fonts()[font])
    return mask.crop(mask.getbbox())


def colour(rng, unlike=None, least=35):
    while True:
        grey = rng.randint(0, 255)
        spread = rng.choice([0, 15, 60, 255, 255])
        made = tuple(min(max(grey + rng.randint(-spread, spread), 0), 255) for _ in range(3))
        if unlike is None or math.dist(made, unlike) / 3**0.5 >= least:
            return made


def shaded(paint, by):
    return tuple(min(max(round(part + by), 0), 255) for part in paint)


def background(rng, paper):
    """The tile, with a margin of its neighbours or of the gap round it."""
    size, low, high = SIDE + 2 * MARGIN, MARGIN, MARGIN + SIDE
    image = Image.new(
        "RGB", (size, size), rng.choice([paper, shaded(paper, rng.uniform(-40, 40)), colour(rng)])
    )
    pen, style = ImageDraw.Draw(image), rng.choice(["flat", "lines", "bevel", "bevel", "round"])
    if style == "round":
        gap = rng.randint(1, 9)
        pen.rounded_rectangle(
            [low + gap, low + gap, high - gap, high - gap], rng.randint(0, 14), paper
        )
    else:
        pen.rectangle([low, low, high, high], paper)
    width, depth = rng.randint(2, 9), rng.uniform(20, 90) * rng.choice([1, 1, -1])
    if style == "bevel":
        width += rng.choice([0, 0, 0, 4])
        pen.polygon([(low, low), (high, low), (low, high)], shaded(paper, depth))
        pen.polygon([(high, high), (high, low), (low, high)], shaded(paper, -depth))
        pen.rectangle([low + width, low + width, high - width, high - width], paper)
    if style == "lines":
        for at in low, high:
            pen.line([(at, 0), (at, size)], shaded(paper, -depth), min(width, 5))
            pen.line([(0, at), (size, at)], shaded(paper, -depth), min(width, 5))
    if style == "bevel" and rng.random() < 0.2:  # with a dark line round it too
        pen.rectangle([low - 2, low - 2, high + 2, high + 2], None, shaded(paper, -150), 4)
    if rng.random() < 0.15:  # a gloss
        gloss, x, y = image.copy(), rng.randint(2, 12), rng.randint(2, 12)
        box = [low + x, low + y, high - rng.randint(2, 24), high - rng.randint(4, 36)]
        ImageDraw.Draw(gloss).rounded_rectangle(
            box, rng.randint(3, 20), shaded(paper, rng.uniform(10, 45))
        )
        image = Image.blend(image, gloss.filter(ImageFilter.GaussianBlur(rng.uniform(1, 6))), 0.8)
    if rng.random() < 0.3:
        ys, xs = np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j]
        glow = np.hypot(xs - rng.uniform(-0.5, 0.5), ys - rng.uniform(-0.5, 0.5))
        shading = (
            rng.uniform(-25, 25) * xs
            + rng.uniform(-40, 40) * ys
            + rng.choice([0, rng.uniform(-40, 40)]) * glow
        )
        image = Image.fromarray(
            np.clip(np.asarray(image) + shading[..., None], 0, 255).astype(np.uint8)
        )
    return image


def text_mask(rng, text):
    if text in STROKES and rng.random() < 0.3:
        mask, thick = Image.new("L", (100, 100)), rng.randint(8, 24)
        pen, reach = ImageDraw.Draw(mask), (98 - thick) / 9
        for stroke in rng.choice(STROKES[text]).split("|"):
            path = [
                tuple(thick / 2 + int(n) * reach + rng.uniform(-1, 1) for n in point)
                for point in stroke.split()
            ]
            pen.line(path, 255, thick, "curve")
            for x, y in path[0], path[-1]:
                pen.rectangle([x - thick / 2, y - thick / 2, x + thick / 2, y + thick / 2], 255)
        mask = mask.crop(mask.getbbox())
        return mask.resize((round(mask.width * rng.uniform(0.55, 1.1)), mask.height))
    mask = lettering(rng.randrange(len(fonts())), text)
    if rng.random() < 0.25:
        padded = Image.new("L", (mask.width + 4, mask.height + 4))
        padded.paste(mask, (2, 2))
        mask = padded.filter(ImageFilter.MaxFilter(3))
    return mask.resize((max(round(mask.width * rng.uniform(0.8, 1.35)), 1), mask.height))


def flag(rng, paper):
    if rng.random() < LETTERED_FLAGS:
        return painted(text_mask(rng, "F"), colour(rng, paper, 28))
    return pennant(rng, paper)


def pennant(rng, paper):
    art = Image.new("RGBA", (100, 100))
    pen, red = ImageDraw.Draw(art), (rng.randint(190, 255), rng.randint(0, 90), rng.randint(0, 70))
    cloth = red if rng.random() < 0.7 and math.dist(red, paper) > 70 else colour(rng, paper)
    pole = rng.choice(
        [cloth, colour(rng, paper), (0, 0, 0) if sum(paper) > 200 else (230, 230, 230)]
    )
    x, reach, drop, thick = (
        rng.randint(25, 48),
        rng.randint(35, 60),
        rng.randint(35, 62),
        rng.randint(4, 13),
    )
    wave = rng.randint(0, 10)
    pen.polygon(
        rng.choice(
            [
                [(x, 2), (x + reach, drop * rng.uniform(0.4, 0.6)), (x, drop)],
                [(x, 2), (x + reach, drop * rng.uniform(0.4, 1)), (x, drop)],
                [
                    (x, 2),
                    (x + reach / 2, 2),
                    (x + reach / 2, 2 + wave),
                    (x + reach, 2 + wave),
                    (x + reach, drop + wave),
                    (x + reach / 2, drop + wave),
                    (x + reach / 2, drop),
                    (x, drop),
                ],
                [(x, 2), (x + reach, 2), (x + reach * 0.7, drop / 2), (x + reach, drop), (x, drop)],
            ]
        ),
        cloth,
    )
    pen.line([(x, rng.choice([0, drop - 2])), (x, 96)], pole, thick)
    foot = rng.randint(8, 42)
    base = rng.choice(["none", "none", "bar", "steps", "mound"])
    if base in ("bar", "steps"):
        pen.rectangle([x - foot, rng.randint(80, 92), x + foot, 99], pole)
    if base == "steps":
        pen.rectangle([x - foot / 2, 72, x + foot / 2, 90], pole)
    if base == "mound":
        pen.polygon([(x - foot, 99), (x, rng.randint(66, 84)), (x + foot, 99)], pole)
    if rng.random() < 0.45:
        art = art.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return art.rotate(rng.choice([0, 0, rng.uniform(-20, 20)]), Image.Resampling.BILINEAR, True)


def mine(rng, paper):
    style = rng.choices(["ball", "burst", "asterisk"], [8, 1, 1])[0]
    if style == "asterisk":
        return painted(text_mask(rng, "*"), colour(rng, paper))
    return burst(rng, paper) if style == "burst" else ball(rng, paper)


def burst(rng, paper):
    """The explosion that some games draw for the mine that was hit."""
    art, points, hollow = Image.new("RGBA", (100, 100)), rng.randint(7, 14), rng.uniform(0.4, 0.7)
    outline = []
    for n in range(2 * points):
        reach = 49 * (hollow if n % 2 else 1) * rng.uniform(0.75, 1)
        angle = math.pi * n / points
        outline.append((50 + reach * math.cos(angle), 50 + reach * math.sin(angle)))
    ImageDraw.Draw(art).polygon(outline, colour(rng, paper))
    if rng.random() < 0.4:
        core = [((x + 50) / 2, (y + 50) / 2) for x, y in outline]
        ImageDraw.Draw(art).polygon(core, colour(rng))
    return art


def ball(rng, paper):
    art = Image.new("RGBA", (100, 100))
    pen, radius = ImageDraw.Draw(art), rng.randint(26, 42)
    body = (0, 0, 0) if rng.random() < 0.5 and sum(paper) > 200 else colour(rng, paper)
    spikes, turn, thick = (
        rng.choice([0, 4, 6, 8, 8, 8, 8, 12]),
        rng.choice([0, 0, rng.random()]),
        rng.randint(4, 14),
    )
    diagonal = rng.uniform(0.85, 1)
    for n in range(spikes):
        angle, reach = turn + 2 * math.pi * n / spikes, 49 * (diagonal if n % 2 else 1)
        pen.line(
            [(50, 50), (50 + reach * math.cos(angle), 50 + reach * math.sin(angle))], body, thick
        )
    pen.ellipse([50 - radius, 50 - radius, 50 + radius, 50 + radius], body)
    if not spikes and rng.random() < 0.6:
        pen.line([(60, 40), (78, 16), (92, 10)], body, thick)
    if rng.random() < 0.6:
        at, size = rng.randint(32, 42), rng.randint(8, 18)
        pen.ellipse([at, at, at + size, at + size], rng.choice([(255, 255, 255), paper]))
    return art


def painted(mask, paint):
    art = Image.new("RGBA", mask.size, paint)
    art.putalpha(mask)
    return art


def other(rng, paper):
    """What must not be taken for a cell's glyph: overlays, crossed-out mines, menus and frames."""
    kind = rng.choices(["figures", "letters", "crossed", "lines"], [4, 3, 4, 2])[0]
    paint = colour(rng, paper)
    if kind == "figures":
        figures = ["9", str(rng.randint(10, 99)), str(rng.randint(10, 99)), f"{rng.randint(1, 9)}%"]
        return painted(text_mask(rng, rng.choice(figures)), paint)
    if kind == "letters":
        letters = rng.choices("ACEEHKMNPPRUVWXXYacehkmnrsuvwx+=!", k=rng.choice([1, 1, 2, 3]))
        return painted(text_mask(rng, "".join(letters)), paint)
    if kind == "crossed":
        art = rng.choice([pennant, ball, ball])(rng, paper).resize((100, 100))
        cross = rng.choice([(255, 0, 0), (255, 0, 0), (0, 0, 0), paint])
        for line in [(0, 0), (99, 99)], [(99, 0), (0, 99)]:
            ImageDraw.Draw(art).line(line, cross, rng.randint(9, 16))
    else:
        art = Image.new("RGBA", (100, 100))
    strokes = rng.randint(3, 6)  # drawn for both kinds, so that each seed keeps its tiles
    if kind == "lines":
        for _ in range(strokes):
            ends = [rng.randint(0, 99) for _ in range(4)]
            ImageDraw.Draw(art).line(ends, paint, rng.randint(4, 12))
    return art


def tile(rng, name):
    """TILE x TILE x 3, as the reader would cut it from a screenshot."""
    paper = colour(rng)
    image = background(rng, paper)
    if name != "blank":
        makers = {"flag": flag, "mine": mine, "other": other}
        art = (
            makers[name](rng, paper)
            if name in makers
            else painted(text_mask(rng, name.replace("query", "?")), colour(rng, paper, 28))
        )
        art = art.crop(art.getbbox())
        smallest = 0.42 if name == "other" else 0.28
        scale = SIDE * rng.uniform(smallest, 0.9 if name == "mine" else 0.8) / max(art.size)
        art = art.resize([max(round(n * scale), 1) for n in art.size], Image.Resampling.BILINEAR)
        if rng.random() < 0.15:  # as pixel art
            coarse = [max(round(n * rng.choice([9, 11, 13]) / max(art.size)), 1) for n in art.size]
            art = art.resize(coarse, Image.Resampling.BOX).resize(
                art.size, Image.Resampling.NEAREST
            )
        x, y = (round((image.width - n) / 2 + rng.gauss(0, 1.8)) for n in art.size)
        if rng.random() < 0.1:  # with a shadow
            image.paste(shaded(paper, rng.uniform(-70, 70)), (x + 2, y + 2), art)
        image.paste(art, (x, y), art)
    pitch = rng.choice([12, 14, 16, 16, 18, 20, 24, 32, 48])
    image = image.resize(
        [pitch * 3 // 2] * 2, rng.choice([Image.Resampling.BOX, Image.Resampling.LANCZOS])
    )
    if rng.random() < 0.4:
        saved = BytesIO()
        image.save(saved, "JPEG", quality=rng.randint(45, 95))
        image = Image.open(saved)
    x, y = (pitch * (0.25 + min(max(rng.gauss(0, 0.03), -0.1), 0.1)) for _ in range(2))
    return np.asarray(
        image.resize((TILE, TILE), Image.Resampling.BICUBIC, (x, y, x + pitch, y + pitch))
    )
