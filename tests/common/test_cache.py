import ast
import tempfile
from pathlib import Path

import pytest

from fireteam.common import cache, kernel
from fireteam.common.cache import keep, recall
from fireteam.common.files import write_file
from fireteam.common.progress import EXPLAINED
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
    EXPLAINED.clear()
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


SOURCES = {
    "__init__": "",
    "start": "from fireteam.plain import x\nfrom fireteam.kit import (  # (a remark)\n    Y,\n    member,\n)",
    "plain": "def f():\n    from fireteam.late import y\n",
    "late": "import fireteam.whole as z\nfrom fireteam import top\n",
    "whole": "from fireteam.start import z\n",
    "top": "",
    "kit/__init__": "",
    "kit/member": "",
    "kit/unused": "from fireteam.start import z\n",
}


@pytest.mark.parametrize("edited", SOURCES)
def test_a_key_follows_imports_of_every_form_however_indirect(tmp_path, monkeypatch, edited):
    def key(sources):
        for name, text in sources.items():
            write_file(tmp_path / "fireteam" / f"{name}.py", text)
        with monkeypatch.context() as patch:
            patch.setattr(cache, "_SOURCE_ROOT", tmp_path)
            for name in ("source_key", "imports_of", "_source", "_file"):
                patch.setattr(cache, name, getattr(cache, name).__wrapped__)
            return cache.source_key("fireteam.start")

    changed = key(SOURCES) != key({edited: SOURCES[edited] + "\n# edited\n"})
    assert changed == (edited != "kit/unused")


def test_no_import_that_python_finds_in_the_source_is_missed():
    root = Path(cache.__file__).parents[2]
    files = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (root / "fireteam").rglob("*.py")
    }
    for module, path in files.items():
        named = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                named |= {each.name for each in node.names}
            elif isinstance(node, ast.ImportFrom):
                named |= {node.module, *(f"{node.module}.{each.name}" for each in node.names)}
        assert named & files.keys() <= cache.imports_of(module), module
