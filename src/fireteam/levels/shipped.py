"""The maps that come with Fireteam."""

from pathlib import Path

from fireteam.common.toml import TomlFile
from fireteam.levels.mapfile.schema import MapFile
from fireteam.levels.variant import Objectives

_FOLDER = Path(__file__).parent / "maps"


def shipped_maps() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def shipped_file(name: str) -> Path:
    return _FOLDER / f"{name}.toml"


def read_shipped(name: str) -> MapFile:
    return TomlFile(shipped_file(name)).read(MapFile)


def suits(map: MapFile, objectives: Objectives) -> bool:
    return objectives is None or bool(map.flags if objectives == "flags" else map.points)
