"""Read the triangles of a Wavefront .obj file, and the scale and centre that Pogamut keeps beside it."""

import math
import re
from pathlib import Path

import numpy as np

from fireteam.common.errors import InputError, Place
from fireteam.geometry.solid import Table
from fireteam.geometry.triangles import normals_of
from fireteam.geometry.vec import Vec
from fireteam.levels.mapfile.schema import MAX_COORDINATE

MAX_BYTES = 32_000_000
MAX_TRIANGLES = 200_000
MAX_VERTICES = 3 * MAX_TRIANGLES
MAX_NUMBERS_BYTES = 1_000  # of a .scale or a .centre

# Some tools break long lines with a backslash.
_ROW = re.compile(r"^[^\S\n]*([vf])[^\S\n]+((?:[^#\n\\]+|\\\n?)*+)", re.MULTILINE)
_LESS = "Leave out decoration, or simplify the mesh"


def parse_numbers(text: str, path: Path, count: int) -> list[float]:
    try:
        numbers = [float(word) for word in text.replace(", ", " ").split()]  # "1,5" may be one number
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        wanted = "one number, such as 82.5" if count == 1 else f"{count} numbers with spaces between"
        raise InputError(f"the file must hold {wanted}, not {text.strip()[:60]!r}", Place(str(path), 1))
    return numbers


def parse_triangles(text: str, path: Path, scale: float, centre: Vec) -> Table:
    """In the game's units. The file has its height in the middle: `v x z y`."""

    def error(row: re.Match[str], cause: str, cure: str = "") -> InputError:
        return InputError(cause, Place(str(path), text.count("\n", 0, row.start()) + 1), cure)

    vertices: list[tuple[float, float, float]] = []
    corners: list[tuple[int, int, int]] = []
    faces: list[re.Match[str]] = []  # of each triangle
    for row in _ROW.finditer(text):
        words = row[2].replace("\\\n", " ").split(maxsplit=MAX_TRIANGLES + 2)
        if row[1] == "f" and len(corners) + len(words) - 2 > MAX_TRIANGLES:
            raise error(row, f"the mesh has more triangles than the limit of {MAX_TRIANGLES:,}", _LESS)
        if row[1] == "v" and len(vertices) == MAX_VERTICES:
            raise error(row, f"the mesh has more vertices than the limit of {MAX_VERTICES:,}", _LESS)
        try:
            if row[1] == "v":
                x, z, y = map(float, words[:3])
                vertices.append((x * scale + centre.x, y * scale + centre.y, z * scale + centre.z))
                if not all(abs(value) <= MAX_COORDINATE for value in vertices[-1]):
                    if not math.isfinite(x + y + z):
                        raise error(row, f"a vertex needs three finite numbers, not {row[2][:60]!r}")
                    cause = f"at a scale of {scale:g}, it passes the limit of ±{MAX_COORDINATE:,} units"
                    raise error(row, cause, f"Check {path.stem}.scale")
            else:
                numbers = [int(word.partition("/")[0]) for word in words]
                if not all(0 < abs(number) <= len(vertices) for number in numbers):
                    raise error(
                        row, f"the face names a vertex that is not among the {len(vertices):,} before it"
                    )
                first, second, third, *rest = (n - 1 if n > 0 else len(vertices) + n for n in numbers)
                corners += [
                    (first, b, c) for b, c in zip((second, third, *rest), (third, *rest), strict=False)
                ]
                faces += [row] * (len(numbers) - 2)
        except InputError:
            raise
        except ValueError:
            wanted = (
                "a vertex needs three numbers" if row[1] == "v" else "a face needs three vertices or more"
            )
            raise error(row, f"{wanted}, not {row[2][:60]!r}") from None
    if not corners:
        raise InputError(
            "the file has no faces", Place(str(path)), "Export the level as a Wavefront .obj mesh"
        )
    triangles: Table = np.array(vertices)[np.array(corners)]
    # Triangles fanned from one corner cover a face exactly unless one of them is turned over.
    starts, normals = np.array([row.start() for row in faces]), normals_of(triangles)
    _, firsts, face = np.unique(starts, return_index=True, return_inverse=True)
    whole = np.add.reduceat(normals, firsts)[face]
    for turned in np.flatnonzero(np.sum(normals * whole, axis=1) < -np.linalg.norm(whole, axis=1))[:1]:
        raise error(faces[turned], "the face is not convex", "Export the mesh with its faces triangulated")
    return triangles
