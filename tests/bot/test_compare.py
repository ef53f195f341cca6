"""The sharp comparison. Its mean over every layout and every draw is the true lead, exactly."""

from fractions import Fraction
from itertools import combinations
from pathlib import Path
from unittest.mock import patch

import pytest

from benchmarks.compare import safest, safest_from_the_end
from mines import InvalidInput, Layout, Position, compare, probabilities, winrate
from mines.bot import compare as module
from mines.bot.compare import Duel, kept_like
from mines.bot.match import Match
from mines.bot.series import Deal
from mines.solve.seam import system_of
from tests import reference
from tests.every_draw import distribution


def first_hidden(position):
    return min(position.hidden)


def marks_the_likeliest(position):
    chances = probabilities(position)
    likeliest = max(chances, key=chances.get)
    return [True, *likeliest] if chances[likeliest] >= 0.5 else safest(position)


def marks_the_last_cell(position):
    """When it is assisted it forgets that mark, and makes it again at no risk."""
    last = position.rows - 1, position.cols - 1
    return [True, *last] if last in position.hidden else first_hidden(position)


@pytest.mark.parametrize(
    ("size", "first", "second", "samples"),
    [
        ((2, 3, 2), Match(), Match(first_hidden, assist=True), 1),
        ((1, 7, 2), Match(safest, assist=True), Match(safest_from_the_end, assist=True), 1),
        ((1, 5, 2), Match(first_hidden, assist=True), Match(safest_from_the_end, assist=True), 2),
        ((2, 3, 2), Match(), Match(marks_the_likeliest), 1),
        ((2, 3, 2), Match(marks_the_likeliest, assist=True), Match(), 1),
        ((2, 3, 2), Match(first_hidden), Match(safest), 1),
        ((1, 6, 2), Match(marks_the_last_cell, assist=True), Match(), 1),
    ],
)
def test_it_is_unbiased(size, first, second, samples):
    rows, cols, count = size
    room = reference.cells(rows, cols)[1:]
    layouts = [Layout(rows, cols, mines, start=(0, 0)) for mines in combinations(room, count)]
    duel, means, differed = Duel(first, second, samples), [0, 0], False
    for layout in layouts:

        def score(rng, layout=layout):
            with patch.object(module, "rng_for", lambda seed: rng):
                return duel._attempt(Deal("", layout))

        for found, chance in distribution(score).items():
            means = [mean + chance * own for mean, own in zip(means, found, strict=False)]
            differed |= found.differed
    wins = [
        winrate(boards=layouts, strategy=match.strategy, assist=match.assist).wins
        for match in (first, second)
    ]
    assert differed and means == pytest.approx(wins, abs=1e-9)


@pytest.mark.parametrize("cell", [(0, 0), (0, 5)])
def test_a_redrawn_layout_is_uniform_and_stays_like_the_old_one(cell):
    field = [[-1, 1, -1, 1, -1, -1, -1, -1, 1, -1, -1, 1, -1, 1, -1, -1]]
    position = Position.from_field(field, total=5)
    grid, system, fitting = position.grid, system_of(position), reference.layouts(field, 5)
    olds, news = (
        [grid.bits(one) for one in fitting if (cell in one) == it] for it in (True, False)
    )

    def redraw(rng):
        [old], [fresh] = rng.sample(olds, 1), rng.sample(news, 1)
        mixed = kept_like(old, fresh, system, grid.index(cell), rng)
        return mixed, (old ^ fresh).bit_count() - (old ^ mixed).bit_count()

    chances, nearer = dict.fromkeys(news, 0), 0
    for (mixed, gain), chance in distribution(redraw).items():
        chances[mixed] += chance
        nearer += chance * gain
    assert set(chances.values()) == {Fraction(1, len(news))} and nearer > 1


def test_it_agrees_with_plain_games_and_is_narrower():
    options = {"games": 300, "assist": True}
    sharp = compare(6, 6, 7, safest, safest_from_the_end, **options)
    rates = [winrate(6, 6, 7, strategy=one, **options) for one in (safest, safest_from_the_end)]
    _, low, high = rates[0].lead_over(rates[1])
    assert low < sharp.lead < high and sharp.interval[1] - sharp.interval[0] < (high - low) / 2
    for rate, estimate in zip(rates, sharp.rates, strict=True):
        assert rate.interval[0] < estimate < rate.interval[1]
    assert sharp.lead == pytest.approx(sharp.rates[0] - sharp.rates[1])


