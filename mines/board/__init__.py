"""Cells, bitboards, layouts and positions: the words that everything else is written in."""
