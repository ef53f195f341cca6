"""Checking a certificate.

This file, and those that it imports from this folder, are all that has to be trusted. They
share no code with the solver, on purpose.
"""

from dataclasses import dataclass
from dataclasses import field as dataclass_field
from typing import Any

from mines.certificate.level_checker import LevelBoard
from mines.certificate.plain_checker import PlainBoard
from mines.certificate.ruled.board import RuledBoard
from mines.certificate.strict import Refused, field
from mines.errors import InvalidInput

FORMAT = "mines-certificate"

_BOARDS: dict[int, type[PlainBoard | LevelBoard]] = {1: PlainBoard, 2: LevelBoard, 3: RuledBoard}


@dataclass(frozen=True)
class Checked:
    """True if the certificate proves its claim, which is `solvable`. If not, `fault` says why.

    `tables` names the user's rules, whose meaning was taken from tables in the certificate itself.
    """

    valid: bool
    solvable: bool | None
    fault: str | None
    tables: tuple[str, ...] = dataclass_field(default=(), repr=False)

    def __bool__(self) -> bool:
        return self.valid


def check(certificate: Any) -> Checked:
    """Re-prove a certificate. Raises InvalidInput if it is not one, or of an unknown version."""
    if not isinstance(certificate, dict) or certificate.get("format") != FORMAT:
        raise InvalidInput(f'expected a JSON object with "format": "{FORMAT}"')
    if type(certificate.get("version")) is not int or certificate["version"] not in _BOARDS:
        raise InvalidInput(
            f"this release reads version 1, version 2 and version 3 of {FORMAT}, and no other"
        )
    where = "the board"
    try:
        board = _BOARDS[certificate["version"]](certificate)
        solvable = field(certificate, "solvable", bool)
        for number, step in enumerate(field(certificate, "steps", list)):
            where = f"step {number}"
            board.take(step)
        where = "the end"
        board.finish(solvable, field(certificate, "layouts", list))
    except Refused as refusal:
        return Checked(False, None, f"{where}: {refusal}")
    tables = tuple(board.tables) if isinstance(board, RuledBoard) else ()
    return Checked(True, solvable, None, tables)
