"""The checker of version 3: a level under rules, proved by clauses.

`definitions.py` says what each rule means, in the four kinds of statement in `statements.py`. They
are written into a `Formula`, and `propagation.py` checks each line of a proof against it.

A proof speaks of helper variables by their numbers. So the clauses that these files write, and the
order in which they take helpers, are part of the format, and cannot change within version 3.
"""
