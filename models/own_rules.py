"""Three rules of one's own. Load them with `--plugin models/own_rules.py`, or import this file."""

from mines.rules import BoardRule, Demand, Sum, board_rule, check_rule, number_rule

ABOVE = [(-1, -1), (-1, 0), (-1, 1)]
BELOW = [(1, -1), (1, 0), (1, 1)]


@board_rule("no-square", window=[(0, 0), (0, 1), (1, 0), (1, 1)])
def no_square(mines):
    """No 2x2 block is all mines."""
    return not all(mines)


@number_rule("tilt", around=ABOVE + BELOW)
def tilt(cells):
    """A tilt number is the mines in the three cells above it, less those in the three below."""
    return cells[:3].count(True) - cells[3:].count(True)


class EvenRows(BoardRule):
    """No small window can say this, so it gives both its definition and its demands."""

    name = "even-rows"
    words = "Each row holds an even number of mines."

    def holds(self, shape, mines):
        rows = [shape.place(at)[0] for at in mines]
        return all(rows.count(row) % 2 == 0 for row in rows)

    def demands(self, shape):
        for row in range(shape.rows):
            cells = tuple(at for at in shape.indices() if shape.place(at)[0] == row)
            even = Sum.of(cells, range(0, len(cells) + 1, 2))
            yield Demand(self.name, f"row {row}", cells, (even,), "needs an even number of mines")


if __name__ == "__main__":
    for name in "no-square", "tilt", "even-rows":
        print(name, check_rule(name) or "passes")
