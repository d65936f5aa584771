"""Hashes of the files on which a result depends."""

import functools
import hashlib
import os
from pathlib import Path

from fireteam.isolation.children.child import PACKAGE

# These cannot change a result.
_NOT_PLAYING = ("cli", "examples", "lab/report", "stats", "studies", "studio", "training")


@functools.cache
def own_version() -> str:
    """A hash of Fireteam as installed, with its teams, maps and models."""
    names = (path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("[!.]*.*"))
    kept = [name for name in names if not name.startswith(_NOT_PLAYING) and "__pycache__" not in name]
    return fingerprint(*(f"{name} {digest(PACKAGE / name)}" for name in sorted(kept)))


def fingerprint(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]


def digest(path: Path) -> str:
    """A hash of the file's content, or "" if there is no such file."""
    try:
        status = path.stat()
        stamp = (status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size)
        return _digest(path, stamp) if path.is_file() else ""
    except (OSError, ValueError):
        return ""


@functools.lru_cache(maxsize=4096)
def _digest(path: Path, _stamp: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def relative(path: Path, folder: Path) -> str:
    """A name for the file that holds when the whole folder is moved or copied."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()
