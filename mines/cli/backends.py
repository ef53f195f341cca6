from collections.abc import Callable
from typing import Annotated

from mines import constraints
from mines.backends import contract
from mines.backends.catalogue import offers, refusals
from mines.cli import options as o
from mines.cli.console import NO, YES, finish, inline, say, say_json, say_table
from mines.cli.spec import Option
from mines.constraints.algorithms import ALGORITHMS


def backends(
    check: Annotated[
        str | None, Option(metavar="NAME", help="Run the contract suite on this backend.")
    ] = None,
    check_encoding: Annotated[
        str | None, Option(metavar="NAME", help="Run the contract suite on this encoding.")
    ] = None,
    check_algorithm: Annotated[
        str | None,
        Option(metavar="NAME", help="Run the contract suite on this backbone algorithm."),
    ] = None,
    json: o.Json = False,
) -> None:
    """List the solver backends, or check a backend, an encoding or an algorithm."""
    suites: list[tuple[str, str | None, Callable[[str], list[str]]]] = [
        ("backend", check, contract.check_backend),
        ("encoding", check_encoding, contract.check_encoding),
        ("algorithm", check_algorithm, constraints.check_algorithm),
    ]
    results = [(kind, name, suite(name)) for kind, name, suite in suites if name is not None]
    for kind, name, failures in results:
        if json:
            say_json({kind: name, "failures": failures})
        else:
            say("\n".join(map(inline, failures)) or f"{inline(name)} passes the contract suite")
    if results:
        finish(*(NO if failures else YES for _, _, failures in results))
    elif json:
        say_json({"backends": [offer._asdict() for offer in offers()], "refused": refusals()})
    else:
        listed = list(offers())
        say_table(
            ("backend", "version", "abilities"),
            (
                (
                    name,
                    version,
                    ", ".join(["native at-most"] * ("native" in encodings) + [*abilities]),
                )
                for name, version, encodings, abilities in listed
            ),
        )
        say(f"\nEncodings, as in pysat:glucose4:kmtotalizer: {', '.join(listed[0].encodings)}")
        say("Give the total its own with a plus, as in pysat:glucose4:binomial+totalizer")
        say(f"Backbone algorithms, for `mines bench`: {', '.join(ALGORITHMS)}")
        say("Your own: python:FILE.py:CLASS, python:MODULE:CLASS, or an installed plug-in's name\n")
        say_table(("refused", "because"), refusals().items())
