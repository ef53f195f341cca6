import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

from mines.board.boards import as_level
from mines.board.cells import as_count
from mines.board.lattice import LATTICES
from mines.board.placing import nth_seed
from mines.cli import options as o
from mines.cli.boards import Reader, draw, is_an_input, warn_of_an_unused_game, write_boards
from mines.cli.console import complain, progress, warn
from mines.cli.spec import Option
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.parallel import Workers
from mines.puzzle.generate import DEFAULT_TIMEOUT, Method, Recipe
from mines.puzzle.generate_level import LevelRecipe, blank_level
from mines.puzzle.grade import GradeName
from mines.puzzle.wanted import Wanted
from mines.render.picture import picture_of
from mines.render.svg import check_drawable

_CHECKIO_MINES = 18
_METHODS = {"rejection": "by rejection (uniform)", "repair": "by repair (not uniform)"}
_Made = tuple[Document, str]


def generate(
    size: o.Size = "",
    mines: o.Mines = None,
    count: Annotated[int, Option("--count", "-n", help="How many boards.")] = 1,
    seed: o.Seed = None,
    start: o.Start = None,
    grade: Annotated[GradeName | None, Option(help="The grade wanted.")] = None,
    min_score: o.MinScore = None,
    max_score: o.MaxScore = None,
    require: o.Require = None,
    forbid: o.Forbid = None,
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
    level: Annotated[bool, Option("--level", help="A level, with no open cell to spare.")] = False,
    shape: Annotated[
        str | None, Option(metavar="NAME", help=f"A level's: {', '.join(LATTICES)}.")
    ] = None,
    told: Annotated[
        str | None,
        Option(metavar="WORDS", help="A level's counts: any of total,rows,cols, or nothing."),
    ] = None,
    numberless: Annotated[
        float | None,
        Option(metavar="SHARE", help="The share of a level's safe cells with no number."),
    ] = None,
    template: Annotated[
        str | None,
        Option(metavar="BOARD", help="A level whose outline, counts and locked cells are kept."),
    ] = None,
    lock: o.Lock = None,
    lock_mines: o.LockMines = False,
    timeout: o.Timeout = DEFAULT_TIMEOUT,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    to: o.To = None,
    output: o.Output = None,
    svg: o.Svg = None,
    json: o.Json = False,
) -> None:
    """Make boards that need no guess. An --output folder gets a file for each."""
    o.check_writable(svg, inputs=[template] if template else [])
    target = o.format_from(to, json, output)
    wanted = Wanted.of(grade, o.words_from(require), o.words_from(forbid), (min_score, max_score))
    level = level or template is not None
    o.refuse(not level, "without --level", shape=shape, told=told, numberless=numberless)
    o.refuse(template is None, "without --template", lock=lock, lock_mines=lock_mines)
    o.refuse(
        level, "to a level", start=start, method=method != "auto", pencil=pencil, checkio=checkio
    )
    o.refuse(pencil, "to a pencil puzzle", start=start, method=method != "auto")
    o.refuse(told is not None, "beside --told", no_total=no_total)
    o.refuse(count != 1, "to more than one board at a time", svg=svg)
    if checkio and (size not in ("", "10x10") or start or pencil):
        raise InvalidInput("--checkio fixes the size and the start, and is no pencil puzzle")
    if checkio:
        size, start, no_total = "10x10", "0,0", True
        mines = _CHECKIO_MINES if mines is None else mines

    make: Callable[[int | str], _Made]
    if template is None:
        rows, cols, mines = o.size_from(size or "expert", mines)
    elif size or shape:
        raise InvalidInput("a template has its own size and shape")
    source = None if template is None else _template(template, output)
    if level:
        model = source.board() if source else blank_level(rows, cols, shape or "square")
        rows, cols = model.rows, model.cols
        words = None if told is None else o.words_from([told.lower()]) or [""]
        levels = LevelRecipe.of(
            model,
            mines,
            words,
            numberless or 0,
            o.locked_from(lock, lock_mines, model),
            wanted,
            timeout,
        )
        make = partial(_level, levels.withholding_total() if no_total else levels)
        if as_level(model).kinds.get("run") != levels.fixed.kinds.get("run"):
            warn("the template's run rules round cells are dropped, except on cells under --lock")
    else:
        recipe = Recipe(
            rows,
            cols,
            mines or 0,
            o.cell_from(start, "--start"),
            method,
            wanted,
            not (no_total or pencil),
            timeout,
        )
        make = partial(_pencil if pencil else _layout, recipe)
    if svg:
        check_drawable(rows, cols)

    seed = secrets.randbelow(10**9) if seed is None else seed
    # The first board is the one that `generate(..., seed=seed)` gives.
    seeds = (nth_seed(seed, n) if n else seed for n in range(as_count(count, "--count", 1)))
    made = Workers(jobs, scheduler).map(make, seeds, batch=min(1 + count // 200, 20))
    methods: Counter[str] = Counter()

    def documents() -> Iterator[Document]:
        for document, how in progress(made, "generating", count):
            methods[how] += 1
            if svg:
                draw(svg, picture_of(document.main))
            yield document.described_as(source) if source else document

    write_boards(documents(), target, output)
    complain(f"seed {seed}: made " + " and ".join(f"{n} {how}" for how, n in methods.items()))


def _template(name: str, output: Path | None) -> Document:
    if is_an_input(output, [name]):
        raise InvalidInput(f"cannot write {output}: this command reads or writes it already")
    document = Reader().one(name, "mines")
    if document.layout or document.level:
        warn_of_an_unused_game(document)
    return document


def _layout(recipe: Recipe, seed: int | str) -> _Made:
    layout, method = recipe.make(seed)
    return Document(layout), _METHODS[method]


def _pencil(recipe: Recipe, seed: int | str) -> _Made:
    return Document(position=recipe.make_pencil(seed)), "by removing clues"


def _level(recipe: LevelRecipe, seed: int | str) -> _Made:
    return Document.of(recipe.make(seed)), "by opening cells, and closing those to spare"
