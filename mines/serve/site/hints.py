"""What `mines hint` says, with its marks on the board."""

from collections.abc import Iterator, Sequence

from mines.backends.registry import DEFAULT_BACKEND
from mines.board.position import FLAG, HIDDEN, MINE, Position
from mines.board.rule import MAX_WINDOW
from mines.board.shape import label
from mines.bot.move import best_guess
from mines.constraints.engine import Engine
from mines.errors import Contradiction, culprits_in
from mines.postgame.unseen import numbered_mines
from mines.render.close_ups import close_ups
from mines.render.frames import Marks, Passage, Proof
from mines.render.hinting import Stage, hint_picture
from mines.render.picture import Picture, picture_of
from mines.render.proofs import marks_for, passages_of
from mines.render.sheet import Sheet
from mines.render.svg import as_svg, chances_on
from mines.serve.limits import USUAL_SECONDS
from mines.serve.route import JsonCell, Record
from mines.serve.site import storage
from mines.serve.site.drawing import Tone, marked
from mines.solve.deduce import deduce_with
from mines.solve.explain import Step, explain
from mines.solve.hint import Lead, lead_for
from mines.solve.probabilities import DEFAULT_DENSITY, chances_with
from mines.solve.seam import engine_for
from mines.solve.sentences import verdict_on
from mines.solve.technique import title_of
from mines.words import as_sentence


def hint(board: str, show: Stage = "where", cell: JsonCell | None = None) -> Record:
    """One stage of the way to a safe cell or, with `cell`, why that is forced or is not."""
    position = storage.read(board).view()
    sheet, engine = Sheet(position), _engine(position)
    try:
        with engine.deadline.watching():
            if cell is None:
                return _staged(sheet, show, engine)
            return _about(sheet, position.plan.shape.find(cell, "the cell"), engine)
    except Contradiction as error:
        marks, line = _culprits(position, error), f"No layout fits {culprits_in(error)}."
        return _said(sheet, "bad", "This position is impossible.", marks, [line])


def chances(board: str) -> Record:
    """Each hidden cell's chance of a mine, as a layer of the drawing."""
    position = storage.read(board).view()
    picture = picture_of(chances_with(position, _engine(position), DEFAULT_DENSITY))
    sheet = Sheet(position)
    layer = "".join(chances_on(picture, sheet.canvas))
    assumed = (
        f"The total is not known, so {float(DEFAULT_DENSITY):.0%} of cells are taken to be mines."
    )
    text = assumed if position.total is None else ""
    return {"text": text, "layer": layer} | marked(sheet, Marks((), _marks_of(picture).chief))


def guess(board: str) -> Record:
    """The cell that the bot would open, if none is safe."""
    position = storage.read(board).view()
    sheet, engine = Sheet(position), _engine(position)
    forced = deduce_with(position, engine)
    if forced.safe or position.hidden == forced.mines:
        return {"text": "No guess is needed."} | marked(sheet, Marks())
    move = best_guess(position, engine)
    text = f"Best guess: {label(move.cell)}, at a risk of {move.risk:.1%}. {move.reason}"
    marks = Marks([(position.plan.shape.index(move.cell), "guess")])
    return {"text": text} | marked(sheet, marks)


def _engine(position: Position) -> Engine:
    return engine_for(position, DEFAULT_BACKEND, USUAL_SECONDS)


def _staged(sheet: Sheet, stage: Stage, engine: Engine) -> Record:
    position = sheet.position
    forced = deduce_with(position, engine)
    lead = lead_for(position, forced, numbered_mines(None, position), engine)
    picture = hint_picture(position, lead, stage)
    lines = picture.caption.splitlines()
    if not lead.steps:
        *lines, headline = lines
        if position.hidden == forced.mines:
            return _said(sheet, "good", "Every safe cell is open.", Marks(), lines)
        return _said(sheet, "stuck", headline, Marks(), lines)
    marks = _marks_of(picture)._replace(uses_total=any(step.uses_total for step in lead.steps))
    if stage != "move":
        headline = "A mine can be found." if lead.to_flag else "There is a safe move."
        return _said(sheet, "good", headline, marks, lines)
    headline = as_sentence(verdict_on(sorted(lead.steps[-1].safe), sorted(lead.to_flag)))
    return _said(sheet, "good", headline, marks, passages=list(_passages(lead, picture, marks)))


