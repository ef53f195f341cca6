"""A page's legend, which explains whatever its board and its timeline can show."""

from collections.abc import Collection, Iterator, Sequence

from mines.board.plan import Plan
from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED, Position
from mines.render.canvas import CELL, HALF
from mines.render.frames import Frame, Stop
from mines.render.svg import LEGEND, TEXT_STYLE
from mines.render.symbols import as_markup, plate, sample_of
from mines.render.told import has_named_tiles, keys_of, line_number

_SYMBOLS = LEGEND | {
    "supposed-safe": "safe only if what is supposed holds",
    "supposed-mine": "a mine only if what is supposed holds",
    "refuted": "the supposition that fails",
    "broken": "clue that cannot be met",
    "click": "click",
    "better": "the move that was missed",
    "pick": "where layouts A and B differ",
    "chosen": "the cell that you asked about",
    "zero": "the 0 that opened it",
    "stuck": "cannot be decided",
    "breach": "breaks a rule",
    "doubt": "in doubt",
    "guess": "best guess",
    "changed": "changed",
    f"c{MINE}": "known mine",
    f"c{FLAG}": "the player's flag",
    f"c{UNNUMBERED}": "safe, with no number",
}
_STOPS: dict[Stop, str] = {
    "hard": "hard step",
    "guess": "guess",
    "blunder": "click that was certain to hit a mine",
    "unjudged": "click that was not judged in time",
}


def legend(drawn: Collection[str], frames: Sequence[Frame], plan: Plan) -> str:
    """The items of the list. `drawn` are the symbols that the page may show."""
    items = [f"{_sample(drawing)}{words}" for drawing, words in _of_the_plan(plan)]
    stops = {frame.stop for frame in frames}
    items += [
        f'<i class="tick {stop}"></i>{words}, on the timeline'
        for stop, words in _STOPS.items()
        if stop in stops
    ]
    return legend_of_marks(drawn) + "".join(f"<li>{item}</li>" for item in items)


def legend_of_marks(drawn: Collection[str]) -> str:
    explained = ((name, words) for name, words in _SYMBOLS.items() if name in drawn)
    return "".join(f"<li>{icon_of(name)}{words}</li>" for name, words in explained)


def icon_of(*symbols: str) -> str:
    """A small drawing of these symbols, each over the one before."""
    return _sample("".join(map(sample_of, symbols)))


def group_counts(position: Position) -> str:
    """An item for each count that has no place on the board. A step that uses one lights it up."""
    swatch = f'<rect width="{CELL}" height="{CELL}" fill="{{}}"/>'
    return "".join(
        f'<li id="{id_of_count(key.name)}">{_sample(swatch.format(key.paint))}'
        f"{as_markup(key.text)}</li>"
        for key in keys_of(position)
    )


def id_of_count(name: int) -> str:
    return f"count-{name}"


def _of_the_plan(plan: Plan) -> Iterator[tuple[str, str]]:
    if any(plan.anchor(count) and plan.bearer(count) is None for count in plan.counts):
        yield line_number("3", towards=(1, 0)), "mines in the line that it points along"
    if has_named_tiles(plan):
        name = f'<g transform="scale(2)">{plate("12", HALF / 2, HALF / 2, HALF)}</g>'
        yield sample_of(f"c{HIDDEN}") + name, "tile's name"


def _sample(drawing: str) -> str:
    return f'<svg viewBox="0 0 {CELL} {CELL}" {TEXT_STYLE}>{drawing}</svg>'
