"""The fixed geometry of a BSP, packed for traces."""

import io
import itertools
from collections.abc import Iterator

import numpy as np

from fireteam.common.cache import source_key
from fireteam.common.errors import InputError
from fireteam.geometry.brushes import Brush
from fireteam.geometry.solid import Solid, pack
from fireteam.geometry.vec import Vec
from fireteam.levels.kept import kept
from fireteam.levels.quake.bsp import PLAYER_CLIP, SOLID, Bsp
from fireteam.levels.quake.patches import patch_brushes

MAX_PIECES = 60_000  # brushes and facets of patches together

_FIXTURES = ("func_static", "func_bobbing")  # doors count as open, and other movers as absent


def load_solid(bsp: Bsp, mode: str, scale: float) -> Solid:
    models = [(0, Vec(0.0, 0.0, 0.0))]
    for entity in bsp.entities:
        if entity.kind in _FIXTURES and entity.appears_in(mode) and (model := bsp.model_of(entity)):
            models.append((model, entity.origin))
    inputs = source_key(__name__), bsp.fingerprint, models, scale
    return kept("quake/{}.npz", inputs, lambda: _make(bsp, models, scale), _read)


def _make(bsp: Bsp, models: list[tuple[int, Vec]], scale: float) -> bytes:
    brushes = list(itertools.islice(_brushes(bsp, models, scale), MAX_PIECES + 1))
    if not brushes:
        raise InputError("the map has nothing to stand on", bsp.place)
    if len(brushes) > MAX_PIECES:
        raise InputError(f"the map has more brushes and facets than the limit of {MAX_PIECES:,}", bsp.place)
    solid, buffer = pack(brushes), io.BytesIO()
    np.savez(buffer, tree=solid.tree, planes=solid.planes)
    return buffer.getvalue()


def _read(data: bytes) -> Solid:
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        return Solid(arrays["tree"], arrays["planes"])


def _brushes(bsp: Bsp, models: list[tuple[int, Vec]], scale: float) -> Iterator[Brush]:
    for model, offset in models:
        yield from bsp.brushes(model, SOLID | PLAYER_CLIP, offset, scale)
        for controls, clear in bsp.patches(model, SOLID | PLAYER_CLIP):
            yield from patch_brushes(controls + offset, scale, clear=clear)
