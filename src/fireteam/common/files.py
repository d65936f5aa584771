"""Read text as people save it, and write files whole or not at all."""

import codecs
import contextlib
import os
import shutil
import time
import uuid
from pathlib import Path
from typing import NamedTuple

from fireteam.common.errors import InputError, Place

_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)  # real seconds between tries at replacing a file


class Decoded(NamedTuple):
    text: str  # with the file's own line ends, and no byte-order mark
    encoding: str


def read_text(path: Path, max_bytes: int) -> str:
    """The file's text with LF line ends."""
    return with_lf(decode(read_bytes(path, max_bytes), str(path)).text)


def read_bytes(path: Path, max_bytes: int, name: str = "") -> bytes:
    place = Place(name or str(path))
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe, which has to be read to be measured
            data = file.read(max_bytes + 1) if size <= max_bytes else b""
    except OSError as error:
        raise unreadable(error, place) from None
    if max(size, len(data)) > max_bytes:
        raise InputError(f"the file is over the limit of {max_bytes:,} bytes", place)
    return data


def unreadable(error: OSError, place: Place) -> InputError:
    return InputError(f"cannot read the file ({error.strerror})", place, "Check the path")


def decode(data: bytes, name: str) -> Decoded:
    """UTF-16 with a byte-order mark, or else the first that fits of UTF-8, Windows-1252 and Latin-1."""
    from charset_normalizer import from_bytes  # here, so that the planners import without it

    found = from_bytes(
        data.removeprefix(codecs.BOM_UTF8),  # lines in Windows-1252 get appended to files with this mark
        cp_isolation=["utf_16", "utf_8", "cp1252", "latin_1"],
        # No sample to judge by. Judging takes "; €5" in UTF-8 for Windows-1252, and refuses other short text.
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if found is None or "\0" in str(found):
        raise InputError("this is not a text file", Place(name), "Save it as UTF-8")
    return Decoded(str(found), found.encoding)


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def refuse_to_replace(*paths: Path | None, force: bool) -> None:
    for path in paths:
        if path and not force and os.path.exists(path):
            raise InputError("the file exists", Place(str(path)), "Choose another name, or pass --force")


def write_file(path: Path, content: str | bytes, *, force: bool = True) -> None:
    """Write atomically, making the folder if need be. Without `force`, an existing file is an error."""
    refuse_to_replace(path, force=force)
    if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # such as /dev/null
        raise InputError("this is not a plain file", Place(str(path)), "Choose another name")
    target = Path(os.path.realpath(path))  # through a symbolic link, not over it
    partial = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        if target.exists():
            shutil.copymode(target, partial)
        _replace(partial, target)
    except OSError as error:
        is_refused = isinstance(error, PermissionError) and error.filename2  # by `_replace`
        cure = "If another program has it open, close that" if is_refused else ""
        raise InputError(f"cannot write the file ({error.strerror})", Place(str(path)), cure) from None
    finally:
        with contextlib.suppress(OSError):
            partial.chmod(0o600)  # Windows removes no file that is read-only
            partial.unlink()


def _replace(partial: Path, target: Path) -> None:
    """Windows refuses while anybody has either open, as the studio or a virus scanner may for a moment."""
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            return os.replace(partial, target)
        time.sleep(pause)
    return os.replace(partial, target)
