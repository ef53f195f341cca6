"""A screenshot as a position: read rightly, or refused."""

import warnings
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from mines.board.cells import Cell
from mines.board.position import Position
from mines.errors import BOARD_FOLLOWS, InvalidInput
from mines.vision.extent import Extent, extent_of, touches_the_edge
from mines.vision.lattice import SMALLEST_CELL, Lattice, lattices
from mines.vision.naming import Naming
from mines.words import listing

MAX_PIXELS = 40_000_000
MAX_BOARD_CELLS = 20_000

_KINDS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_WORKING_PIXELS = 9_000_000  # a larger picture is shrunk first
_FEWEST_LINES = 3
_MOST_STRANGERS = 0.3  # the share of tiles that may be unreadable in something that is a board
_MOST_NAMED = 12


class Seen(NamedTuple):
    """`box` is the board's left and top in the picture, and a cell's width and height."""

    position: Position
    hit: Cell | None
    box: tuple[float, float, float, float]
    is_frameless: bool  # so that a crop along the lines between cells would not show


def read(data: bytes) -> Seen:
    image = decoded(data)
    shrink = int((image.width * image.height / _WORKING_PIXELS) ** 0.5) + 1
    is_large_enough = min(image.size) >= _FEWEST_LINES * SMALLEST_CELL
    for lattice in lattices(image.reduce(shrink)) if is_large_enough else ():
        if found := _board_on(lattice):
            extent, naming = found
            if extent.doubt or naming.doubts:
                raise InvalidInput(_refusal(extent, naming))
            corner = lattice.across.line(extent.cols.start), lattice.down.line(extent.rows.start)
            left, top, width, height = (
                n * shrink for n in (*corner, lattice.across.pitch, lattice.down.pitch)
            )
            return Seen(
                naming.position,
                naming.hit,
                (left, top, width, height),
                touches_the_edge(lattice, extent),
            )
    raise InvalidInput("no Minesweeper board with an open number was found in this picture")


def decoded(data: bytes) -> Image.Image:
    """Upright, and on white if it is transparent. Its size is checked before it is decoded."""
    too_large = InvalidInput(f"this picture is past the limit of {MAX_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(BytesIO(data), formats=_KINDS)
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # 16 bits of grey
                upright = upright.convert("I").point(lambda level: level * (1 / 256))
            if not upright.has_transparency_data:
                return upright.convert("RGB")
            return Image.alpha_composite(
                Image.new("RGBA", upright.size, "white"), upright.convert("RGBA")
            ).convert("RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except InvalidInput:
        raise
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = "" if isinstance(error, UnidentifiedImageError) else f": {error}"
        raise InvalidInput(f"this picture is damaged or cut short{cause}") from None


def _board_on(lattice: Lattice) -> tuple[Extent, Naming] | None:
    """None if what lies on this lattice is no board at all."""
    seed = Extent(*lattice.boxed())
    if not 0 < len(seed.rows) * len(seed.cols) <= MAX_BOARD_CELLS:
        return None
    extent = extent_of(lattice, seed)
    if (
        min(len(extent.rows), len(extent.cols)) < _FEWEST_LINES
        or len(extent.rows) * len(extent.cols) > MAX_BOARD_CELLS
    ):
        return None
    naming = Naming(lattice.tiles(extent.rows, extent.cols))
    marked = len(naming.names) - naming.names.count("blank")
    if (
        not set(naming.names) & set("12345678")
        or naming.names.count("other") > _MOST_STRANGERS * marked
    ):
        return None
    naming.settle()
    return extent, naming


def _refusal(extent: Extent, naming: Naming) -> str:
    doubts = [extent.doubt] if extent.doubt else []
    for cause, cells in naming.doubts.items():
        named: list[object] = [naming.cell(at) for at in sorted(cells)]
        named[_MOST_NAMED:] = [f"{len(named) - _MOST_NAMED} more"] * (len(named) > _MOST_NAMED)
        doubts.append(f"cells {listing(named)} are in doubt, as {cause}")
    return (
        f"this picture cannot be read for certain: {'; '.join(doubts)}. "
        "Correct the text below, and give it in place of the picture. The "
        f"board{BOARD_FOLLOWS}{naming.position}"
    )
