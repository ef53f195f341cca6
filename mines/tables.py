"""Tables for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence


def as_csv(header: Sequence[str], records: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets a quote in front."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    for record in header, *records:
        writer.writerow(
            f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
            for value in record
        )
    return output.getvalue()
