"""Making boards that need no guess: generating them, and mending them."""
