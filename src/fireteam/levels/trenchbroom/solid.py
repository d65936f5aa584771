"""The fixed geometry of a .map file, packed for traces."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fireteam.common.cache import source_key
from fireteam.common.errors import InputError, Place
from fireteam.geometry.brushes import Box, Brush
from fireteam.geometry.solid import Solid
from fireteam.geometry.vec import Vec
from fireteam.levels.mapfile.schema import MAX_COORDINATE
from fireteam.levels.quake.patches import count_facets, patch_brushes
from fireteam.levels.reading.cache import cached_solid
from fireteam.levels.trenchbroom.contents import Contents, contents_of
from fireteam.levels.trenchbroom.entities import Shape
from fireteam.levels.trenchbroom.hull import DegenerateBrush, hull

MAX_FACETS = 30_000  # of all patches

_WADING_DEPTH = 40.0  # units


def load_solid(shapes: list[Shape], scale: float, fingerprint: str, place: Place) -> tuple[Solid, list[str]]:
    """Also a note on each brush that was skipped."""
    extras: dict[str, Any] = {}

    def make() -> list[Brush]:
        _limit_patches(shapes, scale)
        brushes: list[Brush] = []
        skipped = []
        for shape in shapes:
            try:
                brushes += _brushes(shape, scale)
            except DegenerateBrush as error:
                skipped.append(str(error))
        if not brushes:
            cure = "Draw a solid brush for a floor" + "".join(f". {note}" for note in skipped[:1])
            raise InputError("the map has nothing to stand on", place, cure)
        extras["skipped"] = np.array(skipped, dtype=str)
        return brushes

    inputs = source_key(__name__), fingerprint, scale, place.file, [shape.place.line for shape in shapes]
    return cached_solid("trenchbroom/{}.npz", inputs, make, extras), extras["skipped"].tolist()


def _limit_patches(shapes: list[Shape], scale: float) -> None:
    facets = 0
    for shape in shapes:
        if shape.controls is not None:
            if np.abs(shape.controls).max() > MAX_COORDINATE / scale:
                raise shape.error(f"reaches beyond the limit of ±{MAX_COORDINATE:,} units")
            facets += count_facets(shape.controls)
            if facets > MAX_FACETS:
                raise shape.error(f"brings the facets of patches over the limit of {MAX_FACETS:,}")


def _brushes(shape: Shape, scale: float) -> Iterator[Brush]:
    contents = contents_of(shape.surfaces)
    if contents in (Contents.SOLID, Contents.CLIP):
        if shape.controls is None:
            yield hull(shape, scale, clear=contents is Contents.CLIP)
        else:
            yield from patch_brushes(shape.controls, scale, clear=contents is Contents.CLIP)
    elif contents is Contents.WATER and shape.controls is None:  # nobody swims, so it gets a floor to wade on
        (low, high), planes, _ = hull(shape, scale)
        if high[2] - low[2] > _WADING_DEPTH:
            yield Brush(Box(low, Vec(*high).raised(-_WADING_DEPTH)), planes, clear=True)
