"""Small pieces of English that messages share."""

from collections.abc import Iterable


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listing(items: Iterable[object], last: str = "and") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    words = [str(item) for item in items]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_sentence(phrase: str) -> str:
    return f"{capitalised(phrase)}."
