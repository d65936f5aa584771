"""Which maps the game has, and which modes each is made for."""

import os
import re
from pathlib import Path
from typing import NamedTuple

import msgspec

from fireteam.common.cache import source_key
from fireteam.common.errors import InputError, Place, choose
from fireteam.levels.quake.bsp import Bsp
from fireteam.levels.quake.entities import FLAGS, POINT, Entity
from fireteam.levels.quake.install import find_game
from fireteam.levels.quake.pk3 import MapFiles, Source, list_maps
from fireteam.levels.reading.cache import cached
from fireteam.levels.variant import VARIANTS, Variant

SUFFIXES = (".bsp", ".pk3")

_COMMON_STARTS = ("info_player_deathmatch", "info_player_start")


class Summary(NamedTuple):
    name: str
    title: str
    modes: list[str]  # the names of its variants
    has_aas: bool


def find_files(name: str) -> MapFiles:
    """A map of the game by name, a .bsp file, or a .pk3 file. `FILE.pk3/NAME` picks one map of several."""
    path = Path(name)
    if path.suffix.lower() == ".bsp":
        aas = path.with_suffix(".aas")
        return MapFiles(path.stem, Source(path), Source(aas) if os.path.exists(aas) else None)
    if path.suffix.lower() == ".pk3":
        maps = list_maps([path])
        if len(maps) == 1:
            return next(iter(maps.values()))
        cure = f"Name one, as in {path / min(maps)}. It has: {', '.join(maps)}" if maps else ""
        raise InputError(f"the pk3 holds {len(maps) or 'no'} maps", Place(name), cure)
    in_pk3 = path.parent.suffix.lower() == ".pk3"
    maps = list_maps([path.parent] if in_pk3 else find_game().paks)
    return maps[choose("map", path.name if in_pk3 else name, maps)]


def starts(entities: list[Entity], variant: Variant) -> list[tuple[Entity, str | None]]:
    """Where players appear, and for which side. As in the game, a side with none takes the common ones."""
    found: list[tuple[Entity, str | None]] = []
    for side in FLAGS if variant.objectives == "flags" else (None,):
        kinds = f"team_ctf_{side}spawn", f"team_ctf_{side}player"
        found += [(entity, side) for entity in entities if entity.kind in kinds]
    if len({side for _, side in found}) < len(FLAGS):
        found += [(entity, None) for entity in entities if entity.kind in _COMMON_STARTS]
    return found


def supports(bsp: Bsp, variant: Variant) -> bool:
    return not _lack(bsp, variant)


def _lack(bsp: Bsp, variant: Variant) -> str:
    entities = [entity for entity in bsp.entities if entity.appears_in(variant)]
    kinds = {entity.kind for entity in entities}
    if variant.objectives == "flags" and not kinds.issuperset(FLAGS.values()):
        return "flags"
    if variant.objectives == "points" and POINT not in kinds:
        return "points"
    return "" if starts(entities, variant) else f"place for players to start in {variant.name}"


def require_variant(bsp: Bsp, name: str, variant: Variant) -> None:
    if not (lack := _lack(bsp, variant)):
        return
    try:
        others = [entry.name for entry in summarise_game() if variant.name in entry.modes]
    except InputError:  # the map is a file of the user's, and there is no game to compare it with
        others = []
    cure = f"Maps of OpenArena for {variant.name}: {', '.join(others)}"
    raise InputError(f"the map {name} has no {lack}", None, cure if others else "Choose another mode or map")


def title_of(bsp: Bsp) -> str:
    message = bsp.entities[0].keys.get("message", "") if bsp.entities else ""
    return " ".join(re.sub(r"\^\w|[^ -~]", "", message).split())  # ^1 is a colour


def summarise_game() -> list[Summary]:
    """Every map that can be read. That takes seconds, so it is kept until a pk3 changes."""
    paks = find_game().paks
    stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in paks]
    return cached(
        "quake/{}.json",
        (source_key(__name__), stamps),
        lambda: msgspec.json.encode(_summarise(paks)),
        lambda data: msgspec.json.decode(data, type=list[Summary]),
    )


def _summarise(paks: list[Path]) -> list[Summary]:
    found = []
    for name, files in list_maps(paks).items():
        try:
            bsp = Bsp(files.bsp.read(), files.bsp.place)
        except InputError:  # whoever asks for that map is told why
            continue
        modes = [each.name for each in VARIANTS.values() if supports(bsp, each)]
        found.append(Summary(name, title_of(bsp), modes, files.aas is not None))
    return found
