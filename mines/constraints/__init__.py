"""Reasoning about "exactly k of these cells", where a cell is only an int."""
