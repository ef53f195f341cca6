"""What a caller says about a file, so that it need not be inferred."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from mines.board.cells import as_list, as_size, brief
from mines.board.position import FLAG, HIDDEN, MINE, UNNUMBERED
from mines.errors import InvalidInput
from mines.formats.lines import BLANK
from mines.formats.sniff.dressing import EMPTY_BOX
from mines.formats.sniff.legend import NAMES

Symbols = str | Mapping[str, str | int]
"""A legend from a caller: "B=0,E=hidden", or the same as a mapping."""

_ALIASES = {"zero": 0, "#": HIDDEN, "f": FLAG, "*": MINE, "+": UNNUMBERED, "covered": HIDDEN}
_MEANINGS = {name: code for code, name in NAMES.items()} | _ALIASES
_BLANK_NAMES = ("blank", "space", "")


class ReadOptions(NamedTuple):
    """`symbols` is a legend for a bare grid, and `select` a JMESPath into JSON. `size` is the
    board's rows and columns, which settles a doubt about where a grid or a picture ends.
    """

    format: str | None = None
    symbols: Mapping[str, int] = MappingProxyType({})
    select: str | None = None
    size: tuple[int, int] | None = None

    @classmethod
    def of(
        cls,
        format: str | None = None,
        symbols: Symbols | None = None,
        select: str | None = None,
        size: Sequence[int] | None = None,
    ) -> "ReadOptions":
        """The options as a caller gives them, checked."""
        if not isinstance(select, str | None):
            raise InvalidInput(f"select must be a JMESPath expression, not {brief(select)}")
        sides = None if size is None else as_list(size, "size")
        if sides is not None and len(sides) != 2:
            raise InvalidInput(f"size must be (rows, cols), not {brief(size)}")
        return cls(format, _as_legend(symbols), select, as_size(*sides) if sides else None)


INFERRED = ReadOptions()
"""Nothing is said, so all is inferred from the content."""


def _as_legend(symbols: Symbols | None) -> dict[str, int]:
    """Check a caller's legend. As everywhere in grids, letter case means nothing."""
    if isinstance(symbols, str):
        items = [item.rpartition("=")[::2] for item in re.split(r"[\s,;]+", symbols) if item]
        if not items or not all(symbol for symbol, _ in items):
            raise InvalidInput(f"symbols are given as B=0,E=hidden,M=mine, not {brief(symbols)}")
    elif isinstance(symbols, Mapping | None):
        items = [(str(symbol), str(meaning)) for symbol, meaning in (symbols or {}).items()]
    else:
        raise InvalidInput(f"symbols must be text or a mapping, not {brief(symbols)}")
    legend: dict[str, int] = {}
    for symbol, meaning in items:
        code = _MEANINGS.get(meaning.lower())
        if code is None:
            raise InvalidInput(
                f"the symbol {brief(symbol)} cannot mean {brief(meaning)}; choose from 0 to 8, "
                "hidden, flag, mine, safe and hidden-mine"
            )
        name = symbol.strip().lower().replace("[]", EMPTY_BOX)
        if legend.setdefault(BLANK if name in _BLANK_NAMES else name, code) != code:
            raise InvalidInput(f"the symbol {brief(symbol)} is given two meanings")
    return legend
