"""Plots of benchmark results. They need matplotlib, the `plots` extra."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import cycle
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from mines.errors import InvalidInput
from mines.files import write_whole
from mines.lab.phase import Point
from mines.lab.report import ALL, UNITS, VIRTUAL_BEST, Measure, costs, penalty, scores
from mines.lab.rows import Results
from mines.words import capitalised

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MARKERS = "os^vD<>px+*"
_SUFFIXES = (".svg", ".png", ".pdf")
_TRUE_TYPE = 42  # matplotlib would embed Type 3 fonts, which publishers refuse


def check_can_plot(path: Path) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise InvalidInput(f"{path}: a plot's name must end in {', '.join(_SUFFIXES)}")
    _figure(width=1)


def cactus(results: Results, path: Path, by: Measure = "wall") -> None:
    """For each configuration, how many instances it solves within each cost."""
    figure, names = _figure(width=9), _ranked(results, by)
    if not names:
        raise InvalidInput("there is nothing to plot: no instance was run by every configuration")
    axes, by_name = figure.add_subplot(), costs(results.rows, by)
    for name, marker in zip(names, cycle(_MARKERS)):
        solved = sorted(cost for cost in by_name[name].values() if cost < inf)
        style = "k--" if name == VIRTUAL_BEST else f"{marker}-"
        axes.plot(range(1, len(solved) + 1), solved, style, markersize=3)
    scale = _scale(by_name[VIRTUAL_BEST].values())
    axes.set(xlabel="instances solved", ylabel=f"{UNITS[by]} for one instance", yscale=scale)
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    figure.legend(axes.lines, map(_plain, names), loc="outside right upper", fontsize="x-small")
    _save(figure, path)


def scatter(results: Results, path: Path, pair: Sequence[str] = (), by: Measure = "wall") -> None:
    """Two configurations, instance by instance: the two best, unless they are named."""
    names = [name for name in _ranked(results, by) if name != VIRTUAL_BEST]
    pair = pair or names[:2]
    if len(pair) != 2 or not set(pair) <= set(names):
        raise InvalidInput(f"a scatter plot needs two of these configurations: {', '.join(names)}")
    figure, limit = _figure(width=7), penalty(results, by)
    axes = figure.add_subplot()
    rows = [row for row in results.rows if row["configuration"] in pair]
    families = sorted({row["family"] for row in rows})
    for family, marker in zip(families, cycle(_MARKERS)):
        by_name = costs((row for row in rows if row["family"] == family), by)
        both = sorted(by_name[pair[0]].keys() & by_name[pair[1]].keys())
        xs, ys = ([min(by_name[name][instance], limit) for instance in both] for name in pair)
        axes.plot(xs, ys, marker, fillstyle="none")
    figure.legend(axes.lines, map(_plain, families), loc="outside right upper", fontsize="small")
    title = f"{capitalised(UNITS[by])}; unsolved trials stand at {limit:g}"
    scale = _scale(costs(rows, by)[VIRTUAL_BEST].values())
    axes.set(xscale=scale, yscale=scale, title=title)
    axes.set(xlabel=_plain(pair[0]), ylabel=_plain(pair[1]))
    axes.axline((limit / 2, limit / 2), (limit, limit), color="grey", linewidth=0.5)
    _save(figure, path)


def transition(points: Sequence[Point], path: Path) -> None:
    figure = _figure(width=11)
    panels = {
        "opened": "share of safe cells opened",
        "solved": "share of boards solved",
        "hardest_step": "clues in the hardest step",
    }
    for number, (measure, label) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(1, len(panels), number)
        for side, marker in zip(sorted({point.side for point in points}), cycle(_MARKERS)):
            own = [point for point in points if point.side == side]
            values = [getattr(point, measure) for point in own]
            axes.plot([p.percent for p in own], values, f"{marker}-", label=f"{side} x {side}")
        axes.set(xlabel="mines, % of cells", ylabel=label)
    axes.legend()
    _save(figure, path)


def _ranked(results: Results, by: Measure) -> list[str]:
    return [score.configuration for score in scores(results, by) if score.family == ALL]


def _scale(costs_drawn: Iterable[float]) -> str:
    """A trial may have no conflicts, which a plain logarithmic axis would leave out."""
    return "symlog" if 0 in costs_drawn else "log"


def _plain(text: str) -> str:
    """matplotlib reads text between dollar signs as mathematics."""
    return text.replace("$", r"\$")


def _figure(width: float) -> "Figure":
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise InvalidInput("plots need matplotlib: install this package's `plots` extra") from None
    return Figure(figsize=(width, 4.5), layout="constrained")


def _save(figure: "Figure", path: Path) -> None:
    from matplotlib import rc_context

    image = BytesIO()
    with rc_context({"pdf.fonttype": _TRUE_TYPE}):
        figure.savefig(image, format=path.suffix[1:].lower(), dpi=110)
    write_whole(path, image.getvalue())
