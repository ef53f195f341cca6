"""The comparison in docs/lab.md. Run: python -m benchmarks.backends FOLDER

It needs the plots, highs, exact and ganak extras, and takes about an hour on an idle machine. The
rows and the plots go in FOLDER, and a run that is stopped resumes from there.
"""

import subprocess
import sys
from math import inf
from pathlib import Path
from random import Random
from statistics import median_high, quantiles

from benchmarks.common import begin
from mines.lab import report, rows, versions

# The portfolio's constants were chosen on the instances of seed 100.
SEED, INSTANCES, LIMIT = 1, 10, 5
_RESAMPLES = 2000

HARD_RULES = (
    *("quad", "no-triplet", "no-horizontal", "no-touch", "ships", "triplets"),
    *("connected", "outside", "liar", "difference"),
)
HARD = "lattice:61", "lines:15", "lines:19", *(f"rule:{name}:20" for name in HARD_RULES)
BUILT_IN = (
    *("pysat:minicard", "pysat:gluecard4", "pysat:cadical195:binomial+kmtotalizer"),
    *(f"pysat:glucose4:{name}" for name in ("binomial+kmtotalizer", "seqcounter", "totalizer")),
    *("cpsat", "cpsat:linear"),
)
# Each portfolio, and the single backends that it is held against.
RIVALS = {"auto": ("exact", "highs", *BUILT_IN), "auto:no-exact": ("highs", *BUILT_IN)}


def mines(*words):
    subprocess.run([sys.executable, "-m", "mines", *words], check=True, stdout=subprocess.DEVNULL)


def run(path, *switches, **lists):
    """For each family, each configuration's CPU seconds on each instance. Unsolved is infinite."""
    options = [f"--{option}={name}" for option, names in lists.items() for name in names]
    limits = f"--seed={SEED}", f"--count={INSTANCES}", f"--timeout={LIMIT}"
    mines("bench", path, *options, *limits, *switches)  # it fails if any two answers differ
    found = versions.current(rows.read(path))[0].rows
    by_family = {
        family: report.costs([row for row in found if row["family"] == family], "cpu")
        for family in lists["family"]
    }
    return {
        family: {name: list(own.values()) for name, own in costs.items()}
        for family, costs in by_family.items()
    }


def print_table(header, lines):
    for cells in header, ["---"] * len(header), *lines:
        print(f"| {' | '.join(cells)} |")
    print()


def figure(seconds):
    return f">{LIMIT}" if seconds == inf else f"{seconds:.2g}"


def summary(seconds):
    """The median over the range, and how many instances were not solved."""
    unsolved = f" [{seconds.count(inf)}]" if inf in seconds else ""
    if min(seconds) == inf:
        return f">{LIMIT}{unsolved}"
    spread = f"{figure(min(seconds))} to {figure(max(seconds))}"
    return f"{figure(median_high(seconds))}{unsolved}<br>{spread}"


def print_times(results):
    names = [name for name in next(iter(results.values())) if name != report.VIRTUAL_BEST]
    every = {name: [one for own in results.values() for one in own[name]] for name in names}
    lines = [
        [f"`{name}`", *(summary(own[name]) for own in results.values()), f"{par2(every[name]):.2g}"]
        for name in sorted(names, key=lambda name: par2(every[name]))
    ]
    print_table(["", *(f"`{family}`" for family in results), "PAR-2"], lines)


def par2(seconds):
    return sum(min(one, 2 * LIMIT) for one in seconds) / len(seconds)


def against_the_best(own, portfolio):
    """The best rival, and the portfolio's PAR-2 over that one's, with a 95% bootstrap interval."""
    best = min(RIVALS[portfolio], key=lambda name: par2(own[name]))
    pairs, rng = list(zip(own[portfolio], own[best], strict=True)), Random(0)

    def ratio(some):
        ours, theirs = zip(*some, strict=True)
        return par2(ours) / par2(theirs)

    resampled = [ratio(rng.choices(pairs, k=len(pairs))) for _ in range(_RESAMPLES)]
    low, *_, high = quantiles(resampled, n=40)
    missed = "" if ratio(pairs) <= 2 else " MISSED"
    return f"`{best}`", f"{ratio(pairs):.2f} ({low:.2f} to {high:.2f}){missed}"


def compare_solvers(path, families):
    results = run(path, family=families, backend=[*RIVALS, *RIVALS["auto"]])
    print_times(results)
    header = ["Family", *(words for name in RIVALS for words in ("Best rival", f"`{name}`"))]
    lines = [
        [f"`{family}`", *(cell for name in RIVALS for cell in against_the_best(own, name))]
        for family, own in results.items()
    ]
    print_table(header, lines)


def main(folder):
    begin()
    folder.mkdir(exist_ok=True)
    compare_solvers(solvers := folder / "solvers.jsonl", HARD)
    plots = f"--cactus={folder / 'cactus.png'}", f"--scatter={folder / 'scatter.png'}"
    mines("report", solvers, "--by=cpu", *plots, "--versus=exact", "--versus=auto:no-exact")

    algorithms = {"backend": ["pysat"], "algorithm": ["default", "iterative", "chunking", "core"]}
    print_times(run(folder / "algorithms.jsonl", family=["lattice:41", "lattice:61"], **algorithms))
    backends = "exact", "highs", "cpsat", "pysat:minicard", "pysat:glucose4:binomial+seqcounter"
    inside = "--no-rules", "--no-total-apart"
    print_times(run(folder / "total.jsonl", *inside, family=["total:12"], backend=backends))
    counted = "lattice:9", "lines:9"
    print_times(run(folder / "counting.jsonl", family=counted, counter=["mines", "ganak"]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
