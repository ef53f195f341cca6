from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from mines.board.cells import as_count
from mines.board.lattice import LATTICES
from mines.board.placing import CHECKIO, nth_seed
from mines.board.rule import CLASSIC
from mines.cli import options as o
from mines.cli.boards import Reader, Writer, draw, is_an_input, warn_of_an_unused_game
from mines.cli.console import complain, progress, warn
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.parallel import Workers
from mines.puzzle.grade import GradeName
from mines.render.picture import picture_of
from mines.render.svg import check_drawable
from mines.workshop.generate import DEFAULT_TIMEOUT, Method, Recipe
from mines.workshop.generate_level import LevelRecipe, blank_level

_METHODS = {"rejection": "by rejection (uniform)", "repair": "by repair (not uniform)"}
# A long job goes to the workers in about this many batches, to save on messages between processes.
_BATCHES, _LARGEST_BATCH = 200, 20
_Made = tuple[Document, str]  # a board, and how it was made


@click.command()
@o.SIZE
@o.MINES
@click.option("--count", "-n", default=1, help="How many boards.")
@o.seed(None)
@o.START
@o.choice("--grade", GradeName, help="The grade wanted.")
@o.DIFFICULTY
@o.choice(
    "--method", Method, default="auto", help="Rejection is uniform; repair takes any density."
)
@o.NO_TOTAL
@click.option("--checkio", is_flag=True, help="10 x 10, a zero at (0, 0), and no total.")
@click.option("--pencil", is_flag=True, help="A puzzle with one solution, no spare clue, no total.")
@click.option("--level", is_flag=True, help="A level, with no open cell to spare.")
@o.names("--rule", help="A board rule of a level or a pencil puzzle, or its letter. Repeat it.")
@o.names("--numbers", metavar="KIND", help="Its kind of number. Repeat it to mix kinds at random.")
@click.option("--shape", metavar="NAME", help=f"A level's shape: {', '.join(LATTICES)}.")
@click.option(
    "--told", metavar="WORDS", help="A level's counts: any of total,rows,cols, or nothing."
)
@click.option(
    "--numberless", type=float, metavar="SHARE", help="The share of a level's numbers to hide."
)
@click.option(
    "--template", type=o.SOURCE, help="A level whose outline, counts and locked cells are kept."
)
@o.LOCKS
@o.timeout(DEFAULT_TIMEOUT)
@o.WORKERS
@o.SVG
@o.WRITE_BOARDS
def generate(
    size: str | None,
    mines: int | None,
    count: int,
    seed: int | None,
    start: Any,
    grade: GradeName | None,
    min_score: float | None,
    max_score: float | None,
    require: Sequence[str],
    forbid: Sequence[str],
    first: str | None,
    method: Method,
    no_total: bool,
    checkio: bool,
    pencil: bool,
    level: bool,
    rule: Sequence[str],
    numbers: Sequence[str],
    shape: str | None,
    told: str | None,
    numberless: float | None,
    template: str | None,
    lock: Sequence[Any],
    lock_mines: bool,
    timeout: float,
    jobs: int,
    scheduler: str | None,
    svg: Path | None,
    **writing: Any,
) -> None:
    """Make boards that need no guess. An --output folder gets a file for each."""
    o.check_writable(svg, inputs=[template] if template else [])
    writer = Writer(**writing)
    wanted = o.wanted_from(grade, require, forbid, (min_score, max_score), first)
    level = level or template is not None
    o.refuse(not level, "without --level", shape=shape, told=told, numberless=numberless)
    o.refuse(not (level or pencil), "without --level or --pencil", rule=rule, numbers=numbers)
    o.refuse(template is None, "without --template", lock=lock, lock_mines=lock_mines)
    o.refuse(level, "to a level", method=method != "auto", pencil=pencil, checkio=checkio)
    o.refuse(pencil, "to a pencil puzzle", start=start, method=method != "auto")
    o.refuse(told is not None, "beside --told", no_total=no_total)
    o.refuse(count != 1, "to more than one board at a time", svg=svg)
    if checkio and ((size or "10x10") != "10x10" or start or pencil):
        raise InvalidInput("--checkio fixes the size and the start, and is no pencil puzzle")
    if checkio:
        size, start, no_total = "10x10", (0, 0), True
        mines = CHECKIO[-1] if mines is None else mines

    rules, kinds = _words(rule), _words(numbers)
    make: Callable[[int | str], _Made]
    if template is None:
        rows, cols, mines = o.size_from(size or "expert", mines)
    elif size or shape:
        raise InvalidInput("a template has its own size and shape")
    source = None if template is None else _template(template, writer.output)
    if level:
        model = source.require_board() if source else blank_level(rows, cols, shape or "square")
        rows, cols = model.rows, model.cols
        words = _words([] if told is None else [told.lower()])
        locked, share = o.locked_from(lock, lock_mines, model), numberless or 0
        levels = LevelRecipe(
            model,
            mines,
            wanted,
            rules=rules,
            numbers=kinds,
            told=words,
            numberless=share,
            locked=locked,
            start=start,
        )
        levels.fixed = levels.fixed.using_total(not no_total)
        make = partial(_level, levels, timeout)
        for kind in [] if kinds else levels.dropped:
            warn(f"the template's {kind} rules round cells are dropped, except under --lock")
    else:
        use_total = not (no_total or pencil)
        recipe = Recipe(
            (rows, cols),
            mines or 0,
            wanted,
            start=start,
            rules=rules or (),
            numbers=kinds or CLASSIC,
            use_total=use_total,
            timeout=timeout,
        )
        make = partial(_pencil, recipe) if pencil else partial(_layout, recipe, method)
    if svg:
        check_drawable(rows, cols)

    seed = o.seed_or_any(seed)
    # The first board is the one that `generate(..., seed=seed)` gives.
    seeds = (nth_seed(seed, n) if n else seed for n in range(as_count(count, "--count", 1)))
    batch = min(1 + count // _BATCHES, _LARGEST_BATCH)
    made = Workers(jobs, scheduler).map(make, seeds, batch=batch)
    methods: Counter[str] = Counter()

    def documents() -> Iterator[Document]:
        for document, how in progress(made, "generating", count):
            methods[how] += 1
            if svg:
                draw(svg, picture_of(document.main))
            yield document.described_as(source) if source else document

    writer.write(documents())
    complain(f"seed {seed}: made " + " and ".join(f"{n} {how}" for how, n in methods.items()))


def _words(texts: Sequence[str]) -> list[str] | None:
    """None if the option was not given. An empty one is one empty word, so that it is refused."""
    return (o.words_from(texts) or [""]) if texts else None


def _template(name: str, output: Path | None) -> Document:
    if is_an_input(output, [name]):
        raise InvalidInput(f"cannot write {output}: this command reads or writes it already")
    document = Reader().one(name, "mines")
    if document.board:
        warn_of_an_unused_game(document)
    return document


def _layout(recipe: Recipe, method: Method, seed: int | str) -> _Made:
    layout, method = recipe.make(seed, method)
    return Document(layout), _METHODS[method]


def _pencil(recipe: Recipe, seed: int | str) -> _Made:
    return Document(position=recipe.make_pencil(seed)), "by removing clues"


def _level(recipe: LevelRecipe, timeout: float, seed: int | str) -> _Made:
    how = "from the start" if recipe.start else "by opening cells, and closing those to spare"
    return Document.of(recipe.make(seed, timeout)), how
