"""Arguments and options that commands share, so that each is spelled and read one way."""

import os
import re
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import click

from mines.board.placing import PRESETS
from mines.errors import InvalidInput
from mines.files import descriptor_of

if TYPE_CHECKING:
    from mines.board.boards import Board
    from mines.puzzle.grade import GradeName
    from mines.workshop.wanted import Range, Wanted

Function = TypeVar("Function", bound=Callable[..., Any])

_SEEDS = 10**9  # a seed that is picked at random is printed, so it is kept short enough to type


class _Cell(click.ParamType[Any]):
    """A (row, col) pair or, for a single word, the name of a tile."""

    name = "ROW,COL"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if re.fullmatch(r"[\w.-]+", value):
            return value
        match = re.fullmatch(r"[\s(\[]*(-?[0-9]{1,18})[\s,]+(-?[0-9]{1,18})[\s)\]]*", value)
        if match is None:
            self.fail(f"it must be ROW,COL, such as 3,4, not {value!r}", param, ctx)
        return int(match[1]), int(match[2])


class _Output(click.Path):
    """A Path drops a final slash, so without this check `-o new/` would write a file named new."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value.endswith(("/", os.sep)) and not os.path.isdir(value):
            raise InvalidInput(f"cannot write to {value}: there is no such folder")
        return Path(value)


CELL = _Cell()
# These two make the shell complete file names. Whatever opens the file reports any problem.
PATH = click.Path(readable=False, path_type=Path)
SOURCE = click.Path(readable=False)  # stays a string, as it may be "-", a game ID or a URL

source = partial(click.argument, type=SOURCE)
sources = partial(source, nargs=-1, required=True)
names = partial(click.option, metavar="NAME", multiple=True)  # an option that may be repeated

BOARD = source("board", help="A file, - for standard input, or a game ID or URL.")
BOARDS = sources("boards", help="Files, folders, - for standard input, game IDs or URLs.")
SIZE = click.argument(
    "size", required=False, help="beginner, intermediate, expert, or ROWSxCOLS with --mines."
)
MINES = click.option("--mines", type=int, help="The number of mines.")
FORMAT = click.option(
    "--format", metavar="NAME", help="The input's format, if its content leaves doubt."
)
SYMBOLS = click.option(
    "--symbols", metavar="LEGEND", help="What a grid's symbols mean, such as B=0,E=hidden,M=mine."
)
SELECT = click.option(
    "--select", metavar="EXPRESSION", help="A JMESPath to the board or boards in a JSON file."
)
BOARD_SIZE = click.option(
    "--size", metavar="ROWSxCOLS", help="The board's size, if a grid or picture leaves it in doubt."
)
TOTAL = click.option("--total", type=int, help="The number of mines on the whole board.")
NO_TOTAL = click.option("--no-total", is_flag=True, help="The player is not told the total.")
START = click.option("--start", type=CELL, help="The first click.")
TRUST_FLAGS = click.option("--trust-flags", is_flag=True, help="Take flags as known mines.")
TO = click.option(
    "--to", metavar="NAME", help="The format to write. Default: by the suffix, or text."
)
OUTPUT = click.option("--output", "-o", type=_Output(), help="Write here, not to standard output.")
BACKEND = click.option(
    "--backend", metavar="NAME", help="See `mines backends`. Default: pysat, and auto for a level."
)
JOBS = click.option("--jobs", "-j", default=1, help="How many processes to use.")
SCHEDULER = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
JSON = click.option("--json", is_flag=True, help="Print JSON, one line for each result.")
SVG = click.option("--svg", type=PATH, help="Draw the result in this SVG file.")
HTML = click.option("--html", type=PATH, help="Write a page that steps through the moves.")
STEPS = click.option("--steps", is_flag=True, help="List every step, with its reason.")
DENSITY = click.option(
    "--density", type=float, help="A cell's prior chance of a mine, with no total. Default: 0.2."
)
CSV = click.option("--csv", type=PATH, help="Write the table to this CSV file.")


def _together(*options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """One decorator that adds all these options, in this order."""

    def add_to(command: Function) -> Function:
        for option in reversed(options):
            command = option(command)
        return command

    return add_to


# A command collects these options as `**reading`, and passes them to `boards.Reader`.
READ_FILE = _together(FORMAT, SYMBOLS, SELECT, BOARD_SIZE)
READ_POSITION = _together(TOTAL, NO_TOTAL, START, TRUST_FLAGS, READ_FILE)

WORKERS = _together(JOBS, SCHEDULER)
WRITE_BOARDS = _together(TO, OUTPUT, JSON)  # for `boards.Writer`
LOCKS = _together(
    click.option(
        "--lock", type=CELL, multiple=True, help="Keep this cell or named tile as it is. Repeat it."
    ),
    click.option("--lock-mines", is_flag=True, help="Keep every mine as it is."),
)
# A command gives these to `wanted_from`.
DIFFICULTY = _together(
    click.option("--min-score", type=float, help="The lowest score to accept."),
    click.option("--max-score", type=float, help="The highest score to accept."),
    click.option(
        "--require",
        metavar="TECHNIQUE",
        multiple=True,
        help="Must be needed: subset, 1-2, overlap, chain, mine-count, line-region or a rule. "
        "overlap:3 asks for three waves of it.",
    ),
    click.option("--forbid", metavar="TECHNIQUE", multiple=True, help="Must not be needed."),
    click.option("--first", metavar="TECHNIQUE", help="Must be needed first, beyond one-clue."),
)


def timeout(
    default: float | None, help: str = "Give up on a board after this long."
) -> Callable[[Function], Function]:
    return click.option("--timeout", type=float, default=default, metavar="SECONDS", help=help)


def seed(default: int | None) -> Callable[[Function], Function]:
    return click.option(
        "--seed", type=int, default=default, help="The same seed gives the same result."
    )


def seed_or_any(given: int | None) -> int:
    return secrets.randbelow(_SEEDS) if given is None else given


def typed(*names: str) -> dict[str, bool]:
    """For `refuse`: whether each of these options, which have defaults, was given."""
    source_of = click.get_current_context().get_parameter_source
    return {name: source_of(name) is not click.core.ParameterSource.DEFAULT for name in names}


def choice(flag: str, literal: object, **settings: Any) -> Callable[[Function], Function]:
    """An option whose values are those of a `Literal` type."""
    return click.option(flag, type=click.Choice(get_args(literal)), **settings)


def refuse(when: bool, why: str, **options: object) -> None:
    """If `when` is true these options do not apply, so refuse the first one that was given."""
    for name, value in options.items():
        if when and value is not None and value is not False and value != ():
            raise InvalidInput(f"--{name.replace('_', '-')} does not apply {why}")


def words_from(texts: Sequence[str]) -> list[str]:
    """An option may be repeated, or list several words with commas between."""
    return [word for text in texts for word in text.replace(",", " ").split()]


def wanted_from(
    grade: "GradeName | None",
    require: Sequence[str],
    forbid: Sequence[str],
    score: "Range",
    first: str | None,
) -> "Wanted":
    from mines.workshop.wanted import Wanted  # it loads the solver, which some commands must not

    return Wanted.of(grade, words_from(require), words_from(forbid), score, first)


def second_source(board: str, named: str | None, what: str) -> str:
    """Where a command's other input comes from: the file that was named, or standard input."""
    if board == (named or "-") == "-":
        raise InvalidInput(f"the board and {what} cannot both come from standard input")
    return named or "-"


