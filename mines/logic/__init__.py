"""From a position to cardinality constraints, and from those to answers."""
