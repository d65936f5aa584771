import pytest
from support.paths import SAMPLES


@pytest.fixture(scope="session")
def sample():
    """Written by the first release with recordings. Never make it again: it stands for users' old files."""
    return SAMPLES / "recording-v1.ftrec"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "match.ftrec"
