import pytest

from tests.support.builds import ferry


@pytest.fixture
def game(tmp_path):
    return ferry(tmp_path / "ferry")
