import pytest

from fireteam.common import cache


def test_the_cache_is_where_the_environment_says_or_else_somewhere_writable(tmp_path, monkeypatch):
    monkeypatch.setenv("FIRETEAM_CACHE", str(tmp_path / "cache"))
    assert cache.cache_folder.__wrapped__() == tmp_path / "cache"
    (tmp_path / "file").touch()
    monkeypatch.setenv("FIRETEAM_CACHE", str(tmp_path / "file" / "cache"))
    assert cache.cache_folder.__wrapped__().is_dir()


@pytest.mark.parametrize(("edited", "changes"), [("a", True), ("b", True), ("c", True), ("d", False)])
def test_a_key_follows_imports_however_indirect(monkeypatch, edited, changes):
    sources = {
        "fireteam.a": b"from fireteam.b import x\n",
        "fireteam.b": b"def f():\n    from fireteam.c import y\n",
        "fireteam.c": b"from fireteam.a import z\n",
        "fireteam.d": b"from fireteam.a import z\n",
    }
    monkeypatch.setattr(cache, "_source", sources.get)
    before = cache.source_key.__wrapped__("fireteam.a")
    sources[f"fireteam.{edited}"] += b"# edited\n"
    assert (cache.source_key.__wrapped__("fireteam.a") != before) == changes
