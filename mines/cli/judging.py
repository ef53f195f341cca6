"""What `mines verify` does with one board. It may run in a worker process."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from mines.board.layout import Layout, with_start
from mines.board.position import Position
from mines.bot.story import play_through
from mines.certificate.writer import certify
from mines.cli.boards import draw
from mines.cli.console import NO, YES, status_of
from mines.cli.records import solutions_as_json, step_as_json
from mines.constraints.engine import Engine
from mines.errors import InvalidInput, MinesError
from mines.files import write_whole
from mines.formats.source import Entry
from mines.puzzle.grade import Grade, grade
from mines.puzzle.pencil import solutions
from mines.puzzle.verify import Verdict, verify
from mines.render.html import as_html
from mines.render.picture import Picture, marks, picture_of, solved
from mines.render.svg import check_drawable
from mines.solve.deduce import deduce
from mines.words import plural

_MOST_STARTS_SHOWN = 20


class Finding(NamedTuple):
    name: str
    status: int
    lines: list[str]  # the verdict, and then any detail
    json: dict[str, Any]
    pictures: list[Picture]


@dataclass(frozen=True)
class Judge:
    use_total: bool
    backend: str
    timeout: float | None
    steps: bool
    grade: bool
    fields: bool  # whether JSON is wanted
    pictures: bool = False
    certificate: Path | None = None
    html: Path | None = None
    svg: Path | None = None

    def __call__(self, entry: Entry) -> Finding:
        try:
            if isinstance(entry.content, InvalidInput):
                raise entry.content
            board = entry.content.main
            if self.svg or self.html:
                check_drawable(board.rows, board.cols)
            if isinstance(board, Layout):
                finding = self._layout(board, entry.content.title)
            else:
                finding = self._pencil(board)
            draw(self.svg, *finding.pictures)
        except MinesError as error:
            finding = Finding("", status_of(error), [str(error)], {"error": str(error)}, [])
        return finding._replace(name=entry.name)

    def _pencil(self, puzzle: Position) -> Finding:
        if self.certificate or self.html:
            raise InvalidInput("--certificate and --html need a layout; this is a pencil puzzle")
        found = solutions(puzzle, backend=self.backend, timeout=self.timeout)
        unique = len(found) == 1
        fields = solutions_as_json(found)
        line = "a pencil puzzle with " + ("one solution" if unique else "more than one solution")
        pictures = solved(puzzle, found) if self.svg or (self.pictures and not unique) else []
        return Finding("", YES if unique else NO, [line], fields, pictures)

    def _layout(self, given: Layout, title: str) -> Finding:
        how: dict[str, Any] = {
            "use_total": self.use_total,
            "backend": self.backend,
            "timeout": self.timeout,
        }
        verdict = verify(given, **how)
        layout = with_start(given, verdict.start)
        lines = [self._headline(verdict, given.start is None)]
        fields: dict[str, Any] = {
            "solvable": verdict.solvable,
            "use_total": self.use_total,
            "needs_total": verdict.needs_total,
            "start": verdict.start,
            "starts": verdict.starts,
            "stuck": verdict.stuck.to_field() if self.fields and verdict.stuck else None,
        }
        if self.grade:
            graded = grade(layout, **how) if verdict else None
            fields["grade"] = graded and asdict(graded)
            lines += [_described(graded)] if graded else []
        if self.steps or self.html:
            story = play_through(
                layout, Engine.of(self.backend, self.timeout), self.use_total, False
            )
            if self.steps:
                fields["steps"] = list(map(step_as_json, story.steps))
                lines += (f"{n}. {step}" for n, step in enumerate(story.steps, 1))
            if self.html:
                write_whole(self.html, as_html(story, title))
        if self.certificate:
            write_whole(self.certificate, json.dumps(certify(layout, **how)) + "\n")

        pictures = []
        if (self.pictures or self.svg) and verdict.stuck:
            shown = marks(mine=deduce(verdict.stuck, timeout=self.timeout).mines)
            pictures = [
                Picture(verdict.stuck, shown, caption="Stuck: no hidden cell is forced safe.")
            ]
        elif self.svg:
            pictures = [replace(picture_of(layout), caption=lines[0])]
        return Finding("", YES if verdict else NO, lines, fields, pictures)

    def _headline(self, verdict: Verdict, searched: bool) -> str:
        if not verdict:
            start = (
                f"from every start; {verdict.start} gets furthest"
                if searched
                else f"from {verdict.start}"
            )
            return f"needs a guess {'with' if self.use_total else 'without'} the total, {start}"
        starts = " ".join(map(str, verdict.starts[:_MOST_STARTS_SHOWN]))
        starts += " ..." * (len(verdict.starts) > _MOST_STARTS_SHOWN)
        total = "with" if verdict.needs_total else "without"
        line = f"no guess from {verdict.start}, {total} the total"
        return f"{line}; starts that work, one for each opening: {starts}" if searched else line


def _described(graded: Grade) -> str:
    sizes = ", ".join(f"{count} of size {size}" for size, count in graded.steps.items()) or "none"
    openings = plural(graded.openings, "opening")
    return f"grade {graded.level}; steps: {sizes}; 3BV {graded.bbbv}; {openings}"
