"""How a command's parameters are declared, and a quick reading of a plain command line.

Typer takes longer to load than most commands take to run. So it is loaded only for what it is
best at: help, and every line that `quick_parse` is not sure of, mistakes included.
"""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

Command = Callable[..., None]


class Option:
    """As `typer.Option`."""

    def __init__(self, *flags: str, **settings: Any) -> None:
        self.flags, self.settings = flags, settings


class Argument(Option):
    """As `typer.Argument`."""


def for_typer(command: Command) -> Command:
    """The same function, declared with Typer's own classes."""
    import typer

    def run(**values: Any) -> None:
        command(**values)

    parameters = []
    for parameter, kind, spec in _parameters(command):
        declare: Any = typer.Argument if isinstance(spec, Argument) else typer.Option
        parameters.append(
            parameter.replace(annotation=Annotated[kind, declare(*spec.flags, **spec.settings)])
        )
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(run)["__signature__"] = inspect.Signature(parameters)
    return run


def quick_parse(command: Command, words: Sequence[str]) -> dict[str, Any] | None:
    """The values that Typer would pass, or None if the line is anything but plain and right."""
    parameters = list(_parameters(command))
    try:
        texts, positional = _options_in(words, parameters)
        for parameter, kind, spec in parameters:
            if isinstance(spec, Argument) and positional:
                count = len(positional) if get_origin(_bare(kind)) is list else 1
                texts[parameter.name], positional = positional[:count], positional[count:]
        values = {
            p.name: _value(texts[p.name], _bare(kind), spec)
            for p, kind, spec in parameters
            if p.name in texts
        }
    except (KeyError, ValueError, StopIteration):
        return None
    is_whole = all(p.name in values or p.default is not p.empty for p, _, _ in parameters)
    return values if is_whole and not positional else None


_Parameter = tuple[inspect.Parameter, Any, Option]


def _parameters(command: Command) -> Iterator[_Parameter]:
    for parameter in inspect.signature(command).parameters.values():
        kind, spec = get_args(parameter.annotation)
        yield parameter, kind, spec


def _options_in(
    words: Sequence[str], parameters: Sequence[_Parameter]
) -> tuple[dict[str, list[Any]], list[str]]:
    """What is given for each option, and the words that are left."""
    flags: dict[str, tuple[str, bool | None]] = {}  # the parameter, and what a switch sets it to
    for parameter, kind, spec in parameters:
        name, is_a_switch = parameter.name, _bare(kind) is bool
        if not isinstance(spec, Argument):
            flags |= dict.fromkeys(
                spec.flags or [f"--{name.replace('_', '-')}"], (name, is_a_switch or None)
            )
        if is_a_switch and not spec.flags:
            flags[f"--no-{name.replace('_', '-')}"] = name, False
    given: dict[str, list[Any]] = {}
    positional, rest = [], iter(words)
    for word in rest:
        if word == "-" or not word.startswith("-"):
            positional.append(word)
        else:
            name, switched = flags[word]
            given.setdefault(name, []).append(next(rest) if switched is None else switched)
    return given, positional


def _bare(kind: Any) -> Any:
    """The type without its `| None`."""
    is_optional = get_origin(kind) in (Union, UnionType)
    return next(part for part in get_args(kind) if part is not NoneType) if is_optional else kind


def _value(texts: Sequence[Any], kind: Any, spec: Option) -> Any:
    if get_origin(kind) is list:
        return [_value([text], get_args(kind)[0], spec) for text in texts]
    if get_origin(kind) is Literal:
        return get_args(kind)[get_args(kind).index(texts[-1])]
    if kind in (int, float) and not re.fullmatch(r"[0-9]+(\.[0-9]+)?", texts[-1]):
        raise ValueError("not a plain number")
    value = kind(texts[-1])
    if "min" in spec.settings and value < spec.settings["min"]:
        raise ValueError("out of range")
    return value
