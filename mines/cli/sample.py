from collections.abc import Iterator, Sequence
from typing import Any

import click

from mines.board.cells import as_count
from mines.cli import options as o
from mines.cli.boards import Reader, Writer, is_an_input
from mines.cli.console import complain, progress, warn
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.solve.probabilities import DEFAULT_DENSITY, DEFAULT_TIMEOUT
from mines.solve.sample import Samples
from mines.words import plural


@click.command()
@o.BOARD
@click.option("--count", "-n", default=1, help="How many layouts.")
@click.option("--safe", type=o.CELL, multiple=True, help="A cell that must be safe. Repeat it.")
@click.option("--mine", type=o.CELL, multiple=True, help="A cell that must be a mine. Repeat it.")
@o.seed(None)
@o.DENSITY
@o.READ_POSITION
@o.timeout(DEFAULT_TIMEOUT, help="Give up on the count, or on one draw, after this long.")
@o.WRITE_BOARDS
def sample(
    board: str,
    count: int,
    safe: Sequence[Any],
    mine: Sequence[Any],
    seed: int | None,
    density: float | None,
    timeout: float,
    to: str | None,
    output: Any,
    json: bool,
    **reading: Any,
) -> None:
    """Draw random layouts that fit a position. An --output folder gets a file for each."""
    count, seed = as_count(count, "--count", 1), o.seed_or_any(seed)
    writer, reader = Writer(to, output, json), Reader(**reading)
    if is_an_input(output, [board]):
        raise InvalidInput(f"cannot write {output}: this command reads or writes it already")
    document = reader.one(board, "view")
    view = reader.view_of(document)
    if density is not None and view.total is not None:
        warn("--density does not apply: the total is known")
    prior = DEFAULT_DENSITY if density is None else density
    samples = Samples(view, safe, mine, seed, prior, timeout)

    def documents() -> Iterator[Document]:
        for _ in progress(range(count), "sampling", count):
            samples.deadline.restart(timeout)
            yield Document.of(samples.draw())

    writer.write(documents())
    how = "uniformly" if view.total is not None else f"at a density of {float(prior):g}"
    complain(f"seed {seed}: drew {plural(count, 'layout')}, {how}")
