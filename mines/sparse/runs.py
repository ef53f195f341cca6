"""The name under which released pickles of a `SparseIndex`, or of a huge `Game`, know `Strips`."""

from mines.sparse.strips import Strips

Runs = Strips
