"""A screenshot as a position: read rightly, or refused."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from math import prod
from typing import NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from mines.board.cells import Cell
from mines.board.position import MINE, Position
from mines.errors import BOARD_FOLLOWS, IN_DOUBT, InvalidInput, UnclearPicture
from mines.vision import ends, extent, naming
from mines.vision.block import Block
from mines.vision.glyphs import DIGITS, NONZERO_DIGITS
from mines.vision.reading import Reading
from mines.vision.ruling import SMALLEST_CELL, Ruling, rulings
from mines.words import listing

MAX_PIXELS = 40_000_000
MAX_BOARD_CELLS = 20_000

_KINDS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_WORKING_PIXELS = 9_000_000  # a larger picture is shrunk first
_MOST_STRANGERS = 0.3  # the share of tiles that may be unreadable in something that is a board
# A wrong ruling does not give this many sure glyphs, or so large a share of them, by chance.
_MANY_GLYPHS, _CLEAR = 10, 0.7
_MOST_NAMED = 12  # cells that a refusal lists for each cause

_FRAMELESS = "the board runs to the picture's edge; the answers hold only if none of it was cropped"
_NO_HIT = "the picture does not show which mine was hit; to review the game, write that one as X"


class Seen(NamedTuple):
    """`box` is the board's left and top in the picture, and a cell's width and height."""

    position: Position
    hit: Cell | None
    text: str
    box: tuple[float, float, float, float]
    notes: list[str]
    doubts: dict[Cell, str]  # each with its cause


class _Board(NamedTuple):
    """`block` is where the board seems to be, before its ends are checked."""

    ruling: Ruling
    block: Block
    reading: Reading


def read(data: bytes, size: tuple[int, int] | None = None) -> Seen:
    """`size` is the board's rows and columns, which settles a doubt about where it ends."""
    if size and prod(size) > MAX_BOARD_CELLS:
        raise InvalidInput(f"a picture's board is limited to {MAX_BOARD_CELLS:,} cells")
    image = decoded(data)
    shrink = int((image.width * image.height / _WORKING_PIXELS) ** 0.5) + 1
    ruling, seeming, reading = _found(image.reduce(shrink))
    block = ends.whole_board(ruling, seeming, size)
    if block != seeming:
        reading = Reading(ruling.tiles(block))
    naming.settle(reading)
    notes = [_NO_HIT] if reading.holding(MINE) and reading.hit is None else []
    if not size and ends.is_frameless(ruling, block):
        notes.append(_FRAMELESS)
    across, down = ruling.across, ruling.down
    left, top = across.line(block.cols.start), down.line(block.rows.start)
    box = left * shrink, top * shrink, across.pitch * shrink, down.pitch * shrink
    hit = None if reading.hit is None else reading.cell(reading.hit)
    doubts = {reading.cell(at): cause for at, cause in sorted(reading.doubts.items())}
    seen = Seen(reading.position(), hit, str(reading), box, notes, doubts)
    if doubts:
        error = UnclearPicture(_refusal(reading, notes))
        error.seen = seen
        raise error
    return seen


def decoded(data: bytes) -> Image.Image:
    """The picture, upright and on white if it is transparent. Its size is checked first."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(BytesIO(data), formats=_KINDS)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # 16 bits of grey
                upright = upright.convert("I").point(lambda grey: grey * (1 / 256))
            if not upright.has_transparency_data:
                return upright.convert("RGB")
            white = Image.new("RGBA", upright.size, "white")
            return Image.alpha_composite(white, upright.convert("RGBA")).convert("RGB")
    except Image.DecompressionBombError:
        raise InvalidInput(f"this picture is past the limit of {MAX_PIXELS:,} pixels") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = "" if isinstance(error, UnidentifiedImageError) else f": {error}"
        raise InvalidInput(f"this picture is damaged or cut short{cause}") from None


def _found(image: Image.Image) -> _Board:
    """The first board that is clear, or else the one with the most clear numbers.

    A ruling of three times the true pitch also has edges round every cell, but few glyphs on it
    can be read.
    """
    unclear = []
    for board in _boards(image):
        known = len(board.reading.surely(*DIGITS, "flag", "mine"))
        if known >= max(_MANY_GLYPHS, _CLEAR * board.reading.glyph_count):
            return board
        unclear.append(board)
    if not unclear:
        raise InvalidInput("no Minesweeper board with an open number was found in this picture")
    return max(unclear, key=lambda board: len(board.reading.surely(*DIGITS)))


def _boards(image: Image.Image) -> Iterator[_Board]:
    """Whatever could be a board, on each ruling in turn."""
    is_large_enough = min(image.size) >= ends.FEWEST_LINES * SMALLEST_CELL
    for ruling in rulings(image) if is_large_enough else ():
        seed = ruling.boxed()
        if not 0 < prod(seed.size) <= MAX_BOARD_CELLS:
            continue
        block = extent.grown(ruling, seed)
        if min(block.size) < ends.FEWEST_LINES or prod(block.size) > MAX_BOARD_CELLS:
            continue
        reading = Reading(ruling.tiles(block))
        strangers = len(reading.named("other"))
        if reading.surely(*NONZERO_DIGITS) and strangers <= _MOST_STRANGERS * reading.glyph_count:
            yield _Board(ruling, block, reading)


def _refusal(reading: Reading, notes: list[str]) -> str:
    doubts = []
    for cause in dict.fromkeys(reading.doubts.values()):
        cells = sorted(reading.cell(at) for at, own in reading.doubts.items() if own == cause)
        more = [f"{len(cells) - _MOST_NAMED} more"] if len(cells) > _MOST_NAMED else []
        doubts.append(f"cells {listing([*cells[:_MOST_NAMED], *more])} are in doubt, as {cause}")
    return (
        f"this picture cannot be read for certain: {'; '.join([*doubts, *notes])}. Replace each "
        f"{IN_DOUBT} below with a number, # (hidden), F (a flag), * (a mine) or X (the mine that "
        f"was hit), and give the text in place of the picture. The board{BOARD_FOLLOWS}{reading}"
    )
