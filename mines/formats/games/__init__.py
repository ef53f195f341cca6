"""The boards and levels of other games, a file for each format."""
