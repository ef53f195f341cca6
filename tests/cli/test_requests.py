"""Requests that cannot be met as they were meant are answered at once."""

from pathlib import Path

import pytest

HONEYCOMB = str(Path(__file__).parents[2] / "puzzles/levels/honeycomb.hexcells")
SMALL = ("generate", "5x5", "--mines", "5", "--seed", "1")


@pytest.mark.parametrize(
    "options",
    [
        "--require run",
        "--require mine-count --no-total",
        "--level --require line-region",
        "--level --told nothing --require mine-count",
    ],
)
def test_a_technique_that_the_rules_exclude_is_refused(cli, options):
    ran = cli(*SMALL, *options.split())
    assert ran.status == 2 and "not told" in ran.err


def test_a_missing_folder_is_not_written_as_a_file(cli, tmp_path):
    assert cli(*SMALL, "-o", f"{tmp_path}/new/").status == 2
    assert not (tmp_path / "new").exists()


def test_a_template_says_which_rules_it_drops(cli):
    assert "run rules" in cli("generate", "--template", HONEYCOMB, "--seed", "1").err
