"""No other site can use the server, and no request reaches a file or runs a program."""

import psutil
import pytest

from tests.serve.running import SERVED, reply_on
from tests.serve.test_api import FIELD, PUZZLES, sample

pytestmark = SERVED

COMMANDS = "hint", "verify", "fix", "generate", "convert", "review"


def test_it_listens_on_the_loopback_address_alone(server):
    everyone = [psutil.Process(server.process.pid), *server.processes()]
    sockets = [one for process in everyone for one in process.net_connections()]
    assert {tuple(s.laddr) for s in sockets if s.status == "LISTEN"} == {("127.0.0.1", server.port)}


@pytest.mark.parametrize("path", ["/", "/openapi.json", "/serve/static/main.js", "/api/hint"])
@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Host", "example.test:{}"),
        ("Host", "127.0.0.1.example.test:{}"),
        ("Host", "localhost:{}@example.test"),
        ("Origin", "http://example.test:{}"),
        ("Origin", "http://localhost:{}.example.test"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "https://127.0.0.1:{}"),
        ("Origin", "null"),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, path, header, value):
    body = {"board": FIELD} if "/api/" in path else None
    reply = server.ask(path, body, headers={header: value.format(server.port)})
    assert reply.status == 403 and "this server answers" in reply.json["error"]


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_its_own_page_is_answered(server, name):
    headers = {"Host": f"{name}:{server.port}", "Origin": f"http://{name}:{server.port}"}
    assert server.ask("/api/hint", {"board": FIELD}, headers=headers).json["safe"] == [[0, 1]]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["games/lost.json", "campaign/campaign.toml", "levels"])
def test_a_board_is_never_a_path(server, command, name):
    assert server.ask(f"/api/{command}", {"board": str(PUZZLES / name)}).status == 400


@pytest.mark.parametrize("command", COMMANDS)
def test_no_option_that_names_a_file_or_a_machine_is_taken(server, command, tmp_path):
    import click

    from mines.cli import group

    options = group.get_command(click.Context(group), command).params
    names = {option.name for option in options if isinstance(option.type, click.Path)}
    for name in names - {"board"} | {"plugin", "scheduler", "jobs"}:
        body = {"board": sample("beginner.mines"), name: str(tmp_path / "written")}
        reply = server.ask(f"/api/{command}", body)
        assert reply.status == 400 and f"'{name}' is no option" in reply.json["error"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "option",
    [
        {"backend": "python:{}:f"},
        {"backend": "pysat:glucose4:{}:f"},
        {"backend": "pysat:glucose4:totalizer+{}:f"},
        {"backend": "dimacs:python3 {}"},
        {"backend": "opb:python3 {}"},
        {"format": "{}"},
        {"require": "{}:f"},
    ],
)
def test_no_value_runs_code(server, tmp_path, option):
    script, ran = tmp_path / "script.py", tmp_path / "ran"
    script.write_text(f"open({str(ran)!r}, 'w')")
    body = {key: value.format(script) for key, value in option.items()}
    reply = server.ask("/api/verify", {"board": sample("needs-guess.mines"), **body})
    assert reply.status == 400 and not ran.exists()


def test_a_body_past_the_limit_is_refused_before_it_is_read(server):
    reply = server.ask("/api/hint", b"", headers={"Content-Length": "32000001"})
    assert reply.status == 413 and "32,000,000 bytes" in reply.json["error"]


def test_so_is_one_that_does_not_say_how_long_it_is(server):
    chunks = (b" " * 1_000_000 for _ in range(33))
    assert reply_on(server.send("/api/hint", chunks)).status == 413


@pytest.mark.parametrize("path", ["/docs", "/redoc", "/serve/static/../app.py", "/api/bench"])
def test_nothing_else_is_served(server, path):
    reply = server.ask(path)
    assert reply.status == 404 and "no such route" in reply.json["error"]


def test_a_browser_is_told_to_load_nothing_from_elsewhere(server):
    headers = server.ask("/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert headers["X-Frame-Options"] == "DENY"
