"""A campaign's index: the curve of its difficulty, and a link to each level's walkthrough.

The plot has no viewBox. Its widths are percentages, so that on a phone it narrows while its text
and its marks keep their size.
"""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from math import ceil
from typing import NamedTuple

from mines.render.symbols import as_markup
from mines.words import plural

_STYLE = """
:root { color-scheme: light dark; --ink: #1b1f23; --faint: #555; --paper: #fff; --edge: #d5d9de;
  --link: #1558d6; --bad: #c4241f; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6edf3; --faint: #a7b1bc; --paper: #14181d;
  --edge: #39424d; --link: #8ab8ff; --bad: #ff8b82; } }
body { font: 16px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 52rem; margin: 0 auto; padding: .8rem; overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; margin: 0; }
h2 { font-size: 1rem; margin: 0; }
p { margin: 0; }
a { color: var(--link); }
figure { margin: 1rem 0; }
figcaption, .small { font-size: .875rem; color: var(--faint); }
.plot { padding-left: 2.6rem; }
svg { display: block; width: 100%; overflow: visible; font-size: 13px; }
text { fill: var(--faint); }
.grid { stroke: var(--edge); }
.curve { stroke: var(--link); stroke-width: 2; }
.passed { fill: var(--link); }
.cross { stroke: var(--bad); stroke-width: 3; stroke-linecap: round; }
.target { fill: transparent; }
a:hover .target, a:focus .target { fill: var(--link); fill-opacity: .1; }
ol { list-style: none; margin: 0; padding: 0; }
li { display: grid; grid-template-columns: 2.6rem minmax(0, 1fr); padding: .4rem 0 .6rem;
  border-top: 1px solid var(--edge); }
li > span, h2 > * { display: inline-block; padding: .3rem 0; }
li > span { color: var(--faint); }
li:target { outline: 2px solid var(--link); }
.fault { color: var(--bad); }
li .fault { white-space: pre-wrap; }
"""
_HEIGHT, _TOP, _BASE, _LABELS = 260, 26, 232, 254  # pixels from the top of the plot
_MOST_SCORE_STEPS, _MOST_LEVEL_LABELS = 5, 12  # so many fit a phone
_CROWDED = 40  # levels, past which the dots are drawn small
_DOT, _SMALL_DOT = 5, 2.5  # pixels
_CROSS = '<path class="cross" d="M-5-5L5 5M-5 5L5-5"/>'


class Row(NamedTuple):
    """A level. It has no `score` unless it was graded, and no `link` unless it has a page."""

    title: str
    source: str
    link: str
    score: float | None
    hardest: str
    waves: str
    faults: Sequence[str]


def campaign_index(title: str, rows: Sequence[Row]) -> str:
    heading, items = as_markup(title), (_item(n, row) for n, row in enumerate(rows, 1))
    caption = "The score of each level, in the order of play."
    if any(row.faults for row in rows):
        caption += " A cross is a level that fails."
    if any(row.score is None for row in rows):
        caption += " One that has no score lies on the axis, and breaks the line."
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<link rel="icon" href="data:,">\n'
        f"<title>{heading}</title>\n<style>{_STYLE}</style>\n<h1>{heading}</h1>\n{_summary(rows)}\n"
        f'<figure><div class="plot"><svg height="{_HEIGHT}" aria-label="The curve of difficulty">\n'
        f"{''.join(_plot(rows))}</svg></div><figcaption>{caption}</figcaption></figure>\n"
        f"<ol>\n{''.join(items)}</ol>\n</html>\n"
    )


def _summary(rows: Sequence[Row]) -> str:
    levels = plural(len(rows), "level")
    failed = [f'<a href="#level-{n}">{n}</a>' for n, row in enumerate(rows, 1) if row.faults]
    if not failed:
        return f"<p>{levels}, and none fails.</p>"
    fail = plural(len(failed), "fails", "fail")
    return f'<p>{levels}, and <strong class="fault">{fail}</strong>: {", ".join(failed)}.</p>'


def _item(number: int, row: Row) -> str:
    title = as_markup(row.title)
    name = f'<a href="{as_markup(row.link)}">{title}</a>' if row.link else f"<span>{title}</span>"
    parts, small = [f"<h2>{name}</h2>"], f"File: {row.source}"
    if row.score is not None:
        parts.append(f"<p>Score {row.score:g}; hardest: {as_markup(row.hardest)}</p>")
        small = f"Waves: {row.waves}. {small}"
    for fault in row.faults:
        text = "\n".join(map(as_markup, fault.splitlines()))  # an error may end with a board
        parts.append(f'<p class="fault"><strong>Fails:</strong> {text}</p>')
    parts.append(f'<p class="small">{as_markup(small)}</p>')
    return f'<li id="level-{number}"><span>{number}</span><div>{"".join(parts)}</div></li>\n'


def _plot(rows: Sequence[Row]) -> Iterator[str]:
    """Each level has a column of the plot, all of which is a link to it."""
    highest = max((row.score or 0 for row in rows), default=0)
    step = _round_step(highest, _MOST_SCORE_STEPS)
    ceiling, width = step * max(ceil(highest / step), 1), 100 / len(rows)

    def x(number: float) -> str:
        return f"{(number - 0.5) * width:.2f}%"

    def y(score: float) -> str:
        return f"{_BASE - (_BASE - _TOP) * score / ceiling:.1f}"

    yield '<text x="-6" y="10" text-anchor="end">Score</text>\n'
    for score in range(0, ceiling + 1, step):
        yield f'<line class="grid" x1="0" x2="100%" y1="{y(score)}" y2="{y(score)}"/>'
        yield f'<text x="-6" y="{y(score)}" dy="4" text-anchor="end">{score}</text>\n'
    yield f'<text x="-6" y="{_LABELS}" text-anchor="end">Level</text>\n'
    every = _round_step(len(rows), _MOST_LEVEL_LABELS)
    for number in range(every, len(rows) + 1, every):
        yield f'<text x="{x(number)}" y="{_LABELS}" text-anchor="middle">{number}</text>\n'
    for number, (before, after) in enumerate(pairwise(row.score for row in rows), 1):
        if before is not None and after is not None:
            ends = f'x1="{x(number)}" y1="{y(before)}" x2="{x(number + 1)}" y2="{y(after)}"'
            yield f'<line class="curve" {ends}/>\n'
    dot = f'<circle class="passed" r="{_SMALL_DOT if len(rows) > _CROWDED else _DOT}"/>'
    for number, row in enumerate(rows, 1):
        facts = "no score" if row.score is None else f"score {row.score:g}, {row.hardest}"
        tip = f"{number}. {row.title}: {facts}{'; fails' if row.faults else ''}"
        yield (
            f'<a href="{as_markup(row.link) or f"#level-{number}"}"><title>{as_markup(tip)}</title>'
            f'<rect class="target" x="{x(number - 0.5)}" width="{width:.2f}%" height="100%"/>'
            f'<svg x="{x(number)}" y="{y(row.score or 0)}">{_CROSS if row.faults else dot}</svg>'
            "</a>\n"
        )


def _round_step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers `span` in at most so many steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * most)
