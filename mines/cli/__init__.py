"""The `mines` command. Each command has a module, which is imported only if it is needed."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

import click

from mines.cli.console import complain
from mines.cli.streams import stand_in_for_closed_streams, tidy_on_termination
from mines.status import CLOSED_PIPE, INTERRUPTED, message_of, status_of

# The headings of `mines --help`, each named for the reader's job, and the commands under them.
SECTIONS = {
    "Solve, play and write bots": ("hint", "solve", "play", "review", "winrate"),
    "Make and check puzzles": ("verify", "check", "fix", "generate", "booklet"),
    "Compare solvers": ("backends", "bench", "report", "export", "suite", "phase"),
    "Work with boards": ("serve", "convert", "sample", "simulate", "sparse"),
}
COMMANDS = tuple(name for names in SECTIONS.values() for name in names)


@contextmanager
def _exiting_on_errors() -> Iterator[None]:
    """Turn an exception into a one-line message and the exit status that it calls for."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (click.ClickException, click.exceptions.Exit):
        raise  # a usage error or --help, which Click reports
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Redirect standard output, or Python's own flush at exit would print an error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(CLOSED_PIPE)
    except Exception as error:
        complain(f"error: {message_of(error) or _unforeseen(error)}")
        sys.exit(status_of(error))


def _unforeseen(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.filename or 'the system'}: {error.strerror or error}"
    from mines.bot.fault import Fault

    return f"crashed: {Fault.of(error).summary}"  # most likely in a user's backend or strategy


def _load_plugins(ctx: click.Context, param: click.Parameter, sources: Sequence[str]) -> None:
    if sources and not ctx.resilient_parsing:
        from mines.plugins import load_plugin

        for source in sources:
            load_plugin(source)


# It may stand before a command's name, or among its options.
_PLUGIN = click.Option(
    ["--plugin"],
    type=click.Path(readable=False),
    metavar="FILE.py",
    multiple=True,
    expose_value=False,
    callback=_load_plugins,
    help="Run this file, or import this module, for the rules that it defines.",
)


def _imported(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"mines.cli.{name}"), name)
    return command


def _summary_of(name: str) -> str:
    return (_imported(name).help or "").partition("\n")[0]


class _LazyGroup(click.Group):
    """Finds the command NAME in the module `mines.cli.NAME`.

    Click answers Ctrl-C and a closed pipe with exit status 1, which here means "no". So parsing
    and invoking both deal with errors before Click sees them.
    """

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name in COMMANDS:
            command = _imported(name)
            # By default, shell completion would cut each summary short.
            command.short_help = _summary_of(name)
            if _PLUGIN not in command.params:
                command.params.append(_PLUGIN)
            return command
        if ctx.resilient_parsing:  # the shell is asking for completions
            return None
        raise click.NoSuchCommand(name, possibilities=COMMANDS, ctx=ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))  # names are padded so that all the sections line up
        for heading, names in SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), _summary_of(name)) for name in names])

    @_exiting_on_errors()
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args)

    @_exiting_on_errors()
    def invoke(self, ctx: click.Context) -> object:
        return super().invoke(ctx)


@click.group(
    cls=_LazyGroup,
    params=[_PLUGIN],
    context_settings={"help_option_names": ["--help", "-h"], "show_default": True},
)
@click.version_option(package_name="mines", message="mines %(version)s")
def group() -> None:
    """Reason about Minesweeper. Cells are (row, column), counted from 0.

    Exit status: 0 yes, 1 no, 2 bad input or a contradiction, 3 gave up.
    """


def main(arguments: Sequence[str] | None = None) -> None:
    stand_in_for_closed_streams()
    with _exiting_on_errors(), tidy_on_termination():
        group.main(arguments, prog_name="mines", windows_expand_args=False)
