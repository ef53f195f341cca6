"""Scores and disagreements, derived from the rows alone."""

from collections import defaultdict
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from mines.lab.rows import Results, Row

VIRTUAL_BEST = "virtual best"
ALL = "all"

Times = dict[str, dict[str, float]]
"""For each configuration and instance, the seconds, or infinity if it was not solved."""


class Score(NamedTuple):
    """`par2` is the mean seconds, with an unsolved run costing twice the time limit."""

    family: str
    configuration: str
    runs: int
    solved: int
    par2: float


def times(rows: Iterable[Row]) -> Times:
    found: Times = defaultdict(dict)
    for row in rows:
        seconds = row["seconds"] if row["status"] == "solved" else inf
        found[row["configuration"]][row["instance"]] = seconds
        best = found[VIRTUAL_BEST]
        best[row["instance"]] = min(seconds, best.get(row["instance"], inf))
    return found


def scores(results: Results) -> list[Score]:
    """Each configuration over all instances and then by family, best first."""
    penalty = 2 * results.header["timeout"]
    table = []
    for family in ALL, *sorted({row["family"] for row in results.rows}):
        rows = [row for row in results.rows if family in (ALL, row["family"])]
        own = [
            Score(
                family,
                name,
                len(runs),
                sum(seconds < inf for seconds in runs.values()),
                round(sum(min(seconds, penalty) for seconds in runs.values()) / len(runs), 6),
            )
            for name, runs in times(rows).items()
        ]
        table += sorted(own, key=lambda score: (score.configuration != VIRTUAL_BEST, score.par2))
    return table


def disagreements(rows: Iterable[Row]) -> list[str]:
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
