"""Kinds of loss, by what the player could have done about them."""

from typing import Literal

from mines.postgame.judge import Click

Loss = Literal[
    "forced-guess",
    "riskier-guess",
    "needless-guess",
    "blunder",
    "wrong-mark",
    "illegal-move",
    "first-click",
    "unjudged",
]

IN_WORDS: dict[Loss, str] = {
    "forced-guess": "a forced guess with no more risk than the bot's",
    "riskier-guess": "a forced guess with more risk than the bot's",
    "needless-guess": "a guess that could have been avoided",
    "blunder": "opening a certain mine",
    "wrong-mark": "marking a cell that was certainly safe, or a chord on a wrong flag",
    "illegal-move": "an illegal move",
    "first-click": "the first click",
    "unjudged": "a click that was not judged",
}

_ROUNDING = 1e-12  # two risks that are this close are the same


def loss_in(last: Click) -> Loss:
    if last.kind in ("first", "unjudged"):
        return "first-click" if last.kind == "first" else "unjudged"
    if last.wrong_flags or (last.is_mark and last.kind == "blunder"):
        return "wrong-mark"
    if last.kind == "blunder":
        return "blunder"
    if not last.unavoidable:
        return "needless-guess"
    risks = risks_beside_the_bot(last)
    return "riskier-guess" if risks and risks[0] > risks[1] + _ROUNDING else "forced-guess"


def risks_beside_the_bot(click: Click) -> tuple[float, float] | None:
    """The risk of a guess that was made with no cell safe, and that of the bot's in its place."""
    if click.kind != "guess" or click.safe_cell is not None or not click.bot_move:
        return None
    return click.risk or 0.0, click.bot_move.risk
