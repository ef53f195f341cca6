import pytest

from mines import Game, Layout, Level, load, verify
from mines.board.rule import every_rule
from mines.formats.document import Document
from mines.tui import coach
from mines.tui.sitting import Sitting
from tests.render.samples import (
    CELLS,
    KINDS,
    MOSAIC,
    NEEDS_A_BLOCK,
    mixed,
    users_kind,  # noqa: F401
)
from tests.tui.test_app import ask_for_the_move, playing, said, until  # noqa: F401


@pytest.fixture
def play(playing):  # noqa: F811
    return lambda board, script: playing(Sitting.of(Document.of(board), seed=1), script)


def on_screen(app):
    return " ".join(
        " ".join(strip.text for strip in app.screen._compositor.render_strips()).split()
    )


@pytest.mark.parametrize("name", ["quad.mines", "mixed.mines", "small.cave", "small.mosaic"])
def test_following_the_hints_wins(root, name):
    sitting = Sitting.of(Document.of(load(root / "puzzles/rules" / name)), seed=1)
    assert verify(sitting.layout) and not sitting.made_up
    while sitting.game.status == "playing":
        word = coach.hint(coach.Sight.of(sitting.game, None))
        safe = [cell for cell, mark in word.marks.items() if mark == "safe"]
        assert sum(sitting.game.click(*cell).opened for cell in safe)
    assert sitting.game.status == "won"


@pytest.mark.parametrize("kind", KINDS)
def test_only_a_classic_number_floods_or_chords(kind):
    level = Level(5, 5, [(4, 4)], numbers=kind, rules=["no-touch"])
    assert Game(level).click(0, 0).opened == (24 if kind == "count" else 1)
    game = Game(level)
    game.click(3, 3)
    game.flag(4, 4)
    assert bool(game.chord(3, 3)) == (kind == "count")


def test_a_flood_stops_at_a_number_of_another_kind():
    assert Game(Level(1, 6, [(0, 5)], numbers={"cross": [(0, 2)]})).click(0, 0).opened == 3


def test_a_hint_marks_the_cells_of_its_rule():
    view = NEEDS_A_BLOCK.with_total(1)
    marks = coach.hint(coach.Sight(view)).marks
    assert marks[1, 1] == "mine" and marks[0, 0] == marks[0, 1] == marks[1, 0] == "among"


def test_a_hidden_number_shows_nothing_of_its_kind_or_length_until_it_is_open(play):
    corners = [(0, 0), (0, 2), (2, 0), (2, 2)]
    kinds = {"walls": [(1, 1)], "dark-double": [(0, 1)]}

    async def script(app, pilot):
        assert not said(app, "rules") and app.board.cell_width < 7
        await pilot.press("right", "space")
        assert "(tag M)" in said(app, "rules") and "(tag W)" not in said(app, "rules")
        assert "(0, 1) dark" in said(app, "status")
        await pilot.press("down", "space")
        assert app.board.render().plain.split()[1:5:3] == ["2M", "1,1,1,1W"]
        await pilot.click("BoardView", offset=(2 * app.board.cell_width, 2))
        assert app.board.render().plain.split()[-1] == "X"

    play(Level(3, 3, corners, numbers=kinds), script)


def test_all_of_the_rules_can_be_read(play, users_kind):  # noqa: F811
    level = mixed([*KINDS, users_kind], shown=CELLS[:-3])

    async def script(app, pilot):
        await until(pilot, lambda: "w read on" in on_screen(app))
        read = ""
        for _ in range(4):
            read += on_screen(app)
            await pilot.press("w")
            await pilot.pause()
        assert all(every_rule()[kind].words[:40] in read for kind in KINDS)
        assert "<img src=x> [bold]" in read and "\x1b" not in read and "is odd." in read

    play(level, script)


def test_a_mosaic_keeps_its_counts_in_sight_and_shows_no_other_number(play):
    async def script(app, pilot):
        assert app.board.render().plain.split() == ["·1", "·1", "·", "·1", "·"]
        await ask_for_the_move(app, pilot)
        assert app.board.render().plain.split() == [">#1>#1", "o", "·1", "·"]
        for col in range(4):
            app.board.move_to(0, col)
            app.action_act("flag" if (0, col) in app.sitting.layout.mines else "click")
        shown = app.board.render().plain.split()
        assert sorted(shown[:2]) == ["1", "F1"] and shown[2] == "?"

    play(MOSAIC, script)


@pytest.mark.parametrize("count", [7, 8])
def test_the_highest_numbers_are_drawn(play, count):
    ring = [(r, c) for r, c in CELLS if max(r, c) < 3 and (r, c) != (1, 1)]

    async def script(app, pilot):
        await until(pilot, lambda: f"· {count} ·" in on_screen(app))

    play(Layout(3, 4, ring[:count], start=(1, 1)), script)


def test_a_new_game_after_a_level_says_that_it_is_classic(play):
    async def script(app, pilot):
        await pilot.press("n")
        await until(pilot, lambda: "This is a classic game" in said(app))

    play(Level(2, 2, [(0, 0)], rules=["quad"]), script)
