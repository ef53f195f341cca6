from collections.abc import Callable

import click

from mines import constraints
from mines.backends import contract
from mines.backends.catalogue import offers, refusals
from mines.cli import options as o
from mines.cli.console import inline, say, say_json, say_table
from mines.constraints.algorithms import ALGORITHMS
from mines.status import NO, YES, finish


@click.command()
@click.option("--check", metavar="NAME", help="Run the contract suite on this backend.")
@click.option("--check-encoding", metavar="NAME", help="Run it on this encoding.")
@click.option("--check-algorithm", metavar="NAME", help="Run it on this backbone algorithm.")
@o.JSON
def backends(
    check: str | None, check_encoding: str | None, check_algorithm: str | None, json: bool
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
        records = []
        for name, version, encodings, abilities in listed:
            native = ["native at-most"] if "native" in encodings else []
            records.append((name, version, ", ".join([*native, *abilities])))
        say_table(("backend", "version", "abilities"), records)
        say(f"\nEncodings, as in pysat:glucose4:kmtotalizer: {', '.join(listed[0].encodings)}")
        say("To encode the total another way, add a plus, as in pysat:glucose4:binomial+totalizer")
        say(f"Backbone algorithms, for `mines bench`: {', '.join(ALGORITHMS)}")
        say("Your own: python:FILE.py:CLASS, python:MODULE:CLASS, or an installed plug-in's name\n")
        say_table(("refused", "because"), refusals().items())
