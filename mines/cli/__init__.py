"""The `mines` command. Each command has a module, which is imported only if it is needed."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

from mines.cli.console import BAD_INPUT, GAVE_UP, YES, complain, status_of
from mines.cli.spec import Command, Option, for_typer, quick_parse
from mines.cli.streams import (
    CLOSED_PIPE,
    INTERRUPTED,
    silence_standard_output,
    stand_in_for_closed_streams,
    tidy_on_termination,
)
from mines.errors import InvalidInput, MinesError

if TYPE_CHECKING:
    import typer

COMMANDS = (
    *("solve", "hint", "verify", "check", "fix", "generate", "booklet", "convert"),
    *("play", "review"),
    *("simulate", "sparse", "winrate", "backends", "export", "suite", "bench", "report", "phase"),
)


def build(names: Sequence[str] = COMMANDS) -> "typer.Typer":
    import typer

    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown" if sys.stdout.isatty() else None,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(for_typer(_top))
    for name in names:
        app.command()(for_typer(_command(name)))
    return app


def _command(name: str) -> Command:
    command: Command = getattr(import_module(f"mines.cli.{name}"), name)
    return command


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"mines {version('mines')}")
        sys.exit(YES)


def _top(
    version: Annotated[
        bool, Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Reason about Minesweeper. Cells are (row, column), counted from 0.

    Exit status: 0 yes, 1 no, 2 bad input or a contradiction, 3 gave up.
    """


def _check_output_folder(arguments: Sequence[str]) -> None:
    """A Path forgets its last slash, and the folder that was meant would be written as a file."""
    for before, word in pairwise(arguments):
        path = word.removeprefix("--output=")
        is_output = path != word or before in ("-o", "--output")
        if is_output and path.endswith(("/", os.sep)) and not os.path.isdir(path):
            raise InvalidInput(f"cannot write to {path}: there is no such folder")


def _run(arguments: Sequence[str]) -> None:
    _check_output_folder(arguments)
    name = arguments[0] if arguments and arguments[0] in COMMANDS else None
    try:
        if name and (values := quick_parse(_command(name), arguments[1:])) is not None:
            _command(name)(**values)
            sys.exit(YES)
        build([name] if name else COMMANDS)(list(arguments), prog_name="mines")
    except SystemExit as stop:
        # Typer meets a closed pipe by exiting with 1, which here would mean "no".
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        raise
    finally:
        sys.stdout.flush()


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    stand_in_for_closed_streams()
    try:
        with tidy_on_termination():
            _run(arguments)
    except MinesError as error:
        complain(f"error: {error}")
        sys.exit(status_of(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except MemoryError:
        complain("error: gave up: out of memory")
        sys.exit(GAVE_UP)
    except BrokenPipeError:
        silence_standard_output()
        sys.exit(CLOSED_PIPE)
    except OSError as error:
        complain(f"error: {error.filename or 'the system'}: {error.strerror or error}")
        sys.exit(BAD_INPUT)
    except Exception as error:
        # Most likely in a user's backend or strategy. Python's own status, 1, would read as "no".
        import traceback

        [place] = traceback.extract_tb(error.__traceback__, -1)
        complain(f"error: crashed: {error!r}, at {place.filename}:{place.lineno}")
        sys.exit(GAVE_UP)
