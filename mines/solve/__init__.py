"""From a position to a system of clues, and from its answers back to cells and words."""
