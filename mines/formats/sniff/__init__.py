"""Finding the grid in untidy text, and working out what its symbols mean. Start at `grids.py`.

A parse is one way to see a text as rows of cells, and a legend gives each symbol a meaning. A
candidate is a parse with a legend. Dressing is what stands among the cells without being one:
dividers between rows, a ruler that labels the columns, row labels, and the sides of a frame.
"""
