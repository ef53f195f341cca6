"""Proofs that other people's tools can check: a formula in DIMACS CNF, and its refutation in DRAT.

`steps.py` finds a solve, `formula.py` says in clauses that some step of it is wrong, and `proof.py`
refutes that. `legend.py` explains the variables, and `writer.py` puts it all together.
"""
