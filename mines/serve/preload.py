"""What a worker would otherwise import in the middle of its first answer."""

import mines.backends.auto
import mines.backends.cpsat
import mines.backends.pysat
import mines.formats.own.level_json  # noqa: F401
from mines.board.rule import every_rule

every_rule()
