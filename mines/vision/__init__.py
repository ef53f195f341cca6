"""Reading a board from a screenshot. Nothing here is matched to any one game's looks.

A picture's "ruling" is the lines between its cells, and a "tile" is the image of one cell. A tile's
"glyph" is what is drawn on it in "ink", its "paper" is the colour behind that, and its "ground" is
how it looks apart from the glyph. A "cover" is the tile of a hidden cell.

Colours go from 0 to 255. The thresholds were found by trial; `tests/vision/survey.py` shows what a
change to one does.
"""
