from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from mines.cli import options as o
from mines.cli.boards import Reader, Writer, draw
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.render.picture import picture_of


@click.command()
@o.BOARDS
@click.option("--view", is_flag=True, help="Keep the player's view, not the layout.")
@o.TOTAL
@o.START
@o.TRUST_FLAGS
@o.READ_FILE
@o.SVG
@o.WRITE_BOARDS
def convert(
    boards: Sequence[str],
    view: bool,
    svg: Path | None,
    to: str | None,
    output: Path | None,
    json: bool,
    **reading: Any,
) -> None:
    """Write boards in another format. An --output folder gets a file for each."""
    o.check_writable(svg, inputs=boards)
    reader, writer = Reader(**reading), Writer(to, output, json)

    def documents() -> Iterator[Document]:
        for number, entry in enumerate(reader.each(boards)):
            held = entry.document()
            document = Document(position=held.view()).described_as(held) if view else held
            writer.check_nothing_is_lost(held, document, boards)
            if svg and number > 0:
                raise InvalidInput("--svg takes one board at a time")
            if svg:
                draw(svg, picture_of(document.main))
            yield document

    writer.write(documents())
