"""A review in words."""

from collections.abc import Sequence
from math import prod

from mines.board.cells import Cell
from mines.board.shape import label
from mines.postgame.judge import Click
from mines.words import as_sentence, listing, plural


def survival(clicks: Sequence[Click]) -> float | None:
    """The chance of living through every guess. None if a click is unjudged."""
    if any(click.kind == "unjudged" for click in clicks):
        return None
    return prod([1 - (click.risk or 0) for click in clicks if click.kind == "guess"], start=1.0)


def verdict(
    result: str, clicks: Sequence[Click], wrong_flags: Sequence[Cell], foul: str = ""
) -> str:
    """A `foul` is an illegal move that lost a refereed game. It is none of the clicks."""
    if foul:
        return f"Lost to an illegal move: {foul}."
    guesses = [click for click in clicks if click.kind == "guess"]
    unjudged = sum(click.kind == "unjudged" for click in clicks)
    if result == "lost":
        parts = [f"{outcome(result, clicks).capitalize()}.", described(clicks[-1])]
    else:
        parts = [f"{result.capitalize()}, with {_tally(guesses, bool(unjudged))}."]
    if result == "unfinished" and wrong_flags:
        parts.append(_were_wrong(wrong_flags))
    if unjudged:
        parts.append(f"{plural(unjudged, 'click')} could not be judged in time.")
    elif any(click.luck != "plain" for click in guesses):
        parts += _spared(guesses)
    elif result == "lost":
        parts += _before_the_loss(clicks)
    elif guesses:
        made = "the guess" if len(guesses) == 1 else f"all {len(guesses)} guesses"
        parts.append(f"The chance of surviving {made} was {percent(survival(clicks) or 0)}.")
    return " ".join(parts)


def _tally(guesses: Sequence[Click], some_are_unjudged: bool) -> str:
    made = plural(len(guesses), "guess", "guesses") if guesses else "no guess"
    if some_are_unjudged:
        made += " among the clicks that were judged"
    if not guesses:
        return made
    needless = sum(not click.unavoidable for click in guesses)
    return f"{made}, {needless or 'none'} of which could have been avoided"


def _spared(guesses: Sequence[Click]) -> list[str]:
    """Where luck had a hand, the chance of surviving would say little."""
    spared = sum(click.luck != "plain" and not click.risk for click in guesses)
    return [f"Luck made {plural(spared, 'needed guess', 'needed guesses')} safe."] if spared else []


def _before_the_loss(clicks: Sequence[Click]) -> list[str]:
    """The guesses before the losing click. It says whether its chance includes that click."""
    earlier = [click for click in clicks[:-1] if click.kind == "guess"]
    if not earlier:
        return []
    chance = percent(survival(clicks) or 0)
    survived, which = f"{len(earlier)} guesses", "those earlier guesses"
    if len(earlier) == 1:
        survived, which = f"a guess at {label(earlier[0].cell)}", "that earlier guess"
    if clicks[-1].kind == "guess":
        which += " and the losing one too"
    return [
        f"Earlier, the player survived {survived}.",
        f"The chance of getting past {which} was {chance}.",
    ]


def outcome(result: str, clicks: Sequence[Click]) -> str:
    if result != "lost" or clicks[-1].kind in ("first", "unjudged"):
        return result
    return "lost to a forced guess" if clicks[-1].unavoidable else "lost to a mistake"


def described(click: Click, with_reason: bool = True) -> str:
    """What a click risked, what else there was and, `with_reason`, why that was safe."""
    what = f"The {'mark' if click.is_mark else 'click'} at {label(click.cell)}"
    if click.cells != (click.cell,):
        what = f"The chord at {click.cell}, which opened {listing(click.cells)},"
    outcomes = {
        "first": "was the first, with nothing to go on",
        "safe": "was provably safe",
        "guess": f"was a guess, {_at_its_risk(click)}",
        "blunder": f"was certain to {'be wrong' if click.is_mark else 'hit a mine'}",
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
        subject = label(click.safe_cell)
        parts.append(as_sentence(f"{subject} was safe"))
        if click.reason and with_reason:
            parts.append(click.reason)
    elif click.mines_to_mark:
        parts.append(f"No cell was safe yet, but {_could_be_marked(click.mines_to_mark)}.")
    elif click.kind in ("guess", "blunder"):
        parts += f"No cell was safe{_beside_the_best(click)}.", *_what_the_bot_plays(click)
    return " ".join(parts)


def _at_its_risk(click: Click) -> str:
    if click.luck == "plain":
        return f"at a risk of {percent(click.risk or 0)}"
    return f"which {click.luck} luck made {'a mine' if click.risk else 'safe'}"


def is_the_bots(click: Click) -> bool:
    """Whether the bot would have made the same move."""
    return bool(click.bot_move and click.cells == (click.bot_move.cell,) and not click.is_mark)


def _what_the_bot_plays(click: Click) -> list[str]:
    if not (move := click.bot_move):
        return []
    if is_the_bots(click):
        return ["The bot would have made the same guess."]
    if move.cell == better_guess(click):
        return ["The bot would have opened that."]
    return [f"The bot would have opened {label(move.cell)}, at a risk of {percent(move.risk)}."]


def _could_be_marked(mines: Sequence[Cell]) -> str:
    places = listing(map(label, mines))
    if len(mines) == 1:
        return f"the mine at {places} could be proved, and marked to see its number"
    return f"the mines at {places} could be proved in turn, and marked to see their numbers"


def _were_wrong(flags: Sequence[Cell]) -> str:
    words = "flag at {} was" if len(flags) == 1 else "flags at {} were"
    return f"The {words.format(listing(flags))} wrong."


def better_guess(click: Click) -> Cell | None:
    """The cell of least risk, if a guess had to be made and the click had more.

    The bot may take more risk for a better chance of winning, and its guess is not bettered.
    """
    if not click.safest or click.risk is None or click.mines_to_mark or is_the_bots(click):
        return None
    cell, least = click.safest
    if click.bot_move and click.bot_move.risk == least:
        cell = click.bot_move.cell
    return cell if least < click.risk else None


def _beside_the_best(click: Click) -> str:
    if not click.safest or click.risk is None:
        return ""
    cell, least = click.safest
    if least >= click.risk:
        return ", and no guess had less risk"
    if (better := better_guess(click)) is None:
        return f", and {label(cell)} had less risk, at {percent(least)}"
    return f", but {label(better)} was a better guess, at {percent(least)}"


def percent(chance: float) -> str:
    """Never rounded to a certainty."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{chance:.1%}"
