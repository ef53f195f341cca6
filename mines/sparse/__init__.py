"""Reveal sizes on huge boards with few mines. NumPy and networkx load on first use."""