def test_the_interval_is_that_of_the_games_leads():
    scores = [module.Score(lead, 0.25, True) for lead in (0.25, 0.5, 0.75, 0.5)]
    half = 1.96 * (0.125 / 3 / 4) ** 0.5
    assert module.Comparison(scores).interval == pytest.approx((0.25 - half, 0.25 + half), 1e-3)


def test_a_strategy_is_level_with_itself_and_jobs_change_nothing():
    level = compare(4, 4, 3, None, None, games=10)
    assert (level.lead, level.interval, level.differed, level.games) == (0, (0, 0), 0, 10)
    runs = [compare(4, 4, 3, None, safest, games=30, assist=True, jobs=jobs) for jobs in (1, 2)]
    assert runs[0] == runs[1] and runs[0].differed


@pytest.mark.parametrize("bad", [{"games": 1}, {"samples": 0}, {"rules": "other"}, {"jobs": 2}])
def test_bad_arguments_are_refused(bad):
    with pytest.raises(InvalidInput):
        compare(4, 4, 3, None, lambda position: min(position.hidden), **bad)


def test_an_error_notes_its_seed():
    with pytest.raises(ZeroDivisionError) as raised:
        compare(6, 6, 12, None, lambda position: 1 / 0, seed=7)
    assert "seed '7/0'" in raised.value.__notes__[0]


STRATEGIES = "--strategy", "bot", "--strategy", f"{__name__}:safest"


def test_the_command_prints_what_the_function_gives(cli):
    words = "winrate", "4x4", "--mines", 3, "-n", 20, *STRATEGIES, "--assist", "--sharp"
    found = compare(4, 4, 3, None, safest, games=20, assist=True, samples=3)
    printed = cli(*words, "--samples", 3, "--json").json
    assert printed["comparison"] == {"lead": found.lead, "interval": list(found.interval)}
    assert [(one["wins"], one["rate"]) for one in printed["results"]] == [
        (None, rate) for rate in found.rates
    ]
    ran = cli(*words)
    assert (
        f"differently in {printed['differed']} of the 20 games" in ran.out and "unsure" in ran.err
    )


@pytest.mark.parametrize(
    "more", ["--no-guess", "--checkio", "--csv a.csv", "--save-lost a", "--board puzzles"]
)
def test_the_command_refuses_what_it_cannot_estimate(cli, more):
    ran = cli("winrate", *STRATEGIES, "--sharp", *more.split())
    assert ran.status == 2 and "does not apply with --sharp" in ran.err


def test_the_command_needs_two_strategies_and_names_the_one_that_fails(cli):
    assert "two strategies" in cli("winrate", "--sharp").err
    assert "--samples does not apply" in cli("winrate", "--samples", 3).err
    Path("stuck.py").write_text("def corner(position): return 0, 0")
    ran = cli("winrate", "--strategy", "bot", "--strategy", "stuck.py:corner", "--sharp")
    assert ran.status == 2 and "that stuck.py:corner played with seed 0/0" in ran.err


def test_more_samples_narrow_the_interval():
    def width(samples):
        pair = safest, safest_from_the_end
        low, high = compare(6, 6, 7, *pair, games=60, samples=samples, assist=True).interval
        return high - low

    assert width(8) < 0.6 * width(1)


def test_a_guess_that_would_have_failed_moves_few_mines():
    layout = Layout(
        16, 30, [(0, 1), *((row, col) for row in (5, 9, 13) for col in range(30))], start=(0, 0)
    )
    line = module._Line(before := Match().begun(layout), "")
    line.make((False, (9, 9)))
    assert line.weight == pytest.approx(1 - 90 / 476)
    assert (line.bout.mines ^ before.mines).bit_count() == 2


def test_a_mark_that_an_assisted_strategy_forgot_is_no_risk_the_second_time():
    mines = [(0, 1), *((row, col) for row in (5, 9, 13) for col in range(30))]
    line = module._Line(Match().begun(Layout(16, 30, mines, start=(0, 0))), "")
    line.make((True, (9, 9))), line.make((False, (12, 20)))
    assert (9, 9) in line.bout.position().hidden
    weight = line.weight
    line.make((True, (9, 9)))
    assert line.weight == weight
