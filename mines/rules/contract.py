"""The suite that every rule must pass. It holds the rule's encoding to its definition."""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from itertools import product
from random import Random

from mines.bits import indices
from mines.board.graph import Graph, Tile
from mines.board.grid import lattice_of
from mines.board.rule import BoardRule, NumberKind, Reading, Rule, Site, rule_named
from mines.board.shape import Shape
from mines.constraints.system import NAMELESS, Clue, Impossible, System
from mines.errors import InvalidInput

_MOST_TRIED_IN_FULL = 9  # cells; a larger shape's layouts are sampled
_SAMPLES = 12
_READINGS_A_SITE = 6  # that are taken from other sites, as one that no layout gives here may be


class _Broken(Exception):
    """The rule has broken the contract."""


def check_rule(name: str, *, seed: int = 0) -> list[str]:
    """Try a rule on small boards of each shape that it allows. Return what failed, if anything."""
    rule, failures = rule_named(name), []
    shapes = list(_shapes_for(rule))
    for shape in shapes:
        try:
            if isinstance(rule, BoardRule):
                _check_demands(rule, shape, Random(seed))
            elif isinstance(rule, NumberKind):
                _check_numbers(rule, shape, Random(seed))
        except Exception as error:
            fault = error if isinstance(error, _Broken) else repr(error)
            failures.append(f"on {_described(shape)}: {fault}")
    return failures if shapes else ["it refuses every shape that is tried"]


def _shapes_for(rule: Rule) -> Iterator[Shape]:
    gaps = [(row, col) for row, col in product(range(5), range(3)) if (row + col) % 2 == 0]
    neighbours = {"a": "bcd", "b": "a", "c": "", "d": "ace", "e": "b"}
    for shape in (
        lattice_of("square", 3, 3),
        lattice_of("square", 1, 6),
        lattice_of("square", 2, 4, [(0, 2)]),
        lattice_of("square", 3, 3, [(0, 1), (2, 2)]),
        lattice_of("square", 6, 6),
        lattice_of("square", 5, 6, [(0, 0), (2, 3)]),
        lattice_of("hex", 3, 3, [(0, 0), (2, 0)]),
        lattice_of("torus", 2, 3),
        lattice_of("knight", 3, 3, [(1, 1), (0, 0)]),
        lattice_of("hexcells", 5, 3, gaps),
        Graph(Tile(name, tuple(near)) for name, near in neighbours.items()),
    ):
        with suppress(InvalidInput):
            rule.check_shape(shape)
            yield shape


def _described(shape: Shape) -> str:
    if isinstance(shape, Graph):
        return "a graph"
    holes = f" with holes at {list(shape.cells(shape.holes))}" if shape.holes else ""
    return f"a {shape.rows} x {shape.cols} {shape.name} board{holes}"


def _layouts(shape: Shape, rng: Random) -> list[set[int]]:
    cells = shape.indices()
    if len(cells) <= _MOST_TRIED_IN_FULL:
        return [{cells[n] for n in indices(row)} for row in range(1 << len(cells))]
    return [set(rng.sample(cells, rng.randint(0, len(cells)))) for _ in range(_SAMPLES)]


def _require(is_so: object, fault: str) -> None:
    if not is_so:
        raise _Broken(fault)


def _with_mines(shape: Shape, mines: Set[int]) -> str:
    return f"with mines at {[shape.cell(at) for at in sorted(mines)]}"


