"""Each parse that a text may have, with the size or the total that may stand above its rows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from mines.formats.lines import GLANCE, Line, has_words
from mines.formats.options import ReadOptions
from mines.formats.sniff import dressing, lists, margins
from mines.formats.sniff.cuts import Parse, cuts
from mines.formats.sniff.frames import blocks

_LATEST_LIST = 20  # a list of rows must open within this many lines
_MOST_HEADER_LINES, _WIDEST_HEADER = 3, 50  # for the rows, the columns and the total
_NUMBERS = re.compile(r" ?(0|[1-9][0-9]{0,6})(\s*[x\s,;]\s*(0|[1-9][0-9]{0,6})){0,2}[\s,;]*", re.I)


def parses(lines: Sequence[Line], options: ReadOptions) -> tuple[Sequence[Line], list[Parse]]:
    """The titles, and the parses of what is below them, the plainest first."""
    titles, found = _all_parses(lines, options)
    found.sort(key=lambda parse: (bool(parse.spaces), not parse.is_even))
    return titles, [parse for parse in found if options.size in (None, parse.size)] or found[:1]


def _all_parses(lines: Sequence[Line], options: ReadOptions) -> tuple[list[Line], list[Parse]]:
    filled = [line for line in lines if line.text.strip(" ")]
    if array := lists.minizinc_parse(filled):
        return [], [array]
    plain, has_spoilers = dressing.undressed(filled)
    for n, line in enumerate(plain[:_LATEST_LIST]):
        opening = lists.OPENING.match(filled[n].text[:GLANCE])
        # A row such as [1][ ][2] opens like a list too, but not once it is undressed.
        if opening and lists.OPENING.match(line.text[:GLANCE]):
            return filled[:n], lists.parses_in(filled[n:], opening)
        if not (line.text.lstrip().startswith(("#", "%")) or has_words(line)):
            break
    titles, body = margins.grid_lines(plain, options.symbols)
    found = list(_parses_of(body, dict(lines), options))
    if titles and body[1:] and body[0].text.strip() == "-" * len(titles[-1].text.strip()):
        found += _parses_of(body[1:], dict(lines), options)  # the first row may be an underline
    return titles, [parse._replace(kind="layout") for parse in found] if has_spoilers else found


def _parses_of(body: list[Line], texts: Mapping[int, str], options: ReadOptions) -> Iterator[Parse]:
    """The first lines may be bare numbers. They and a ruler must agree with the grid's size."""
    # A number that is indented further than the grid may be the tens digit of a ruler.
    indent, top = min(line.indent for line in body), body[:-1][:_MOST_HEADER_LINES]
    bare = takewhile(lambda line: _NUMBERS.fullmatch(line.text[indent:][:_WIDEST_HEADER]), top)
    for count in range(len(list(bare)), -1, -1):
        numbers = [int(n) for line in body[:count] for n in re.findall("[0-9]+", line.text)]
        for block in blocks(body[count:], has_legend=bool(options.format or options.symbols)):
            for parse in cuts(block, texts, is_sized=bool(options.size or numbers[1:])):
                if len(block.ruler) in (0, parse.size[1]) and (headed := _headed(parse, numbers)):
                    yield headed._replace(dressing=block.dressing, has_a_ruler=bool(block.ruler))


def _headed(parse: Parse, numbers: list[int]) -> Parse | None:
    """None unless the numbers are the grid's size, its total, or both."""
    (rows, cols), size = parse.size, sorted(parse.size)
    if sorted(numbers) in ([], size):
        return parse
    if numbers == [rows] == [cols] and cols > 1:
        # It may be the total, but a wrong total would make cells look forced, so it is not used.
        note = f"took the {cols} above the grid as its side; --total gives a total"
        return parse._replace(note=note)
    for total, rest in (numbers[-1], numbers[:-1]), (numbers[0], numbers[1:]):
        if sorted(rest) in ([], size) and total <= rows * cols and cols > 1:
            note = f"took the {total} above the grid as the number of mines"
            return parse._replace(total=total, note=note)
    return None
