"""Where compiled kernels and navigation graphs are kept, and the keys that keep them fresh."""

import contextlib
import functools
import hashlib
import os
import re
import stat
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import platformdirs

from fireteam.common.errors import InputError
from fireteam.common.files import write_file
from fireteam.common.progress import explain_wait

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_SOURCE_ROOT = Path(__file__).parent.parent.parent
# A module and what is taken from it. Parsing with `ast` would slow every start; a test holds the two alike.
_IMPORT = re.compile(r"^ *(?:from|import) (fireteam[\w.]*)(?: import (\((?:#.*|[^)])*|.*))?", re.MULTILINE)
_CHECK_BYTES = 4  # each file ends with the CRC-32 of the rest


@functools.cache
def cache_folder() -> Path:
    """`FIRETEAM_CACHE`, or the user's cache folder. It need not exist, nor be writable."""
    named = os.environ.get("FIRETEAM_CACHE") or platformdirs.user_cache_dir("fireteam")
    return Path(os.path.expanduser(named)).absolute()


def recall(folder: Path, name: str) -> bytes | None:
    """What `keep` was given, if it is there and whole. Damaged machine code would crash the process."""
    for each in _with_spare(folder, make=False):
        with contextlib.suppress(OSError):
            content = (each / name).read_bytes()
            if (data := content[:-_CHECK_BYTES]) and content[-_CHECK_BYTES:] == _check(data):
                return data
    return None


def keep(folder: Path, name: str, data: bytes) -> None:
    """The file appears whole, so readers need no lock. A failure costs only time."""
    for each in _with_spare(folder, make=True):
        with contextlib.suppress(InputError):
            write_file(each / name, data + _check(data))
            if each != folder:
                explain_wait(f"Cannot write to the cache {folder}; using {each}. Set FIRETEAM_CACHE.")
            return
    explain_wait(f"Cannot write to the cache {folder}, so every run starts slowly. Set FIRETEAM_CACHE.")


@contextlib.contextmanager
def claim(folder: Path, job: str, patience: float = 0.0) -> Iterator[bool | None]:
    """Tell the processes that share the cache that this one does a job, so that they need not.

    False if another's claim outlasts `patience` seconds, and None where none can be made. A claim ends
    with its process. It only saves time: now and then two may hold the same one.
    """
    deadline = time.monotonic() + patience
    for each in _with_spare(folder, make=True):
        path = each / f"{job}.claim"
        with contextlib.ExitStack() as cleanup:
            try:
                each.mkdir(parents=True, exist_ok=True)
                file = cleanup.enter_context(path.open("ab"))
                while not (is_ours := _lock(file.fileno())) and time.monotonic() < deadline:
                    time.sleep(0.02)
            except OSError:
                continue
            if is_ours:
                cleanup.callback(_give_up, file, path)
            yield is_ours
            return
    yield None


def _lock(descriptor: int) -> bool:
    with contextlib.suppress(BlockingIOError, PermissionError):  # the second is Windows' refusal
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _give_up(file: BinaryIO, path: Path) -> None:
    file.close()
    with contextlib.suppress(OSError):  # Windows removes no file that anybody has open
        path.unlink()


def _check(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECK_BYTES)


def _with_spare(folder: Path, *, make: bool) -> Iterator[Path]:
    """Then one among the temporary files. It holds code, so it counts only if nobody else can write to it."""
    yield folder
    user = os.getuid() if hasattr(os, "getuid") else None  # Windows gives each user a temporary folder
    try:
        spare = Path(tempfile.gettempdir(), f"fireteam-cache-{user or 0}")
        if make:
            spare.mkdir(mode=0o700, exist_ok=True)
        status = spare.lstat()
    except OSError:
        return
    is_private = user is None or (status.st_uid == user and not status.st_mode & 0o22)
    if is_private and stat.S_ISDIR(status.st_mode):
        yield spare


@functools.cache
def source_key(module: str) -> str:
    """A hash of a module's source and of every Fireteam module that it imports, however indirectly."""
    found, waiting = {module}, [module]
    while waiting:
        new = {name for name in imports_of(waiting.pop()) - found if not name.startswith("fireteam.common")}
        found |= new
        waiting += new
    return hashlib.sha256("".join(map(_source, sorted(found))).encode()).hexdigest()[:16]


@functools.cache
def imports_of(module: str) -> set[str]:
    """The Fireteam modules that a module names in its imports."""
    found = set()
    for name, taken in _IMPORT.findall(_source(module)):
        members = re.findall(r"\w+", taken) if _file(name).stem == "__init__" else []
        found |= {name, *(f"{name}.{each}" for each in members if _file(f"{name}.{each}").exists())}
    return found


@functools.cache
def _source(module: str) -> str:
    return _file(module).read_text(encoding="utf-8")


@functools.cache
def _file(module: str) -> Path:
    path = _SOURCE_ROOT.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
