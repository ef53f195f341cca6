import importlib.util
import os
import shutil

import pytest


def needs(tool):
    """Skip a test where an outside program or library is missing, except in CI, which has all."""
    found = shutil.which(tool) or importlib.util.find_spec(tool)
    absent = not found and not os.environ.get("MINES_REQUIRE_TOOLS")
    return pytest.mark.skipif(absent, reason=f"{tool} is not installed")
