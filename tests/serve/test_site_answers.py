"""What the page is told, against the brute force and against the commands."""

import json
import re
from base64 import b64decode, b64encode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mines import InvalidInput, Layout, Level, Position, check, grade, load, loads
from mines.certificate.files import is_about
from mines.formats.comments import MARKER
from mines.formats.document import Document
from mines.formats.own import json_writer
from tests import reference
from tests.serve.running import SERVED
from tests.serve.test_api import PUZZLES, sample

pytestmark = SERVED
pytest.importorskip("fastapi")

from mines.serve.site import hints, levels, opening, positions, saving, trials  # noqa: E402

LEVELS = sorted(str(path.relative_to(PUZZLES)) for path in PUZZLES.glob("levels/*"))
LEVELS += [f"rules/{name}.mines" for name in ("connected", "mixed", "quad", "walls")]
LEVELS += ["needs-guess.mines", "needs-total.mines"]
ROWS, COLS = 3, 4
some_cells = st.sets(st.sampled_from(reference.cells(ROWS, COLS)), max_size=5)


def text_of(board):
    return json_writer.write(Document.of(board))


def marked(answer, symbol):
    """On squares with no counts beside them, a mark's place says which cell it is on."""
    marks = answer["marks"] + answer.get("background", [])
    return {(y // 28, x // 28) for x, y, name in marks if name == f"mines-{symbol}"}


@settings(max_examples=60)
@given(some_cells, some_cells, st.booleans())
def test_every_cell_is_said_to_be_what_the_brute_force_finds(mines, opened, is_told):
    field = reference.field_of(ROWS, COLS, mines, opened - mines)
    total = len(mines) if is_told else None
    board, (safe, mined) = (
        text_of(Position.from_field(field, total=total)),
        reference.forced(field, total),
    )
    for cell in reference.where(field, -1):
        answer = hints.hint(board, cell=list(cell))
        verdict = "is safe" if cell in safe else "is a mine" if cell in mined else "is not forced"
        assert answer["headline"] == f"{cell} {verdict}."
        assert ("rivals" in answer) == (cell in marked(answer, "pick")) == ("not" in verdict)
    move = hints.hint(board, "move")
    assert bool(safe) == bool(marked(move, "safe")) and marked(move, "safe") <= set(safe)
    for stage in "where", "how":
        assert {name for *_, name in hints.hint(board, stage)["marks"]} <= {"mines-clue"}
    chances = hints.chances(board)
    assert (marked(chances, "safe"), marked(chances, "mine")) == (set(safe), set(mined))
    is_needed = not safe and len(mined) < len(reference.where(field, -1))
    assert len(marked(hints.guess(board), "guess") - set(mined)) == is_needed


@pytest.mark.parametrize("name", ["midgame.mines", *LEVELS])
def test_a_hint_has_the_commands_words(cli, name):
    board = opening.open_board(sample(name), "analyse")["board"]
    for stage in "where", "how", "move":
        told = cli("hint", "-", "--show", stage, "--json", stdin=board).json["text"]
        answer = hints.hint(board, stage)
        argued = [line["text"] for proof in answer["proofs"] for line in proof["lines"]]
        shown = [*answer["lines"], *argued] or [answer["headline"]]
        assert list(map(str.strip, shown)) == list(map(str.strip, told))


def test_a_mine_is_called_one_though_its_step_also_finds_safe_cells():
    answer = hints.hint(sample("midgame.mines"), cell=[5, 11])
    assert answer["headline"] == "(5, 11) is a mine." and marked(answer, "safe")


def test_a_later_line_of_a_hint_shows_the_mines_that_earlier_ones_found():
    board = text_of(Position.from_field([[1, -1, 1, -1]]))
    first, second = hints.hint(board, "move")["proofs"][0]["lines"]
    assert (marked(first, "mine"), marked(first, "safe")) == ({(0, 1)}, set())
    assert (marked(second, "mine"), marked(second, "safe")) == ({(0, 1)}, {(0, 3)})


def test_the_first_close_up_has_the_cell_that_was_asked_about():
    board = text_of(Position.from_field([[-1] * 20], total=1))
    for col in 0, 10, 19:
        first = hints.hint(board, cell=[0, col])["rivals"].partition("</svg>")[0]
        assert f'y="-6">{col}</text>' in first


def test_a_saved_game_keeps_its_rules_and_is_no_draft():
    saved = (PUZZLES.parent / "tests/fixtures/level-game-v3.json").read_text()
    found = opening.open_board(saved, "design")
    assert json.loads(saved)["rules"] and found["job"] == "analyse" and found["review"]
    assert loads(found["board"]) == loads(saved, want="position")


def test_a_contradiction_marks_its_clues_and_lights_its_counts():
    answer = hints.hint(text_of(Position.from_field([[1, -1, -1, 0], [-1, 0, -1, -1]])))
    assert marked(answer, "broken") == {(0, 0), (1, 1)}
    assert hints.hint(text_of(Position.from_field([[1, -1]], total=2)))["lit"] == ["left"]
    level = Level(1, 3, [(0, 2)], groups={"red": [(0, 2)]}, told=[])
    board = positions.edit_position(text_of(level.position), cells=[[0, 1]], text="0")
    assert hints.hint(board["work"]["board"])["lit"][0].startswith("count-")


def test_typing_takes_each_symbol_and_any_kind_of_number():
    def typed(board, text):
        return positions.edit_position(board, cells=[[0, 0]], text=text)["work"]["board"]

    board = positions.new_position(1, 2)["work"]["board"]
    assert [loads(typed(board, text)).symbol_rows()[0][0] for text in "8f*+#"] == list("8F*+#")
    assert typed(typed(board, "F"), "F") == board
    with pytest.raises(InvalidInput, match="cannot show 9"):
        typed(board, "9")
    assert loads(typed(board, "*1")).text_at(0) == "*1"
    walls = text_of(load(PUZZLES / "rules/walls.mines").position)
    assert loads(typed(walls, "1,1")).text_at(0) == "1,1"


@settings(max_examples=60)
@given(some_cells, st.sampled_from(reference.cells(ROWS, COLS)), st.booleans())
def test_the_verdict_shades_what_the_brute_force_cannot_decide(mines, start, is_told):
    mines -= {start}
    level = Level(ROWS, COLS, mines, shown=[start], told=["total"] * is_told)
    opened = {start}
    while True:
        field = reference.field_of(ROWS, COLS, mines, opened)
        safe, mined = reference.forced(field, len(mines) if is_told else None)
        if not safe:
            break
        opened |= set(safe)
    answer, is_won = trials.verdict(text_of(level)), len(opened | mines) == ROWS * COLS
    assert answer["tone"] == ("good" if is_won else "stuck")
    undecided = set(reference.where(field, -1)) - set(mined)
    assert marked(answer, "stuck") == (set() if is_won else undecided)


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_opens_whole_and_each_file_has_a_certificate(name):
    level = load(PUZZLES / name)
    board = levels.edit_level(opening.open_board(sample(name), "design")["board"])["work"]["board"]
    files = {file["format"]: file for file in saving.files(board)["files"] if "data" in file}
    assert loads(b64decode(files["json"]["data"])) == level
    assert "puzzlink" not in files and "cave" not in files
    for format, file in files.items():
        saved = loads(b64decode(file["data"]))
        proof = json.loads(saving.certificate(board, format)["certificate"])
        assert check(proof) and is_about(proof, saved)
        assert file["warnings"] or proof["solvable"] == (trials.verdict(board)["tone"] == "good")


@pytest.mark.parametrize("name", [*LEVELS, "expert.mines"])
def test_the_score_is_the_grades(name):
    if graded := grade(load(PUZZLES / name)):
        assert trials.score(sample(name)) == {
            "score": graded.score,
            "techniques": graded.techniques,
        }
    else:
        with pytest.raises(InvalidInput, match="has no score"):
            trials.score(sample(name))


def test_a_draft_that_breaks_a_rule_keeps_it_and_cannot_be_saved():
    board = levels.new_level(3, 3)["work"]["board"]
    board = levels.edit_level(board, rules=["connected"], cells=[[0, 0], [2, 1], [2, 2]])
    board = opening.open_board(board["work"]["board"], "analyse")["board"]
    assert marked(trials.verdict(board), "breach") == {(0, 0)}
    for job in saving.files, trials.steps, trials.play:
        with pytest.raises(InvalidInput, match="the mines break the connected rule"):
            job(board)


def test_each_thing_that_is_opened_goes_to_its_job():
    def opened(text, job, **options):
        found = opening.open_board(text, job, **options)
        return found["job"], " ".join(found["notes"])

    assert opened(sample("midgame.mines"), "design")[0] == "analyse"
    assert opened(sample("beginner.mines"), "analyse")[0] == "analyse"
    job, notes = opened(text_of(Layout(3, 3, [(0, 0)])), "analyse")
    assert job == "design" and "has no start" in notes
    ruled = text_of(load(PUZZLES / "rules/connected.mines"))
    assert [opened(ruled, job)[0] for job in ("analyse", "design")] == ["analyse", "design"]
    with pytest.raises(InvalidInput, match="not of the size given"):
        opened(ruled, "design", size=[99, 99])
    assert "the comments" in opened(f"{MARKER} Mine\n" + sample("beginner.mines"), "design")[1]
    cave = b64encode(sample("rules/small.cave").encode()).decode()
    board = opening.open_board(cave, "analyse", "base64", suffix="cave")["board"]
    assert loads(board) == load(PUZZLES / "rules/small.cave")
    with pytest.raises(InvalidInput, match="limit of 10,000 cells"):
        opened(text_of(Layout(101, 100, [])), "design")


def test_a_trial_floods_flags_chords_and_ends():
    def after(*moves):
        made = [trials.Move(action=action, cell=list(cell)) for action, cell in moves]
        game = trials.play(text_of(Layout(2, 4, [(0, 2)], start=(0, 0))), made)
        return game["headline"], game["left"]

    assert after() == ("3 safe cells to open.", 1)
    assert after(("flag", (0, 2)), ("open", (1, 1))) == ("2 safe cells to open.", 0)
    assert after(("open", (0, 2)))[0] == "Lost: (0, 2) was a mine."
    assert after(*(("open", cell) for cell in [(1, 2), (0, 3), (1, 3)]))[0].startswith("Won")


def test_an_author_sees_what_starts_hidden():
    level = Level(1, 5, [(0, 0), (0, 1)], shown=[(0, 0), (0, 2)], holes=[(0, 4)])
    markup = levels.edit_level(text_of(level))["drawing"]["markup"]
    looks = re.findall(r'href="#mines-([\w-]+)"', markup)
    assert looks == ["bare-c9", "c9", "c1", "under-c0", "hole"]
