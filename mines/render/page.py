"""One self-contained page that steps through frames of a board."""

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib.resources import files
from string import Template

from mines.board.legend import shape_in_words
from mines.board.position import MINE, Position
from mines.render.close_ups import Evidence
from mines.render.frames import Frame
from mines.render.origins import FLOODED, Origin
from mines.render.page_data import PageData
from mines.render.page_legend import group_counts, legend
from mines.render.svg import TEXT_STYLE, as_svg
from mines.render.symbols import as_markup, symbols_in
from mines.render.told import rules_of

_STYLES = "mines.css", "walkthrough.css"
# Each module imports only those before it, so joined in this order they need no imports.
_MODULES = (
    *("dom", "board", "viewport", "argument", "address"),
    *("link", "playback", "origins", "timeline", "page"),
)
_IMPORTS_AND_EXPORTS = re.compile(r"^(import .*\n|export )", re.MULTILINE)
_FOR_READERS = re.compile(r"^ *(//[^\n]*\n|/\*.*?\*/\n?)?", re.MULTILINE | re.DOTALL)


def as_html(
    start: Position,
    frames: Sequence[Frame],
    origins: Mapping[int, Origin],
    title: str,
    *,
    verdict: str,
    facts: str,
    jump: str,
    kinds: Collection[str],
    evidence: Evidence | None = None,
    opening: int = 0,
    first: int = 1,
) -> str:
    """`evidence` is shown with the last frame, and `jump` labels the button that finds a stop.

    `kinds` are those of all the numbers that the frames show. The page opens at the frame
    `opening`, unless its link names another. The frames are numbered from `first`.
    """
    page_data, shown = PageData(start), symbols_in(start)
    sheet = page_data.sheet
    board = sheet.markup(shown, kinds)
    data = page_data.of(frames, origins) | {"opening": opening, "first": first}
    # A board that passes for a classic one says otherwise in the heading, which is always in sight.
    shape = shape_in_words(start.plan)
    others = (words for words in rules_of(start.plan, kinds) if words not in shape)
    rules = "".join(f"<p>{as_markup(words)}</p>" for words in others)
    drawn = {shown[at] for at in sheet.in_order} | _drawn_later(frames, origins, evidence)
    return Template(_asset("page.html")).substitute(
        title=as_markup(title or "Minesweeper"),
        verdict=as_markup(verdict),
        shape=as_markup(" ".join(shape)),
        facts=as_markup(facts),
        jump=jump,
        style=_joined(_STYLES),
        script=script(),
        text_style=TEXT_STYLE,
        board=board,
        counts=group_counts(start),
        rules=rules and f'<section id="rules" class="small">{rules}</section>',
        legend=legend(drawn, frames, start.plan),
        rivals="".join(map(as_svg, evidence.pictures)) if evidence else "",
        about_rivals=as_markup(evidence.words) if evidence else "",
        definitions=sheet.symbols.definitions(),  # after all that may define a symbol
        # With no "<" in it, nothing in the data can close the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def script() -> str:
    """The whole text of the page's script element, which is the same on every page."""
    joined = _joined(f"{name}.js" for name in _MODULES)
    return '"use strict";\n' + _IMPORTS_AND_EXPORTS.sub("", joined)


def _asset(name: str) -> str:
    return files(__package__).joinpath("static", name).read_text("utf-8")


def _joined(names: Iterable[str]) -> str:
    """Style sheets or scripts as one text, less the indents and the lines that only comment."""
    return _FOR_READERS.sub("", "".join(map(_asset, names)))


def _drawn_later(
    frames: Sequence[Frame], origins: Mapping[int, Origin], evidence: Evidence | None
) -> set[str]:
    """The symbols that stepping and clicking can bring up."""
    drawn = {symbol for frame in frames for symbol in frame.symbols()}
    notes = {origin.note for origin in origins.values()}
    if any(notes):
        drawn.add("chosen")
    if FLOODED in notes:
        drawn.add("zero")
    if evidence:
        drawn.add(f"c{MINE}")
    return drawn
