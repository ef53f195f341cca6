"""Print a replay's layout and moves as JSON. `replay.py` runs this file as a script."""

import json
import sys
from collections.abc import Iterator
from typing import Any

# ms-toollib's codes. In a view, those below _COVERED are numbers.
_MINE, _COVERED, _FLAG, _HIT = -1, 10, 11, 15
_OPENS = 2  # the least `useful_level` of an event that opens a cell


def moves_of(video: Any) -> Iterator[tuple[str, int, int]]:
    """Flags are read off the view before each click, and the click off what it changed."""
    flags: set[tuple[int, int]] = set()
    events = video.events
    for event in events:
        if event.useful_level < _OPENS and event is not events[-1]:
            continue
        before = event.prior_game_board.game_board
        standing = _where(before, _FLAG)
        yield from (("flag", *cell) for cell in sorted(standing ^ flags))
        flags = standing
        if event.useful_level >= _OPENS:
            mouse = event.event.unwrap_mouse()
            row, col = mouse.y // video.pix_size, mouse.x // video.pix_size
            yield "chord" if before[row][col] < _COVERED else "click", row, col
    if not video.is_completed:
        yield from _losing_move(video)


def _losing_move(video: Any) -> Iterator[tuple[str, int, int]]:
    """A click that only hits a mine opens nothing, so it may be marked as of no use."""
    for event in video.events:
        if event.useful_level < _OPENS and event.event.is_mouse():
            before, after = event.prior_game_board.game_board, event.next_game_board.game_board
            if _where(after, _HIT) and not _where(before, _HIT):
                mouse = event.event.unwrap_mouse()
                row, col = mouse.y // video.pix_size, mouse.x // video.pix_size
                yield "chord" if before[row][col] < _COVERED else "click", row, col


def _where(matrix: list[list[int]], code: int) -> set[tuple[int, int]]:
    return {(r, c) for r, row in enumerate(matrix) for c, value in enumerate(row) if value == code}


def main(path: str) -> None:
    import ms_toollib

    video = getattr(ms_toollib, f"{path[-3:].title()}Video")(path)
    video.parse()
    video.analyse()
    board = video.board
    size = {"rows": len(board), "cols": len(board[0])}
    print(json.dumps({**size, "mines": sorted(_where(board, _MINE)), "moves": [*moves_of(video)]}))


if __name__ == "__main__":
    main(sys.argv[1])
