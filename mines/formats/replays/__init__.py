"""Games that other programs have recorded."""
