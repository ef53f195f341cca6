import webbrowser
from importlib.util import find_spec
from threading import Thread

import click

from mines.cli.console import complain
from mines.errors import InvalidInput

# A browser keeps the site's work under its address, so the port stays the same from run to run.
_USUAL_PORT = 8642


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=_USUAL_PORT, help="0 picks a free one."
)
@click.option("--no-open", is_flag=True, help="Do not open the site in a browser.")
def serve(port: int, no_open: bool) -> None:
    """Analyse a position or design a level in the browser, and answer an HTTP API.

    It listens on this machine alone. Its first line of output has the address.
    """
    if not all(map(find_spec, ("fastapi", "uvicorn"))):
        raise InvalidInput("this needs FastAPI and uvicorn: install this package's `serve` extra")
    from mines.cli import routes
    from mines.serve import server
    from mines.serve.site import routes as site_routes

    def announce(address: str) -> None:
        print(address, flush=True)
        complain("Serving there until Ctrl-C. The API is described at /openapi.json.")
        if not no_open:  # with some browsers, this call lasts until the browser is closed
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    preloaded = [routes.__name__, site_routes.__name__]
    server.serve([*routes.ROUTES, *site_routes.ROUTES], port, announce, preloaded)
