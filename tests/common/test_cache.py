import tempfile
from pathlib import Path

import pytest

from fireteam.common import cache, kernel
from fireteam.common.cache import keep, recall
from fireteam.common.waiting import explain_wait
from fireteam.geometry.triples import flat_length

DAMAGE = {
    "emptied": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "one bit": lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
}


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    explain_wait.cache_clear()
    return folder


@pytest.fixture
def blocked(tmp_path):
    """A folder that not even root can make."""
    (tmp_path / "file").touch()
    return tmp_path / "file" / "cache"


@pytest.fixture
def compiles(monkeypatch):
    """Call a kernel as a new process would, and say whether it had to be compiled."""
    monkeypatch.setattr(kernel, "KERNELS", [])

    def call(folder):
        monkeypatch.setattr(kernel, "cache_folder", lambda: folder)
        fresh = kernel.kernel(flat_length)
        assert fresh((3.0, 4.0, 9.0)) == 5.0
        return not fresh.stats.cache_hits

    return call


def test_the_cache_is_where_the_environment_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for named, folder in {"my cache": tmp_path / "my cache", "~/cache": Path.home() / "cache"}.items():
        monkeypatch.setenv("FIRETEAM_CACHE", named)
        assert cache.cache_folder.__wrapped__() == folder


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_kernel_is_compiled_again_and_kept(tmp_path, compiles, damage):
    assert [compiles(tmp_path), compiles(tmp_path)] == [True, False]
    (file,) = tmp_path.glob("kernels/*/*")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [compiles(tmp_path), compiles(tmp_path)] == [True, False]


def test_a_kernel_is_compiled_once_though_the_cache_cannot_be_written(blocked, compiles, temporary, capsys):
    assert [compiles(blocked), compiles(blocked)] == [True, False]
    assert f"Cannot write to the cache {blocked}; using {temporary}" in capsys.readouterr().err


def test_a_spare_cache_that_others_can_write_to_is_neither_read_nor_written(blocked, temporary, capsys):
    keep(blocked, "first", b"code")
    assert recall(blocked, "first") == b"code"
    (spare,) = temporary.iterdir()
    spare.chmod(0o777)
    keep(blocked, "second", b"code")
    assert recall(blocked, "first") is None
    assert [file.name for file in spare.iterdir()] == ["first"]
    assert "every run starts slowly" in capsys.readouterr().err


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
