"""LEVEL.json: a level's nav points under the game's own ids, and what is known of them."""

import json
import math
import re
from collections.abc import Collection
from functools import partial
from pathlib import Path

import msgspec

from fireteam.common.errors import InputError, Place, choose, nearest
from fireteam.common.release import other_version
from fireteam.levels.mapfile.schema import MAX_COORDINATE

VERSION = 1
MAX_BYTES = 8_000_000
MAX_NAV_POINTS = 2_000
MAX_LINKS = 50_000
COMPANIONS = {
    ".scale": "It holds the game's units for one of the mesh's, such as 50 for a mesh in metres",
    ".centre": "It holds what is added to each scaled vertex, such as 0 0 0",
    ".json": "It lists the nav points: spawns, flags and item spots",
}

_ID = re.compile(r"[\w-]{1,64}", re.ASCII)  # as GameBots allows, so that served ids stay distinct
_TITLE = re.compile(r"[\w\[\]()+-]{0,64}")


class PointsFile(msgspec.Struct, kw_only=True):
    """Ids lack the level's prefix. Each table is by the id of a nav point."""

    version: int = VERSION
    map: str = ""
    navpoints: list[tuple[str, float, float, float]]
    links: list[tuple[str, str]] = []
    items: dict[str, str | None] = {}  # None for something that the arena does not have
    item_ids: dict[str, str] = {}
    teams: dict[str, str | None] = {}  # "red", "blue", or None for both
    yaws: dict[str, float] = {}  # degrees
    targets: dict[str, str] = {}  # of jump pads and teleporters
    deadly_below: float | None = None


def mesh_files(mesh: Path) -> list[Path]:
    return [mesh, *map(mesh.with_suffix, COMPANIONS)]


def kind_of(id: str) -> str:
    """A nav point's class, in lower case."""
    return id.rstrip("0123456789").lower()


def write_points(file: PointsFile) -> str:
    """With a line for each point, link and entry, so that it is easy to edit."""

    def spell(value: object) -> str:
        if isinstance(value, list):
            return "[\n" + ",\n".join(map(json.dumps, value)) + "\n]"
        return json.dumps(value, indent=0)

    keys = (
        f'"{key}": {spell(value)}'
        for key, value in msgspec.structs.asdict(file).items()
        if value or value == 0
    )
    return "{\n" + ",\n".join(keys) + "\n}\n"


def parse_points(text: str, path: Path, item_types: Collection[str]) -> PointsFile:
    whole = Place(str(path))
    try:
        data = json.loads(text, object_pairs_hook=partial(_without_repeats, text, path))
        if isinstance(data, dict) and type(version := data.get("version")) is int and version != VERSION:
            raise other_version("file", version, VERSION, whole)
        file = msgspec.convert(data, PointsFile)
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not JSON: {error.msg}", Place(str(path), error.lineno, error.colno)
        ) from None
    except InputError:
        raise
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise InputError(f"this is not a file of nav points: {error}", whole) from None
    known = PointsFile.__struct_fields__
    for key in data:  # other programs add keys of their own, but a slip for one of ours would go unnoticed
        if key not in known and (guess := nearest(key, known)) and abs(len(guess) - len(key)) < 2:
            raise InputError(
                f"unknown key {key[:60]!r}", place_of(key, text, path), f"Did you mean {guess!r}?"
            )
    _check(file, text, path)
    for id, kind in file.items.items():
        if kind is not None and kind not in item_types:
            file.items[id] = choose("item", kind, item_types, place_of(kind, text, path))
    for id, side in file.teams.items():
        if side is not None and side not in ("red", "blue"):
            file.teams[id] = choose("side", side, ("red", "blue"), place_of(side, text, path))
    return file


def _without_repeats(text: str, path: Path, pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON would keep the last of two entries, and lose the other without a word."""
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(
                f"{key[:80]!r} has two entries in one table", place_of(key, text, path), "Keep one"
            )
        table[key] = value
    return table


def place_of(word: str, text: str, path: Path) -> Place:
    """Where a word first stands in quotes."""
    at = text.find(f'"{word}"')
    return Place(str(path), text.count("\n", 0, at) + 1 if at >= 0 else 0)


def _check(file: PointsFile, text: str, path: Path) -> None:
    def refuse(word: str, cause: str) -> InputError:
        return InputError(f"{word[:80]!r} {cause}", place_of(word, text, path))

    for rows, most, what in (
        (file.navpoints, MAX_NAV_POINTS, "nav points"),
        (file.links, MAX_LINKS, "links"),
    ):
        if len(rows) > most:
            raise InputError(f"{len(rows):,} {what} are over the limit of {most:,}", Place(str(path)))
    ids = set()
    for id, *position in file.navpoints:
        if id in ids:
            raise refuse(id, "is the id of two nav points")
        if not all(abs(value) <= MAX_COORDINATE for value in position):
            raise refuse(id, f"lies beyond the limit of ±{MAX_COORDINATE:,} units")
        ids.add(id)
    for name in (*(id for id, *_ in file.navpoints), *file.item_ids.values()):
        if not _ID.fullmatch(name):
            raise refuse(name, "is no id: use up to 64 of A to Z, a to z, digits, underscores and hyphens")
    if not _TITLE.fullmatch(file.map):
        raise refuse(file.map, "is no name: use up to 64 letters, digits, hyphens and brackets")
    for table in (file.items, file.item_ids, file.teams, file.yaws, file.targets, file.targets.values()):
        for id in table:
            if id not in ids:
                raise refuse(id, "is not among the nav points")
    if not all(map(math.isfinite, (*file.yaws.values(), file.deadly_below or 0.0))):
        raise InputError("a yaw or `deadly_below` is not a finite number", Place(str(path)))
