"""For puzzle authors: verifying, grading and generating boards."""
