import os
import shutil
import subprocess

import pytest

from mines import load, verify

PROGRAM = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")


@pytest.mark.skipif(
    not (PROGRAM or os.environ.get("MINES_REQUIRE_TOOLS")), reason="sgt-mines is not installed"
)
@pytest.mark.parametrize(
    ("parameters", "count"), [("9x9n35", 35), ("30x16n99", 99), ("7x11n20", 20)]
)
def test_ids_from_the_program_itself_all_verify(parameters, count):
    for seed in range(15):
        game_id = subprocess.check_output(
            [PROGRAM, "--generate", "1", f"{parameters}#{seed}"], text=True
        )
        layout = load(game_id.strip())
        assert len(layout.mines) == count and verify(layout)
