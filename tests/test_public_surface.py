"""What is released stays. A line of the fixture may be added, but never changed or removed."""

import inspect
import json
import re
from dataclasses import is_dataclass
from pathlib import Path

import click

import mines
import mines.backends
import mines.constraints
import mines.rules
from mines.cli import group

API = (Path(__file__).parent.parent / "docs/api.md").read_text()
OWN_RULES = (Path(__file__).parent.parent / "docs/own-rules.md").read_text()
REPORTS = [
    "solve puzzles/needs-guess.mines --steps",
    "solve puzzles/pencil.mines",
    "hint puzzles/midgame.mines",
    "hint puzzles/fifty-fifty.mines",
    "hint puzzles/midgame.mines --show move",
    "verify puzzles/beginner.mines --steps --grade --certificate proof.json",
    "verify puzzles/pencil.mines",
    "verify missing",
    "verify puzzles/campaign/campaign.toml --spare",
    "check proof.json",
    "review puzzles/games/lost.json",
    "verify puzzles/levels/needs-guess.mines --max-score 1",
    "generate beginner",
    "winrate beginner -n 2 --strategy bot --strategy mines:best_move",
    "winrate 4x4 --mines 3 -n 2 --strategy bot --strategy mines:best_move --sharp",
    "sample puzzles/midgame.mines",
    "backends --check pysat",
    "backends",
    "bench runs.jsonl --family total --backend pysat -n 1",
    "phase --side 5 --percent 10 -n 1",
]


def parameters(name, function):
    for place, (argument, p) in enumerate(inspect.signature(function).parameters.items()):
        default = (
            "" if p.default is p.empty else f" = {getattr(p.default, '__name__', p.default)!r}"
        )
        if argument != "self":
            yield f"{name}({'*' if p.kind is p.KEYWORD_ONLY else place}: {argument}{default})"


def is_public(owner, member):
    """Some classes also have members for the package's own use."""
    if owner in ("Layout", "Level", "Position"):
        [row] = (line for line in API.splitlines() if re.match(rf"\| `{owner}\b", line))
        return bool(re.search(rf"\.{member}\b", row))
    if owner in ("Connection", "Patterns", "Sum", "Table"):  # a user only builds a part
        return member in ("of", "cells")
    if owner in ("BoardRule", "NumberKind"):
        return bool(re.search(rf"`{member}[`(]", OWN_RULES))
    return not member.startswith("_")


def python_names():
    for module in mines, mines.backends, mines.constraints, mines.rules:
        for short in module.__all__:
            name, thing = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isfunction(thing) or short in (
                "Layout",
                "Level",
                "Problem",
                "Game",
                "SparseIndex",
                "Move",
                "Cardinality",
                "Clue",
                "Demand",
                "Reading",
                "Table",
            ):
                yield from parameters(name, thing)
            if inspect.isclass(thing):
                fields = thing.__dataclass_fields__ if is_dataclass(thing) else ()
                for member in {*vars(thing), *fields}:
                    if is_public(short, member):
                        yield f"{name}.{member}"
                        if inspect.isfunction(
                            method := getattr(thing, member, None)
                        ) or inspect.ismethod(method):
                            yield from parameters(f"{name}.{member}", method)


def flags():
    context = click.Context(group)
    for name in group.list_commands(context):
        for parameter in group.get_command(context, name).params:
            for flag in parameter.opts + parameter.secondary_opts:
                yield f"$ {name} {flag}"


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, path)
    elif isinstance(value, dict):
        for key in filter(str.isidentifier, value):
            yield f"{path}.{key}"
            yield from keys(value[key], f"{path}.{key}")


def surface(cli):
    found = {*python_names(), *flags()}
    for words in map(str.split, REPORTS):
        for line in cli(*words, "--json").out.splitlines():
            found.update(keys(json.loads(line), f"json {words[0]}"))
    return found


def test_the_public_surface_is_the_pinned_one(cli, root):
    files = (root / "tests/fixtures").glob("public-surface*.txt")
    found, pinned = surface(cli), {line for file in files for line in file.read_text().splitlines()}
    assert not found - pinned
    # An argument that was required may gain a default.
    assert not pinned - found - {re.sub(r" = .*\)$", ")", line) for line in found}


def test_the_reference_pages_name_all_of_it(root):
    api, manual = ((root / "docs" / page).read_text() for page in ("api.md", "cli.md"))
    assert not [name for name in mines.__all__ + mines.backends.__all__ if f"`{name}" not in api]
    reference = (root / "docs/constraints.md").read_text()
    assert not [name for name in mines.constraints.__all__ if f"`{name}" not in reference]
    assert not [name for name in mines.rules.__all__ if f"`{name}" not in OWN_RULES]
    long_flags = {line.split()[2] for line in flags() if " --" in line}
    assert not [flag for flag in long_flags if f"`{flag}`" not in manual]
