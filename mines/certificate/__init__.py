"""Proofs of a verdict: the writer, and the checker that shares no code with it."""
