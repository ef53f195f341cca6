"""All that an author may ask about one board, and the answers."""
