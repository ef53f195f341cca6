"""Where a board ends: what the picture shows, and what the caller's size settles."""

from pathlib import Path
from random import Random

import pytest

from mines import InvalidInput, loads
from mines.errors import BOARD_FOLLOWS
from mines.formats import binary
from tests.tools import needs

pytestmark = needs("PIL")

PITCH = 30


def picture(skins, skin, size, **margins):
    rows = skins.game(Random(5), *size)
    image = skins.screenshot(rows, skins.SKINS[skin], PITCH)
    return rows, skins.saved(skins.cropped(image, rows, PITCH, **margins))


@pytest.mark.parametrize("skin", ["lawn", "paper"])
def test_a_thin_frame_shows_that_the_board_is_whole(skins, skin):
    rows, data = picture(skins, skin, (7, 11), left=0.1, bottom=0.13)
    document = binary.read(data, binary.PICTURE, None)
    assert document.position.symbol_rows() == rows and len(document.notes) == 1


@pytest.mark.parametrize("skin", ["lawn", "paper", "cards"])
def test_a_thin_slice_of_more_cells_is_no_frame(skins, skin):
    _, data = picture(skins, skin, (7, 11), bottom=-0.87)
    with pytest.raises(InvalidInput, match="cut off at the bottom"):
        loads(data)


@pytest.mark.parametrize(
    ("size", "sides"), [((8, 10), ["left", "bottom"]), ((7, 11), ["left", "top", "bottom"])]
)
def test_a_board_that_is_drawn_to_the_edge_is_read_with_a_note(skins, size, sides):
    rows, data = picture(skins, "lawn", size, **dict.fromkeys(sides, 0))
    document = binary.read(data, binary.PICTURE, None)
    assert document.position.symbol_rows() == rows and "cropped" in document.notes[-1]


def test_a_doubt_about_the_end_gives_no_text_and_the_size_settles_it(cli, skins):
    rows, data = picture(skins, "lawn", (7, 11), bottom=0)
    with pytest.raises(InvalidInput, match=r"7 x 11.*--size") as caught:
        loads(data)
    assert BOARD_FOLLOWS not in str(caught.value)
    Path("shot.png").write_bytes(data)
    assert cli("convert", "shot.png", "--size", "7x11", "--json").json["position"] == rows


@pytest.mark.parametrize("size", [(6, 11), (7, 12), (11, 7)])
def test_a_size_that_the_picture_contradicts_is_refused(skins, size):
    _, data = picture(skins, "lawn", (7, 11), bottom=0)
    with pytest.raises(InvalidInput, match=r"the size given.* 7 x 11"):
        loads(data, size=size)


def test_a_dialog_across_most_of_the_board_is_not_its_end(skins):
    rows = skins.game(Random(5), 9, 9)
    image = skins.screenshot(rows, skins.SKINS["lawn"], PITCH)
    image.paste("#333", [round(cells * PITCH) for cells in (3.2, 8.1, 10.1, 12.4)])
    with pytest.raises(InvalidInput, match="where the board ends"):
        loads(skins.saved(image))


def test_no_size_vouches_for_a_board_that_is_seen_to_go_on(skins):
    _, data = picture(skins, "paper", (7, 11), bottom=-0.5)
    with pytest.raises(InvalidInput, match="is cut off at the bottom"):
        loads(data, size=(6, 11))


def test_the_size_tells_zeros_from_a_margin_that_looks_like_them(skins):
    rows = [
        "######" + end for end in ("##100", "##100", "21100", "10000", "10000", "11100", "##100")
    ]
    plain = skins.SKINS["classic"]._replace(window="#eeeeee", opened="#eeeeee", edge="#eeeeee")
    image = skins.screenshot(rows, plain._replace(cover="#8080c0"), PITCH)
    data = skins.saved(skins.cropped(image, rows, PITCH, top=0.5, left=0.5, right=1.3, bottom=0.5))
    with pytest.raises(InvalidInput, match="--size"):
        loads(data)
    assert loads(data, size=(7, 11)).symbol_rows() == rows
