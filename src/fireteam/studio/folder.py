"""The folder that the studio opened. Every file that a page names is reached through it."""

import contextlib
import hashlib
import os
import threading
import zlib
from collections.abc import Collection
from pathlib import Path, PureWindowsPath

from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_bytes, write_file
from fireteam.lab.jobs.digests import relative

MAX_ENTRIES = 20_000  # looked at for one listing; somebody will open their home folder
_START = 50_000  # characters
_UNLISTED = ("__pycache__", "node_modules", "site-packages")


class Forbidden(InputError):
    """A name leads out of the folder."""


class Missing(InputError):
    """What a page asks for is not there."""


class Conflict(InputError):
    """A file is not as the page last saw it."""


def stamp_of(content: bytes) -> str:
    """Tells one state of a file from another, however coarse the file system's clock."""
    return hashlib.sha256(content).hexdigest()


def start_of(path: Path) -> str:
    """Enough of a file's text to tell what it is. Empty if it cannot be read."""
    with contextlib.suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
        return file.read(_START)
    return ""


class Folder:
    """Files go by names that are relative to the root, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._writing = threading.Lock()

    def path(self, name: str) -> Path:
        """Where `name` is or would be. Raises Forbidden if that is outside, through a link too."""
        try:
            path = self.root / name
            plain = not PureWindowsPath(name).anchor and ".." not in PureWindowsPath(name).parts
            if plain and path.resolve().is_relative_to(self.root):
                with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                    path.stat()  # raises for a name that is too long
                return path
        except (OSError, ValueError, RuntimeError):
            raise InputError(f"{name[:80]!r} cannot be the name of a file") from None
        cure = "Start the studio in a folder that holds it"
        raise Forbidden("this is outside the folder that the studio opened", Place(name), cure)

    def file(self, name: str) -> Path:
        """The path of a file that exists, for a reader that wants one."""
        if not (path := self.path(name)).is_file():
            raise Missing("there is no such file", Place(name), "Check the name")
        return path

    def name(self, path: Path) -> str:
        """The name by which pages know `path`."""
        return relative(path.resolve(), self.root)

    def for_page(self, text: str) -> str:
        """A message with its files named as pages know them, and with nothing that JSON cannot hold."""
        return text.replace(f"{self.root}{os.sep}", "").encode(errors="replace").decode()

    def names(self, suffixes: Collection[str]) -> list[str]:
        """The files with one of these lower-case endings, the shallowest first. None is hidden."""
        found = []
        waiting, seen = [self.root], 0
        for folder in waiting:
            try:
                entries = sorted(folder.iterdir())[: MAX_ENTRIES - seen]
                seen += len(entries)
                for path in entries:
                    if path.name.startswith(".") or path.name in _UNLISTED:
                        continue
                    if path.is_dir() and not path.is_symlink():
                        waiting.append(path)
                    elif path.name.lower().endswith(tuple(suffixes)) and self._holds(path):
                        found.append(path.relative_to(self.root).as_posix())
            except OSError:
                continue  # a folder that may not be read has nothing to offer
            if seen == MAX_ENTRIES:
                break
        return found

    def newest_first(self, names: Collection[str]) -> list[tuple[float, int, str]]:
        """Those of a listing that are still there, each after the time of its last change and its size."""
        found = []
        for name in names:
            with contextlib.suppress(OSError):
                status = (self.root / name).stat()
                found.append((status.st_mtime, status.st_size, name))
        return sorted(found, reverse=True)

    def fingerprint(self, names: Collection[str]) -> int:
        """It changes when one of these files is written, comes or goes."""
        return zlib.crc32(ascii(self.newest_first(names)).encode())

    def _holds(self, path: Path) -> bool:
        return path.is_file() and path.resolve().is_relative_to(self.root)

    def read(self, name: str, max_bytes: int) -> bytes:
        return read_bytes(self.file(name), max_bytes, name)

    def stamp(self, name: str) -> str | None:
        """None if there is no such file."""
        if not (path := self.path(name)).is_file():
            return None
        try:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise InputError(f"cannot read the file ({error.strerror})", Place(name)) from None

    def write(self, name: str, content: bytes, *, over: str | None = None) -> str:
        """Write a new file, or replace the one whose stamp is `over`. Gives the new stamp."""
        with self._writing:
            found = self.stamp(name)
            if found is not None and found != over:
                cause = "the file has changed on disk" if over else "the file exists"
                raise Conflict(cause, Place(name))
            if found is not None and not os.access(self.path(name), os.W_OK):
                raise InputError("the file is read-only", Place(name), "Save a copy")
            write_file(self.path(name), content)
        return stamp_of(content)