def locked_from(cells: Sequence[Any], every_mine: bool, board: "Board") -> list[Any]:
    return [*cells, *sorted(board.mines)] if every_mine else list(cells)


def sides_in(text: str) -> tuple[int, int] | None:
    """The rows and columns of ROWSxCOLS, or None for any other text."""
    match = re.fullmatch(r"([0-9_]{1,24})x([0-9_]{1,24})", text.lower().replace(" ", ""))
    return match and (int("0" + match[1].replace("_", "")), int("0" + match[2].replace("_", "")))


def sides_from(size: str) -> tuple[int, int]:
    if sides := sides_in(size):
        return sides
    raise InvalidInput(f"--size must be ROWSxCOLS, not {size!r}")


def size_from(text: str, mines: int | None) -> tuple[int, int, int]:
    """The rows, columns and mines that a SIZE argument and --mines ask for."""
    if preset := PRESETS.get(text.lower()):
        rows, cols, usual_mines = preset
        return rows, cols, usual_mines if mines is None else mines
    if (sides := sides_in(text)) is None:
        raise InvalidInput(f"a size is {', '.join(PRESETS)} or ROWSxCOLS, not {text!r}")
    if mines is None:
        raise InvalidInput(f"say how many mines the {text} board has (--mines)")
    return *sides, mines


def check_writable(*paths: Path | None, inputs: Sequence[str | Path] = ()) -> None:
    """Refuse, before any work, a path that cannot be written or that would replace an input."""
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
