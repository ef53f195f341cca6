"""A reviewed game, as the page that steps through it."""

from collections.abc import Iterator

from mines.board.position import FLAG, HIDDEN, MINE, plan_of, shape_of
from mines.postgame.judge import Click, proof_of
from mines.postgame.review import Review, replay_of
from mines.postgame.verdict import described
from mines.render.page import Frame, Page, Stop, as_html
from mines.render.walkthrough import facts_of, marks_for, symbol_at
from mines.solve.explain import argument_of

_STOPS: dict[str, Stop] = {"guess": "guess", "unjudged": "guess", "blunder": "blunder"}


def review_page(found: Review, title: str) -> str:
    start, level, *_ = replay_of(found)
    facts = facts_of(level) if level else "Cells are (row, column), counted from 0."
    return as_html(Page(title, found.verdict, facts, start, list(_frames(found)), "Next guess"))


def _frames(found: Review) -> Iterator[Frame]:
    """Flags that go up or down between two clicks are shown with the first of them."""
    start, level, flags, opened, marked = replay_of(found)
    index = shape_of(start).index
    standing, known = frozenset(map(index, start.flags)), len(start.known_mines)

    def left() -> int | None:
        return None if start.total is None else start.total - known - len(standing)

    for number, click in enumerate(found.moves):
        later = (
            flags[number + 1] if number + 1 < len(flags) else standing.difference(opened[number])
        )
        changes = {at: f"c{FLAG if at in later else HIDDEN}" for at in sorted(standing ^ later)}
        changes |= {at: symbol_at(level, at) for at in opened[number] + marked[number] if level}
        changes |= {index(click.hit): f"c{MINE}"} if click.hit else {}
        yield Frame(
            described(click), _marks(click, found), changes, left(), stop=_STOPS.get(click.kind)
        )
        standing, known = later, known + len(marked[number])
    hit = {index(click.hit): "mine" for click in found.moves[-1:] if click.hit}
    yield Frame(found.verdict, hit, mines_left=left())


def _marks(click: Click, found: Review) -> dict[int, str]:
    plan = plan_of(replay_of(found).start)
    picked = dict.fromkeys(map(plan.shape.index, click.cells), "pick")
    argument = argument_of(proof) if (proof := proof_of(click)) else None
    wrong = dict.fromkeys(map(plan.shape.index, click.wrong_flags), "wrong")
    to_mark = dict.fromkeys(map(plan.shape.index, click.mines_to_mark), "mine")
    return picked | (marks_for(argument, plan) if argument else to_mark) | wrong | picked
