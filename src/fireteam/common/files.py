"""Read text as people save it, and write files whole or not at all."""

import codecs
import contextlib
import os
import shutil
import uuid
from pathlib import Path

from fireteam.common.errors import InputError, Place


def read_text(path: Path, max_bytes: int) -> str:
    """The file's text with LF line ends. Reads UTF-8, UTF-16 with a byte-order mark, and Windows-1252."""
    place = Place(str(path))
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe, which has to be read to be measured
            data = file.read(max_bytes + 1) if size <= max_bytes else b""
    except OSError as error:
        raise InputError(f"cannot read the file ({error.strerror})", place, "Check the path") from None
    if max(size, len(data)) > max_bytes:
        raise InputError(f"the file is over the limit of {max_bytes:,} bytes", place)
    text = _decode(data)
    if "\0" in text:
        raise InputError("this is not a text file", place, "Save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def refuse_to_replace(path: Path) -> None:
    if os.path.exists(path):
        raise InputError("the file exists", Place(str(path)), "Choose another name, or pass --force")


def write_file(path: Path, content: str | bytes, *, force: bool = True) -> None:
    """Write atomically, making the folder if need be. Without `force`, an existing file is an error."""
    if not force:
        refuse_to_replace(path)
    if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # such as /dev/null
        raise InputError("this is not a plain file", Place(str(path)), "Choose another name")
    target = Path(os.path.realpath(path))  # through a symbolic link, not over it
    partial = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        if target.exists():
            shutil.copymode(target, partial)
        os.replace(partial, target)
    except OSError as error:
        raise InputError(f"cannot write the file ({error.strerror})", Place(str(path))) from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
