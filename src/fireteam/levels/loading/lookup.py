"""Find the map that a user names: one that comes with Fireteam, one of OpenArena's, or a file."""

from pathlib import Path

from fireteam.common.errors import InputError, choose, nearest
from fireteam.common.toml import TomlFile
from fireteam.levels.mapfile.schema import MapFile
from fireteam.levels.mesh.points_file import mesh_files
from fireteam.levels.quake.game_maps import SUFFIXES, find_files
from fireteam.levels.quake.install import find_game
from fireteam.levels.quake.pk3 import MapFiles, list_maps
from fireteam.levels.variant import Objectives

_FOLDER = Path(__file__).parents[1] / "maps"


def shipped_maps() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def shipped_file(name: str) -> Path:
    return _FOLDER / f"{name}.toml"


def read_shipped(name: str) -> MapFile:
    return TomlFile(shipped_file(name)).read(MapFile)


def suits(map: MapFile, objectives: Objectives) -> bool:
    return objectives is None or bool(map.flags if objectives == "flags" else map.points)


def files_of(source: Path) -> list[Path]:
    """All that a map consists of."""
    return mesh_files(source) if source.suffix.lower() == ".obj" else [source]


def find_map(name: str) -> Path | MapFiles:
    """A map's file, or a Quake map's files. A bare word is a shipped map, or else OpenArena's."""
    path, shipped = Path(name), shipped_maps()
    if path.suffix.lower() in SUFFIXES or path.parent.suffix.lower() == ".pk3":
        return find_files(name)
    if path.suffix or len(path.parts) > 1:
        return path
    games: dict[str, MapFiles] = {}
    absence = ""
    if name.strip().casefold() not in shipped:
        try:
            paks = find_game().paks
        except InputError as error:
            paks, absence = [], f". OpenArena's maps need the game: {error}"
        games = list_maps(paks)
    try:
        name = choose("map", name, [*shipped, *games])
    except InputError as error:
        hint = "" if nearest(name, shipped) else absence
        raise InputError(error.cause, None, error.cure + hint) from None
    return shipped_file(name) if name in shipped else games[name]
