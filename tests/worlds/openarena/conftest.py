import pytest

from fireteam.common.errors import InputError
from fireteam.levels.quake.install import find_game


@pytest.fixture(scope="session")
def game():
    try:
        return find_game()
    except InputError as error:
        pytest.skip(str(error))
