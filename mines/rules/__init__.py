"""The rules of the game, a file each. Every file here is found by `board/rule.py`.

The names in `__init__.pyi` are public, and docs/own-rules.md shows how to write a rule with them.
"""

from lazy_loader import attach_stub as _attach_stub

__getattr__, __dir__, __all__ = _attach_stub(__name__, __file__)
