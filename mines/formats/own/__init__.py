"""Our own text and JSON formats, in both their versions."""
