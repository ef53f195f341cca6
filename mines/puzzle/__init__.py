"""Judging a board: whether it needs a guess, and how hard it is."""
