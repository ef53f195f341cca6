"""What a format drops, found by comparing a document with itself written and read back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mines.bits import indices
from mines.board.graph import Graph
from mines.board.layout import Layout
from mines.board.plan import Count, Plan
from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED
from mines.formats.document import CREDITS, Document
from mines.formats.lines import one_line
from mines.formats.own import json_board

_MOST_EXAMPLES = 3


def worth_a_warning(before: Document, after: Document) -> Iterator[str]:
    if before.extra.get("moves") is not None and after.extra.get("moves") is None:
        yield "the saved game's moves"
    if before.terms.luck not in ("plain", after.terms.luck):
        yield f"the saved game's {before.terms.luck} luck"
    if before.terms.checks_marks and not after.terms.checks_marks:
        yield "the referee's checks on the marks"
    for key in CREDITS:
        if _is_changed(before.extra.get(key), after.extra.get(key)):
            yield f"the {key}"
    if before.comments and not after.comments:
        yield "the comments"
    if before.puzzle_id and after.puzzle_id not in ("", before.puzzle_id):
        yield f"the puzzle's ID (it becomes {after.puzzle_id})"
    if before.recorded:
        yield "the recorded moves"
    yield from _of_the_board(before, after)
    if not after.is_plain:
        yield from _of_the_names(before.plan, after.plan)


def slight(before: Document, after: Document) -> Iterator[str]:
    """What matters only if it would be gone for good, because the file itself is replaced."""
    if _is_changed(before.title, after.title):
        yield "the title"
    if before.puzzle_id and not after.puzzle_id:
        yield "the puzzle's ID"
    if before.hit:
        yield "the mine that was hit"
    if before.shot:
        yield "the picture"
    if before.extra.get("seconds") and not after.extra.get("seconds"):
        yield "the saved game's clock"
    yield from (f'"{key}"' for key in _unread_keys(before))
    yield from before.omitted


def _is_changed(old: object, new: object) -> bool:
    """Whether a text has lost more than its spacing."""
    return bool(old) and one_line(str(old)) != one_line(str(new or ""))


def _unread_keys(document: Document) -> list[str]:
    """The keys of a JSON object that nothing was taken from."""
    data = document.extra
    if "format" in data and data.get("version") != 1:
        return []  # the reader of later versions refuses any key that it does not know
    unread = [key for key in data if key not in json_board.VERSION_1_KEYS]
    # Of several keys that each give a view, the first is read.
    views = [key for key in ("position", "field", "board") if key in data]
    unread += views[1:] if document.position else views
    if document.board is None:
        unread += [key for key in ("mines", "bombs") if isinstance(data.get(key), list)]
        if data.get("start") is not None:
            unread.append("start")
    return unread


def _of_the_board(before: Document, after: Document) -> Iterator[str]:
    if before.board and not after.board:
        yield "the layout" if isinstance(before.board, Layout) else "the mines"
    if before.board and before.board.start and (not after.board or after.board.lacks_a_start):
        yield "the start"
    if before.total != after.total:
        yield "the total"
    if before.position and not after.position:
        yield "the player's view"
    if before.position and after.position:
        kinds = {FLAG: "the flags", MINE: "the known mines", UNNUMBERED: "the unnumbered cells"}
        for code, what in kinds.items():
            if before.position.cells_with(code) & after.position.cells_with(HIDDEN):
                yield what


def _of_the_names(old: Plan, new: Plan) -> Iterator[str]:
    """A game's format may hold the same puzzle, but under other names for its cells and counts."""
    if old == new:
        return
    is_renamed = old.shape.cells(old.shape.full) != new.shape.cells(new.shape.full)
    is_turned = is_renamed and not isinstance(new.shape, Graph)
    if is_turned:
        yield "the cells' coordinates (the level is turned, so that its rows hang as columns)"
    elif is_renamed:
        names = "tiles' names" if isinstance(old.shape, Graph) else "cells' coordinates"
        yield f"the {names} (they become tiles that are numbered in order, from 0)"

    renamed, recoloured, unplaced = [], [], []
    for count, partner in _partners(old, Plan(new.shape) if is_turned else new):
        if partner is None:
            renamed.append(count.label)
        elif (count.kind, count.label.lower()) != (partner.kind, partner.label.lower()):
            called = partner.label if partner.kind == count.kind else f"a {partner.kind}"
            renamed.append(f"{count.label} becomes {called}")
        elif count.colour and count.colour.lower() != partner.colour:
            recoloured.append(count.label)
        if partner and count.anchor and not partner.anchor:
            unplaced.append(count.label)
    for what, labels in ("names", renamed), ("colours", recoloured), ("places", unplaced):
        if labels:
            yield f"the {what} of some counts ({_examples(labels)})"


def _partners(old: Plan, new: Plan) -> Iterator[tuple[Count, Count | None]]:
    """Each group and line of `old`, with the count of `new` that is over the same cells."""
    cells = indices(old.shape.full), indices(new.shape.full)
    index_in_new = dict(zip(*cells, strict=True))
    by_cells: dict[frozenset[int], list[Count]] = defaultdict(list)
    for count in new.counts:
        by_cells[frozenset(count.cells)].append(count)
    for count in old.counts:
        if count.kind in ("group", "line"):
            alike = by_cells[frozenset(index_in_new[at] for at in count.cells)]
            namesakes = [other for other in alike if other.label.lower() == count.label.lower()]
            yield count, next(iter(namesakes or alike), None)


def _examples(labels: Sequence[str]) -> str:
    shown = [one_line(label) for label in labels[:_MOST_EXAMPLES]]
    if len(labels) > len(shown):
        shown.append(f"and {len(labels) - len(shown):,} more")
    return ", ".join(shown)