def _passages(lead: Lead, picture: Picture, whole: Marks) -> Iterator[Passage]:
    """The hint's own lines. One that is a line of a step's argument has that line's marks."""
    plan = picture.position.plan
    argued: dict[str, list[Passage]] = {}
    found: list[tuple[int, str]] = []  # the mines of earlier steps
    for step in lead.steps:
        for text, marks, depth in passages_of(step, plan):
            marks = marks._replace(background=[*marks.background, *found])
            argued.setdefault(text, []).append(Passage(text, marks, depth))
        found += [(plan.shape.index(cell), "mine") for cell in step.mines]
    for line in map(str.strip, picture.caption.splitlines()):
        yield argued[line].pop(0) if argued.get(line) else Passage(line, whole)


def _about(sheet: Sheet, at: int, engine: Engine) -> Record:
    position = sheet.position
    cell = position.plan.shape.cell(at)
    if position.codes[at] not in (HIDDEN, FLAG):
        deduce_with(position, engine)  # an impossible position is said to be so, whatever is asked
        return _about_a_known_cell(sheet, at)
    step = explain(position, cell=cell, timeout=USUAL_SECONDS)
    assert step, "a hidden cell has a reason, or two layouts"
    if step.layouts:
        return _about_two_layouts(sheet, at, step)
    headline = verdict_on([cell], ()) if cell in step.safe else verdict_on((), [cell])
    technique = [title_of(step.technique)] if step.technique else []
    marks, passages = marks_for(step, position.plan), passages_of(step, position.plan)
    return _said(sheet, "good", as_sentence(headline), marks, technique, passages)


def _about_a_known_cell(sheet: Sheet, at: int) -> Record:
    position, plan = sheet.position, sheet.position.plan
    name = label(plan.shape.cell(at))
    if (reading := position.readings.get(at)) is None:
        what = "a known mine" if position.codes[at] == MINE else "safe, and shows no number"
        return _said(sheet, "plain", as_sentence(f"{name} is {what}"), Marks())
    counted = (other for other in plan.site(at, reading.kind).cells if other != at)
    hidden = [(other, "among") for other in counted if position.codes[other] in (HIDDEN, FLAG)]
    headline = as_sentence(f"{name} shows {plan.text(reading)}")
    return _said(sheet, "plain", headline, Marks([(at, "clue"), *hidden]))


def _about_two_layouts(sheet: Sheet, at: int, step: Step) -> Record:
    evidence = close_ups(sheet.position, step.layouts, first=at)
    name = label(sheet.position.plan.shape.cell(at))
    lines = [f"It is safe in layout A, and a mine in layout B. {evidence.words}"]
    marks = Marks([(other, "pick") for other in evidence.differ])
    said = _said(sheet, "stuck", as_sentence(f"{name} is not forced"), marks, lines)
    return said | {"rivals": "".join(map(as_svg, evidence.pictures))}


def _marks_of(picture: Picture) -> Marks:
    """The safe cells come first, so that they are in sight if not all of the marks can be."""
    plan = picture.position.plan
    marks = [(plan.shape.index(cell), str(mark)) for cell, mark in picture.marks.items()]
    marks.sort(key=lambda mark: mark[1] != "safe")
    return Marks(marks + [(name, "clue") for name in plan.counts_called(picture.counts)])


def _culprits(position: Position, error: Contradiction) -> Marks:
    plan = position.plan
    marks = [(plan.shape.index(cell), "broken") for cell in sorted(error.clues)]
    marks += [(name, "broken") for name in plan.counts_called(error.counts)]
    small = (d for d in plan.demands if d.words in error.counts and len(d.cells) <= MAX_WINDOW)
    marks += [(at, "among") for at in sorted({at for demand in small for at in demand.cells})]
    return Marks(marks, uses_total=error.uses_total)


def _said(
    sheet: Sheet,
    tone: Tone,
    headline: str,
    marks: Marks,
    lines: Sequence[str] = (),
    passages: Sequence[Passage] = (),
) -> Record:
    proofs = [sheet.proof(Proof("", passages))] if passages else []
    in_lines = [symbol for line in passages for _, symbol in line.marks.chief]
    words = {"tone": tone, "headline": headline, "lines": lines, "proofs": proofs}
    return words | marked(sheet, marks, in_lines)
