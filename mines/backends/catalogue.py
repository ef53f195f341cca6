"""What is on offer, for `mines backends`."""

from collections.abc import Iterator
from importlib.metadata import entry_points, version
from importlib.util import find_spec
from typing import NamedTuple

from mines.backends import registry
from mines.backends.encodings import ENCODINGS, REFUSED_ENCODINGS


class Offer(NamedTuple):
    name: str
    version: str
    encodings: tuple[str, ...]
    abilities: tuple[str, ...]


def offers() -> Iterator[Offer]:
    for solver in registry.SOLVERS:
        encodings = ("native", *ENCODINGS) if solver in registry.NATIVE_SOLVERS else ENCODINGS
        phases = () if solver == "cadical103" else ("phases",)
        abilities = ("incremental", "conflicts", *phases)
        yield Offer(f"pysat:{solver}", version("python-sat"), encodings, abilities)
    for name in "cpsat", "cpsat:linear":
        yield Offer(name, version("ortools"), ("native",), ("conflicts", "phases"))
    for name in "auto", registry.AUTO_WITHOUT_EXACT:
        yield Offer(name, "", ("native",), ("conflicts", "phases"))
    yield Offer("dimacs:COMMAND", "", ENCODINGS, ())
    yield Offer("opb:COMMAND", "", ("native",), ())
    if find_spec("exact"):
        yield Offer("exact", version("exact"), ("native",), ("incremental", "conflicts", "phases"))
    if find_spec("highspy"):
        yield Offer("highs", version("highspy"), ("native",), ())
    for point in entry_points(group=registry.ENTRY_POINT_GROUP):
        yield Offer(point.name, point.dist.version if point.dist else "", (), ("plug-in",))


def refusals() -> dict[str, str]:
    return {
        **{f"pysat:{solver}": why for solver, why in registry.REFUSED_SOLVERS.items()},
        **{f"pysat:*:{encoding}": why for encoding, why in REFUSED_ENCODINGS.items()},
        **{f"pysat:{':'.join(pair)}": why for pair, why in registry.REFUSED_PAIRS.items()},
    }
