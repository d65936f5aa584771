"""Which maps there are, and in which world and mode each works."""

from typing import NamedTuple

from fireteam.common.errors import InputError
from fireteam.levels.loading.lookup import read_shipped, shipped_maps, suits
from fireteam.levels.quake.game_maps import Summary, summarise_game
from fireteam.levels.quake.measured import WORLDS, load_measured
from fireteam.levels.variant import FREE_FOR_ALL, VARIANTS


class Entry(NamedTuple):
    name: str
    source: str  # "fireteam" or "openarena"
    modes: list[str]  # that the map is made for
    works: dict[str, list[str]]  # by world, the modes in which bots get about on it
    unmeasured: dict[str, list[str]]  # by world, the modes that can be played but were not tried
    about: str


class Listing(NamedTuple):
    maps: list[Entry]
    game_missing: str | None  # why OpenArena's maps are not among them


def list_all() -> Listing:
    entries = [_shipped(name) for name in shipped_maps()]
    try:
        summaries = summarise_game()
    except InputError as error:
        return Listing(entries, str(error))
    measured = load_measured()
    return Listing(entries + [_of_game(each, measured.get(each.name, {})) for each in summaries], None)


def _shipped(name: str) -> Entry:
    file = read_shipped(name)
    modes = [each.name for each in VARIANTS.values() if suits(file, each.objectives)]
    nowhere: dict[str, list[str]] = {world: [] for world in WORLDS}
    return Entry(name, "fireteam", modes, nowhere | {"arena": modes}, nowhere, file.about)


def _of_game(summary: Summary, results: dict[str, int | None]) -> Entry:
    works: dict[str, list[str]] = {world: [] for world in WORLDS}
    unmeasured: dict[str, list[str]] = {world: [] for world in WORLDS}
    for world in WORLDS if summary.has_aas else ("arena",):
        for mode in summary.modes:
            # One tour stands for both deathmatches.
            trial = f"{world} {mode if VARIANTS[mode].objectives else FREE_FOR_ALL.name}"
            if trial not in results:
                unmeasured[world].append(mode)
            elif results[trial] is not None:
                works[world].append(mode)
    return Entry(summary.name, "openarena", summary.modes, works, unmeasured, summary.title)
