"""Random boards as people type them. Each is drawn here from scratch, and not by the package."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase

from mines import InvalidInput, Layout, Position, loads
from tests import reference

ZERO, HIDDEN, MARKED, FLAG, MINE, SAFE = 0, "hidden", "marked", "flag", "mine", "safe"

# The symbols for a zero, a hidden cell, a flag and a known mine. Some have one for a question mark.
VIEWS = [
    {ZERO: zero, HIDDEN: hidden, FLAG: flag, MINE: mine} | ({MARKED: rest[0]} if rest else {})
    for zero, hidden, flag, mine, *rest in [
        *("0#F*", "0?F*", "0.F*", "0-F*", "0_FM", "0x!M", "0?FX", "0*FM", "0HF*", "0■F*", "0 F*"),
        *(".#F*", ".?FM", ".xF*", ".*FM", "-#F*", "-?*!", "_#F*", " #F*", " ?F*", " -FM", " .F*"),
        *("0#F*?", "0.!*?", "0-F*?"),
        ("0", "-1", None, "9"),
        ("0", "-2", None, "9"),
        ("0", "10", "11", "16"),
    ]
]
NUMBERED = [{ZERO: zero, MINE: mine} for zero, mine in ["0*", ".*", "-x", " *", "0M", "09", "_*"]]
MAPS = [{SAFE: safe, MINE: mine} for safe, mine in [".*", "-*", "_M", " *", "01", ".#", "ox", "0*"]]

GAPS = ["", "", " ", " ", " ", "  ", ",", ", ", ";", "\t", "|", " | "]
FRAMES = [None] * 5 + ["sides", "box", "drawn", "celled", "markdown", "-", "=", "_"]
RULERS = [""] * 5 + ["top", "left", "top left", "top left", "top left bottom right", "bottom left"]
HEADERS = [None] * 4 + ["title", "underlined", "size", "total", "both"]
PADDINGS = [None] * 4 + ["indent", "trailing", "ragged", "trimmed", "spaced"]


@dataclass
class Dress:
    legend: dict
    gap: str
    frame: str | None
    margin: str  # between the frame and the cells
    rulers: str
    labels: str  # the first of them
    header: str | None
    padding: str | None


def board(rng):
    """A layout, a game in play or a pencil puzzle; its cells; and a legend for them."""
    rows, cols = rng.randint(3, 12), rng.randint(3, 14)
    cells = reference.cells(rows, cols)
    mines = set(rng.sample(cells, max(1, round(len(cells) * rng.uniform(0.05, 0.25)))))
    shown = {cell: MINE if cell in mines else reference.number(cell, mines) for cell in cells}
    kind, legend = rng.choice(["map", "numbered", *["game"] * 4, "pencil"]), rng.choice(VIEWS)
    if kind == "map":
        shown, legend = {c: MINE if c in mines else SAFE for c in cells}, rng.choice(MAPS)
    elif kind == "numbered":
        legend = rng.choice(NUMBERED)
    else:
        safe = sorted(set(cells) - mines)
        clicks = rng.sample(safe, rng.randint(1, 3) if kind == "game" else len(safe) // 3 + 1)
        opened = set().union(*(reference.flood(rows, cols, mines, cell) for cell in clicks))
        if kind == "pencil" and legend[ZERO] == "0":
            opened = set(clicks)
        if len(opened) == len(safe) or not any(shown[cell] for cell in opened):
            return board(rng)
        mark = rng.choice([HIDDEN, MINE, FLAG if legend[FLAG] else MINE])
        for cell in sorted(set(cells) - opened):
            shown[cell] = MARKED if MARKED in legend and rng.random() < 0.1 else HIDDEN
            if cell in mines and reference.around(cell) & opened and rng.random() < 0.4:
                shown[cell] = mark
    return [[shown[r, c] for c in range(cols)] for r in range(rows)], mines, legend


def expected(grid, mines, total):
    if not reference.where(grid, HIDDEN, MARKED):
        return Layout(len(grid), len(grid[0]), mines)
    codes = {HIDDEN: -1, MARKED: -1, FLAG: -1, MINE: 9}
    field = [[codes.get(cell, cell) for cell in row] for row in grid]
    return Position.from_field(field, flags=reference.where(grid, FLAG), total=total)


def typed(grid, total, dress, rng):
    table = [[dress.legend.get(cell, str(cell)) for cell in row] for row in grid]
    start = 0 if dress.labels == "0" else 1
    across = [str(start + c) for c in range(len(table[0]))]
    across = list(ascii_uppercase[: len(across)]) if dress.labels == "A" else across
    across = [label[-1] for label in across] if dress.gap == "" else across
    down = [str(start + r) for r in range(len(table))]
    is_aligned = dress.gap.strip(" |") == ""
    everything = [*table, across] if "o" in dress.rulers else table
    width = max(len(cell) for row in everything for cell in row) * is_aligned

    def joined(cells):
        return dress.gap.join(cell.rjust(width) if is_aligned else cell.strip() for cell in cells)

    side = {"drawn": "│"}.get(dress.frame, "|" * (dress.frame not in (None, "-", "=", "_")))
    margin = dress.margin * bool(side)
    lines = [side + margin + joined(row) + margin + side for row in table]
    ruler = " " * len(side + margin) + joined(across).replace("|", " ")
    inside = "".join("+" if char == "|" else "-" for char in lines[0][1:-1])
    above = below = between = []
    if dress.frame in ("box", "celled"):
        above = below = [f"+{inside}+"]
        between = above * (dress.frame == "celled")
    elif dress.frame == "drawn":
        above, below = ([ends[0] + "─" * len(inside) + ends[1]] for ends in ("┌┐", "└┘"))
    elif dress.frame in ("-", "=", "_"):
        above = below = [dress.frame * (len(lines[0]) + rng.choice([0, 0, 2]))]
    if "left" in dress.rulers:
        apart, wide = " " if is_aligned else dress.gap, max(map(len, down)) * is_aligned
        lines = [label.rjust(wide) + apart + line for label, line in zip(down, lines, strict=True)]
        ruler = " " * wide + apart + ruler
        above, below, between = (
            [" " * (wide + 1) + rule for rule in rules] for rules in (above, below, between)
        )
        if "right" in dress.rulers:
            lines = [line + apart + label for label, line in zip(down, lines, strict=True)]
    lines = [*above, *[part for line in lines for part in (*between, line)][len(between) :], *below]
    lines = [ruler] * ("top" in dress.rulers) + lines + [ruler] * ("bottom" in dress.rulers)
    if dress.frame == "markdown":
        header = across if dress.rulers else [" "] * len(across)
        rule = "|" + "|".join([rng.choice(["---", ":-:", " --- "])] * len(across)) + "|"
        lines = [f"|{margin}{joined(header)}{margin}|", rule, *lines[bool(dress.rulers) :]]

    size = f"{len(table)} {len(across)}"
    headers = {"title": ["My puzzle"], "underlined": ["Game one", "-" * 20], "size": [size]}
    headers |= {"total": [str(total)], "both": [f"{size} {total}"], None: []}
    pad = {
        "indent": lambda line: " " * 4 + line,
        "trailing": lambda line: line + " " * 2,
        "ragged": lambda line: line + " " * rng.randint(0, 3),
        "trimmed": lambda line: line.rstrip(" "),
        "spaced": lambda line: line + "\n",
        None: lambda line: line,
    }[dress.padding]
    return "".join(pad(line) + "\n" for line in headers[dress.header] + lines)


def dress_for(legend, rng):
    gap, frame, rulers = rng.choice(GAPS), rng.choice(FRAMES), rng.choice(RULERS)
    if frame == "markdown":
        gap, rulers = rng.choice(["|", " | "]), rng.choice(["", "top"])
    if gap.strip(" |"):
        frame = None  # nobody frames a spreadsheet
    if gap == "" and any(len(symbol or "") > 1 for symbol in legend.values()):
        gap = " "
    margin = gap[:1].strip("|") if "|" in gap else rng.choice(["", " "])
    header, padding = rng.choice(HEADERS), rng.choice(PADDINGS)
    return Dress(legend, gap, frame, margin, rulers, rng.choice("01A"), header, padding)


def is_a_twin(found, grid, mines, total, dress):
    """Whether `found` is another board that is typed, with no padding, as this one was with it.

    Spaces at the ends of lines, or just inside the frame of a map of mines, may be padding or
    blank cells, and trimming may leave no trace of blank cells. Nothing can tell.
    """
    blank = next((cell for cell, symbol in dress.legend.items() if symbol == " "), ZERO)
    has_sides = dress.frame not in (None, "-", "=", "_")
    if (blank, dress.gap, dress.margin) == (SAFE, "", " ") and has_sides:
        twin = [[SAFE, *row, SAFE] for row in grid]
        return found == expected(twin, {(r, c + 1) for r, c in mines}, total)
    written = [[cell for cell in row if cell != blank] for row in grid if set(row) != {blank}]
    is_a_block = [found.cols] * found.rows == list(map(len, written))
    if is_a_block and blank == HIDDEN:  # with nothing hidden, it passes for a layout in a margin
        return isinstance(found, Layout)
    if is_a_block and dress.padding == "trimmed" and dress.legend.get(blank) == " ":
        return all(row[0] != blank for row in grid if set(row) != {blank})
    lost = {cell for r, row in enumerate(grid) for cell in row[found.cols * (r < found.rows) :]}
    twin = [(row + [blank] * found.cols)[: found.cols] for row in grid[: found.rows]]
    if lost:  # zeros that were trimmed away, which changes no answer
        is_possible = lost == {ZERO} == {blank} and dress.padding in ("trimmed", "ragged")
    else:
        is_possible = dress.padding in ("trailing", "ragged")
    return is_possible and found == expected(twin, mines, total)


def outcome(seed, with_size=False):
    """What became of one drawn board, with its text: "read", "refused", "twin" or "misread"."""
    rng = Random(seed)
    grid, mines, legend = board(rng)
    dress = dress_for(legend, rng)
    text = typed(grid, len(mines), dress, rng)
    try:
        found = loads(text, size=(len(grid), len(grid[0])) if with_size else None)
    except InvalidInput:
        return "refused", text
    # A lone number that may be the grid's side is not taken for the total.
    is_a_side = dress.header == "total" and len(mines) == len(grid) == len(grid[0])
    has_total = dress.header in ("total", "both") and not is_a_side
    total = len(mines) if has_total else None
    if found == expected(grid, mines, total):
        return "read", text
    return "twin" if is_a_twin(found, grid, mines, total, dress) else "misread", text


def shares(seeds, with_size=False):
    return Counter(outcome(seed, with_size)[0] for seed in seeds)
