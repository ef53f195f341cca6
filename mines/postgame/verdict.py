"""A review in words."""

from collections.abc import Sequence
from math import prod

from mines.board.cells import Cell
from mines.postgame.judge import Click
from mines.words import listing, plural


def survival(clicks: Sequence[Click]) -> float | None:
    """The chance of living through every guess. None if a click is unjudged."""
    if any(click.kind == "unjudged" for click in clicks):
        return None
    return prod([1 - (click.risk or 0) for click in clicks if click.kind == "guess"], start=1.0)


def verdict(result: str, clicks: Sequence[Click], wrong_flags: Sequence[Cell]) -> str:
    guesses = [click for click in clicks if click.kind == "guess"]
    unjudged = sum(click.kind == "unjudged" for click in clicks)
    if result == "lost":
        parts = [f"{outcome(result, clicks).capitalize()}.", described(clicks[-1])]
    else:
        needless = sum(not click.unavoidable for click in guesses)
        made = plural(len(guesses), "guess", "guesses") if guesses or unjudged else "no guess"
        avoidable = f", {needless or 'none'} of which could have been avoided" * bool(guesses)
        parts = [f"{result.capitalize()}, with {made}{avoidable}."]
    if result == "unfinished" and wrong_flags:
        parts.append(_were_wrong(wrong_flags))
    if unjudged:
        parts.append(f"{plural(unjudged, 'click')} could not be judged in time.")
    elif guesses and (len(guesses) > 1 or guesses[0] != clicks[-1] or result != "lost"):
        made = "the guess" if len(guesses) == 1 else f"all {len(guesses)} guesses"
        parts.append(f"The chance of surviving {made} was {_percent(survival(clicks) or 0)}.")
    return " ".join(parts)


def outcome(result: str, clicks: Sequence[Click]) -> str:
    if result != "lost" or clicks[-1].kind in ("first", "unjudged"):
        return result
    return "lost to a forced guess" if clicks[-1].unavoidable else "lost to a mistake"


def described(click: Click) -> str:
    """What a click risked, and what else there was."""
    is_chord = click.cells != (click.cell,)
    what = (
        f"The chord at {click.cell}, which opened {listing(click.cells)},"
        if is_chord
        else f"The click at {click.cell}"
    )
    outcomes = {
        "first": "was the first, with nothing to go on",
        "safe": "was provably safe",
        "guess": f"was a guess, at a risk of {_percent(click.risk or 0)}",
        "blunder": "was certain to hit a mine",
        "unjudged": "was not judged",
    }
    parts = [f"{what} {outcomes[click.kind]}."]
    if click.wrong_flags:
        parts.append(_were_wrong(click.wrong_flags))
    if click.sealed:
        parts.append(
            "A guess there could never have been avoided: no other cell could "
            "tell its layouts apart."
        )
    if click.kind in ("guess", "blunder") and click.safe_cell:
        parts.append(f"{click.safe_cell} was safe. {click.reason or ''}".strip())
    elif click.kind in ("guess", "blunder"):
        parts.append(f"No cell was safe{_beside_the_best(click)}.")
    return " ".join(parts)


def _were_wrong(flags: Sequence[Cell]) -> str:
    words = "flag at {} was" if len(flags) == 1 else "flags at {} were"
    return f"The {words.format(listing(flags))} wrong."


def _beside_the_best(click: Click) -> str:
    if not click.safest or click.risk is None:
        return ""
    cell, least = click.safest
    if click.risk <= least:
        return ", and no guess had less risk"
    return f", but {cell} was a better guess, at {_percent(least)}"


def _percent(chance: float) -> str:
    """Never rounded to a certainty."""
    shown = chance if chance in (0, 1) else min(max(chance, 0.001), 0.999)
    return f"{shown:.1%}"
