"""One self-contained page that steps through a solution."""

import json
from collections.abc import Iterator
from importlib.resources import files
from string import Template
from typing import Any

from mines.board.cells import Cell
from mines.board.position import MINE, grid_under, view
from mines.bot.move import Move
from mines.bot.story import Story
from mines.constraints.engine import Engine
from mines.formats.document import solved_rows
from mines.puzzle.pencil import two_layouts
from mines.render.picture import Picture, marks, rivals
from mines.render.svg import CELL, as_markup, as_svg
from mines.words import plural


def as_html(story: Story, title: str) -> str:
    layout, end = story.layout, story.end
    total = "the player is not told how many" if end.total is None else "the player knows how many"
    stuck = not story.won and not story.lost
    evidence = rivals(end, two_layouts(end, layout, Engine())) if stuck else []
    data = {"cell": CELL, "cols": layout.cols, "frames": list(_frames(story))}
    return Template(files(__package__).joinpath("page.html").read_text("utf-8")).substitute(
        title=as_markup(title or "Minesweeper"),
        verdict=_verdict(story),
        facts=f"{layout.rows} x {layout.cols}, {plural(len(layout.mines), 'mine')}; {total}",
        board=as_svg(Picture(view(grid_under(end), 0, 0, None))),
        rivals="".join(map(as_svg, evidence)),
        # With no "<" in it, nothing in the data can close the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _verdict(story: Story) -> str:
    guesses = len(story.guesses)
    if not guesses:
        return "This board needs no guess." if story.won else "This board needs a guess."
    return f"{'Won' if story.won else 'Lost'} after {guesses} guess{'es' * (guesses != 1)}."


def _frames(story: Story) -> Iterator[dict[str, Any]]:
    """Each frame shows the board before its move, and lists the cells that the move changes."""
    truth = solved_rows(story.layout)

    def frame(text: str, shown: dict[Cell, Any], changed: list[Cell]) -> dict[str, Any]:
        return {
            "text": text,
            "marks": [[r, c, mark] for (r, c), mark in shown.items()],
            "changes": [[r, c, truth[r][c]] for r, c in changed],
        }

    for move, opened in story.turns:
        if isinstance(move, Move):
            guess = f"Guess {move.cell}, at a risk of {move.risk:.1%}. " if move.risk else ""
            hit = [move.cell] if truth[move.cell[0]][move.cell[1]] == MINE else []
            yield frame(guess + move.reason, marks(pick=[move.cell]), opened + hit)
        else:
            shown = marks(safe=move.safe, mine=move.mines, clue=move.clues)
            yield frame(move.reason, shown, opened + sorted(move.mines))
    if story.won:
        yield frame("Every safe cell is open.", {}, [])
    elif story.lost:
        yield frame(f"{story.lost} was a mine.", marks(mine=[story.lost]), [])
    else:
        yield frame(
            "Stuck: each hidden cell is a mine in some layout that fits these clues.", {}, []
        )
