"""What a caller says about a file, so that it need not be inferred."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from mines.board.cells import as_list, as_size, brief
from mines.errors import InvalidInput
from mines.formats.sniff.legend import Symbols, as_legend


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
        return cls(format, as_legend(symbols), select, as_size(*sides) if sides else None)


INFERRED = ReadOptions()
"""Nothing is said, so all is inferred from the content."""
