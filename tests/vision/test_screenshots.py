import struct
import zlib
from random import Random
from unittest.mock import patch

import pytest

from mines import InvalidInput, loads
from tests import reference
from tests.tools import needs

pytestmark = needs("PIL")


def read(data):
    try:
        return loads(data).symbol_rows()
    except InvalidInput:
        return None


@pytest.mark.parametrize("skin", ["classic", "night", "paper", "cards", "dark cards", "lawn"])
def test_most_pictures_are_read_and_none_wrongly(skins, survey, skin):
    right = 0
    for pitch, quality in (
        (16, None),
        (19.25, 90),
        (24, 75),
        (31.5, None),
        (48, 60),
        (14, None),
        (22, 85),
        (27, None),
    ):
        rng = Random(f"{skin}{pitch}")
        rows = skins.game(rng, rng.randint(6, 10), rng.randint(6, 12), lost=rng.random() < 0.25)
        picture = skins.screenshot(rows, skins.SKINS[skin], pitch)
        found = survey.outcome(skins.saved(picture, quality), rows)
        assert found not in survey.FAULTS
        right += found == "read"
    assert right >= 6


@pytest.fixture
def shot(skins):
    rows = skins.game(Random(1), 9, 9)
    return rows, skins.screenshot(rows, skins.SKINS["classic"], 24)


@pytest.mark.parametrize("cells", [0.25, 0.5, 1, 2.7])
def test_a_board_that_may_be_cut_off_is_refused(skins, shot, cells):
    _, image = shot
    for box in (
        (0, 0, (11 - cells) * 24, image.height),
        (0, (3 + cells) * 24, *image.size),
        (0, 0, image.width, (12 - cells) * 24),
    ):
        with pytest.raises(InvalidInput, match=r"cut off|where the board ends"):
            loads(skins.saved(image.crop(box)))


@pytest.mark.parametrize("cells", [0.15, 0.5, 0.85, 2.3])
def test_a_board_under_another_window_is_refused(skins, shot, cells):
    image = shot[1].copy()
    image.paste((170, 200, 240), (0, round((11 - cells) * 24), *image.size))
    with pytest.raises(InvalidInput):
        loads(skins.saved(image))


def test_something_over_the_board_is_refused(skins, shot):
    from PIL import ImageDraw

    _, image = shot
    ImageDraw.Draw(image).rectangle([90, 130, 200, 175], "#ffffe0", "black")
    ImageDraw.Draw(image).text((96, 140), "New best time!", "black", font_size=15)
    assert read(skins.saved(image)) is None


def test_a_picture_with_no_board_is_refused(skins):
    from PIL import Image

    noise = Image.frombytes("RGB", (200, 200), Random(0).randbytes(120_000))
    untouched = skins.screenshot(["#" * 8] * 8, skins.SKINS["night"], 20)
    for image in (
        noise,
        untouched,
        Image.new("RGB", (300, 200), "white"),
        Image.new("L", (1, 1)),
        Image.new("RGB", (900, 31)),
    ):
        with pytest.raises(InvalidInput, match="no Minesweeper board"):
            loads(skins.saved(image))


def test_a_huge_or_damaged_picture_is_refused_before_it_is_decoded(skins, shot):
    data = skins.saved(shot[1])
    for side in 7000, 100_000:
        header = b"IHDR" + struct.pack(">2I", side, side) + data[24:29]
        with pytest.raises(InvalidInput, match="past the limit"):
            loads(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(InvalidInput, match="limited to 20,000 cells"):
        loads(data, size=(200, 200))
    with pytest.raises(InvalidInput, match="damaged"):
        loads(data[:300])
    with (
        patch("mines.formats.binary.find_spec", lambda _: None),
        pytest.raises(InvalidInput, match="`pictures` extra"),
    ):
        loads(data)


def test_commands_take_a_picture_and_say_so(cli, skins, shot):
    from PIL import Image, ImageChops

    rows, image = shot
    image.save("shot.png")
    assert cli("convert", "shot.png", "--json").json["position"] == rows
    ran = cli("hint", "shot.png", "--overlay", "over.png")
    assert (
        "came from a picture" in ran.err
        and " ".join(rows[0]) in ran.err
        and "--total 10" in ran.err
    )
    left, top, right, bottom = ImageChops.difference(Image.open("over.png"), image).getbbox()
    assert 44 <= left < right <= 268 and 68 <= top < bottom <= 292


@pytest.mark.parametrize("stage", ["where", "how", "move"])
def test_an_overlay_marks_a_hidden_cell_only_at_the_move(cli, shot, stage):
    from PIL import Image, ImageChops

    rows, image = shot
    image.save("shot.png")
    assert cli("hint", "shot.png", "--show", stage, "--overlay", "over.png").status == 0
    change = ImageChops.difference(Image.open("over.png"), image)

    def is_marked(row, col):
        return any(change.getpixel((48 + 24 * col + 12, 72 + 24 * row + 12)))

    assert change.getbbox()
    assert any(is_marked(*cell) for cell in reference.where(rows, "#")) == (stage == "move")


def test_a_lost_game_is_reviewed_from_its_picture(cli, skins):
    rows = skins.game(Random(2), 9, 9, lost=True)
    skins.screenshot(rows, skins.SKINS["classic"], 24).save("lost.png")
    (move,) = cli("review", "lost.png", "--json").json["moves"]
    assert {tuple(move["cell"])} == set(reference.where(rows, "X"))
