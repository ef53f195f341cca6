"""For puzzle authors: verifying, grading, certifying and generating boards."""
