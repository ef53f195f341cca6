import secrets
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from typer import Option

from mines.board.cells import as_count
from mines.board.placing import nth_seed
from mines.cli import options as o
from mines.cli.boards import draw, write_boards
from mines.cli.console import complain, progress
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.parallel import Workers
from mines.puzzle.generate import DEFAULT_TIMEOUT, Method, Recipe, generate_pencil
from mines.puzzle.grade import GradeName
from mines.render.picture import picture_of
from mines.render.svg import check_drawable

_CHECKIO_MINES = 18
_METHODS = {"rejection": "by rejection (uniform)", "repair": "by repair (not uniform)"}


def generate(
    size: o.Size = "",
    mines: o.Mines = None,
    count: Annotated[int, Option("--count", "-n", help="How many boards.")] = 1,
    seed: o.Seed = None,
    start: o.Start = None,
    grade: Annotated[GradeName | None, Option(help="The grade wanted.")] = None,
    method: Annotated[
        Method, Option(help="Rejection is uniform; repair takes any density.")
    ] = "auto",
    no_total: o.NoTotal = False,
    checkio: Annotated[
        bool, Option("--checkio", help="10 x 10, a zero at (0, 0), and no total.")
    ] = False,
    pencil: Annotated[
        bool, Option("--pencil", help="A pencil puzzle: one solution, no spare clue, no total.")
    ] = False,
    timeout: o.Timeout = DEFAULT_TIMEOUT,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    to: o.To = None,
    output: o.Output = None,
    svg: o.Svg = None,
    json: o.Json = False,
) -> None:
    """Make boards that need no guess. An --output folder gets a file for each."""
    o.check_writable(svg)
    if checkio and (size not in ("", "10x10") or start or pencil):
        raise InvalidInput("--checkio fixes the size and the start, and is no pencil puzzle")
    if pencil and (start or grade or method != "auto"):
        raise InvalidInput("a pencil puzzle has no --start, --grade or --method")
    if checkio:
        size, start, no_total = "10x10", "0,0", True
        mines = _CHECKIO_MINES if mines is None else mines
    rows, cols, mines = o.size_from(size or "expert", mines)
    if svg and count != 1:
        raise InvalidInput("--svg takes one board at a time")
    if svg:
        check_drawable(rows, cols)
    recipe = Recipe(
        rows, cols, mines, o.cell_from(start, "--start"), method, grade, not no_total, timeout
    )
    seed = secrets.randbelow(10**9) if seed is None else seed
    # The first board is the one that `generate(..., seed=seed)` gives.
    seeds = (nth_seed(seed, n) if n else seed for n in range(as_count(count, "--count", 1)))
    made = Workers(jobs, scheduler).map(
        partial(_make, recipe, pencil), seeds, batch=min(1 + count // 200, 20)
    )
    methods: Counter[str] = Counter()

    def documents() -> Iterator[Document]:
        for document, how in progress(made, "generating", count):
            methods[how] += 1
            if svg:
                draw(svg, picture_of(document.main))
            yield document

    write_boards(documents(), "json" if json else to, output)
    complain(f"seed {seed}: made " + " and ".join(f"{n} {how}" for how, n in methods.items()))


def _make(recipe: Recipe, pencil: bool, seed: int | str) -> tuple[Document, str]:
    if pencil:
        puzzle = generate_pencil(
            recipe.rows, recipe.cols, recipe.count, seed=seed, timeout=recipe.timeout
        )
        return Document(position=puzzle), "by removing clues"
    layout, method = recipe.make(seed)
    return Document(layout), _METHODS[method]
