"""The answers of the API, for its OpenAPI description. A test holds the commands to them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Cell = tuple[int, int] | str
Cells = list[Cell]
_Status = Annotated[int, Field(description="The command's exit status.", ge=0, le=3)]


class _Closed(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Problem(BaseModel):
    """Why there is no answer. Any part of the answer that was found stands beside these keys."""

    error: str
    status: _Status
    timed_out: bool


class _Step(_Closed):
    safe: Cells
    mines: Cells
    clues: Cells
    counts: list[str]
    uses_total: bool
    technique: str | None
    reason: str


class ArguedStep(_Step):
    argument: list[str]


class HintedStep(_Step):
    layouts: list[Cells] = Field(description="For a cell that is not forced, two sets of mines.")


class Guess(_Closed):
    cell: Cell
    risk: float
    reason: str


class Hint(_Closed):
    safe: Cells
    mines: Cells
    wrong_flags: Cells
    step: HintedStep | None
    chances: list[tuple[int, int, float] | tuple[str, float]] | None
    guess: Guess | None


class StagedHint(_Closed):
    """The answer when `show` is given."""

    show: Literal["where", "how", "move"]
    text: list[str]
    clues: Cells
    counts: list[str]
    techniques: list[str] | None
    steps: list[ArguedStep] | None


class Grade(_Closed):
    level: str
    hardest: int
    steps: dict[str, int]
    needs_total: bool
    bbbv: int
    openings: int
    score: float
    techniques: dict[str, int]
    hardest_technique: str | None
    first_technique: str | None


class _Finding(_Closed):
    name: str
    status: _Status
    grade: Grade | None = None
    misses: list[str] = []
    spare: Cells | None = None
    steps: list[ArguedStep] = []


class Verdict(_Finding):
    solvable: bool
    use_total: bool
    needs_total: bool
    start: Cell | None
    starts: Cells
    stuck: list[list[int]] | dict[str, Any] | None
    stuck_at: Cells
    window: tuple[int, int, int, int] | None
    layouts: list[Cells] = []


class Solutions(_Finding):
    """The answer for a pencil puzzle."""

    unique: bool
    solutions: list[Cells]


class Board(BaseModel):
    """A board in our JSON format. docs/format-reference.md gives its other keys."""

    format: Literal["mines"]
    version: int


class File(_Closed):
    """The answer when `to` names another format. A binary one is in base64."""

    to: str
    board: str
    encoding: Literal["text", "base64"]


class JudgedClick(_Closed):
    cell: Cell
    cells: Cells
    kind: str
    risk: float | None
    safe_cell: Cell | None
    reason: str | None
    unavoidable: bool | None
    sealed: bool | None
    mines_to_mark: Cells
    wrong_flags: Cells
    hit: Cell | None
    is_mark: bool
    luck: str | None
    bot_move: Guess | None


class Review(_Closed):
    name: str
    result: str
    verdict: str
    survival: float | None
    loss: str | None
    moves: list[JudgedClick]
