"""Pictures in notebooks, for things that know nothing of drawing."""

from collections.abc import Callable
from typing import Any

Painter = Callable[[object], str | None]

_painters: list[Painter] = []


def register_painter(painter: Painter) -> None:
    """Say how things are drawn. The package does this when it is imported."""
    _painters[:] = [painter]


class Drawable:
    """Jupyter draws these as SVG, if they are small enough to take in at a glance."""

    def _repr_svg_(self) -> str | None:
        return _painters[0](self)


def backdrop(answer: Drawable) -> Any:
    """The position that an answer is about, or None."""
    return getattr(answer, "_position", None)
