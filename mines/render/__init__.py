"""Boards as terminal text, SVG and HTML."""
