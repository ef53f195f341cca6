"""Small levels, each of which turns on one thing that a review must know."""

import json

import pytest

from mines import InvalidInput, loads, review
from mines.formats.document import Document
from mines.postgame.review import review_document


@pytest.fixture
def reviewed(tmp_path):
    """Review these clicks on a level that tells no total unless it is asked to."""

    def run(rows, cols, *moves, **keys):
        level = {"format": "mines", "version": 2, "shape": "square", "rows": rows, "cols": cols}
        acts = [move if len(move) == 3 else ["click", *move] for move in moves]
        path = tmp_path / "game.json"
        path.write_text(json.dumps(level | {"told": [], "moves": acts} | keys))
        return review(path)

    return run


def groups(*cells):
    return [{"label": f"g{number}", "cells": group} for number, group in enumerate(cells)]


# (0, 0) is provably a mine, and its number says which of (0, 1) and (0, 3) is the other.
BEHIND_A_MINE = {
    "mines": [[0, 0], [0, 1]],
    "numbered_mines": [[0, 0]],
    "counts": groups([[0, 0]], [[0, 1], [0, 3]]),
    "shown": [[0, 2]],
    "unnumbered": [[0, 2]],
}


def test_a_guess_that_a_numbered_mine_would_have_spared_is_avoidable(reviewed):
    found = reviewed(1, 4, (0, 3), **BEHIND_A_MINE)
    [click] = found.moves
    assert (click.kind, click.unavoidable, click.sealed) == ("guess", False, False)
    assert (click.safe_cell, click.mines_to_mark) == (None, ((0, 0),))
    assert found.verdict.startswith("Won, with 1 guess, 1 of which could have been avoided.")
    assert reviewed(1, 4, (0, 1), **BEHIND_A_MINE).verdict == (
        "Lost to a mistake. The click at (0, 1) was a guess, at a risk of 50.0%. No cell was safe "
        "yet, but the mine at (0, 0) could be proved, and marked to see its number."
    )
    assert reviewed(1, 4, ("flag", 0, 0), (0, 3), **BEHIND_A_MINE).verdict == "Won, with no guess."


def test_one_numbered_mine_may_lead_to_another(reviewed):
    mines = [[0, 0], [0, 2], [0, 4]]
    [click] = reviewed(
        1,
        6,
        (0, 5),
        mines=mines,
        numbered_mines=mines[:2],
        counts=groups([[0, 0]], [[0, 4], [0, 5]]),
        shown=[[0, 1], [0, 3]],
        unnumbered=[[0, 1], [0, 3]],
    ).moves
    assert click.mines_to_mark == ((0, 0), (0, 2)) and not click.unavoidable


def test_a_numbered_mine_that_gives_away_only_the_clicked_mine_spares_that_guess(reviewed):
    level = {
        "mines": [[0, 0], [0, 2]],
        "numbered_mines": [[0, 0]],
        "counts": groups([[0, 0]]),
        "shown": [[0, 1]],
        "unnumbered": [[0, 1]],
    }
    assert not reviewed(1, 4, (0, 2), **level).moves[0].unavoidable
    assert reviewed(1, 4, (0, 3), **level).moves[0].unavoidable
    level |= {"numbered_mines": level["mines"], "holes": [[0, 3], [0, 4]]}
    assert not reviewed(1, 6, (0, 2), **level).moves[0].unavoidable


@pytest.mark.parametrize("has_rule", [False, True])
def test_a_hidden_run_rule_unseals_a_fifty_fifty(reviewed, has_rule):
    [click] = reviewed(
        4,
        2,
        (0, 0),
        holes=[[3, 0]],
        told=["total", "rows"],
        mines=[[0, 1], [1, 1], [2, 0], [2, 1]],
        shown=[[1, 1]],
        runs=[[1, 0]] * has_rule,
    ).moves
    assert (click.risk, click.safe_cell) == (0.5, (1, 0))
    assert click.sealed == click.unavoidable == (not has_rule)


def test_a_cell_with_no_number_tells_nothing(reviewed):
    level = {"mines": [[0, 0]], "counts": groups([[0, 0], [0, 1]], [[0, 2]])}
    assert not reviewed(1, 3, (0, 1), **level).moves[0].sealed
    assert reviewed(1, 3, (0, 1), **level, unnumbered=[[0, 2]]).moves[0].sealed


