"""The `key: value` lines of our text format, and the sections under some of them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from mines.board.position import MINE, SYMBOLS
from mines.errors import InvalidInput
from mines.formats.comments import BOTTOM, MARKER, Comment, comment_in
from mines.formats.lines import Line, Row, decode_promised, symbol_row

HIT_SYMBOL = "x"
POSITION_SYMBOLS = {symbol.lower(): code for code, symbol in enumerate(SYMBOLS)}
POSITION_SYMBOLS[HIT_SYMBOL] = MINE

# A row of a view is no entry, though it may begin with a flag and have a tag such as "2:my-kind".
_ENTRY = re.compile(r"\s*(?![fx]\s)([a-z]+)(\s[^:]*)?:(.*)", re.I)


def is_an_entry(text: str) -> bool:
    return bool(_ENTRY.fullmatch(text))


class Sections:
    """A key that is `named` is followed by a name, as in `group red:`."""

    def __init__(
        self,
        lines: Sequence[Line],
        keys: Collection[str],
        sections: Collection[str],
        named: Collection[str] = (),
    ) -> None:
        self.header = lines[0]
        self._entries: dict[str, tuple[Line, str, list[Line]]] = {}
        body: list[Line] | None = None
        self.comments: list[Comment] = []
        key, unplaced = "", list[str]()
        for line in lines[1:]:
            if line.text.lstrip().startswith(MARKER):
                unplaced.append(line.text)
                continue
            if line.text.lstrip().startswith("```"):
                continue
            match = _ENTRY.fullmatch(line.text)
            if match and key == "position" and match[3][:1].isalpha():
                # A row may also begin with a number that is a word, as in "odd:my-kind".
                match = match if match[1].lower() in (*keys, *sections, *named) else None
            if match:
                word, rest = match[1].lower(), " ".join((match[2] or "").split())
                key = f"{word} {rest if word in named else rest.lower()}".strip()
                if key not in (*keys, *sections) and not (word in named and rest):
                    expected = ", ".join([*keys, *(f"{name} NAME" for name in named), *sections])
                    raise line.error(f"unknown key {key:.20}; expected {expected}")
                if key in self._entries:
                    raise line.error(f"'{key}:' is given twice")
                value = match[3].strip(None if key == "title" else " \t,;")
                if key in sections and value:
                    cause = f"the rows of '{key}:' go on the lines below it"
                    raise line.error(cause, match.start(3))
                self._entries[key] = line, value, []
                body = self.body(key) if key in sections else None
            elif body is None:
                raise line.error("expected 'key: value'")
            else:
                body.append(line)
            # Rows may change, so a comment among them is moved up to their key.
            self.comments += (comment_in(text, above=key) for text in unplaced)
            unplaced.clear()
        self.comments += (comment_in(text, above=BOTTOM) for text in unplaced)

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def line(self, key: str) -> Line:
        """The key's line or, if it is absent, the header."""
        return self._entries[key][0] if key in self else self.header

    def error(self, key: str, cause: str) -> InvalidInput:
        return self.line(key).error(cause)

    def value(self, key: str) -> str:
        return self._entries[key][1] if key in self else ""

    def body(self, key: str) -> list[Line]:
        return self._entries[key][2]

    def number(self, key: str) -> int | None:
        return self.line(key).integer(self.value(key), key) if key in self else None

    def named(self, word: str) -> list[str]:
        return [key.partition(" ")[2] for key in self._entries if key.startswith(f"{word} ")]

    def block(self, name: str, symbols: Mapping[str, int], cut: Sequence[Row] = ()) -> list[bytes]:
        """A section's rows, as codes. Each character is a cell, unless the rows come `cut`."""
        header, body = self.line(name), cut or list(map(symbol_row, self.body(name)))
        if not body:
            raise header.error(f"the {name} has no rows")
        rows, cols = self.number("rows"), self.number("cols")
        rows = len(body) if rows is None else rows
        cols = len(body[0].cells) if cols is None else cols
        return decode_promised(header, body, symbols, rows, cols)
