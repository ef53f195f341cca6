"""Grids with no header, in which the rows and the symbols are both unknowns.

Each parse that the text may have, with each legend that its symbols allow, is a candidate. Those
that break the rules of the game are set aside, and if the rest differ, the caller has to choose.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from mines.board.position import CLUES, FLAG, HIDDEN, MINE, UNNUMBERED, from_code_rows
from mines.errors import IN_DOUBT, InvalidInput
from mines.formats.document import Document, layout_of
from mines.formats.lines import BLANK, Line, decode_rows, has_words, only_place, title_of
from mines.formats.options import ReadOptions
from mines.formats.sniff import margins, named, pencil_grids
from mines.formats.sniff.cuts import Parse
from mines.formats.sniff.fitness import check_border, check_zeros, is_a_game, may_be_possible
from mines.formats.sniff.legend import HIDDEN_MINE, HIT, IN_A_VIEW, Legend, legends
from mines.formats.sniff.parses import parses
from mines.words import listing

_NO_BOARD = "no board can be made out here; if blanks are cells, write a symbol in each"
_AS_SEEN = bytes.maketrans(bytes([HIDDEN_MINE]), bytes([HIDDEN]))
_AS_LAID = bytes.maketrans(bytes([HIDDEN_MINE, FLAG]), bytes([MINE, HIDDEN]))


class _Candidate(NamedTuple):
    document: Document
    legend: Legend  # of the symbols that the grid has
    parse: Parse

    def is_like(self, other: "_Candidate") -> bool:
        """Whether the other has the same dressing and legend, except that it may add symbols."""
        mine, its = ((it.parse.dressing, it.legend.is_layout) for it in (self, other))
        return mine == its and self.legend.codes.items() <= other.legend.codes.items()


def read(lines: Sequence[Line], options: ReadOptions) -> Document:
    """`lines` may have blank ones. A format among the options names a legend."""
    if options.format in pencil_grids.FORMATS:
        return pencil_grids.read(lines, options)
    titles, found = parses(lines, options)
    tries = [(parse, legend) for parse in found for legend in _legends(parse, options)]
    candidates, complaints = [], []
    for parse, legend in tries:
        try:
            candidates.append(_candidate(parse, legend, options))
        except InvalidInput as complaint:
            complaints.append(complaint)
    if not candidates:
        raise complaints[0] if complaints else InvalidInput(_NO_BOARD)
    document, legend, parse = _choose(candidates)
    has_rivals = any(candidate.parse.size != parse.size for candidate in candidates)
    kind = "layout" if legend.is_layout else "position"
    how = f"read as a {parse.words(kind)}, with the symbols {legend.spelled() or '0 to 8'}"
    how += "; if not, give --symbols or --size"
    _check_is_one_board(parse, lines, options)
    # If a guessed parse gives no game, the true parse is probably one that was never offered.
    is_a_guess = any(other.spaces and BLANK in symbols.codes for other, symbols in tries)
    is_a_guess |= parse.words() != found[0].words() or any(text.isspace() for _, text in lines)
    if is_a_game(document, legend):
        is_refused = is_a_guess and not may_be_possible(document)
    else:
        is_refused = is_a_guess or not may_be_possible(document)
    if is_refused:
        raise parse.rows[0].line.error(f"no game fits this grid when it is {how}")
    is_doubtful = not options.format and legend.means("*", MINE) and not may_be_possible(document)
    is_unusual = not options.format and legend.unusual() - options.symbols.keys()
    is_worth_saying = has_rivals or is_doubtful or is_unusual
    notes = tuple(filter(None, [parse.note, how if is_worth_saying else ""]))
    document = replace(document, title=title_of(titles), notes=notes, has_a_ruler=parse.has_a_ruler)
    if sum(map(has_words, lines)) > (1 if document.title else 0):
        document = replace(document, omitted=("the text round the grid",))
    footers = [line for line in lines if line.number > parse.rows[-1].line.number]
    return margins.with_worded_total(document, titles, footers)


def _legends(parse: Parse, options: ReadOptions) -> list[Legend]:
    """A parse whose spaces are padding always gets a legend, so an error can name a bad symbol."""
    used: Counter[str] = Counter()
    for cell, count in Counter(chain.from_iterable(row.cells for row in parse.rows)).items():
        used[cell.lower()] += count
    if options.format:
        found = named.legends(options.format, used.keys(), options.symbols)
    else:
        found = list(legends(used, options.symbols, parse.kind))
    if not parse.spaces:
        usual = {symbol: codes[0] for symbol, codes in IN_A_VIEW.items()}
        return found or [Legend({**usual, **options.symbols})]
    # A blank cannot mean something that the grid has another symbol for.
    found = [legend for legend in found if BLANK not in used or legend.means(BLANK, *parse.spaces)]
    return [legend for legend in found if not legend.has_a_twin(BLANK, used.keys())]


def _candidate(parse: Parse, legend: Legend, options: ReadOptions) -> _Candidate:
    rows, spellings = parse.rows, set().union(*(row.cells for row in parse.rows))
    used = {cell: legend.codes[cell.lower()] for cell in spellings if cell.lower() in legend.codes}
    advice = "; --symbols gives a legend"
    if IN_DOUBT in spellings:
        advice = f". Each {IN_DOUBT} is a cell in doubt: write what the picture shows there"
    codes = decode_rows(rows, {**legend.codes, **used}, advice=advice)
    legend = legend._replace(codes={cell.lower(): code for cell, code in used.items()})
    if not options.format and rows[0].cells[0].lower() not in options.symbols:
        check_border(rows, legend)
    if legend.is_layout:
        board = Document(layout_of(codes))
        return _Candidate(board.completed(parse.total), legend, parse)
    position = from_code_rows([row.translate(_AS_SEEN) for row in codes], parse.total)
    guessed = legend.codes.keys() - {"0", *options.symbols}
    if options.format in (None, "grid") and any(legend.means(symbol, 0) for symbol in guessed):
        check_zeros(rows, position, legend)
    if HIDDEN_MINE in legend.codes.values():
        layout = layout_of([row.translate(_AS_LAID) for row in codes])
        begun = position.cells_with(*CLUES, UNNUMBERED, MINE, FLAG)
        document = Document(layout, position if begun else None)
        return _Candidate(document.completed(len(layout.mines)), legend, parse)
    marks = [symbol for symbol in HIT if legend.means(symbol, MINE)]
    hit = only_place([row.cells for row in rows], marks[0]) if len(marks) == 1 else None
    return _Candidate(Document(position=position, hit=hit), legend, parse)


def _choose(candidates: list[_Candidate]) -> _Candidate:
    """Each test sets candidates aside, unless it would leave none."""
    # Dashes and numbers that are right in every cell are a solved board, as games print it.
    solved = {it.parse.size for it in candidates if it.legend.is_layout and "-" in it.legend.codes}
    edged = [it for it in candidates if it.parse.reaches_the_edge]
    tests: list[Callable[[_Candidate], bool]] = [
        lambda it: is_a_game(it.document, it.legend),
        lambda it: may_be_possible(it.document),
        lambda it: not it.legend.has_twins,
        lambda it: it.legend.is_layout or it.parse.size not in solved,
        # Of two that are otherwise alike, prefer the one whose blank cells reach a visible edge.
        lambda it: it.parse.reaches_the_edge or not any(map(it.is_like, edged)),
    ]
    for test in tests:
        if len({candidate.document for candidate in candidates}) > 1:
            candidates = list(filter(test, candidates)) or candidates
    left = {candidate.document: candidate for candidate in candidates}.values()
    # If none is possible, any will do: the solver is going to name the contradiction.
    if len(left) == 1 or not may_be_possible(candidates[0].document):
        return candidates[0]
    ways = list(dict.fromkeys(named.how_to_choose(candidate.legend) for candidate in left))
    sizes, choices = {it.parse.size: it.parse for it in left}.values(), " or ".join(ways)
    if len(sizes) == 1 and len(ways) > 1:
        raise InvalidInput(f"this grid can be read in more than one way; choose {choices}")
    cause = f"this grid may be {listing((parse.words() for parse in sizes), 'or')}"
    advice = "give --size" if len(sizes) > 1 else "write a symbol in every cell"
    raise min(parse.rows[0].line for parse in sizes).error(f"{cause}; {advice}")


def _check_is_one_board(parse: Parse, lines: Sequence[Line], options: ReadOptions) -> None:
    """Blank lines that split the rows into blocks of equal height may separate several boards."""
    written = {line.number for line in lines if line.text.strip(" ")}
    steps = enumerate(pairwise(row.line.number for row in parse.rows), 1)
    starts = [r for r, (above, here) in steps if here - 1 > above and here - 1 not in written]
    heights = {end - start for start, end in pairwise([0, *starts, len(parse.rows)])}
    if starts and len(heights) == 1 and heights != {1} and not options.size:
        cause = "this may begin a second board; put each in a file of its own, or give --size"
        raise parse.rows[starts[0]].line.error(cause)
