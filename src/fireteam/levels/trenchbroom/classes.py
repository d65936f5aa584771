"""The class names that are read: Fireteam's own, and those of Quake, Quake 2 and Quake 3."""

from collections.abc import Collection

from fireteam.common.errors import nearest
from fireteam.levels.quake import entities as quake3
from fireteam.levels.quake.translate import ITEMS
from fireteam.levels.trenchbroom.entities import Entity
from fireteam.levels.variant import Variant

# The editor's menu groups classes by their first word.
OWN_SPAWNS = {"spawn_any": None, "spawn_red": "red", "spawn_blue": "blue"}
OWN_FLAGS = {"flag_red": "red", "flag_blue": "blue"}
POSTS = {"post_red": "red", "post_blue": "blue"}
OWN_DEVICES = ("device_lift", "device_pad", "device_teleporter", "device_target", "device_hazard")
PICKUP = "pickup_"  # and then the type of an item
POINT = quake3.POINT

QUAKE_SPAWNS = {
    "info_player_deathmatch": None,
    "info_player_start": None,
    "info_player_team1": "red",
    "info_player_team2": "blue",
    "team_ctf_redplayer": "red",
    "team_ctf_redspawn": "red",
    "team_ctf_blueplayer": "blue",
    "team_ctf_bluespawn": "blue",
}
FLAGS = OWN_FLAGS | {kind: side for side, kind in quake3.FLAGS.items()}
FLAGS |= {"item_flag_team1": "red", "item_flag_team2": "blue"}
QUAKE_ITEMS = ITEMS | {
    "weapon_supershotgun": "flak_cannon",
    "weapon_supernailgun": "minigun",
    "weapon_hyperblaster": "link_gun",
    "item_shells": "flak_ammo",
    "item_spikes": "minigun_ammo",
    "item_rockets": "rocket_ammo",
    "item_cells": "shock_ammo",
    "item_armor1": "shield_pack",
    "item_armor2": "shield_pack",
    "item_armor_jacket": "shield_pack",
    "item_armorinv": "super_shield",
    "item_artifact_super_damage": "double_damage",
    "item_adrenaline": "adrenaline",
}
SCENERY = (
    "worldspawn",
    "func_group",  # also TrenchBroom's layers and groups
    "func_detail",
    "func_detail_wall",
    "func_detail_fence",
    "func_wall",
    "func_static",
    "func_bobbing",
)

_OWN_PREFIXES = ("spawn_", "flag_", "post_", "device_", PICKUP)
_OLD_AMMO = {1: "item_shells", 2: "item_rockets", 4: "item_spikes"}  # by the `spawnflags` of an item_weapon
_MEGAHEALTH, _NOT_IN_DEATHMATCH = 2, 2048  # bits of Quake's `spawnflags`


def own_classes(item_types: Collection[str]) -> list[str]:
    return [*OWN_SPAWNS, *OWN_FLAGS, *POSTS, POINT, *OWN_DEVICES, *(PICKUP + kind for kind in item_types)]


def refuse_unknown(entities: list[Entity], item_types: Collection[str]) -> None:
    """Other games have classes without end, but one that looks like ours is a slip."""
    known = own_classes(item_types)
    for entity in entities:
        if not entity.kind:
            raise entity.error("has no classname", "Give it one, or delete it")
        if entity.kind.startswith(_OWN_PREFIXES) and entity.kind not in known:
            guess = nearest(entity.kind, known)
            cure = f"Did you mean {guess!r}?" if guess else f"Choose from: {', '.join(known)}"
            raise entity.error("is of no class that Fireteam has", cure)


def appears_in(entity: Entity, variant: Variant) -> bool:
    return entity.kind == "worldspawn" or (
        quake3.Entity(entity.keys).appears_in(variant) and not entity.has_flag(_NOT_IN_DEATHMATCH)
    )


def item_of(entity: Entity) -> str | None:
    if entity.kind.startswith(PICKUP):
        return entity.kind.removeprefix(PICKUP)
    if entity.kind == "item_health" and entity.has_flag(_MEGAHEALTH):
        return "super_health"
    if entity.kind == "item_weapon":
        return next((QUAKE_ITEMS[kind] for bit, kind in _OLD_AMMO.items() if entity.has_flag(bit)), None)
    return QUAKE_ITEMS.get(entity.kind)


def spawns_among(entities: list[Entity], variant: Variant) -> list[Entity]:
    """All of ours. Of Quake's, the sides' own in CTF and the common ones otherwise, if there are such."""
    own = [each for each in entities if each.kind in OWN_SPAWNS]
    sided = [each for each in entities if QUAKE_SPAWNS.get(each.kind)]
    common = [each for each in entities if each.kind == "info_player_deathmatch"]
    if not (common or sided or own):
        return [each for each in entities if each.kind == "info_player_start"]
    if variant.objectives != "flags":
        return own + (common or sided)
    return own + sided + (common if len({QUAKE_SPAWNS[each.kind] for each in sided}) < 2 else [])
