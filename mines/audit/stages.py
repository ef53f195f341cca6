"""The stages of an audit: the verdict, the grade, the steps, and the evidence on file."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mines.audit.finding import Finding
from mines.backends.registry import DEFAULT_BACKEND
from mines.board.boards import as_board
from mines.board.grid import check_solvable_size
from mines.board.layout import Layout
from mines.board.level import Level
from mines.board.position import Position
from mines.bot.story import play_through
from mines.deadline import Deadline
from mines.errors import InvalidInput, MinesError, Timeout
from mines.files import write_together, write_whole
from mines.formats.document import Document
from mines.formats.source import Entry
from mines.puzzle.grade import grade
from mines.puzzle.pencil import solutions, two_layouts
from mines.puzzle.score import points
from mines.puzzle.stepwise import walk_of
from mines.puzzle.verdict import Verdict
from mines.puzzle.verify import verify
from mines.render.picture import Picture, marks, picture_of, rivals, solved
from mines.render.svg import as_svg, check_drawable
from mines.solve.deduce import deduce_with
from mines.solve.explain import argued
from mines.solve.seam import engine_for
from mines.workshop.spare import spare_with
from mines.workshop.wanted import ANY, Wanted


@dataclass(frozen=True)
class Audit:
    """Call it on an entry. It may run in a worker process. Each stage gets the whole time limit."""

    use_total: bool = True
    backend: str = DEFAULT_BACKEND
    timeout: float | None = None
    from_view: bool = False
    steps: bool = False
    grade: bool = False
    wanted: Wanted = ANY
    waves: bool = False  # whether the steps and the page follow the waves, as the score does
    spare: bool = False
    pictures: bool = False
    ends: bool = False  # whether to find where play sticks now, and not leave it to whoever asks
    certificate: Path | None = None
    html: Path | None = None
    svg: Path | None = None
    drat: tuple[Path, Path] | None = None  # where the formula goes, and where its proof does

    def __call__(self, entry: Entry) -> Finding:
        finding = Finding(entry.name)
        try:
            if isinstance(entry.content, InvalidInput):
                raise entry.content
            self._fill(finding, entry.content)
        except MinesError as error:
            finding.error = error
        return finding

    @property
    def _options(self) -> dict[str, Any]:
        return {"use_total": self.use_total, "backend": self.backend, "timeout": self.timeout}

    def _fill(self, finding: Finding, document: Document) -> None:
        board = self._subject(document, finding)
        if self.svg or self.html:
            check_drawable(board.rows, board.cols)
        if self.grade or self.steps or self.certificate or self.spare:
            check_solvable_size(board.rows, board.cols)
        if self.drat:
            from mines.certificate.drat.writer import check_provable_size

            check_provable_size(board)
        # The waves choose their own start for a layout that has none, so they get it as given.
        started = board
        if isinstance(board, Position):
            self._solve(finding, board)
        else:
            started = self._verify(finding, board)
        if self.grade and finding.is_sound:
            finding.grade = grade(board, **self._options)
            finding.misses = self.wanted.misses(finding.grade) if finding.grade else []
        if self.steps or self.html:
            is_scored = self.waves and finding.is_sound
            self._walk(finding, board if is_scored else started, document.title)
        if self.svg:
            write_whole(self.svg, as_svg(*finding.pictures))
        if self.certificate and not isinstance(started, Position):
            self._certify(started, self.certificate)
        if self.drat:
            self._prove(finding, started, self.drat)
        if self.spare and finding.is_sound:
            self._find_spare(finding, board)

    def _subject(self, document: Document, finding: Finding) -> Layout | Level | Position:
        if document.board is None:
            if self.certificate or self.from_view:
                raise InvalidInput(
                    "--certificate and --from-view need a layout; this is a pencil puzzle"
                )
            return document.view()
        if self.from_view:
            return document.resumed()
        if document.position:
            finding.notes.append(
                "its position, the player's view, was not used; --from-view starts from it"
            )
        return document.board

    def _solve(self, finding: Finding, puzzle: Position) -> None:
        finding.solutions = solutions(puzzle, backend=self.backend, timeout=self.timeout)
        if self.svg or (self.pictures and not finding.is_sound):
            finding.pictures = solved(puzzle, finding.solutions)

    def _verify(self, finding: Finding, board: Layout | Level) -> Layout | Level:
        """Return the board, with the start that the verdict speaks of."""
        verdict = verify(board, **self._options)
        finding.verdict, finding.searched = verdict, board.lacks_a_start
        finding.use_total = self.use_total and board.tells_total
        board = as_board(board, verdict.start)
        if self.ends or self.pictures or self.svg:
            self._show_the_end(finding, verdict, board)
        return board

    def _show_the_end(self, finding: Finding, verdict: Verdict, board: Layout | Level) -> None:
        """Finding where play sticks and drawing it are one stage, with one time limit."""
        engine = engine_for(board, self.backend, self.timeout)
        try:
            with engine.deadline.watching():
                stuck = verdict.stuck
        except Timeout as error:
            finding.has_end = False
            raise Timeout(
                f"the verdict stands, but where play sticks was not found: {error}"
            ) from None
        if stuck and (self.pictures or self.svg):
            shown = marks(mine=deduce_with(stuck, engine).mines)
            origin = verdict.window[:2] if verdict.window else (0, 0)
            caption = "Stuck: no hidden cell is forced safe."
            finding.pictures = [Picture(stuck, shown, caption=caption, origin=origin)]
            if isinstance(board, Level):
                finding.solutions = two_layouts(stuck, board.mine_bits, engine)
                finding.pictures += rivals(stuck, finding.solutions)
        elif self.svg:
            caption = "It needs no guess. The ringed cells start open."
            finding.pictures = [replace(picture_of(board), caption=caption)]

    def _walk(self, finding: Finding, board: Layout | Level | Position, title: str) -> None:
        engine = engine_for(board, self.backend, self.timeout)
        walk = walk_of(board, engine, use_total=self.use_total, in_waves=self.waves)
        story = play_through(walk, guess=False)
        if self.waves and finding.searched and finding.is_sound and walk.level.shown:
            start = min(walk.level.shown)
            finding.notes.append(f"the waves start at {start}, in the largest opening that works")
        argued(story.steps, Deadline(self.timeout))
        finding.steps = story.steps if self.steps else []
        finding.waves = {n: (wave.technique, points(wave)) for n, wave in walk.wave_starts.items()}
        if self.html:
            from mines.render.walkthrough import walkthrough

            write_whole(self.html, walkthrough(story, title))
            finding.page = self.html

    def _find_spare(self, finding: Finding, board: Layout | Level | Position) -> None:
        engine = engine_for(board, self.backend, self.timeout)
        try:
            finding.spare = spare_with(board, self.use_total, self.wanted, engine)
        except Timeout as error:
            raise Timeout(f"the verdict stands, but what is spare was not found: {error}") from None
        finding.keeps_difficulty = bool(self.wanted)
        if isinstance(board, Layout):
            finding.notes.append("a layout shows only its first click, so it has no cell to spare")

    def _certify(self, board: Layout | Level, path: Path) -> None:
        from mines.certificate.writer import certify

        try:
            proof = certify(board, **self._options)
        except Timeout as error:
            raise Timeout(f"the verdict stands, but no certificate was written: {error}") from None
        write_whole(path, json.dumps(proof) + "\n")

    def _prove(
        self, finding: Finding, board: Layout | Level | Position, paths: tuple[Path, Path]
    ) -> None:
        from mines.certificate.drat.writer import certify_drat

        try:
            texts = certify_drat(board, **self._options) if finding.is_sound else None
        except Timeout as error:
            raise Timeout(f"the verdict stands, but no DRAT proof was written: {error}") from None
        if texts:
            write_together(dict(zip(paths, texts, strict=True)))
        else:
            fault = "has more than one solution" if finding.verdict is None else "needs a guess"
            finding.notes.append(f"no DRAT proof was written, since it {fault}")
