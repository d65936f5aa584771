"""The maps that come with Fireteam."""

from pathlib import Path

from fireteam.common.toml import TomlFile
from fireteam.levels.mapfile.schema import MapFile

_FOLDER = Path(__file__).parent / "maps"


def shipped_maps() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def shipped_file(name: str) -> Path:
    return _FOLDER / f"{name}.toml"


def read_shipped(name: str) -> MapFile:
    return TomlFile(shipped_file(name)).read(MapFile)


def suits(map: MapFile, mode: str) -> bool:
    """Whether it has the mode's flags or points."""
    return bool({"ctf": map.flags, "dom": map.points, "ddom": map.points}.get(mode, True))
