"""A mesh's own triangles, which its brushes no longer show."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from fireteam.common.files import read_text
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec
from fireteam.levels.mesh import obj, points_file
from fireteam.levels.mesh.solid import without_markers


def read_triangles(path: Path, item_types: Collection[str]) -> Table:
    """Those that are solid in the arena, of a level that loads."""
    _, *paths = points_file.mesh_files(path)
    scale, centre, text = (read_text(each, points_file.MAX_BYTES) for each in paths)
    placing = obj.parse_numbers(scale, paths[0], 1)[0], Vec(*obj.parse_numbers(centre, paths[1], 3))
    points = [position for _, *position in points_file.parse_points(text, paths[2], item_types).navpoints]
    return without_markers(
        obj.parse_triangles(read_text(path, obj.MAX_BYTES), path, *placing), np.array(points)
    )
