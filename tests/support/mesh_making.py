"""Small levels as a mesh with its three companions."""

import itertools
import json

POINTS = [
    ["PlayerStart0", -700, -300, 43],
    ["PlayerStart1", 700, 300, 43],
    ["xRedFlagBase0", -800, 0, 80],
    ["xBlueFlagBase0", 800, 0, 80],
]
GROUND = [[(-1000, -500, 0), (1000, -500, 0), (1000, 500, 0), (-1000, 500, 0)]]


def box(low, high):
    corners = list(itertools.product(*zip(low, high, strict=True)))
    sides = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
    return [[corners[index] for index in side] for side in sides]


def hills(height, side=100, reach=(1000, 500)):
    """Ground whose height is `height(x, y)` at the corners of a grid."""
    squares = itertools.product(*(range(-each, each, side) for each in reach))
    halves = (((0, 0), (side, 0), (side, side)), ((0, 0), (side, side), (0, side)))
    return [[(x + a, y + b, height(x + a, y + b)) for a, b in half] for x, y in squares for half in halves]


def write_level(folder, faces=GROUND, points=POINTS, scale=50.0, centre=(10.0, -20.0, 30.0), **keys):
    lines = []
    for face in faces:
        for corner in face:
            x, y, z = ((value - offset) / scale for value, offset in zip(corner, centre, strict=True))
            lines.append(f"v {x} {z} {y}")
        lines.append("f " + " ".join(str(index) for index in range(-len(face), 0)))
    path = folder / "level.obj"
    path.write_text("\n".join(lines) + "\n")
    path.with_suffix(".scale").write_text(str(scale))
    path.with_suffix(".centre").write_text(" ".join(map(str, centre)))
    path.with_suffix(".json").write_text(json.dumps({"navpoints": points, **keys}, indent=1))
    return path
