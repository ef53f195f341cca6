"""A reviewed game, as the page that steps through it."""

from collections.abc import Iterator

from mines.bits import bits_of
from mines.board.plan import Plan
from mines.board.position import FLAG, HIDDEN, MINE
from mines.postgame.judge import Click, proof_of
from mines.postgame.review import Review, replay_of
from mines.postgame.verdict import described
from mines.render.page import Frame, Stop, as_html
from mines.render.symbols import symbols_in
from mines.render.walkthrough import facts_of, marks_for
from mines.solve.explain import argument_of

_STOPS: dict[str, Stop] = {"guess": "guess", "unjudged": "guess", "blunder": "blunder"}


def review_page(found: Review, title: str) -> str:
    start, level, _, opened, marked = replay_of(found)
    decided = bits_of([at for cells in opened + (marked or []) for at in cells])
    end = level.view(start.decided_bits | decided) if level else start
    return as_html(
        start,
        list(_frames(found, symbols_in(end))),
        title,
        verdict=found.verdict,
        facts=facts_of(level) if level else "",
        jump="Next guess",
        kinds=end.kinds_in_sight,
    )


def _frames(found: Review, solved: list[str]) -> Iterator[Frame]:
    """Flags that go up or down between two clicks are shown with the first of them."""
    start, _, flags, opened, marked = replay_of(found)
    marked = marked or [[] for _ in opened]
    plan, index = start.plan, start.plan.shape.index
    standing, known = frozenset(map(index, start.flags)), len(start.known_mines)

    def left() -> int | None:
        return None if start.total is None else start.total - known - len(standing)

    for number, click in enumerate(found.moves):
        is_last = number + 1 == len(flags)
        later = standing.difference(opened[number]) if is_last else flags[number + 1]
        changes = {at: f"c{FLAG if at in later else HIDDEN}" for at in sorted(standing ^ later)}
        changes |= {at: solved[at] for at in opened[number] + marked[number]}
        if click.hit:
            changes[index(click.hit)] = f"c{MINE}"
        stop = _STOPS.get(click.kind)
        yield Frame(described(click), _marks(click, plan), changes, mines_left=left(), stop=stop)
        standing, known = later, known + len(marked[number])
    hit = {index(click.hit): "mine" for click in found.moves[-1:] if click.hit}
    yield Frame(found.verdict, hit, mines_left=left())


def _marks(click: Click, plan: Plan) -> dict[int, str]:
    """The click comes first, since the page scrolls to it, and no other mark covers it."""
    picked = dict.fromkeys(map(plan.shape.index, click.cells), "pick")
    argument = argument_of(proof) if (proof := proof_of(click)) else None
    wrong = dict.fromkeys(map(plan.shape.index, click.wrong_flags), "wrong")
    to_mark = dict.fromkeys(map(plan.shape.index, click.mines_to_mark), "mine")
    return picked | (marks_for(argument, plan) if argument else to_mark) | wrong | picked