def test_a_cell_that_the_player_could_not_know_for_a_mine_might_have_told(reviewed):
    [click] = reviewed(1, 3, (0, 1), mines=[[0, 0], [0, 2]], counts=groups([[0, 0], [0, 1]])).moves
    assert click.unavoidable and not click.sealed


def test_a_plain_level_with_one_cell_shown_has_no_free_first_click(reviewed):
    found = reviewed(1, 3, (0, 0), mines=[[0, 0]], shown=[[0, 1]], told=["total"])
    assert (found.moves[0].kind, found.moves[0].risk) == ("guess", 0.5)


def test_a_loss_that_was_not_the_players_is_no_game(reviewed):
    with pytest.raises(InvalidInput, match="hits a mine"):
        reviewed(1, 4, (0, 1), **BEHIND_A_MINE, given=1)


def test_a_mine_that_a_level_shows_was_not_hit():
    level = loads("mines format 2\ntold: nothing\nlevel:\nMo.\n")
    with pytest.raises(InvalidInput, match="no game here"):
        review_document(Document(level, level.position), None)


def lost_view(**keys):
    view = {"format": "mines", "version": 2, "told": []}
    return review(loads(json.dumps(view | keys)))


def test_a_view_with_a_numbered_mine_may_hide_more():
    found = lost_view(
        shape="square",
        rows=1,
        cols=4,
        counts=groups([[0, 0]], [[0, 1], [0, 3]]),
        position={
            "known_mines": [[0, 1]],
            "numbers": [{"cell": [0, 1], "mines": 1}],
            "unnumbered": [[0, 2]],
            "counts": [{"mines": 1}, {"mines": 1}],
        },
    )
    [click] = found.moves
    assert (click.risk, click.mines_to_mark, click.unavoidable) == (0.5, ((0, 0),), False)


@pytest.mark.parametrize("rule", [{}, {"together": True}])
def test_a_view_with_a_run_rule_may_hide_more(rule):
    [click] = lost_view(
        shape="square",
        rows=2,
        cols=4,
        counts=[{"label": "left", "kind": "line", "cells": [[0, 0], [1, 0]], "run": True}],
        position={
            "known_mines": [[0, 0]],
            "numbers": [{"cell": [0, 3], "mines": 0, **rule}],
            "counts": [{"mines": 1, "together": True}],
        },
    ).moves
    assert click.sealed == (not rule)


def test_a_loss_on_a_graph_names_its_tiles():
    tiles = [
        {"name": name, "neighbours": list(near)}
        for name, near in zip("abcd", ("bc", "", "", "b"), strict=True)
    ]
    found = lost_view(
        tiles=tiles,
        position={"known_mines": ["b"], "numbers": [{"cell": "a", "mines": 1}], "total": 1},
    )
    assert found.verdict.startswith(
        "Lost to a mistake. The click at tile b was a guess, at a risk of 50.0%. Tile d was safe."
    )


@pytest.mark.parametrize("told", [[], ["total"]])
def test_the_total_ties_a_pocket_with_one_mine_or_two_to_the_rest(reviewed, told):
    """No number can see into the first three cells, but (0, 5) may show how many mines are left."""
    [click] = reviewed(
        1,
        7,
        (0, 0),
        told=told,
        mines=[[0, 1], [0, 6]],
        counts=groups([[0, 0], [0, 1]], [[0, 1], [0, 2]], [[0, 5]]),
        shown=[[0, 3], [0, 4]],
        unnumbered=[[0, 3], [0, 4]],
    ).moves
    assert click.safe_cell == (0, 5) and click.sealed == click.unavoidable == (not told)


def test_the_total_seals_the_last_cells_that_no_number_can_see(reviewed):
    [click] = reviewed(
        1,
        5,
        (0, 0),
        told=["total"],
        mines=[[0, 1]],
        counts=groups([[0, 4]]),
        shown=[[0, 2], [0, 3]],
        unnumbered=[[0, 2], [0, 3]],
    ).moves
    assert click.safe_cell == (0, 4) and click.sealed and click.unavoidable


