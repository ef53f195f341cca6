"""The package's names are imported on first use."""

import subprocess
import sys

PROGRAM = """
import sys, mines
assert "mines.constraints" not in sys.modules and "mines.backends" not in sys.modules
assert mines.backends.Session.__module__ == "mines.backends.protocol"
assert mines.constraints.Problem.__module__ == "mines.constraints.problem"
assert "mines.solve" not in sys.modules and "msgspec" not in sys.modules
"""


def test_subpackages_are_attributes_that_load_when_they_are_used(root):
    subprocess.run([sys.executable, "-c", PROGRAM], cwd=root, check=True)
