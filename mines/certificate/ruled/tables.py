"""A user's own rule, which comes as a table, so that checking it runs no code of theirs."""

from collections.abc import Iterator, Set
from typing import Any

from mines.certificate.outline import Outline, Step
from mines.certificate.ruled.definitions import BoardRule, Kind, windows
from mines.certificate.ruled.statements import Statement, Table, row_of
from mines.certificate.strict import field, require

_LARGEST_WINDOW = 16


def board_rule_from(table: Any) -> BoardRule:
    window, marks = _window(table), field(table, "allowed", str)
    is_whole = window and len(marks) == 1 << len(window) and set(marks) <= set("01")
    require(is_whole, "a board rule's table needs a 0 or a 1 for each arrangement of its window")
    allowed = tuple(mark == "1" for mark in marks)

    def statements(board: Outline) -> Iterator[Statement]:
        return (Table(cells, allowed) for cells in windows(board, window))

    return statements


def kind_from(table: Any) -> Kind:
    window, shows = _window(table), field(table, "shows", dict)
    for on_board in shows:
        numbers = field(shows, on_board, list)
        is_whole = len(on_board) == len(window) and set(on_board) <= set("01")
        require(
            is_whole
            and len(numbers) == 1 << on_board.count("1")
            and {*map(type, numbers)} == {int},
            "a number's table needs an int for each arrangement of its window",
        )

    def statement(board: Outline, cell: int, mines: Set[int]) -> Statement:
        around = [board.stepped(cell, step) for step in window]
        numbers = field(shows, "".join("0" if one is None else "1" for one in around), list)
        cells = [one for one in around if one is not None]
        real = numbers[row_of(cells, mines)]
        return Table(cells, tuple(number == real for number in numbers))

    return statement


def _window(table: Any) -> list[Step]:
    listed = field(table, "window", list)
    are_steps = all(type(step) is list and list(map(type, step)) == [int, int] for step in listed)
    require(
        are_steps and len(listed) == len(set(map(tuple, listed))) <= _LARGEST_WINDOW,
        f"a window is up to {_LARGEST_WINDOW} distinct steps, each [rows, cols]",
    )
    return list(map(tuple, listed))
