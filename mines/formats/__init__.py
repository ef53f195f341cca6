"""Reading and writing boards: a file for each format, and detection."""
