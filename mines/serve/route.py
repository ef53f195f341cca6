"""What a route is: a function, a model of its arguments, and a model of its answer."""

import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from mines.serve.limits import MAX_SECONDS
from mines.status import YES

Record = dict[str, Any]

JsonCell = Annotated[list[int], Field(min_length=2, max_length=2)] | str
"""[row, col], or a tile's name."""

Seconds = Annotated[float, Field(ge=0, le=MAX_SECONDS)]


class Body(BaseModel):
    """An unknown key is refused, and no value is converted to another type."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _spelled_as_flags(cls, body: Any) -> Any:
        """`no-total` is `no_total`. If a body has both, the first stays, to be refused."""
        if not isinstance(body, dict):
            return body
        spelled = {key: key.replace("-", "_") for key in body}
        return {key if spelled[key] in body else spelled[key]: body[key] for key in body}


class Answer(NamedTuple):
    """`status` is the exit status that it would have, and `notes` its lines of standard error."""

    record: Record
    status: int = YES
    notes: Sequence[str] = ()


class Route(NamedTuple):
    """The `function` runs in a worker process, with the body's keys as its keyword arguments."""

    path: str
    about: str
    function: Callable[..., Answer | Record]
    body: type[Body]
    answer: Any = Record


def route_for(path: str, function: Callable[..., Record]) -> Route:
    """The function's signature says what a body may hold, and its docstring what it does."""
    fields: dict[str, Any] = {
        name: (p.annotation, ... if p.default is p.empty else p.default)
        for name, p in inspect.signature(function).parameters.items()
    }
    body = create_model(f"site_{function.__name__}", __base__=Body, **fields)
    return Route(path, inspect.getdoc(function) or "", function, body)
