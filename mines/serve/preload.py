"""What a worker would otherwise do in the middle of its first answer. It is imported last."""

import gc
from importlib.util import find_spec

import pysat.card  # noqa: F401

import mines.backends.auto
import mines.backends.cpsat
import mines.backends.pysat
import mines.formats.own.level_json
import mines.serve.reply
import mines.serve.workers
from mines.board.rule import every_rule

if find_spec("exact"):
    import mines.backends.exact  # noqa: F401

every_rule()
# A worker's first full collection would touch every object so far, and so copy all of its memory.
gc.freeze()
