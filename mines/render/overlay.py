"""A hint, drawn over the screenshot that its position was read from."""

from io import BytesIO
from pathlib import Path

from PIL import ImageDraw, ImageFont

from mines.errors import InvalidInput
from mines.files import write_whole
from mines.formats.shot import Shot
from mines.render.picture import Picture, percent
from mines.vision.screenshot import decoded

_KINDS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}

# A figure is a list of strokes, each through some points of a cell that is one unit wide.
_TICK = [[(0.22, 0.55), (0.43, 0.75), (0.8, 0.27)]]
_DIAMOND = [[(0.5, 0.15), (0.85, 0.5), (0.5, 0.85), (0.15, 0.5), (0.5, 0.15)]]
_FRAME = [[(0.05, 0.05), (0.95, 0.05), (0.95, 0.95), (0.05, 0.95), (0.05, 0.05)]]
_CROSS = [[(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)]]
_WEDGE = [[(0.05, 0.05), (0.95, 0.05), (0.5, 0.3), (0.05, 0.05)]]
_MARKS = {  # each one's tint, as RGBA, and its figure
    "safe": ((40, 200, 90, 170), _TICK),
    "mine": ((235, 60, 50, 170), _DIAMOND),
    "clue": ((255, 216, 61, 70), _FRAME),
    "wrong": ((255, 160, 40, 170), _CROSS),
    "pick": ((170, 80, 230, 130), _WEDGE),
}


def write_overlay(path: Path, shot: Shot, picture: Picture) -> None:
    kind = _KINDS.get(path.suffix.lower())
    if kind is None:
        raise InvalidInput(f"{path}: an overlay's name must end in {', '.join(_KINDS)}")
    image = decoded(shot.data)
    pen, font = ImageDraw.Draw(image, "RGBA"), ImageFont.load_default(max(shot.height * 0.5, 6))
    thickness = max(round(shot.width / 12), 1)

    def at(cell: tuple[int, int], x: float, y: float) -> tuple[float, float]:
        return shot.left + (cell[1] + x) * shot.width, shot.top + (cell[0] + y) * shot.height

    for cell, chance in picture.chances.items():
        if 0 < chance < 1:
            pen.rectangle([at(cell, 0.08, 0.08), at(cell, 0.92, 0.92)], (255, 255, 255, 190))
            pen.text(at(cell, 0.5, 0.55), str(percent(chance)), "black", font, anchor="mm")
    for cell, mark in picture.marks.items():
        tint, strokes = _MARKS[mark]
        pen.rectangle([at(cell, 0, 0), at(cell, 1, 1)], tint)
        for stroke in strokes:
            pen.line([at(cell, *point) for point in stroke], "black", thickness)
    saved = BytesIO()
    image.save(saved, kind)
    write_whole(path, saved.getvalue())
