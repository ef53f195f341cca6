from typing import Annotated

from typer import Option

from mines.backends.catalogue import offers, refusals
from mines.backends.contract import check_backend
from mines.cli import options as o
from mines.cli.console import NO, YES, finish, say, say_json, say_table


def backends(
    check: Annotated[
        str | None, Option(metavar="NAME", help="Run the contract suite on this backend.")
    ] = None,
    json: o.Json = False,
) -> None:
    """List the solver backends, or check one."""
    if check is not None:
        failures = check_backend(check)
        if json:
            say_json({"backend": check, "failures": failures})
        else:
            say("\n".join(failures) or f"{check} passes the contract suite")
        finish(NO if failures else YES)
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
        say("Your own: python:FILE.py:CLASS, python:MODULE:CLASS, or an installed plug-in's name\n")
        say_table(("refused", "because"), refusals().items())
