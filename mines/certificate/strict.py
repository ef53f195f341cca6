"""Reading a certificate, which is trusted in nothing."""

from typing import Any

MOST_CELLS = 4_000_000


class Refused(Exception):
    """The certificate does not prove its claim."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Refused(fault)


def field(record: Any, key: str, kind: type) -> Any:
    if type(record) is not dict or type(record.get(key)) is not kind:
        raise Refused(f'"{key}" is missing, or is not of type {kind.__name__}')
    return record[key]
