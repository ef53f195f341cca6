"""Reading a board from a screenshot. Nothing here is matched to any one game's looks."""
