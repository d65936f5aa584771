"""Translate a Quake map for the arena: its size, its items and its water."""

from collections.abc import Collection

from fireteam.common.errors import InputError
from fireteam.geometry.brushes import box_around
from fireteam.geometry.vec import Vec
from fireteam.levels.layout import Layout
from fireteam.levels.quake.bsp import Bsp
from fireteam.levels.quake.game_maps import supports
from fireteam.levels.quake.layout import build_layout
from fireteam.levels.quake.pk3 import MapFiles
from fireteam.levels.terrain import Terrain
from fireteam.levels.variant import FREE_FOR_ALL, WITH_FLAGS, Variant
from fireteam.physics.movement import Movement
from fireteam.physics.state import HAZARD, TELEPORT

_OUTSKIRTS = 120.0  # body radii round the spawns and items; a sky box may be many times as large

# Each becomes the arena's item that plays the same part. Other items are left out.
ITEMS = {
    "weapon_machinegun": "assault_rifle",
    "ammo_bullets": "assault_ammo",
    "weapon_shotgun": "flak_cannon",
    "ammo_shells": "flak_ammo",
    "weapon_nailgun": "flak_cannon",
    "ammo_nails": "flak_ammo",
    "weapon_grenadelauncher": "bio_rifle",
    "ammo_grenades": "bio_ammo",
    "weapon_prox_launcher": "bio_rifle",
    "ammo_mines": "bio_ammo",
    "weapon_rocketlauncher": "rocket_launcher",
    "ammo_rockets": "rocket_ammo",
    "weapon_lightning": "shock_rifle",
    "ammo_lightning": "shock_ammo",
    "weapon_railgun": "lightning_gun",
    "ammo_slugs": "lightning_ammo",
    "weapon_plasmagun": "link_gun",
    "ammo_cells": "link_ammo",
    "weapon_chaingun": "minigun",
    "ammo_belt": "minigun_ammo",
    "weapon_bfg": "minigun",
    "ammo_bfg": "minigun_ammo",
    "item_health_small": "health_vial",
    "item_health": "health_pack",
    "item_health_large": "health_pack",
    "item_health_mega": "super_health",
    "item_regen": "super_health",
    "item_armor_shard": "adrenaline",
    "item_armor_combat": "shield_pack",
    "item_armor_body": "super_shield",
    "item_quad": "double_damage",
}


def translate(
    files: MapFiles, variant: Variant | None, movement: Movement, item_types: Collection[str]
) -> Layout:
    """With no `variant`, the map as it is in CTF if it has flags, and else as in deathmatch."""
    bsp = Bsp(files.bsp.read(), files.bsp.place)
    variant = variant or (WITH_FLAGS if supports(bsp, WITH_FLAGS) else FREE_FOR_ALL)
    items = {kind: item for kind, item in ITEMS.items() if item in item_types}
    layout = build_layout(bsp, files.name, variant, movement, items, swimming=False)
    terrain = Terrain(layout.stage)
    lost = {mark.position for mark in layout.landmarks if not _is_footing(terrain, mark.position)}
    for side, base in layout.bases.items():
        if base in lost:
            raise InputError(f"nobody can stand at the {side} flag at {base}", bsp.place)
    for point in layout.points:
        if not _is_footing(terrain, point.position):
            raise InputError(f"nobody can stand at the point at {point.position}", bsp.place)
    # A spawn may hang over a teleporter or a pad that carries the player off, so those stay if no other does.
    for owner in {spawn.side for spawn in layout.spawns}:
        starts = {spawn.position for spawn in layout.spawns if spawn.side == owner}
        lost -= starts if starts <= lost else set()
    layout.spawns = [spawn for spawn in layout.spawns if spawn.position not in lost]
    spots = [spot for spot in layout.spots if spot.position not in lost]
    layout.spots = [spot._replace(id=index) for index, spot in enumerate(spots)]
    for label, position, place in layout.landmarks:
        if position in lost:
            layout.left_out.append(f"{place}: nobody can stand at the {label} at {position}")
    layout.landmarks = [mark for mark in layout.landmarks if mark.position not in lost]
    layout.field_of_play = box_around(layout.places()).grown(_OUTSKIRTS * movement.radius)
    return layout


def _is_footing(terrain: Terrain, position: Vec) -> bool:
    """False in mid-air, under water, in a wall, and where a body would die or vanish."""
    stage = terrain.stage
    touched = (device.kind for device in stage.devices if device.touches(position, stage.movement))
    return terrain.has_footing(position) and {HAZARD, TELEPORT}.isdisjoint(touched)
