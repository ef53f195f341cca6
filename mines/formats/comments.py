"""A file's comments, which are kept so that they can be written again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

MARKER = "//"
TOP, BOTTOM = "the top", "the bottom"
_UNDER_THE_HEADER = "the header"


class Comment(NamedTuple):
    """`text` is what follows the marker. In our text format it stands `above` a key, or at the TOP
    or the BOTTOM of the board's lines.
    """

    text: str
    above: str = ""

    def written(self, marker: str) -> str:
        """Characters that could end the line, or act on a terminal, become spaces."""
        return marker + "".join(c if c.isprintable() or c == "\t" else " " for c in self.text)


def comment_in(text: str, marker: str = MARKER, above: str = "") -> Comment:
    return Comment(text.strip().removeprefix(marker), above)


def with_comments(lines: Sequence[str], comments: Sequence[Comment]) -> Iterator[str]:
    """Put each comment above its key or, if that key is gone, below the comment before it."""
    header, *body = lines
    keys = [line.partition(":")[0] if ":" in line else None for line in body]
    places = {TOP, BOTTOM, *keys}
    waiting: dict[str | None, list[str]] = defaultdict(list)
    place = _UNDER_THE_HEADER
    for comment in comments:
        if comment.above in places:
            place = comment.above
        elif place == TOP:
            place = _UNDER_THE_HEADER
        waiting[place].append(comment.written(MARKER))
    yield from (*waiting[TOP], header, *waiting[_UNDER_THE_HEADER])
    for key, line in zip(keys, body, strict=True):
        yield from (*waiting.pop(key, ()), line)
    yield from waiting[BOTTOM]
