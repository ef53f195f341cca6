"""Scores and disagreements, derived from the rows alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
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
        seconds = row["seconds"] if row["status"] == "solved" else inf
        repeats[row["configuration"]][row["instance"]].append(seconds)
    shared = sorted(set.intersection(*map(set, repeats.values()))) if repeats else []
    found = {name: {i: pick(own[i]) for i in shared} for name, own in repeats.items()}
    found[VIRTUAL_BEST] = {i: min(own[i] for own in found.values()) for i in shared}
    return defaultdict(dict, found)


def _by_family(rows: Sequence[Row]) -> Iterator[tuple[str, list[Row]]]:
    for family in ALL, *sorted({row["family"] for row in rows}):
        yield family, [row for row in rows if family in (ALL, row["family"])]


def _par2(seconds: dict[str, float], results: Results) -> float:
    return round(fmean(min(one, 2 * results.header["timeout"]) for one in seconds.values()), 6)


def scores(results: Results) -> list[Score]:
    """Each configuration over all instances and then by family, best first."""
    ranked = []
    for family, rows in _by_family(results.rows):
        own = []
        for name, seconds in times(rows).items():
            if seconds:
                solved, par2 = sum(one < inf for one in seconds.values()), _par2(seconds, results)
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
                found[family, name] = _par2(best[name], results), _par2(worst[name], results)
    return found


def left_out(results: Results) -> list[str]:
    """In words, the instances that are not scored because some configuration has not run them."""
    remarks = []
    for family, rows in _by_family(results.rows):
        pairs = {(row["configuration"], row["instance"]) for row in rows}
        tried, every = Counter(name for name, _ in pairs), len({instance for _, instance in pairs})
        if dropped := every - len(times(rows)[VIRTUAL_BEST]):
            lacking = listing(sorted(name for name in tried if tried[name] < every))
            remark = f"{dropped} of {every} instances are left out"
            remarks.append(f"{family}: {remark}, as they were not run by {lacking}")
    return remarks


def disagreements(rows: Iterable[Row]) -> list[str]:
    """In words, each instance that got different answers, and who gave which."""
    names: dict[str, str] = {}
    answers: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if row["status"] == "solved":
            names.setdefault(row["instance"], row["name"])
            answers[row["instance"]][row["answer"]].append(row["configuration"])
    remarks = []
    for instance, given in answers.items():
        if len(given) > 1:
            sides = (f"{answer} from {', '.join(who)}" for answer, who in given.items())
            remarks.append(f"{names[instance]}: {'; '.join(sides)}")
    return remarks
