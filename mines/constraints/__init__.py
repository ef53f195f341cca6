"""Reasoning about how many of some cells are mines, where a cell is only an int.

The names in `__init__.pyi` are public, and docs/constraints.md shows them at work.
"""

from lazy_loader import attach_stub as _attach_stub

__getattr__, __dir__, __all__ = _attach_stub(__name__, __file__)
