"""Playing a board of any size."""
