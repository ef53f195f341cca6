"""Pencil puzzles and their answers, as one page to print."""

from collections.abc import Iterable

from mines.board.position import MINE, Position
from mines.board.rule import variants_among
from mines.errors import InvalidInput, Timeout
from mines.puzzle.grade import grade
from mines.puzzle.pencil import solutions
from mines.render.picture import Picture
from mines.render.svg import as_svg
from mines.render.symbols import as_markup
from mines.render.told import rules_of

# A figure that is taller than a sheet is split whatever `break-inside` says. So in print each is
# shrunk until it fits on the first sheet, below the heading and the rules.
_STYLE = """
body { font: 12pt/1.4 system-ui, sans-serif; color: #000; background: #fff; }
body { max-width: 19cm; margin: 1cm auto; padding: 0 .5cm; }
figure { display: inline-block; vertical-align: top; max-width: 100%; margin: 0 .6cm .6cm 0; }
figure { break-inside: avoid; }
svg { display: block; max-width: 100%; height: auto; }
h2 { break-before: page; }
#answers svg { zoom: .6; }
.cover, .open { fill: #fff; stroke: #000; stroke-width: .7; }
.open { fill: #eee; }
text[class^="ink"] { fill: #000; }
.ruler, .shade { display: none; }
@page { margin: 1.2cm; }
@media print {
  body { margin: 0; }
  svg { width: auto; max-height: calc(100vh - 8cm); }
}
"""
_SECONDS_TO_GRADE = 10
_HALF_A_PAGE = 340  # pixels
_RULES = (
    "Find the mines. A number says how many of the cells round it hold one, and a grey cell is "
    "never a mine. Each puzzle has one solution, which logic alone will find."
)
_OWN_RULES = " Where a puzzle has rules under it, they add to these or change what a number means."


def booklet(
    puzzles: Iterable[tuple[str, Position]], title: str = "", timeout: float | None = None
) -> str:
    """Each puzzle comes with its own title, which may be empty. Each must have one solution."""
    questions, answers, rules = [], [], _RULES
    for number, (name, puzzle) in enumerate(puzzles, 1):
        found = solutions(puzzle, timeout=timeout)
        if len(found) > 1:
            raise InvalidInput(
                f"puzzle {number} has more than one solution, so it has no answer to print"
            )
        if rules_of(puzzle.plan, puzzle.kinds_in_sight):
            rules = _RULES + _OWN_RULES
        facts = [
            name,
            _tier(puzzle, timeout),
            "" if puzzle.total is None else f"{puzzle.total} mines",
        ]
        questions.append(_figure(puzzle, f"{number}. {', '.join(filter(None, facts))}"))
        answers.append(_figure(puzzle.marked(found[0].mines, MINE), f"{number}."))
    heading = as_markup(title or "Minesweeper puzzles")
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{heading}</title>\n<style>{_STYLE}</style>\n<h1>{heading}</h1>\n<p>{rules}</p>\n"
        f'<section id="puzzles">{"".join(questions)}</section>\n'
        f'<h2>Answers</h2>\n<section id="answers">{"".join(answers)}</section>\n</html>\n'
    )


def _tier(puzzle: Position, timeout: float | None) -> str:
    """Under rules, the smallest reasons can take far longer to find than the solution does.

    So unless the caller has set a limit, such a puzzle is printed without a grade that is slow.
    """
    may_go_without = timeout is None and bool(variants_among(puzzle.rule_names))
    try:
        graded = grade(puzzle, timeout=_SECONDS_TO_GRADE if may_go_without else timeout)
    except Timeout:
        if may_go_without:
            return "not graded"
        raise
    assert graded, "it has one solution"
    return graded.level


def _figure(position: Position, caption: str) -> str:
    picture = as_svg(Picture(position), room=_HALF_A_PAGE)
    return f"<figure><figcaption>{as_markup(caption)}</figcaption>{picture}</figure>\n"
