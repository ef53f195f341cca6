"""Names that come from a user's file, as they are shown."""

import re

UNSHOWABLE = re.compile(
    "["
    "\0-\x1f\x7f-\x9f"  # control characters, which break lines and drive terminals
    "\u2028\u2029"  # Unicode's own line and paragraph breaks
    "\u202a-\u202e\u2066-\u2069"  # these reorder the text that follows them
    "\ud800-\udfff"  # halves of a pair, which no encoding can write
    "]"
)


def printable(text: str) -> str:
    r"""The text on one line, with an escape such as `\n` for each character that cannot be shown.

    A space in its place would make the tiles "a\nb" and "a b" look alike, and only one may be safe.
    """
    return UNSHOWABLE.sub(lambda found: ascii(found[0])[1:-1], text)
