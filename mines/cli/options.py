"""Arguments and options that commands share, so that each is spelled and read one way."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from mines.board.placing import LEVELS
from mines.cli.spec import Argument, Option
from mines.errors import InvalidInput
from mines.files import descriptor_of

if TYPE_CHECKING:
    from mines.board.layout import Layout
    from mines.board.level import Level

Board = Annotated[
    str, Argument(metavar="BOARD", help="A file, - for standard input, or a game ID or URL.")
]
Boards = Annotated[
    list[str],
    Argument(metavar="BOARDS...", help="Files, folders, - for standard input, game IDs or URLs."),
]
Size = Annotated[
    str, Argument(metavar="SIZE", help="beginner, intermediate, expert, or ROWSxCOLS with --mines.")
]
Mines = Annotated[int | None, Option("--mines", help="The number of mines.")]
Format = Annotated[
    str | None,
    Option("--format", metavar="NAME", help="The input's format, if its content leaves doubt."),
]
To = Annotated[
    str | None,
    Option("--to", metavar="NAME", help="The format to write. Default: by the suffix, or text."),
]
Output = Annotated[
    Path | None, Option("--output", "-o", help="Write here, not to standard output.")
]
Total = Annotated[int | None, Option("--total", help="The number of mines on the whole board.")]
NoTotal = Annotated[bool, Option("--no-total", help="The player is not told the number of mines.")]
Start = Annotated[str | None, Option("--start", metavar="ROW,COL", help="The first click.")]
TrustFlags = Annotated[bool, Option("--trust-flags", help="Take the file's flags as known mines.")]
Symbols = Annotated[
    str | None,
    Option(
        "--symbols",
        metavar="LEGEND",
        help="What a grid's symbols mean, such as B=0,E=hidden,M=mine.",
    ),
]
Select = Annotated[
    str | None,
    Option(
        "--select",
        metavar="EXPRESSION",
        help="A JMESPath to the board, or to a list of boards, in a JSON file.",
    ),
]
Extent = Annotated[
    str | None,
    Option(
        "--size",
        metavar="ROWSxCOLS",
        help="The board's size, if a grid or a picture leaves it in doubt.",
    ),
]
Backend = Annotated[
    str | None,
    Option(
        "--backend",
        metavar="NAME",
        help="See `mines backends`. Default: pysat, and auto for a level.",
    ),
]
MinScore = Annotated[float | None, Option("--min-score", help="The least score that will do.")]
MaxScore = Annotated[float | None, Option("--max-score", help="The greatest score that will do.")]
Require = Annotated[
    list[str] | None,
    Option(
        "--require",
        metavar="TECHNIQUE",
        help=(
            "One that must be needed: subset, 1-2, overlap, chain, mine-count, run or line-region."
        ),
    ),
]
Forbid = Annotated[
    list[str] | None, Option("--forbid", metavar="TECHNIQUE", help="One that must not be needed.")
]
Lock = Annotated[
    list[str] | None,
    Option("--lock", metavar="ROW,COL", help="Keep this cell, or named tile, as it is. Repeat it."),
]
LockMines = Annotated[bool, Option("--lock-mines", help="Keep every mine as it is.")]
Timeout = Annotated[
    float | None, Option("--timeout", metavar="SECONDS", help="Give up on a board after this long.")
]
Seed = Annotated[int | None, Option("--seed", help="The same seed gives the same result.")]
FixedSeed = Annotated[int, Option("--seed", help="The same seed gives the same result.")]
Jobs = Annotated[int, Option("--jobs", "-j", help="How many processes to use.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
]
Json = Annotated[bool, Option("--json", help="Print JSON, one line for each result.")]
Svg = Annotated[Path | None, Option("--svg", help="Draw the result in this SVG file.")]
Html = Annotated[
    Path | None, Option("--html", help="Write a page that steps through the solution.")
]
Steps = Annotated[bool, Option("--steps", help="List every step, with its reason.")]
Csv = Annotated[Path | None, Option("--csv", help="Write the table to this CSV file.")]


def refuse(when: bool, why: str, **options: object) -> None:
    """Refuse the first of these options that was given, `when` they do not apply."""
    for name, value in options.items():
        if when and value is not None and value is not False:
            raise InvalidInput(f"--{name.replace('_', '-')} does not apply {why}")


def words_from(texts: Sequence[str] | None) -> list[str]:
    """An option may be repeated, or list several words with commas between."""
    return [word for text in texts or () for word in text.replace(",", " ").split()]


def format_from(to: str | None, json: bool, output: Path | None) -> str | None:
    """The format that was named, if any. What cannot be written is refused before the work."""
    from mines.formats.registry import format_to_write

    refuse(json and to != "json", "beside --json", to=to)
    name, is_a_folder = "json" if json else to, output is not None and output.is_dir()
    format_to_write(name, None if is_a_folder else output)
    check_writable(None if is_a_folder else output)
    return name


def locked_from(
    texts: Sequence[str] | None, every_mine: bool, board: "Layout | Level"
) -> list[Any]:
    named = [cell_from(text, "--lock") for text in texts or ()]
    return named + sorted(board.mines) if every_mine else named


def cell_from(text: str | None, option: str) -> Any:
    """A (row, col) pair or, for a single word, the name of a tile."""
    if text is None or re.fullmatch(r"[\w.-]+", text):
        return text
    match = re.fullmatch(r"[\s(\[]*(-?[0-9]{1,18})[\s,]+(-?[0-9]{1,18})[\s)\]]*", text)
    if match is None:
        raise InvalidInput(f"{option} must be ROW,COL, such as 3,4, not {text!r}")
    return int(match[1]), int(match[2])


def shape_from(text: str) -> tuple[int, int] | None:
    match = re.fullmatch(r"([0-9_]{1,24})x([0-9_]{1,24})", text.lower().replace(" ", ""))
    return match and (int("0" + match[1].replace("_", "")), int("0" + match[2].replace("_", "")))


def size_from(text: str, mines: int | None) -> tuple[int, int, int]:
    """Rows, columns and mines."""
    if level := LEVELS.get(text.lower()):
        return *level[:2], level[2] if mines is None else mines
    shape = shape_from(text)
    if shape is None:
        raise InvalidInput(f"a size is {', '.join(LEVELS)} or ROWSxCOLS, not {text!r}")
    if mines is None:
        raise InvalidInput(f"say how many mines the {text} board has (--mines)")
    return *shape, mines


def check_writable(*paths: Path | None, inputs: Sequence[str | Path] = ()) -> None:
    """Find a mistyped name before the work, and above all one that would replace an input."""
    taken = {os.path.realpath(name) for name in inputs if os.path.isfile(name)}
    for path in filter(None, paths):
        if descriptor_of(path) is not None or str(path) == "-":
            continue
        if os.path.realpath(path) in taken:
            raise InvalidInput(f"cannot write {path}: this command reads or writes it already")
        taken.add(os.path.realpath(path))
        if path.is_dir() or not path.parent.is_dir():
            cause = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
            raise InvalidInput(f"cannot write {path}: {cause}")
