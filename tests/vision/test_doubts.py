"""What a refusal marks, and what is told of flags and of a lost game's mines."""

from pathlib import Path
from random import Random

import pytest

from mines import InvalidInput, loads
from mines.errors import BOARD_FOLLOWS, IN_DOUBT
from mines.formats import binary
from tests import reference
from tests.tools import needs

pytestmark = needs("PIL")

PITCH = 24


def refusal(skins, image):
    with pytest.raises(InvalidInput) as caught:
        loads(skins.saved(image))
    return caught.value


def marked(survey, error):
    return set(reference.where(survey.shown(error), IN_DOUBT))


def replaced(rows, cell, symbol):
    row, col = cell
    return [*rows[:row], rows[row][:col] + symbol + rows[row][col + 1 :], *rows[row + 1 :]]


def scribble(skins, image, cell, text):
    from PIL import ImageDraw

    middle = (skins.LEFT + cell[1] + 0.5) * PITCH, (skins.TOP + cell[0] + 0.5) * PITCH
    ImageDraw.Draw(image).text(middle, text, "black", anchor="mm", font_size=16)


@pytest.mark.parametrize("text", ["0", "47"])
def test_a_mark_on_a_cover_is_the_only_cell_in_doubt(skins, survey, text):
    rows = skins.game(Random(1), 9, 9)
    image, cell = (
        skins.screenshot(rows, skins.SKINS["paper"], PITCH),
        min(reference.where(rows, "#")),
    )
    scribble(skins, image, cell, text)
    error = refusal(skins, image)
    assert survey.shown(error) == replaced(rows, cell, IN_DOUBT) and str(cell) in str(error)


def test_the_text_is_refused_until_it_is_corrected_and_then_keeps_the_hit(cli, skins):
    rows = skins.game(Random(2), 9, 9, lost=True)
    image = skins.screenshot(rows, skins.SKINS["paper"], PITCH)
    scribble(skins, image, min(reference.where(rows, "#")), "47")
    text = str(refusal(skins, image)).partition(BOARD_FOLLOWS)[2]
    with pytest.raises(InvalidInput, match=IN_DOUBT):
        loads(text)
    Path("lost.txt").write_text(text.replace(IN_DOUBT, "#"))
    (move,) = cli("review", "lost.txt", "--json").json["moves"]
    assert {tuple(move["cell"])} == set(reference.where(rows, "X"))


def test_each_contradiction_is_marked_even_beside_another_doubt(skins, survey):
    rows = skins.game(Random(1), 9, 9)
    first, *_, last = sorted(reference.where(rows, "1"))
    wrong = replaced(replaced(rows, first, "7"), last, "7")
    image = skins.screenshot(wrong, skins.SKINS["paper"], PITCH)
    scribble(skins, image, min(reference.where(rows, "#")), "47")
    error = refusal(skins, image)
    assert "no layout fits" in str(error) and survey.agrees(survey.shown(error), rows)


def unclear(skins, rows, cell, **chances):
    """The board, settled as if the network had given these chances for the glyph of one cell."""
    from mines.vision import extent, glyphs, naming
    from mines.vision.reading import CODES, Reading
    from mines.vision.ruling import rulings

    ruling = next(rulings(skins.screenshot(rows, skins.SKINS["paper"], PITCH)))
    reading = Reading(ruling.tiles(extent.grown(ruling, ruling.boxed())))
    at = cell[0] * reading.cols + cell[1]
    assert [at] in reading.kinds
    reading.chances[at] = [chances.get(f"is_{name}", 0) for name in glyphs.CLASSES]
    reading.names[at] = glyphs.CLASSES[reading.chances[at].argmax()]
    reading.codes[at] = CODES[reading.names[at]]
    naming.settle(reading)
    return str(reading).replace(" ", "").split()


@pytest.mark.parametrize(
    ("chances", "symbol"),
    [
        ({"is_3": 0.6, "is_8": 0.4}, "3"),  # An 8 cannot be.
        ({"is_3": 0.6, "is_4": 0.4}, IN_DOUBT),  # Both can be.
        ({"is_8": 0.6, "is_3": 0.4}, IN_DOUBT),  # The likelier cannot be.
        ({"is_3": 0.6, "is_other": 0.4}, IN_DOUBT),
    ],
)
def test_an_unclear_glyph_is_taken_only_if_no_other_name_fits(skins, chances, symbol):
    rows = ["0001###", "0001###", "1111###", "#######", "###13##", "#######"]
    assert unclear(skins, rows, (4, 4), **chances) == replaced(rows, (4, 4), symbol)


def test_a_first_opening_is_read_though_no_number_alone_forces_a_cover(skins, survey):
    rows = ["0001###", "0001###", "1111###", "#######", "#######"]
    image = skins.screenshot(rows, skins.SKINS["paper"], PITCH)
    assert survey.outcome(skins.saved(image), rows) == "read"


