"""A map as it is under a match's rules."""

from fireteam.common.errors import InputError
from fireteam.levels.level import Map
from fireteam.levels.loading.catalogue import load_map
from fireteam.levels.tools.check import refuse_lost_objectives
from fireteam.levels.variant import Variant
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.arena.rules_file.reader import ArenaRules


def map_under(game: ArenaRules, name: str, variant: Variant | None = None) -> Map:
    """A graph is proved and cached for each movement. Swapping items leaves it as it is."""
    movement, usual = game.rules.movement, load_rules()[0].movement
    try:
        map = load_map(name, movement, game.rules.items, variant)
        if variant and movement != usual:
            refuse_lost_objectives(map, variant.objectives)
    except InputError as error:
        if movement == usual:
            raise
        load_map(name, usual, game.rules.items, variant)  # a fault of the map's own is told as that
        cause = f"with the movement of {game.file}, {error.cause}"
        raise InputError(cause, error.place, "Change the movement less, or choose another map") from None
    return Map(map.layout, map.level.with_items(game.swaps)) if game.swaps else map
