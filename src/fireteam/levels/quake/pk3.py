"""Find maps in pk3 archives, which are zip files, and read their bytes."""

import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_bytes, unreadable

MAX_FILE_BYTES = 64_000_000  # of a BSP or an AAS; the game's largest has 13 million

_MAP_FILE = re.compile(r"maps/([^/]+)\.(bsp|aas)")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)


class Source(NamedTuple):
    """A file on its own, or one inside an archive."""

    path: Path
    member: str = ""

    @property
    def place(self) -> Place:
        return Place(f"{self.path}/{self.member}" if self.member else str(self.path))

    def read(self) -> bytes:
        if not self.member:
            return read_bytes(self.path, MAX_FILE_BYTES)
        data = self._unzip()
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"the file is over the limit of {MAX_FILE_BYTES:,} bytes", self.place)
        return data

    def _unzip(self) -> bytes:
        with _open(self.path) as archive:
            try:
                with archive.open(self.member) as file:
                    return file.read(MAX_FILE_BYTES + 1)
            except _ZIP_FAULTS as error:
                cause = f"cannot unpack the file ({error})"
                raise InputError(cause, self.place, "Get a fresh copy of the pk3") from None


class MapFiles(NamedTuple):
    name: str
    bsp: Source
    aas: Source | None


def list_maps(paks: Iterable[Path]) -> dict[str, MapFiles]:
    """By name in lower case. A later archive overrides an earlier one, file by file."""
    found: dict[tuple[str, str], Source] = {}
    for path in paks:
        with _open(path) as archive:
            for member in archive.namelist():
                if match := _MAP_FILE.fullmatch(member.lower()):
                    found[match[1], match[2]] = Source(path, member)
    names = sorted(name for name, kind in found if kind == "bsp")
    return {name: MapFiles(name, found[name, "bsp"], found.get((name, "aas"))) for name in names}


def _open(path: Path) -> zipfile.ZipFile:
    try:
        with path.open("rb") as file:
            begins_as_zip = file.read(2) == b"PK"
    except OSError as error:
        raise unreadable(error, Place(str(path))) from None
    try:
        return zipfile.ZipFile(path)
    except _ZIP_FAULTS:
        if begins_as_zip:
            cause = "the pk3 is truncated or damaged: its list of files cannot be read"
            raise InputError(cause, Place(str(path)), "Get a fresh copy") from None
        raise InputError("this is not a pk3: it is no zip archive", Place(str(path))) from None
