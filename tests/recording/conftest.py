from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def sample():
    """Written by the first release with recordings. Never make it again: it stands for users' old files."""
    return Path(__file__).with_name("sample-v1.ftrec")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "match.ftrec"
