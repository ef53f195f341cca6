import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mines import loads
from mines.board.rule import every_rule

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda p: p.name
    )


@pytest.fixture(autouse=True)
def in_a_copy_of_the_samples(tmp_path, monkeypatch):
    for folder in "puzzles", "models":
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pages_with("pycon")
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    failed, tried = doctest.DocTestRunner().run(test)
    assert tried and not failed


@pages_with("python")
def test_script_examples(page):
    """Each has a process of its own, so that the rules that it defines reach no other test."""
    for script in blocks(page, "python"):
        subprocess.run([sys.executable, "-c", script], check=True)


@pages_with("console")
def test_command_examples(page):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        ran = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
        assert ran.returncode == int(command.partition("# exits")[2] or 0), ran.stderr
        assert doctest.OutputChecker().check_output(expected, ran.stdout, doctest.ELLIPSIS), (
            ran.stdout
        )


@pages_with("text")
def test_file_examples(page):
    assert all(loads(text).mines for text in blocks(page, "text"))


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text())
    assert not [target for target in targets if not (page.parent / target).exists()]


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_to_sections_lead_to_headings(page):
    links = re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text())
    assert not [
        f"{target}#{anchor}"
        for target, anchor in links
        if anchor not in anchors(page.parent / target if target else page)
    ]


def test_the_readme_lists_every_page():
    table = PAGES[0].read_text().partition("## Docs")[2]
    assert not [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in table]


def test_every_variant_is_listed_with_its_letter_and_its_picture():
    page = (ROOT / "docs" / "rules.md").read_text()
    listed = re.findall(r"^\| `(\S+)` \| (\S+) \|.*\(images/rules/\1\.svg\)", page, re.M)
    variants = (rule for rule in every_rule().values() if rule.is_built_in and rule.letter)
    assert dict(listed) == {rule.name: rule.letter for rule in variants}
