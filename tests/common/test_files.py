import codecs
import os

import pytest

from fireteam.common.errors import InputError
from fireteam.common.files import read_text, write_file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_alike_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "a").write_bytes(f"café{line_end}€5{line_end}".encode(encoding))
    assert read_text(tmp_path / "a", 100) == "café\n€5\n"


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
        (codecs.BOM_UTF8, "cp1252"),
    ],
)
def test_short_or_odd_text_is_not_taken_for_another_encoding(tmp_path, mark, encoding):
    for word in ["", "a", "é", "€5", "…", "°", "½ ± é", "“red”", "coding: latin-1 €"]:
        for text in (word, f"; {word}\n((DC life))\n", "1,2\n" * 2_000 + word):
            (tmp_path / "a").write_bytes(mark + text.encode(encoding))
            assert read_text(tmp_path / "a", 100_000) == text


def test_bytes_that_windows_1252_lacks_do_not_stop_a_file_from_reading(tmp_path):
    (tmp_path / "a").write_bytes(b"; caf\xe9 \x81\x8d\x8f\x90\x9d\nsize = 5")
    assert read_text(tmp_path / "a", 100) == "; café \x81\x8d\x8f\x90\x9d\nsize = 5"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "cannot read"), (".", "cannot read"), ("binary", "not a text file"), ("long", "limit")],
)
def test_what_cannot_be_read_is_named(tmp_path, name, cause):
    (tmp_path / "binary").write_bytes(b"\x89PNG\0\0")
    (tmp_path / "long").write_text("x" * 11)
    with pytest.raises(InputError, match=cause) as caught:
        read_text(tmp_path / name, 10)
    assert caught.value.place.file == str(tmp_path / name)


def test_writing_makes_the_folder_and_replaces_only_with_force(tmp_path):
    path = tmp_path / "new" / "a"
    write_file(path, "first", force=False)
    with pytest.raises(InputError, match="--force"):
        write_file(path, "second", force=False)
    assert path.read_text() == "first"
    write_file(path, b"third")
    assert path.read_text() == "third"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "replace", fail)
    with pytest.raises(InputError, match="No space left"):
        write_file(tmp_path / "a", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and modes")
def test_writing_goes_through_a_link_and_keeps_the_mode(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_file(link, "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)


@pytest.mark.skipif(os.name == "nt", reason="needs named pipes")
def test_a_pipe_or_a_device_is_not_replaced_by_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not a plain file"):
        write_file(tmp_path / "pipe", "new")
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize("force", [True, False])
def test_a_name_that_is_too_long_is_bad_input(tmp_path, force):
    with pytest.raises(InputError, match="cannot write"):
        write_file(tmp_path / ("x" * 300), "new", force=force)


def test_a_file_that_another_program_holds_open_is_waited_for_and_else_kept(tmp_path, monkeypatch):
    """As on Windows."""
    path, replace, refusals = tmp_path / "results.csv", os.replace, [1, 2]

    def replace_unless_held(source, target):
        if refusals and refusals.pop():
            raise PermissionError(13, "Access is denied", source, None, target)
        replace(source, target)

    monkeypatch.setattr("os.replace", replace_unless_held)
    monkeypatch.setattr("time.sleep", lambda _: None)
    write_file(path, "first")
    refusals += range(1, 100)
    with pytest.raises(InputError, match="If another program has it open"):
        write_file(path, "second")
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "first"