def test_blanks_are_marked_if_covers_look_like_open_tiles(skins, survey):
    rows, paper = skins.game(Random(1), 9, 9), skins.SKINS["paper"]
    error = refusal(skins, skins.screenshot(rows, paper._replace(cover=paper.opened), PITCH))
    assert marked(survey, error) == set(reference.where(rows, "0", "#"))


def test_digits_that_look_alike_in_one_ink_are_kept_apart(skins, survey):
    skin = skins.SKINS["paper"]._replace(blocky=True, inks=["#000"] * 8)
    rows = skins.game(Random(41), 13, 12)
    assert survey.outcome(skins.saved(skins.screenshot(rows, skin, 33.25), 70), rows) == "read"


@pytest.mark.parametrize("skin", ["lettered", "badges", "chessboard"])
@pytest.mark.parametrize("lost", [False, True])
def test_other_flags_and_other_marks_of_the_hit_are_read(skins, survey, skin, lost):
    rows = skins.game(Random(3), 9, 10, lost)
    assert "F" in "".join(rows)
    image = skins.screenshot(rows, skins.SKINS[skin], 28)
    assert survey.outcome(skins.saved(image), rows) == "read"


@pytest.mark.parametrize("skin", ["classic", "lawn"])
@pytest.mark.parametrize("look", [{"flag": "none", "flag_tile": "#e0a030"}, {"flag": "ball"}])
def test_flags_that_could_be_covers_or_mines_are_marked(skins, survey, skin, look):
    rows = skins.game(Random(3), 9, 10)
    error = refusal(skins, skins.screenshot(rows, skins.SKINS[skin]._replace(**look), PITCH))
    assert survey.shown(error) == [row.replace("F", IN_DOUBT) for row in rows]


def test_a_lone_dot_on_a_cover_is_not_the_mine_that_was_hit(skins, survey):
    rows = skins.game(Random(3), 9, 10)
    cell = min(reference.where(rows, "#"))
    skin = skins.SKINS["paper"]._replace(mines_on_covers=True)
    error = refusal(skins, skins.screenshot(replaced(rows, cell, "*"), skin, PITCH))
    assert survey.shown(error) == replaced(rows, cell, IN_DOUBT)


def test_a_mine_that_is_crossed_out_is_no_mine(skins, survey):
    from PIL import ImageDraw

    rows = skins.game(Random(3), 9, 10, lost=True)
    row, col = cell = max(reference.where(rows, "#"))
    image = skins.screenshot(replaced(rows, cell, "*"), skins.SKINS["classic"], PITCH)
    left, top = (skins.LEFT + col) * PITCH + 3, (skins.TOP + row) * PITCH + 3
    for start, stop in (0, 17), (17, 0):
        ImageDraw.Draw(image).line([left + start, top, left + stop, top + 17], "red", 2)
    assert survey.shown(refusal(skins, image)) == replaced(rows, cell, IN_DOUBT)


def test_a_mine_of_another_colour_is_marked_and_the_hit_is_kept(skins, survey):
    rows, skin = skins.game(Random(3), 9, 10, lost=True), skins.SKINS["paper"]
    row, col = cell = max(reference.where(rows, "*"))
    left, top = (skins.LEFT + col) * PITCH, (skins.TOP + row) * PITCH
    box = left, top, left + PITCH, top + PITCH
    image = skins.screenshot(rows, skin, PITCH)
    image.paste(skins.screenshot(rows, skin._replace(inks=["#08f"] * 8), PITCH).crop(box), box)
    assert survey.shown(refusal(skins, image)) == replaced(rows, cell, IN_DOUBT)


def test_coloured_flags_are_marked_when_they_outnumber_the_covers(skins, survey):
    rows = ["F101F10", "1101110", "0000000", "1101221", "F101FF#", "1101221", "0000000"]
    skin = skins.SKINS["paper"]._replace(flag="none", flag_tile="#e0a030")
    error = refusal(skins, skins.screenshot(rows, skin, PITCH))
    assert marked(survey, error) >= set(reference.where(rows, "F"))
    assert survey.agrees(survey.shown(error), rows)


@pytest.mark.parametrize("skin", ["classic", "chessboard"])
def test_a_hit_that_is_not_shown_is_said_to_be_unknown(skins, skin):
    rows = skins.game(Random(3), 9, 10, lost=True)
    image = skins.screenshot(rows, skins.SKINS[skin]._replace(hit="nothing"), PITCH)
    document = binary.read(skins.saved(image), binary.PICTURE, None)
    assert document.hit is None and "which mine was hit" in document.notes[-1]
    assert document.position.known_mines == set(reference.where(rows, "*", "X"))


@pytest.mark.parametrize("seed", range(4))
def test_a_random_skin_is_read_or_has_each_wrong_cell_marked(skins, survey, seed):
    rows, image, _, quality = survey.drawn(seed)
    assert survey.outcome(skins.saved(image, quality), rows) not in survey.FAULTS
