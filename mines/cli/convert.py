from collections.abc import Iterator
from typing import Annotated

from mines.cli import options as o
from mines.cli.boards import Reader, check_nothing_is_lost, draw, write_boards
from mines.cli.spec import Option
from mines.errors import InvalidInput
from mines.formats.document import Document
from mines.render.picture import picture_of


def convert(
    boards: o.Boards,
    to: o.To = None,
    output: o.Output = None,
    view: Annotated[bool, Option("--view", help="Keep the player's view, not the layout.")] = False,
    total: o.Total = None,
    start: o.Start = None,
    trust_flags: o.TrustFlags = False,
    format: o.Format = None,
    symbols: o.Symbols = None,
    select: o.Select = None,
    size: o.Extent = None,
    svg: o.Svg = None,
    json: o.Json = False,
) -> None:
    """Write boards in another format. An --output folder gets a file for each."""
    o.check_writable(svg, inputs=boards)
    reader = Reader(
        format,
        total,
        o.cell_from(start, "--start"),
        trust_flags,
        symbols=symbols,
        select=select,
        size=size,
    )
    target = o.format_from(to, json, output)

    def documents() -> Iterator[Document]:
        for number, entry in enumerate(reader.each(boards)):
            held = entry.document()
            document = Document(position=held.view()).described_as(held) if view else held
            check_nothing_is_lost(held, document, target, output, boards)
            if svg and number:
                raise InvalidInput("--svg takes one board at a time")
            if svg:
                draw(svg, picture_of(document.main))
            yield document

    write_boards(documents(), target, output)
