"""Print a replay's layout and mouse events as JSON. `replay.py` runs this file as a script."""

import json
import sys

_MINE = -1


def main(path: str) -> None:
    import ms_toollib

    # The library's `analyse` is not called: it takes a question mark for no mark at all.
    video = getattr(ms_toollib, f"{path[-3:].title()}Video")(path)
    video.parse()
    board, side = video.board, video.pix_size
    events = [record.event for record in video.events]
    mouse = [event.unwrap_mouse() for event in events if event.is_mouse()]
    states = [event.unwrap_game_state().game_state for event in events if event.is_game_state()]
    mines = [(r, c) for r, row in enumerate(board) for c, code in enumerate(row) if code == _MINE]
    replay = {
        "rows": len(board),
        "cols": len(board[0]),
        "mines": mines,
        "mode": video.mode,
        "won": video.is_completed,
        "states": states,
        "events": [(at.mouse, at.y // side, at.x // side) for at in mouse if at.mouse != "mv"],
    }
    print(json.dumps(replay))


if __name__ == "__main__":
    main(sys.argv[1])
