"""The fixed geometry of a BSP, packed for traces."""

import itertools
from collections.abc import Iterator

from fireteam.common.cache import source_key
from fireteam.common.errors import InputError
from fireteam.geometry.brushes import Box, Brush, box_around
from fireteam.geometry.solid import Solid
from fireteam.geometry.vec import Vec
from fireteam.levels.quake.bsp import PLAYER_CLIP, SOLID, WATER, Bsp
from fireteam.levels.quake.entities import Entity
from fireteam.levels.quake.patches import count_facets, patch_brushes
from fireteam.levels.reading.cache import cached_solid
from fireteam.levels.reading.doors import DOOR, Role, role_of
from fireteam.levels.variant import Variant

MAX_PIECES = 60_000  # brushes and facets of patches together

_WADING_DEPTH = 24.0  # Quake units
_FIXTURES = ("func_static", "func_bobbing")  # other movers count as absent


def load_solid(bsp: Bsp, variant: Variant, scale: float, *, swimming: bool) -> Solid:
    """In the arena, where bodies cannot swim, deep water gets a clear floor, and some doors are floors."""
    models = [(0, Vec(0.0, 0.0, 0.0))]
    for entity in bsp.entities:
        is_fixed = entity.kind in _FIXTURES or (not swimming and door_role(bsp, entity, scale).is_floor)
        if is_fixed and entity.appears_in(variant) and (model := bsp.model_of(entity)):
            models.append((model, entity.origin))
    inputs = source_key(__name__), bsp.fingerprint, models, scale, swimming
    return cached_solid("quake/{}.npz", inputs, lambda: _limited(bsp, _brushes(bsp, models, scale, swimming)))


def door_role(bsp: Bsp, entity: Entity, scale: float) -> Role:
    model = bsp.model_of(entity) if entity.kind == DOOR else None
    brushes = list(bsp.brushes(model, SOLID, entity.origin, scale)) if model else []
    corners = [corner for brush in brushes for corner in brush.bounds]
    return role_of(entity, box_around(corners), scale) if corners else Role()


def _limited(bsp: Bsp, pieces: Iterator[Brush]) -> list[Brush]:
    too_many = InputError(f"the map has more brushes and facets than the limit of {MAX_PIECES:,}", bsp.place)
    patches = bsp.patches(0, SOLID | PLAYER_CLIP)
    facets = itertools.accumulate(count_facets(controls) for controls, _ in patches)
    if any(count > MAX_PIECES for count in facets):
        raise too_many
    brushes = list(itertools.islice(pieces, MAX_PIECES + 1))
    if len(brushes) > MAX_PIECES:
        raise too_many
    if not brushes:
        raise InputError("the map has nothing to stand on", bsp.place)
    return brushes


def _brushes(bsp: Bsp, models: list[tuple[int, Vec]], scale: float, swimming: bool) -> Iterator[Brush]:
    for water in () if swimming else bsp.brushes(0, WATER, Vec(0.0, 0.0, 0.0), scale):
        low, high = water.bounds.low, Vec(*water.bounds.high).raised(-_WADING_DEPTH * scale)
        if high.z > low[2]:
            yield Brush(Box(low, high), water.planes, clear=True)
    for model, offset in models:
        yield from bsp.brushes(model, SOLID | PLAYER_CLIP, offset, scale)
        for controls, clear in bsp.patches(model, SOLID | PLAYER_CLIP):
            yield from patch_brushes(controls + offset, scale, clear=clear)
