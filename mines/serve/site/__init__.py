"""What the site asks for, beyond the commands: edits, and answers that are drawn."""