def _check_demands(rule: BoardRule, shape: Shape, rng: Random) -> None:
    cells, demands, layouts = shape.indices(), list(rule.demands(shape)), _layouts(shape, rng)
    _require(len({d.words for d in demands}) == len(demands), "two demands have the same words")
    clues = [Clue(NAMELESS, demand.cells, None, demand.parts) for demand in demands]
    for demand, clue in zip(demands, clues, strict=True):
        _require(demand.rule == rule.name, f"the demand of {demand.words} names another rule")
        _require(_lies_within(clue, cells), f"the demand of {demand.words} has a stray cell")
    if len(cells) > _MOST_TRIED_IN_FULL:
        layouts += _near_the_rule(System(clues, shape.full, None), layouts)
    for mines in layouts:
        holds = rule.holds(shape, mines)
        if all(clue.holds(mines) for clue in clues) != holds:
            raise _Broken(f"{_with_mines(shape, mines)}, `holds` is {holds}, unlike its demands")
        if holds and rule.obstacle(shape, len(mines)):
            raise _Broken(f"it holds {_with_mines(shape, mines)}, and yet has an obstacle")


def _near_the_rule(system: System, layouts: list[set[int]]) -> list[set[int]]:
    """Few random layouts obey a rule. These meet its demands, or are one flip away."""
    from mines.constraints.engine import Engine
    from mines.constraints.entail import find_mines

    found: list[set[int]] = []
    with suppress(Impossible):
        for layout in layouts:
            mines = set(indices(find_mines(system, Engine(), sum(1 << at for at in layout))))
            found += [mines, *(mines ^ {at} for at in indices(system.hidden))]
    return found


def _check_numbers(kind: NumberKind, shape: Shape, rng: Random) -> None:
    cells, layouts = shape.indices(), _layouts(shape, rng)
    sites = [Site(shape, at, tuple(kind.cells(shape, at))) for at in cells]
    if kind.extends_classic and not kind.is_on_mines:  # so it may be a told count too
        sites.append(Site(shape, shape.size, tuple(cells[:0:-1][:_MOST_TRIED_IN_FULL])))
    seen: dict[Reading, None] = {}
    for site in sites:
        showing = (m for m in layouts if not site.is_a_cell or (site.name in m) == kind.is_on_mines)
        shown = {m: kind.shows(site, m) for m in (frozenset(m & {*site.cells}) for m in showing)}
        for mines, choices in shown.items():
            _check_choices(kind, site, mines, choices)
        own = dict.fromkeys(reading for choices in shown.values() for reading in choices)
        for reading in [*own, *rng.sample(list(seen), min(len(seen), _READINGS_A_SITE))]:
            clue, what = kind.clue(site, reading), f"the clue for {reading} {_place(site)}"
            _require(clue.name == site.name, f"{what} does not have its site's name")
            _require(_lies_within(clue, site.cells), f"{what} has a stray cell")
            _require(kind.parse(kind.text(reading)) == reading, f"`parse` misreads {reading}")
            for mines, choices in shown.items():
                if clue.holds(mines) != (reading in choices):
                    raise _Broken(f"{_with_mines(shape, mines)}, {what} is unlike `shows`")
        seen |= own


def _check_choices(kind: NumberKind, site: Site, mines: Set[int], choices: list[Reading]) -> None:
    """A flag that is left at its default promises nothing."""
    most = 2 if kind.has_a_choice else 1  # a level stores one bit for each choice
    _require(1 <= len(choices) <= most, f"`shows` gives {len(choices)} readings, of at most {most}")
    _require(choices == sorted(set(choices)), "`shows` must give distinct readings, lowest first")
    _require({r.kind for r in choices} == {kind.name}, f"a reading must have kind={kind.name!r}")
    if kind.extends_classic and site.is_a_cell and not kind.is_on_mines:
        classic = len(mines & {*site.shape.near(site.name)})
        _require({r.number for r in choices} == {classic}, "`extends_classic` is untrue")
    if not kind.has_details:
        _require(choices == [Reading(len(mines), kind=kind.name)], "`has_details` must be true")


def _lies_within(clue: Clue, cells: Sequence[int]) -> bool:
    own = set(clue.cells)
    return own.issubset(cells) and all(own.issuperset(part.cells) for part in clue.parts)


def _place(site: Site) -> str:
    return f"at {site.shape.cell(site.name)}" if site.is_a_cell else "on a line"
