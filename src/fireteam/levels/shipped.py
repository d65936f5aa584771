"""The maps that come with Fireteam."""

from pathlib import Path
from typing import NamedTuple

from fireteam.common.toml import TomlFile
from fireteam.levels.schema import MapFile

_FOLDER = Path(__file__).parent / "maps"


class Entry(NamedTuple):
    name: str
    modes: list[str]
    about: str


def shipped_maps() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def shipped_file(name: str) -> Path:
    return _FOLDER / f"{name}.toml"


def describe_maps() -> list[Entry]:
    files = {name: TomlFile(shipped_file(name)).read(MapFile) for name in shipped_maps()}
    return [Entry(name, ["ctf", "tdm", "dm"][not file.flags :], file.about) for name, file in files.items()]
