"""Commands as routes of the API. A body's keys are made from the command's own options."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

import click
from pydantic import AfterValidator, Field, create_model

from mines.backends.encodings import ENCODINGS
from mines.backends.registry import SOLVERS
from mines.cli import options as o
from mines.cli.captured import COMMANDS, run
from mines.formats.registry import WRITABLE
from mines.serve import schemas
from mines.serve.content import Encoding
from mines.serve.limits import USUAL_SECONDS
from mines.serve.route import Body, JsonCell, Route, Seconds

# An option is offered only if it is listed here, so that a new one that names a file, a plug-in
# or a program can never be reached by accident.
_READING = "format symbols select size"
_POSITION = f"total no_total start trust_flags {_READING}"
_DIFFICULTY = "grade min_score max_score require forbid first"
_WORKSHOP = f"{_DIFFICULTY} lock lock_mines seed no_total start timeout to"
_OFFERED = {
    "hint": f"show cell chances density backend timeout {_POSITION}",
    "verify": f"from_view steps waves spare backend timeout {_DIFFICULTY} {_POSITION}",
    "fix": f"by {_WORKSHOP} {_READING}",
    "generate": "size mines method checkio pencil level rule numbers shape told numberless "
    + _WORKSHOP,
    "convert": f"view total start trust_flags to {_READING}",
    "review": f"total timeout {_READING}",
}

_A_BOARD = schemas.Board | schemas.File
_ANSWERS = {
    "hint": schemas.Hint | schemas.StagedHint,
    "verify": schemas.Verdict | schemas.Solutions,
    "fix": _A_BOARD,
    "generate": _A_BOARD,
    "convert": _A_BOARD,
    "review": schemas.Review,
}

_OUR_ENCODINGS = "|".join(ENCODINGS)
_OUR_BACKENDS = (
    rf"^(auto|cpsat|highs|pysat(:({'|'.join(SOLVERS)})"
    rf"(:(native|({_OUR_ENCODINGS})(\+({_OUR_ENCODINGS}))?))?)?)$"
)
"""The names that load no code of a user's, and start no program."""

_Text = Annotated[str, Field(min_length=1)]
_TYPES = {"boolean": bool, "integer": int, "float": float, "text": _Text, o.CELL.name: JsonCell}
_BY_NAME = {"backend": Annotated[str, Field(pattern=_OUR_BACKENDS)], "to": Literal[*WRITABLE]}
_HELP = {
    "to": "The format of the answer, if it is not JSON.",
    "waves": "Make the steps follow the scored waves.",
    "backend": "A built-in backend, as `mines backends` lists them.",
}
_EXAMPLE = '{"rows": 3, "cols": 3, "mines": [[2, 2]], "start": [0, 0], "moves": [["click", 0, 0]]}'
_CONTENT = "The board's own text, in any format that is read. It is never a path."


def _route(name: str) -> Route:
    command = COMMANDS[name]
    board: Any = (str, Field(description=_CONTENT, examples=[_EXAMPLE]))
    if name == "generate":
        board = str | None, Field(None, description="The text of a template. It is never a path.")
    encoding = Encoding | None, Field("text", description="A picture or a replay needs base64.")
    fields = {"board": board, "encoding": encoding, **dict(_options(command))}
    body = create_model(f"{name}_options", __base__=Body, **fields)
    about, _, _ = (command.help or "").partition(".")  # the rest may speak of files
    return Route(f"/api/{name}", about, partial(run, name), body, _ANSWERS[name])


def _options(command: click.Command) -> Iterator[tuple[str, Any]]:
    """Each is a type and a field. One that is left out, or null, has the command's default."""
    by_name = {option.name: option for option in command.params}
    for name in _OFFERED[str(command.name)].split():
        option = by_name[name]
        about = _HELP.get(name, getattr(option, "help", None))
        if name == "timeout":
            usual = min(option.to_info_dict()["default"] or USUAL_SECONDS, USUAL_SECONDS)
            seconds = Annotated[Seconds | None, AfterValidator(partial(_or_else, usual))]
            yield name, (seconds, Field(usual, description=about))
        else:
            kind = _BY_NAME.get(name, _type_of(option))
            yield name, (kind | None, Field(None, description=about))


def _or_else(usual: float, given: float | None) -> float:
    return usual if given is None else given


def _type_of(option: click.Parameter) -> Any:
    kind = option.type
    one = Literal[*kind.choices] if isinstance(kind, click.Choice) else _TYPES[kind.name]
    if not option.multiple:
        return one
    return list[one] | one if one is _Text else list[one]  # type: ignore[valid-type]


ROUTES = list(map(_route, _OFFERED))
