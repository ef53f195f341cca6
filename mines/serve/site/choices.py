"""What the page's menus offer, so that it names no shape, rule or technique itself."""

from mines.board.lattice import LATTICES
from mines.board.placing import PRESETS
from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED
from mines.board.rule import ENTRY_POINT_GROUP, BoardRule, NumberKind, every_rule
from mines.formats import binary
from mines.formats.registry import FORMATS
from mines.plugins import load_installed
from mines.render.page_legend import icon_of
from mines.render.symbols import UNDER_COVER
from mines.render.told import PAINTS
from mines.serve.limits import MAX_BODY_BYTES
from mines.serve.route import Record
from mines.solve.technique import is_of_a_rule, techniques, title_of

_COVER = f"c{HIDDEN}"
_ICONS = {
    **{str(number): [f"c{number}"] for number in range(9)},
    "#": [_COVER],
    "F": [f"c{FLAG}"],
    "*": [f"c{MINE}"],
    "+": [f"c{UNNUMBERED}"],
    "numberless": [f"{UNDER_COVER}c{UNNUMBERED}"],
    "hole": ["hole"],
    "lock": [_COVER, "locked"],
}


def choices() -> Record:
    """The shapes, rules, colours, techniques and formats, and small drawings for the buttons."""
    load_installed(ENTRY_POINT_GROUP)
    rules = sorted(every_rule().items())
    kinds = [rule for _, rule in rules if isinstance(rule, NumberKind) and not rule.is_on_mines]
    return {
        "shapes": list(LATTICES),
        "presets": PRESETS,
        "rules": {name: rule.words for name, rule in rules if isinstance(rule, BoardRule)},
        "numbers": [kind.name for kind in kinds],
        "colours": PAINTS,
        "techniques": {name: title_of(name) for name in techniques()},
        "general_techniques": [name for name in techniques() if not is_of_a_rule(name)],
        "formats": [*FORMATS, *binary.NAMES],
        "icons": {name: icon_of(*symbols) for name, symbols in _ICONS.items()},
        "largest_file": MAX_BODY_BYTES * 3 // 4,  # since it is sent in base64
    }
