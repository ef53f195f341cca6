import pytest


@pytest.fixture(scope="module")
def skins():
    """Imported late, as it needs Pillow."""
    from tests.vision import skins

    return skins


@pytest.fixture(scope="module")
def survey():
    from tests.vision import survey

    return survey