def on_a_line_with_a_run_rule(reviewed, mines, *more_groups, **keys):
    """Four cells that do not touch, and a safe fifth beside the last. The second is clicked."""
    line = {"label": "top", "kind": "line", "cells": [[0, 0], [0, 2], [0, 4], [0, 6]], "run": True}
    level = {"holes": [[0, 1], [0, 3], [0, 5]], "counts": [line, *groups([[0, 7]], *more_groups)]}
    return reviewed(1, 8, (0, 2), mines=mines, **level, **keys).moves[0]


def test_a_run_rule_in_sight_ties_a_pair_to_the_cells_beyond_it(reviewed):
    """The two mines are apart, so if (0, 6) is safe then (0, 4) is a mine and (0, 2) is not."""
    click = on_a_line_with_a_run_rule(reviewed, [[0, 0], [0, 4]], [[0, 0], [0, 2]])
    assert (click.kind, click.sealed) == ("guess", False)


def test_a_run_rule_within_a_pocket_does_not_unseal_it(reviewed):
    click = on_a_line_with_a_run_rule(reviewed, [[0, 0], [0, 2]], unnumbered=[[0, 7]])
    assert click.sealed and click.safe_cell == (0, 7)


def test_a_pocket_with_too_many_ways_to_list_is_not_taken_for_sealed(reviewed):
    counts = groups([[0, col] for col in range(18)], [[0, 18]])
    [click] = reviewed(1, 19, (0, 17), mines=[[0, col] for col in range(9)], counts=counts).moves
    assert (click.kind, click.sealed) == ("guess", False)


def test_a_run_rule_that_has_been_read_has_no_more_to_tell(reviewed):
    shown = [[0, 1], [1, 1]]
    assert reviewed(2, 2, (0, 0), mines=[[1, 0]], shown=shown, runs=shown).moves[0].sealed


@pytest.mark.parametrize(
    "counted",
    [
        pytest.param([], id="a lone cell"),
        pytest.param([[0, 2], [0, 2, 4, 6, 7]], id="a pair in a larger component"),
        pytest.param([[0, 2, 4]], id="a component with no pair"),
    ],
)
def test_each_kind_of_pocket_is_found_beside_cells_that_can_be_told_apart(reviewed, counted):
    counts = groups(*([[0, col] for col in cols] for cols in [*counted, [7, 9], [8]]))
    level = {"holes": [[0, 1], [0, 3], [0, 5]], "mines": [[0, 2], [0, 7], [0, 4]], "counts": counts}
    [click] = reviewed(1, 11, (0, 0), **level).moves
    assert click.sealed and click.unavoidable and click.safe_cell


def test_a_chord_is_judged_by_the_cells_of_it_that_are_in_doubt(reviewed):
    """(1, 1) was proved safe at the first click, and the chord opens it with half of a 50/50."""
    _, chord = reviewed(
        2,
        4,
        (0, 3),
        ("flag", 0, 1),
        ("chord", 0, 0),
        holes=[[0, 2], [1, 2], [1, 3]],
        mines=[[0, 1]],
        shown=[[0, 0]],
        counts=groups([[1, 1]]),
    ).moves
    assert (chord.kind, chord.risk, chord.sealed) == ("guess", 0.5, True)


def test_a_chord_is_not_sealed_if_one_of_its_guesses_could_be_settled(reviewed):
    """(2, 3) is safe, and its number tells the right-hand pair apart."""
    [chord] = reviewed(
        3,
        4,
        ("flag", 0, 0),
        ("flag", 0, 2),
        ("chord", 0, 1),
        holes=[[0, 3], [1, 1], [1, 3], [2, 0], [2, 1], [2, 2]],
        mines=[[0, 0], [0, 2]],
        shown=[[0, 1]],
        counts=groups([[0, 0], [1, 0]], [[0, 2], [1, 2]], [[2, 3]]),
    ).moves
    assert (chord.risk, chord.sealed, chord.unavoidable) == (0.75, False, False)


def test_a_chord_that_opens_both_halves_of_a_pair_is_a_blunder(reviewed):
    [chord] = reviewed(
        2,
        3,
        ("flag", 1, 0),
        ("flag", 1, 1),
        ("chord", 0, 1),
        mines=[[0, 0], [1, 0]],
        shown=[[0, 1]],
        counts=groups([[0, 0], [0, 2]]),
    ).moves
    assert (chord.kind, chord.risk, chord.wrong_flags) == ("blunder", 1, ((1, 1),))
