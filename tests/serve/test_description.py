"""The API keeps to its OpenAPI description, and to what was released of that."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.serve.running import SERVED
from tests.serve.test_api import FIELD, sample
from tests.tools import needs

pytestmark = [*SERVED, needs("schemathesis")]

PINNED = Path(__file__).parents[1] / "fixtures/routes.txt"
SITE = (
    "choices open_board new_position edit_position hint chances guess new_level edit_level "
    "verdict score play steps files certificate"
)
PATHS = [f"/api/{name}" for name in ("hint", "verify", "fix", "generate", "convert", "review")]
PATHS += [f"/site/{name}" for name in SITE.split()]
BOARDS = [FIELD, *map(sample, ["needs-guess.mines", "levels/colours.mines", "games/lost.json"])]


@pytest.fixture(scope="module")
def described(server):
    import schemathesis

    return schemathesis.openapi.from_url(server.address + "openapi.json")


def test_every_route_is_tried(described):
    assert sorted(described.raw_schema["paths"]) == sorted(PATHS)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("mode", ["positive", "negative"])
def test_answers_keep_to_the_description(described, path, mode):
    from schemathesis import GenerationMode
    from schemathesis.specs.openapi.checks import positive_data_acceptance

    cases = described[path]["POST"].as_strategy(generation_mode=GenerationMode(mode))

    @settings(max_examples=30 if mode == "positive" else 12)
    @given(cases, st.sampled_from([*BOARDS, None]))
    def check(case, board):
        # Random text is seldom a board, so most requests get a real one. None may take long.
        if mode == "positive" and board and "board" in case.body:
            case.body |= {"board": board} | ({"encoding": "text"} if "/api/" in path else {})
        if mode == "positive" and path in ("/api/fix", "/api/generate"):
            case.body["timeout"] = 0.2
        # A schema cannot say which texts are boards, so a body that fits it may still be refused.
        case.call_and_validate(excluded_checks=[positive_data_acceptance])

    check()


def test_the_routes_and_their_keys_are_the_pinned_ones(described):
    document, found = described.raw_schema, set()
    for path in (path for path in PATHS if path.startswith("/api/")):
        body = document["paths"][path]["post"]["requestBody"]["content"]["application/json"]
        model = document["components"]["schemas"][body["schema"]["$ref"].split("/")[-1]]
        found |= {f"{path} {key}" for key in model["properties"]}
    assert found == set(PINNED.read_text().splitlines())
