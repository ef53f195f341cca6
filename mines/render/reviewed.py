"""A reviewed game, as the page that steps through it."""

from collections.abc import Iterable, Iterator

from mines.bits import bits_of
from mines.board.plan import Plan
from mines.board.position import FLAG, HIDDEN, MINE
from mines.board.shape import AnyCell, label
from mines.postgame.judge import Click, mine_proof_of, proof_of
from mines.postgame.review import Review, replay_of, wrong_flags_of
from mines.postgame.verdict import better_guess, described
from mines.render.frames import Frame, Marks, Proof, Stop
from mines.render.origins import FLAGGED, LEFT_OVER, MARKED, UNOPENED, Origin, Origins
from mines.render.page import as_html
from mines.render.proofs import marks_for, passages_of
from mines.render.symbols import symbols_in
from mines.render.walkthrough import facts_of
from mines.solve.explain import Step
from mines.words import listing

_STOPS: dict[str, Stop] = {"guess": "guess", "unjudged": "unjudged", "blunder": "blunder"}


def review_page(found: Review, title: str) -> str:
    replay = replay_of(found)
    start, level = replay.start, replay.level
    decided = bits_of([at for cells in replay.opened + replay.marked for at in cells])
    end = level.view(start.decided_bits | decided) if level else start
    return as_html(
        start,
        list(_frames(found, symbols_in(end))),
        _origins(found),
        title,
        verdict=found.verdict,
        facts=facts_of(level or start),
        jump="Next guess",
        kinds=end.kinds_in_sight,
        opening=_opening(found),
    )


def _opening(found: Review) -> int:
    """The frame of the losing click, or else of the first needless guess, or else the last."""
    if found.result == "lost":
        return len(found.moves) - 1
    guesses = ((n, click) for n, click in enumerate(found.moves) if click.kind == "guess")
    return next((n for n, click in guesses if not click.unavoidable), len(found.moves))


def _frames(found: Review, solved: list[str]) -> Iterator[Frame]:
    """Flags that go up or down after a click are shown with what it opened."""
    replay = replay_of(found)
    start, plan, index = replay.start, replay.start.plan, replay.start.plan.shape.index
    standing, known = frozenset(map(index, start.flags)), len(start.known_mines)

    def left() -> int | None:
        return None if start.total is None else start.total - known - len(standing)

    for number, click in enumerate(found.moves):
        later, marked = replay.flags_after(number), replay.marked_after(number)
        changes = {at: f"c{FLAG if at in later else HIDDEN}" for at in sorted(standing ^ later)}
        changes |= {at: solved[at] for at in replay.opened[number] + marked}
        if click.hit:
            changes[index(click.hit)] = f"c{MINE}"
        steps = list(_proved(click))
        yield Frame(
            described(click, with_reason=False),
            _marks(click, [step for _, step in steps], plan),
            changes,
            mines_left=left(),
            stop=_STOPS.get(click.kind),
            proofs=[Proof(heading, passages_of(step, plan)) for heading, step in steps],
        )
        standing, known = later, known + len(marked)
    hit = [(index(click.hit), "mine") for click in found.moves[-1:] if click.hit]
    wrong = [(index(cell), "wrong") for cell in wrong_flags_of(found)]
    yield Frame(found.verdict, Marks(hit + wrong), mines_left=left())


def _proved(click: Click) -> Iterator[tuple[str, Step]]:
    """The steps that a player could have seen, each with a heading."""
    if mine := mine_proof_of(click):
        heading = f"Why {label(mine.cell)} was a mine"
        if mine.if_safe:
            were = "was" if len(mine.if_safe) == 1 else "were"
            heading += f", if {listing(map(label, mine.if_safe))} {were} safe"
        yield heading, mine.step
    if step := proof_of(click):
        yield f"Why {label(click.safe_cell)} was safe", step


def _marks(click: Click, steps: list[Step], plan: Plan) -> Marks:
    """The click and the better move come first, and are drawn over the marks of the proofs."""

    def marked(cells: Iterable[AnyCell], symbol: str) -> list[tuple[int, str]]:
        return [(plan.shape.index(cell), symbol) for cell in cells if cell is not None]

    missed = None if click.kind == "safe" else click.safe_cell
    chief = marked(click.cells, "click") + marked([missed or better_guess(click)], "better")
    chief += marked(click.wrong_flags, "wrong")
    # Where two proofs speak of one cell, it is shown as decided if either decides it.
    proved = dict(marked([missed], "safe") + marked(click.mines_to_mark, "mine"))
    for step in steps:
        for at, symbol in marks_for(step, plan).chief:
            if proved.get(at, "among") == "among":
                proved[at] = symbol
    return Marks([*chief, *proved.items()], uses_total=any(step.uses_total for step in steps))


def _origins(found: Review) -> dict[int, Origin]:
    replay, last = replay_of(found), len(found.moves)
    origins, index = Origins(replay.start, replay.level), replay.start.plan.shape.index
    flags = replay.flags_after(last - 1) if last else map(index, replay.start.flags)
    origins.note(last, flags, FLAGGED)
    for frame, click in enumerate(found.moves):
        origins.decide(frame, map(index, click.cells), replay.opened[frame])
        origins.note(frame, replay.marked_after(frame), MARKED)
    return origins.ending(last, LEFT_OVER if found.result == "won" else UNOPENED)
