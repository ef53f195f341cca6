"""Turning a reason, which only names its clues, into inferences that a person can check."""
