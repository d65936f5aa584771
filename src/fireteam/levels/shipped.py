"""The maps that come with Fireteam."""

from pathlib import Path
from typing import NamedTuple

from fireteam.common.errors import choose
from fireteam.common.toml import TomlFile
from fireteam.levels.schema import MapFile

_FOLDER = Path(__file__).parent / "maps"


class Entry(NamedTuple):
    name: str
    modes: list[str]
    about: str


def shipped_maps() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def find_map(name: str) -> Path:
    """A bare word is a shipped map; anything else is a path."""
    path = Path(name)
    if path.suffix or len(path.parts) > 1:
        return path
    return _FOLDER / f"{choose('map', name, shipped_maps())}.toml"


def describe_maps() -> list[Entry]:
    files = {name: TomlFile(find_map(name)).read(MapFile) for name in shipped_maps()}
    return [Entry(name, ["ctf"] if file.flags else [], file.about) for name, file in files.items()]
