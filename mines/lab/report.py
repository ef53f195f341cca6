"""Scores and disagreements, derived from the rows alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import inf
from statistics import fmean, median_high
from typing import Any, Literal, NamedTuple

from mines.errors import InvalidInput
from mines.lab.rows import Results, Row
from mines.words import listing

VIRTUAL_BEST = "virtual best"
ALL = "all"

Measure = Literal["wall", "cpu", "conflicts"]
"""What a trial is scored by."""

_KEYS: dict[Measure, str] = {"wall": "seconds", "cpu": "cpu_seconds", "conflicts": "conflicts"}
UNITS: dict[Measure, str] = {"wall": "seconds", "cpu": "CPU seconds", "conflicts": "conflicts"}

Costs = dict[str, dict[str, float]]
"""For each configuration and instance, the measure, or infinity if it was not solved."""


class Score(NamedTuple):
    """`par2` is the mean cost, with an unsolved trial costing the `penalty`."""

    family: str
    configuration: str
    runs: int  # how many instances are scored
    solved: int
    par2: float


def measured(results: Results, by: Measure) -> tuple[Results, list[str]]:
    """The rows of the configurations that record this measure, and a remark on any others."""
    lacking = {row["configuration"] for row in results.rows if _cost(row, by) is None}
    if not lacking:
        return results, []
    kept = [row for row in results.rows if row["configuration"] not in lacking]
    cause = f"no {UNITS[by]} are recorded for {listing(sorted(lacking))}"
    if not kept:
        raise InvalidInput(f"there is nothing to score: {cause}")
    return results._replace(rows=kept), [f"left out: {cause}"]


def renamed(results: Results, names: Mapping[str, str]) -> Results:
    """The same rows, with new names for some configurations and families."""
    columns = "configuration", "family"
    known = [sorted({row[column] for row in results.rows}) for column in columns]
    if unknown := [name for name in names if not any(name in some for some in known)]:
        choices = ", ".join(name for some in known for name in some)
        raise InvalidInput(f"cannot rename {unknown[0]!r}; the results have {choices}")
    for some, reserved in zip(known, (VIRTUAL_BEST, ALL), strict=True):
        after = Counter([reserved, *(names.get(name, name) for name in some)])
        if shared := [name for name in after if after[name] > 1]:
            raise InvalidInput(f"after renaming, two things would be called {shared[0]!r}")
    rows = [row | {c: names.get(row[c], row[c]) for c in columns} for row in results.rows]
    return results._replace(rows=rows)


def penalty(results: Results, by: Measure) -> float:
    """Twice the limit. Conflicts have none, so there it is the most that a solved trial took."""
    if by != "conflicts":
        return float(2 * results.header["timeout"])
    solved = (row for row in results.rows if row["status"] == "solved")
    return 2.0 * float(max([1, *(_cost(row, by) for row in solved)]))


def _cost(row: Row, by: Measure) -> Any:
    """A number, or None if the row does not record the measure."""
    if row["status"] != "solved":
        return inf
    if by == "conflicts" and row.get("calls") == 0 and not row.get("counter"):
        return 0  # the tactics did it all, and no solver was opened
    return row.get(_KEYS[by])


def costs(
    rows: Iterable[Row], by: Measure = "wall", pick: Callable[[list[float]], float] = median_high
) -> Costs:
    """The costs on the instances that every configuration has run. `pick` chooses among repeats."""
    repeats: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        repeats[row["configuration"]][row["instance"]].append(_cost(row, by))
    shared = sorted(set.intersection(*map(set, repeats.values()))) if repeats else []
    found = {name: {i: pick(own[i]) for i in shared} for name, own in repeats.items()}
    found[VIRTUAL_BEST] = {i: min(own[i] for own in found.values()) for i in shared}
    return defaultdict(dict, found)


def _by_family(rows: Sequence[Row]) -> Iterator[tuple[str, list[Row]]]:
    for family in ALL, *sorted({row["family"] for row in rows}):
        yield family, [row for row in rows if family in (ALL, row["family"])]


def _par2(own: dict[str, float], unsolved: float) -> float:
    return round(fmean(min(one, unsolved) for one in own.values()), 6)


def scores(results: Results, by: Measure = "wall") -> list[Score]:
    """Each configuration over all instances and then by family, best first."""
    ranked, unsolved = [], penalty(results, by)
    for family, rows in _by_family(results.rows):
        found = []
        for name, own in costs(rows, by).items():
            if own:
                solved, par2 = sum(one < inf for one in own.values()), _par2(own, unsolved)
                found.append(Score(family, name, runs=len(own), solved=solved, par2=par2))
        ranked += sorted(found, key=lambda score: (score.configuration != VIRTUAL_BEST, score.par2))
    return ranked


def spreads(results: Results, by: Measure = "wall") -> dict[tuple[str, str], tuple[float, float]]:
    """For each family and repeated configuration, its PAR-2 at the best and worst repeats."""
    found, unsolved = {}, penalty(results, by)
    for family, rows in _by_family(results.rows):
        best, worst = costs(rows, by, min), costs(rows, by, max)
        for name in {row["configuration"] for row in rows if row.get("repeat")}:
            if best[name]:
                found[family, name] = _par2(best[name], unsolved), _par2(worst[name], unsolved)
    return found


def left_out(results: Results) -> list[str]:
    """In words, the instances that are not scored because some configuration has not run them."""
    remarks = []
    for family, rows in _by_family(results.rows):
        pairs = {(row["configuration"], row["instance"]) for row in rows}
        tried, every = Counter(name for name, _ in pairs), len({instance for _, instance in pairs})
        if dropped := every - len(costs(rows)[VIRTUAL_BEST]):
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
