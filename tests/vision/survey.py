"""How many pictures are read, refused and misread. Run: python -m tests.vision.survey [FOLDER]

With no folder, it draws boards in random skins. A folder holds pictures and an `index.jsonl`, each
of whose lines has a picture's `file` and its true `rows`.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from random import Random

from PIL import Image, ImageOps

from mines import InvalidInput
from mines.errors import BOARD_FOLLOWS, IN_DOUBT
from mines.formats import binary
from tests.vision import skins

FAULTS = "misread", "wrong text"
SEEDS = range(10_000, 10_200)


def outcome(data, rows, size=None):
    """`rows` is the truth, or None for a picture that has lost some of its board."""
    try:
        document = binary.read(data, binary.PICTURE, size)
    except InvalidInput as error:
        text = shown(error)
        if not text:
            return "refused"
        is_marked = IN_DOUBT in "".join(text)
        if rows and "which mine was hit" in str(error):
            rows = [row.replace("X", "*") for row in rows]
        return "marked" if rows and is_marked and agrees(text, rows) else "wrong text"
    found = [list(row) for row in document.position.symbol_rows()]
    if document.hit:
        found[document.hit[0]][document.hit[1]] = "X"
    found = ["".join(row) for row in found]
    if found == rows:
        return "read"
    says_so = any("was hit" in note for note in document.notes)
    if rows and says_so and found == [row.replace("X", "*") for row in rows]:
        return "read but for the hit"
    return "misread"


def shown(error):
    """The rows of a refusal's text."""
    return str(error).partition(BOARD_FOLLOWS)[2].replace(" ", "").splitlines()


def agrees(text, rows):
    """Whether every cell that is not marked is right."""
    if list(map(len, text)) != list(map(len, rows)):
        return False
    return all(
        found in (true, IN_DOUBT) for found, true in zip("".join(text), "".join(rows), strict=True)
    )


def drawn(seed):
    """A random game in a random skin: its rows, its picture, its pitch and a JPEG quality."""
    rng = Random(seed)
    rows = skins.game(rng, rng.randint(7, 14), rng.randint(7, 16), lost=rng.random() < 0.3)
    pitch, quality = rng.randint(56, 160) / 4, rng.choice([None, None, 90, 70])
    return rows, skins.screenshot(rows, skins.random_skin(rng), pitch), pitch, quality


def drawn_cases(seeds):
    for seed in seeds:
        rows, image, pitch, quality = drawn(seed)
        data, size = skins.saved(image, quality), (len(rows), len(rows[0]))
        yield "drawn", seed, data, rows, None
        rng = Random(seed)
        side = rng.choice(["left", "top", "right", "bottom"])
        if seed % 4 == 0:
            cut = skins.cropped(image, rows, pitch, **{side: -rng.uniform(0.3, 3)})
            yield "cut off", seed, skins.saved(cut, quality), None, None
        elif seed % 4 == 1:
            tight = skins.cropped(image, rows, pitch, **{side: rng.uniform(0, 0.4)})
            yield "cropped close", seed, skins.saved(tight, quality), rows, None
        elif seed % 4 == 2:
            tight = skins.cropped(image, rows, pitch, **{side: 0})
            yield "cropped flush, with the size", seed, skins.saved(tight, quality), rows, size
        else:
            more_rows, more_cols = rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
            yield "with a wrong size", seed, data, rows, (size[0] + more_rows, size[1] + more_cols)


def folder_cases(folder):
    for line in (folder / "index.jsonl").read_text().splitlines():
        case = json.loads(line)
        name, rows = case["file"], case["rows"]
        data, image = (folder / name).read_bytes(), Image.open(folder / name).convert("RGB")
        yield "as they are", name, data, rows, None
        yield "with the size", name, data, rows, (len(rows), len(rows[0]))
        copies = {
            "smaller": skins.saved(ImageOps.scale(image, 0.8)),
            "larger": skins.saved(ImageOps.scale(image, 1.37)),
            "JPEG": skins.saved(image, 70),
            "inverted": skins.saved(ImageOps.invert(image)),
        }
        for change, copy in copies.items():
            yield "altered", f"{name}, {change}", copy, rows, None


def main():
    cases = folder_cases(Path(sys.argv[1])) if sys.argv[1:] else drawn_cases(SEEDS)
    tallies = {}
    for group, name, data, rows, size in cases:
        found = outcome(data, rows, size)
        tallies.setdefault(group, Counter())[found] += 1
        if found in FAULTS:
            print(f"{group}, {name}: {found}")
    for group, tally in tallies.items():
        print(f"{group}: {dict(tally)}")


if __name__ == "__main__":
    main()
