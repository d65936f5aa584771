"""A map file draws one half; this supplies the other."""

import math
from typing import Any, TypeVar

import msgspec

from fireteam.levels.mapfile.schema import Item, Prism, Ramp, Row, Volume

SIGNS = {"none": (1, 1), "x": (-1, 1), "y": (1, -1), "rotate": (-1, -1)}  # what x and y are multiplied by

R = TypeVar("R", bound=Row)

_OTHER_SIDE = {"red": "blue", "blue": "red", None: None}


def with_image(row: R, signs: tuple[int, int]) -> list[R]:
    """The row and its mirror image, or the row alone if the image would stand in the same place."""
    if not row.mirror or signs == SIGNS["none"]:
        return [row]
    image = msgspec.structs.replace(row, **_mirrored_fields(row, signs))
    return [row] if _footprint(image) == _footprint(row) else [row, image]


def _mirrored_fields(row: Row, signs: tuple[int, int]) -> dict[str, Any]:
    def flip(point: tuple[float, ...]) -> tuple[float, ...]:
        return (point[0] * signs[0], point[1] * signs[1], *point[2:])

    fields = msgspec.structs.asdict(row)
    changes: dict[str, Any] = {key: flip(value) for key, value in fields.items() if isinstance(value, tuple)}
    if isinstance(row, Volume):
        corners = flip(row.min), flip(row.max)
        changes.update(min=tuple(map(min, *corners)), max=tuple(map(max, *corners)))
    if isinstance(row, Ramp) and signs["xy".index(row.rises[1])] < 0:
        changes["rises"] = {"+": "-", "-": "+"}[row.rises[0]] + row.rises[1]
    if isinstance(row, Prism):
        changes["outline"] = [flip(corner) for corner in row.outline]
    if "side" in fields:
        changes["side"] = _OTHER_SIDE[fields["side"]]
    if "yaw" in fields:
        yaw = math.radians(fields["yaw"])
        changes["yaw"] = math.degrees(math.atan2(math.sin(yaw) * signs[1], math.cos(yaw) * signs[0]))
    return changes


def _footprint(row: Row) -> object:
    if isinstance(row, Prism):
        return set(row.outline)
    if isinstance(row, Item):
        return row.at
    return [value for key, value in msgspec.structs.asdict(row).items() if key not in ("side", "yaw")]
