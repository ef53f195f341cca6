"""What a level tells, as the terminal game shows it."""

from itertools import chain, cycle, product

from mines.board.cells import Cell
from mines.board.lattice import Lattice
from mines.board.legend import has_dark_cells, rules_in_words
from mines.board.level import Level
from mines.board.names import printable
from mines.board.rule import number_kind
from mines.game.game import Game
from mines.game.surface import HIT

_TINTS = ("#7a3b3b", "#35557f", "#35684a", "#75682a", "#5d4583", "#2f6870")
_NAMED_TINTS = dict(zip(("red", "blue", "green", "yellow", "purple", "cyan"), _TINTS, strict=True))
_ROOM_FOR_A_VARIANT = "000"  # while it is hidden, since its own length would tell something of it


class Told:
    """The counts of a level on a grid: where their numbers stand, and their cells' tints.

    Its `texts`, `rules`, `is_shaded` and `widest` are those of the game as it was last followed,
    so that they give away nothing of a hidden number.
    """

    def __init__(self, level: Level, game: Game) -> None:
        self._level = level
        self._shape = shape = level.plan.shape
        assert isinstance(shape, Lattice)
        solved = level.view(shape.full)
        self._counts = [(count, str(reading)) for count, reading in solved.told_counts()]
        anchored = {count.anchor: shown for count, shown in self._counts if count.anchor}
        places = product(range(shape.rows), range(shape.cols)) if anchored else ()
        points = {place: shape.point(*place) for place in places}
        self.in_holes = {place: anchored[at] for place, at in points.items() if at in anchored}
        self.rows = {count.label: shown for count, shown in self._counts if count.kind == "row"}
        self.cols = {count.label: shown for count, shown in self._counts if count.kind == "col"}
        groups = [count for count, _ in self._counts if count.kind == "group"]
        self.tints = {  # in reverse, so that a cell in several groups has the first one's tint
            shape.cell(at): _NAMED_TINTS.get(group.label.lower(), tint)
            for group, tint in reversed(list(zip(groups, cycle(_TINTS))))
            for at in group.cells
        }
        self.blocks = {shape.cell(at): text for at, text in solved.block_texts().items()}
        numbers = (
            solved.text_at(at)
            if at in level.shown_set or number_kind(reading.kind).extends_classic
            else _ROOM_FOR_A_VARIANT
            for at, reading in solved.readings.items()
            if at < shape.size
        )
        others = [*self.in_holes.values(), *self.cols.values()]
        self._room = max(map(len, chain("#", numbers, others)))
        self.block_width = max(map(len, self.blocks.values()), default=0)
        self.follow(game)

    def follow(self, game: Game) -> None:
        position = game.position
        self.texts = [list(map(printable, row)) for row in position.text_rows()]
        for row, col in position.known_mines - self._level.shown - game.flags:
            self.texts[row][col] = HIT
        self.rules = rules_in_words(position.plan, position.kinds_in_sight)
        self.is_shaded = has_dark_cells(position.rule_names)
        self.widest = max(self._room, *(max(map(len, row)) for row in self.texts))

    def about(self, cell: Cell) -> str:
        """The counts that hold this cell, and then the other groups."""
        at = self._shape.index_at(cell)
        lists: dict[str, list[str]] = {"Here": [], "Elsewhere": []}
        for count, shown in self._counts:
            if (at in count.cells and count.kind != "block") or count.kind == "group":
                where = "Here" if at in count.cells else "Elsewhere"
                lists[where].append(f"{count.words}: {shown}")
        return printable(" ".join(f"{k}: {', '.join(own)}." for k, own in lists.items() if own))
