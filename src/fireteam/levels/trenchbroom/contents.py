"""What a brush is made of, judged by its textures' names and its faces' flags."""

import functools
import re
from enum import IntEnum

from fireteam.levels.trenchbroom.entities import Surface


class Contents(IntEnum):
    """A brush of mixed faces is the highest of them."""

    UNDRAWN = 0  # nothing, unless another face says otherwise
    CLIP = 1
    SOLID = 2
    WATER = 3
    DEADLY = 4
    NOTHING = 5


_BY_BITS = (
    (1 << 6 | 1 << 24, Contents.NOTHING),  # mist or fog, origin
    (1 << 3 | 1 << 4, Contents.DEADLY),  # lava, slime
    (1 << 5, Contents.WATER),
    (1 << 16, Contents.CLIP),
    (1 << 17, Contents.UNDRAWN),  # stops monsters only
)
_HINT, _SKIP = 1 << 8, 1 << 9  # of a surface's flags

_LIQUID = r"(^[*!]|liquids?[^/]*/)"  # Quake's mark, Half-Life's, and Quake 3's folder
_BY_NAME = (
    (r"(^|/)(hint\w*|subtlehint|origin|lightgrid|fog\w*|\w*fog)$", Contents.NOTHING),
    (r"(^|/)((area|cluster|anti|vis)_?)?portal$|^\*tele", Contents.NOTHING),
    (rf"{_LIQUID}.*(lava|slime)|(^|/)(lava|slime)(caulk)?$", Contents.DEADLY),
    (rf"{_LIQUID}|(^|/)water(caulk)?$", Contents.WATER),
    (r"(^|/)(player_?|full_?)?clip$", Contents.CLIP),
    (r"(^|/)(trigger|nodrop|donotenter|(bot|monster|missile)_?clip)$", Contents.UNDRAWN),
    # Without a folder these are Quake's, where they are solid and merely unseen.
    (r"/(skip|nodraw|nodrawnonsolid)$", Contents.UNDRAWN),
)


@functools.lru_cache(maxsize=4096)
def contents_of(surfaces: frozenset[Surface]) -> Contents:
    """Never UNDRAWN. A brush with no faces is solid, so that it is refused."""
    return max(map(_of_surface, surfaces), default=Contents.SOLID) or Contents.NOTHING


def _of_surface(surface: Surface) -> Contents:
    if surface.flags & _HINT:
        return Contents.NOTHING
    for bits, contents in _BY_BITS:
        if surface.contents & bits:
            return contents
    for pattern, contents in _BY_NAME:
        if re.search(pattern, surface.texture[-128:]):
            return contents
    return Contents.UNDRAWN if surface.flags & _SKIP else Contents.SOLID
