"""Campaigns: the file, the report, and the folder of pages."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from mines import generate, grade, load, save

EXAMPLE = "puzzles/campaign/campaign.toml"
EASY, COUNTED, STUCK = (
    f'file = "../puzzles/{name}.mines"' for name in ("beginner", "needs-total", "needs-guess")
)


@pytest.fixture
def campaign(cli):
    """Verify a campaign of these levels. It has a folder of its own, where paths start."""
    Path("game").mkdir()

    def run(*levels, top="", options=()):
        text = top + "".join(f"\n[[level]]\n{level}\n" for level in levels)
        Path("game/all.toml").write_text(text, encoding="utf-8")
        return cli("verify", "game/all.toml", *options)

    return run


def records(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def each(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def test_the_example_passes_and_gets_harder(cli):
    ran = cli("verify", EXAMPLE, "--json")
    scores = [record["grade"]["score"] for record in records(ran)]
    assert ran.status == 0 and scores == sorted(scores) and len(scores) > 3
    assert cli("verify", EXAMPLE, "--json", "--jobs", 2) == ran


def test_a_campaign_of_version_1_still_passes(cli, root):
    ran = cli("verify", root / "tests/fixtures/campaign-v1.toml")
    assert ran.status == 0 and "3 levels: 3 passed" in ran.err


def test_levels_keep_their_order_and_each_has_its_own_demands(campaign):
    levels = f'{COUNTED}\ntitle = "Count"', STUCK, EASY, f"{COUNTED}\nforbid = []"
    top = '[defaults]\nforbid = ["mine-count"]'
    ran = campaign(*levels, top=top)
    header, *rows = (re.split(" {2,}", line) for line in ran.out.splitlines())
    assert header[:3] == ["score", "hardest", "level"] and ran.status == 1
    assert [row[2][:2] for row in rows] == ["1.", "2.", "3.", "4."]
    assert rows[0][1:4] == ["mine-count", "1. Count", "it needs a mine-count step"]
    assert "needs a guess" in rows[1][3] and rows[2][3] == rows[3][3] == "ok"
    found = records(campaign(*levels, top=top, options=["--json"]))
    assert [(it["level"], it["status"]) for it in found] == [(1, 1), (2, 1), (3, 0), (4, 0)]
    assert found[3]["title"].startswith("Solvable, but only") and found[3]["misses"] == []


@pytest.mark.parametrize(
    ("demand", "status"),
    [
        ('require = ["mine-count:1"]', 0),
        ('require = ["mine-count:9"]', 1),
        ("require = { mine-count = 1 }", 0),
        ("require = { mine-count = 9 }", 1),
        ('require = "mine-count"', 0),
        ('first = "mine-count"', 1),
        ('grade = "hard"', 0),
        ('grade = "easy"', 1),
        ("min_score = 900", 1),
        ("max_score = 0.5", 1),
        ("use_total = false", 1),
        ("start = [5, 3]", 1),
        ("max_score = inf", 0),
    ],
)
def test_each_demand_is_checked(campaign, demand, status):
    assert campaign(f"{COUNTED}\n{demand}").status == status


def test_a_level_is_read_with_its_own_options(campaign):
    Path("game/grid.txt").write_text("o o o\no o o\no o k\n")
    Path("game/data.json").write_text('{"a": {"grid": [[0, 0, 0], [0, 0, 0], [0, 0, 1]]}, "b": 1}')
    Path("game/cave.txt").write_text(Path("puzzles/rules/small.mosaic").read_text())
    save([generate(6, 6, 5, seed=seed) for seed in range(2)], "game/two.mines")
    ran = campaign(
        'file = "grid.txt"\nsymbols = "o=hidden,k=hidden-mine"\nstart = [0, 0]',
        'file = "data.json"\nselect = "a.grid"',
        'file = "cave.txt"\nformat = "mosaic"',
        'file = "two.mines"',
        options=["--json"],
    )
    assert ran.status == 0 and [it["level"] for it in records(ran)] == [1, 2, 3, 4, 5]
    assert records(ran)[0]["start"] == [0, 0] and records(ran)[2]["unique"]


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        ('file = "gone.mines"', "(game/gone.mines): there is no such file"),
        (f'file = "{"deep/" * 20}gone.mines"', "gone.mines): there is no such file"),
        ('title = "No file"', "names no file"),
        ("file = 3", "file must be text"),
        (f'{EASY}\nrequires = ["chain"]', "unknown key 'requires'; did you mean require?"),
        (f"{EASY}\nmax-score = 3", "did you mean max_score?"),
        (f"{EASY}\nversion = 1", "belongs at the top"),
        (f'{EASY}\nforbid = ["luck"]', "unknown technique 'luck'"),
        (f"{EASY}\nforbid = [1]", "unknown technique 1"),
        (f'{EASY}\nfirst = "one-clue"', "cannot be asked for first"),
        (f"{EASY}\nrequire = {{ chain = 0 }}", "at least 1"),
        (f'{EASY}\ngrade = "tough"', "grade must be one of"),
        (f'{EASY}\nmin_score = "3"', "min_score must be a number"),
        (f"{EASY}\nmin_score = true", "min_score must be a number"),
        (f"{EASY}\nmin_score = {10**400}", "too large"),
        (f"{EASY}\nmax_score = nan", "max_score must be 0 or more"),
        (f"{EASY}\nmin_score = 3\nmax_score = 2", "is empty"),
        (f'{EASY}\nuse_total = "no"', "true or false"),
        (f"{EASY}\ntotal = 10\nuse_total = false", "not both"),
        (f"{EASY}\ntotal = 99", "the total given is 99"),
        (f'{EASY}\nformat = "doc"', "unknown format"),
        (f'{EASY}\nsize = "big"', "ROWSxCOLS"),
        (f"{EASY}\nstart = [1]", "start"),
        (f"{EASY}\nfrom_view = true", "needs a position"),
    ],
)
def test_a_bad_level_is_named_with_its_cause_and_hides_no_other(campaign, level, cause):
    ran = campaign(EASY, level, STUCK, options=["--json"])
    [error] = (line for line in ran.err.splitlines() if line.startswith("error"))
    assert error.startswith("error: level 2 (") and cause in error
    assert ran.status == 2 and [record["status"] for record in records(ran)] == [0, 2, 1]


@pytest.mark.parametrize(
    ("top", "cause"),
    [
        ("version = 2\nnovelty = 1", "version 2, not 1; it needs a newer release"),
        ("version = 0", "version 0"),
        ('version = "1"', "version must be a whole number"),
        ('forbid = ["chain"]', "belongs under [[level]] or [defaults]"),
        ('[defaults]\nfile = "a"', "[defaults]: unknown key 'file'"),
        ('[defaults]\nfirst = "luck"', "[defaults]: unknown technique"),
        ("[[levels]]", "did you mean level?"),
        ("title = First", "not valid TOML: Invalid value (at line 1"),
    ],
)
def test_a_bad_campaign_is_refused(campaign, top, cause):
    ran = campaign(EASY, top=top)
    assert (ran.status, ran.out) == (2, "") and "game/all.toml: " in ran.err and cause in ran.err


def test_the_file_as_editors_save_it(cli, campaign):
    assert "lists no level" in campaign().err and "cannot be read" in cli("verify", "no.toml").err
    text = f'[[level]]\r\n{EASY}\r\ntitle = "Été"\r\n'
    Path("game/all.toml").write_bytes(text.encode("utf-8-sig"))
    assert cli("verify", "game/all.toml", "--json").json["title"] == "Été"
    Path("game/all.toml").write_bytes(text.encode("utf-16"))
    assert "save it as UTF-8" in cli("verify", "game/all.toml").err


def test_a_level_is_never_read_from_standard_input(cli):
    Path("all.toml").write_text('[[level]]\nfile = "-"')
    assert cli("verify", "all.toml", stdin=Path("puzzles/beginner.mines").read_text()).status == 2


@pytest.mark.parametrize(
    "options",
    [
        *("--require chain", "--forbid chain", "--first chain", "--min-score 0", "--max-score 9"),
        *("--no-total", "--total 0", "--start 0,0", "--trust-flags", "--from-view", "--size 9x9"),
        *("--format text", "--symbols a=0", "--select a", "--svg a.svg", "--certificate a.json"),
        *("--html pages --scheduler nowhere", "puzzles/beginner.mines"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(campaign, options):
    ran = campaign(EASY, options=options.split())
    assert (ran.status, ran.out) == (2, "") and "campaign" in ran.err


def test_steps_and_spare_cells_are_listed_for_each_level(campaign):
    level = 'file = "../puzzles/levels/hexagons.mines"'
    ran = campaign(level, level, options=["--steps", "--spare"])
    assert ran.out.count("spare cell") == ran.out.count("\n  1. ") == 2 and "level 2 (" in ran.out


def test_running_out_of_time_is_no_answer(campaign):
    ran = campaign(COUNTED, options=["--timeout", 0, "--html", "pages"])
    assert ran.status == 3 and "gave up" in Page("pages/index.html").text


def test_a_level_that_goes_against_the_defaults_is_told_so(campaign):
    ran = campaign(f'{EASY}\nrequire = ["chain"]', top='[defaults]\nforbid = ["chain"]')
    assert ran.status == 2 and "required and forbidden, once [defaults] is added" in ran.err


def test_a_folder_skips_its_campaign_and_says_so(cli):
    ran = cli("verify", "puzzles/campaign")
    assert ran.status == 0 and "campaign.toml: skipped" in ran.err


@pytest.mark.parametrize("command", ["solve", "hint", "convert", "booklet"])
def test_another_command_says_that_it_takes_no_campaign(cli, command):
    ran = cli(command, "puzzles/campaign/campaign.toml")
    assert ran.status == 2 and "only `mines verify` takes" in ran.err


def test_each_level_has_a_page_and_the_index_links_and_plots_them(campaign):
    titles = ["../../up", "Same", "same", "index", "日本", '<b>x</b> & "y"', "long " * 99]
    levels = [f"{EASY}\ntitle = {json.dumps(title)}" for title in titles]
    levels += f"{COUNTED}\nmax_score = 1", STUCK, 'file = "<i>.mines"'
    options = "--html", "out/pages", "--json", "--jobs", 2
    ran = campaign(*levels, top='title = "<i>Mine</i>"', options=options)
    pages = [record["page"] and Path(record["page"]).name for record in records(ran)]
    assert ran.status == 2 and pages.pop() is None
    assert all(re.fullmatch(r"[a-z0-9-]{1,50}\.html", name) for name in pages)
    assert sorted(path.name for path in Path("out/pages").iterdir()) == [*pages, "index.html"]
    assert titles[5] in Page(f"out/pages/{pages[5]}").text

    index = Page("out/pages/index.html")
    assert not index.each("b") + index.each("i") + index.each("script")
    assert all(text in index.text for text in ("<i>Mine</i>", *titles, "3 fail"))
    assert all(text in index.text for text in ("above 1", "needs a guess", "no such file"))
    places = {place for _, tag in index.tags for place in (tag.get("href"), tag.get("src"))}
    assert places == {None, "data:,", *pages, "#level-8", "#level-9", "#level-10"}
    assert (len(index.each("circle")), len(index.each("path"))) == (7, 3)

    # The marks stand as high as their scores, on a line that stops at the last level with one.
    marks = index.each("svg")[1:]
    easy, counted = (float(marks[9]["y"]) - float(marks[n]["y"]) for n in (0, 7))
    scores = [grade(load(f"puzzles/{name}.mines")).score for name in ("beginner", "needs-total")]
    assert easy / counted == pytest.approx(scores[0] / scores[1], rel=0.02) and counted > 0
    assert sum(line["class"] == "curve" for line in index.each("line")) == 7


def test_the_folder_is_checked_before_any_work(campaign):
    Path("taken").write_text("mine")
    for folder in "taken", "taken/below", "-":
        ran = campaign(EASY, options=["--html", folder])
        assert (ran.status, ran.out) == (2, "")
    board = Path("puzzles/beginner.mines").read_text()
    Path("game/index.html").write_text(board)
    assert campaign('file = "index.html"', options=["--html", "game"]).status == 2
    assert Path("game/index.html").read_text() == board and Path("taken").read_text() == "mine"
