"""Checking a certificate.

This file, and the four that it imports from this folder, are all that has to be trusted. They
share no code with the solver, on purpose.
"""

from dataclasses import dataclass
from typing import Any

from mines.certificate.level_checker import LevelBoard
from mines.certificate.plain_checker import PlainBoard
from mines.certificate.strict import Refused, field
from mines.errors import InvalidInput

FORMAT = "mines-certificate"


@dataclass(frozen=True)
class Checked:
    """True if the certificate proves its claim, which is `solvable`. If not, `fault` says why."""

    valid: bool
    solvable: bool | None
    fault: str | None

    def __bool__(self) -> bool:
        return self.valid


def check(certificate: Any) -> Checked:
    """Re-prove a certificate. Raises InvalidInput if it is not one, or of an unknown version."""
    if not isinstance(certificate, dict) or certificate.get("format") != FORMAT:
        raise InvalidInput(f'expected a JSON object with "format": "{FORMAT}"')
    if type(certificate.get("version")) is not int or certificate["version"] not in (1, 2):
        raise InvalidInput(f"this release reads version 1 and version 2 of {FORMAT}, and no other")
    where = "the board"
    try:
        board = PlainBoard(certificate) if certificate["version"] == 1 else LevelBoard(certificate)
        solvable = field(certificate, "solvable", bool)
        for number, step in enumerate(field(certificate, "steps", list)):
            where = f"step {number}"
            board.take(step)
        where = "the end"
        board.finish(solvable, field(certificate, "layouts", list))
    except Refused as refusal:
        return Checked(False, None, f"{where}: {refusal}")
    return Checked(True, solvable, None)
