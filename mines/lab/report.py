"""Scores and disagreements, derived from the rows alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from math import inf
from statistics import fmean, median_high
from typing import NamedTuple

from mines.lab.rows import Results, Row
from mines.words import listing

VIRTUAL_BEST = "virtual best"
ALL = "all"

Times = dict[str, dict[str, float]]
"""For each configuration and instance, the seconds, or infinity if it was not solved."""


class Score(NamedTuple):
    """`par2` is the mean seconds, with an unsolved trial costing twice the time limit."""

    family: str
    configuration: str
    runs: int  # how many instances are scored
    solved: int
    par2: float


def times(rows: Iterable[Row], pick: Callable[[list[float]], float] = median_high) -> Times:
    """The times on the instances that every configuration has run. `pick` chooses among repeats."""
    repeats: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        repeats[row["configuration"]][row["instance"]].append(
            row["seconds"] if row["status"] == "solved" else inf
        )
    shared = sorted(set.intersection(*map(set, repeats.values()))) if repeats else []
    found = {name: {i: pick(own[i]) for i in shared} for name, own in repeats.items()}
    return defaultdict(
        dict, found | {VIRTUAL_BEST: {i: min(own[i] for own in found.values()) for i in shared}}
    )


def _by_family(rows: Sequence[Row]) -> Iterator[tuple[str, list[Row]]]:
    for family in ALL, *sorted({row["family"] for row in rows}):
        yield family, [row for row in rows if family in (ALL, row["family"])]


def _par2(seconds: Collection[float], results: Results) -> float:
    return round(fmean(min(one, 2 * results.header["timeout"]) for one in seconds), 6)


def scores(results: Results) -> list[Score]:
    """Each configuration over all instances and then by family, best first."""
    ranked = []
    for family, rows in _by_family(results.rows):
        own = []
        for name, by_instance in times(rows).items():
            if seconds := by_instance.values():
                solved, par2 = sum(one < inf for one in seconds), _par2(seconds, results)
                own.append(Score(family, name, runs=len(seconds), solved=solved, par2=par2))
        ranked += sorted(own, key=lambda score: (score.configuration != VIRTUAL_BEST, score.par2))
    return ranked


def spreads(results: Results) -> dict[tuple[str, str], tuple[float, float]]:
    """For each family and repeated configuration, its PAR-2 at the best and worst repeats."""
    found = {}
    for family, rows in _by_family(results.rows):
        best, worst = times(rows, min), times(rows, max)
        for name in {row["configuration"] for row in rows if row.get("repeat")}:
            if best[name]:
                found[family, name] = (
                    _par2(best[name].values(), results),
                    _par2(worst[name].values(), results),
                )
    return found


def left_out(results: Results) -> list[str]:
    """In words, the instances that are not scored because some configuration has not run them."""
    remarks = []
    for family, rows in _by_family(results.rows):
        every = {row["instance"] for row in rows}
        if dropped := len(every) - len(times(rows)[VIRTUAL_BEST]):
            ran = Counter(
                name for name, _ in {(row["configuration"], row["instance"]) for row in rows}
            )
            lacking = listing(sorted(name for name in ran if ran[name] < len(every)))
            remarks.append(
                f"{family}: {dropped} of {len(every)} instances are left out, as they "
                f"were not run by {lacking}"
            )
    return remarks


def disagreements(rows: Iterable[Row]) -> list[str]:
    """In words, each instance that got different answers, and who gave which."""
    answers: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if row["status"] == "solved":
            answers[row["instance"]][row["answer"]].append(row)
    return [
        f"{next(iter(camps.values()))[0]['name']}: "
        + "; ".join(
            f"{answer} from {', '.join(row['configuration'] for row in camp)}"
            for answer, camp in camps.items()
        )
        for camps in answers.values()
        if len(camps) > 1
    ]
