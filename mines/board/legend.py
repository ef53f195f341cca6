"""The rules in words, as every drawing of a board gives them."""

from collections.abc import Collection

from mines.board.names import printable
from mines.board.plan import Plan
from mines.board.rule import CLASSIC, board_rule_named, every_rule, number_kind, variants_among

_DARK_WORDS = "A cell is dark if its row plus its column is odd."
_BLOCK_WORDS = "A block's number counts the mines in the 3x3 round it, its own cell included."
_SHAPE_WORDS = {
    "torus": "The edges wrap round, as on a torus.",
    "knight": "A cell's neighbours are a knight's move away.",
}


def shape_in_words(plan: Plan) -> list[str]:
    """How the shape differs from the squares that it looks like, if it does."""
    return [_SHAPE_WORDS[plan.shape.name]] if plan.shape.name in _SHAPE_WORDS else []


def has_dark_cells(names: Collection[str]) -> bool:
    """Whether any of these rules depends on which cells are dark."""
    return any(every_rule()[name].uses_dark_cells for name in variants_among(names))


def rules_in_words(
    plan: Plan, kinds: Collection[str], where_dark: str = _DARK_WORDS, with_hexcells: bool = False
) -> list[str]:
    """What a person must be told, if the board is not to pass for a classic one.

    `kinds` are those of the numbers in sight. Where they are mixed, each kind's words begin with
    its tag. `where_dark` says how to tell the dark cells, if they matter. Hexcells' kinds make no
    variant, so by themselves they are explained only `with_hexcells`, as in a picture.
    """
    lines = [board_rule_named(name).words for name in plan.rules]
    if any(count.kind == "block" for count in plan.counts):
        lines.append(_BLOCK_WORDS)
    if variants_among({plan.numbers, *kinds}):
        lines += _kinds_in_words(plan.numbers, kinds)
    elif with_hexcells:
        in_sight = {*kinds, *(count.numbers for count in plan.counts)}
        lines += (number_kind(name).words for name in sorted(in_sight - {CLASSIC}))
    if has_dark_cells({*plan.rule_names, *kinds}):
        lines.append(where_dark)
    return list(map(printable, lines))


def _kinds_in_words(usual: str, in_sight: Collection[str]) -> list[str]:
    lines, others = [], set(in_sight) - {usual}
    if usual in in_sight or not others:
        lines.append(("(no tag) " if others else "") + number_kind(usual).words)
    for kind in map(number_kind, sorted(others)):
        lines.append((f"(tag {kind.tag}) " if kind.tag else "") + kind.words)
    return lines
