import tempfile

import pytest

from fireteam.levels.reading import cache


@pytest.fixture
def graph_cache(tmp_path, monkeypatch):
    """An empty cache of graphs. Kernels stay where they are, compiled."""
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))  # where the spare cache is
    return tmp_path / "graphs"
