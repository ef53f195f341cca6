"""Playing without the layout: CheckiO, its referee, guessing and win rates."""
