"""Telling an untidy grid from what is round it, and working out what its symbols mean."""
