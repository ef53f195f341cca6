"""Comparing backends: instances, exports, measured runs and reports."""
