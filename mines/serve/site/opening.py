"""Whatever is pasted or dropped on the page: which job it is for, and the work that it starts."""

from base64 import b64encode
from io import BytesIO
from typing import Literal

from mines.backends.registry import DEFAULT_BACKEND
from mines.board.boards import as_level
from mines.errors import BOARD_FOLLOWS, MinesError, UnclearPicture
from mines.formats import binary
from mines.formats.document import Document
from mines.formats.losses import slight, worth_a_warning
from mines.formats.options import ReadOptions
from mines.formats.registry import format_by_suffix
from mines.formats.shot import Shot
from mines.postgame.review import DEFAULT_TIMEOUT, review_document
from mines.puzzle.verify import ready_to_play
from mines.render.reviewed import review_page
from mines.serve.content import Encoding, bytes_of, document_in
from mines.serve.limits import MAX_SITE_CELLS, USUAL_SECONDS, check_cells
from mines.serve.route import Record
from mines.serve.site import storage
from mines.solve.seam import engine_for
from mines.words import listing
from mines.workshop.draft import Draft

Job = Literal["analyse", "design"]

_PICTURE_SIDE = 1600  # pixels; the page stores the picture, and has little room for it
_PICTURE_QUALITY = 88


def open_board(
    board: str,
    job: Job,
    encoding: Encoding = "text",
    suffix: str = "",
    format: str | None = None,
    symbols: str | None = None,
    select: str | None = None,
    size: list[int] | None = None,
) -> Record:
    """Read a board, and say which job it goes to. That is the `job` given, if it can be.

    A played game comes with the page of its review. `suffix` is that of a dropped file's name.
    """
    has_options = any(option is not None for option in (format, symbols, select, size))
    if encoding == "text" and not has_options and storage.without_rules(board)[1]:
        draft, source = storage.read_draft(board)
        if draft.breaches():  # it is from a link, and any other reader would refuse it
            return {"job": "design", "board": storage.draft_text(draft, source), "notes": []}
    data, doubts = bytes_of(board, encoding), {}
    options = ReadOptions.of(format or format_by_suffix(f"board.{suffix}"), symbols, select, size)
    name = f"replay.{suffix}" if suffix.lower() in binary.REPLAYS else ""
    try:
        document = document_in(data, MAX_SITE_CELLS, options, name)
    except UnclearPicture as error:
        document, doubts = binary.document_of(error.seen, data), error.seen.doubts
        check_cells(*document.size, MAX_SITE_CELLS)
    notes = [note for note in document.notes if BOARD_FOLLOWS not in note]
    is_a_game = document.recorded is not None or "moves" in document.extra or document.hit
    has_no_view = not document.position and document.require_board().lacks_a_start
    if document.board and (has_no_view or (job == "design" and not is_a_game)):
        found = _to_design(document, notes)
    else:
        found = _to_analyse(document, job, notes) | {"doubts": list(doubts)}
        found["causes"] = list(dict.fromkeys(doubts.values()))
    if document.unfollowed:
        notes.append(document.unfollowed)
    if is_a_game and not doubts:
        found["review"] = _review(document, notes)
    return found | {"notes": notes}


def _to_design(document: Document, notes: list[str]) -> Record:
    board = document.require_board()
    level = as_level(board)
    if board.lacks_a_start:
        level = ready_to_play(board, True, engine_for(board, DEFAULT_BACKEND, USUAL_SECONDS))
        notes += (f"the file has no start, so the best one, {c}, is open" for c in level.shown)
    text = storage.draft_text(Draft.of(level), document)
    kept = storage.read(text)
    if lost := [*worth_a_warning(document, kept), *slight(document, kept)]:
        notes.append(f"the page does not keep {listing(lost)}")
    return {"job": "design", "board": text}


def _to_analyse(document: Document, asked: Job, notes: list[str]) -> Record:
    position = document.view()
    if not document.position:
        notes.append(
            "this is the board at its start; to edit its mines, open the file again from Design"
        )
    elif asked == "design" and not document.board:
        notes.append("this is a player's view, with no mines to edit, so it is opened in Analyse")
    picture = document.shot and _picture(document.shot, position.rows, position.cols)
    board = storage.position_text(position, document)
    return {"job": "analyse", "board": board, "picture": picture}


def _review(document: Document, notes: list[str]) -> str | None:
    try:
        found = review_document(document, DEFAULT_TIMEOUT)
    except MinesError as error:
        notes.append(f"the game cannot be reviewed: {error}")
        return None
    return review_page(found, document.title or "A game reviewed")


def _picture(shot: Shot, rows: int, cols: int) -> str:
    """Just the board, so that the page can find a cell in it by its row and column."""
    from mines.vision.screenshot import decoded

    right, bottom = shot.left + cols * shot.width, shot.top + rows * shot.height
    image = decoded(shot.data).crop((shot.left, shot.top, right, bottom))
    image.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
    image.save(saved := BytesIO(), "JPEG", quality=_PICTURE_QUALITY)
    return f"data:image/jpeg;base64,{b64encode(saved.getvalue()).decode()}"
