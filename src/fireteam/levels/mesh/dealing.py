"""Choose items for spots whose items are not known. The same spots always get the same."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from fireteam.geometry.vec import Vec

_TOGETHER = 260.0  # units between the spots of one group
_MIDDLE = 0.1  # of the distance between the flags, by which a spot of the middle may be nearer to one
_WEAPONS = {
    "shock_rifle": "shock_ammo",
    "flak_cannon": "flak_ammo",
    "minigun": "minigun_ammo",
    "link_gun": "link_ammo",
    "rocket_launcher": "rocket_ammo",
    "lightning_gun": "lightning_ammo",
    "bio_rifle": "bio_ammo",
}
_SUPPLIES = (
    ("health_pack", "health_pack"),
    ("shield_pack",),
    ("adrenaline", "adrenaline", "adrenaline"),
)
_PRIZES = ("super_shield", "double_damage")
_FILLER = "health_vial"


def deal_items(spots: Mapping[str, Vec], spawns: Sequence[Vec], bases: Mapping[str, Vec]) -> dict[str, str]:
    """Weapons near the spawns and prizes far from them. With flags, both sides get the same."""
    if not bases:
        remote = sorted(spots, key=lambda id: -min(map(spots[id].distance, spawns)))
        prizes = dict(zip(remote[: len(spots) // 8], _PRIZES, strict=False))
        return prizes | _deal({id: at for id, at in spots.items() if id not in prizes}, spawns)
    red, blue = bases["red"], bases["blue"]
    lean = {id: (at.distance(blue) - at.distance(red)) / red.distance(blue) for id, at in spots.items()}
    middle = sorted((id for id in spots if abs(lean[id]) <= _MIDDLE), key=lambda id: abs(lean[id]))
    reds, blues = ([id for id in spots if sign * lean[id] > _MIDDLE] for sign in (1, -1))

    def unlikeness(pair: tuple[str, str]) -> float:
        a, b = spots[pair[0]], spots[pair[1]]
        return (
            abs(a.distance(red) - b.distance(blue)) + abs(a.distance(blue) - b.distance(red)) + abs(a.z - b.z)
        )

    twins: dict[str, str] = {}
    taken = set()
    for one, other in sorted(itertools.product(reds, blues), key=unlikeness):
        if one not in twins and other not in taken:
            twins[one] = other
            taken.add(other)
    dealt = _deal({id: spots[id] for id in twins}, spawns)
    dealt |= {twins[id]: kind for id, kind in dealt.items()}
    prizes = dict(zip((group[0] for group in _groups(middle, spots)), _PRIZES, strict=False))
    return dict.fromkeys(spots, _FILLER) | dealt | prizes


def _deal(spots: Mapping[str, Vec], spawns: Sequence[Vec]) -> dict[str, str]:
    groups = _groups(sorted(spots, key=lambda id: min(map(spots[id].distance, spawns))), spots)
    return {
        id: kind
        for group, kinds in zip(groups, _item_groups(), strict=False)
        for id, kind in zip(group, itertools.chain(kinds, itertools.repeat(_FILLER)), strict=False)
    }


def _item_groups() -> Iterator[tuple[str, ...]]:
    """Two groups of a weapon with its ammunition, and then one of supplies."""
    weapons = itertools.cycle(_WEAPONS.items())
    for supplies in itertools.cycle(_SUPPLIES):
        for weapon, ammo in itertools.islice(weapons, 2):
            yield weapon, ammo, ammo
        yield supplies


def _groups(ids: Sequence[str], spots: Mapping[str, Vec]) -> Iterator[list[str]]:
    rest = list(ids)
    while rest:
        group = [rest.pop(0)]
        for member in group:  # which grows
            group += [id for id in rest if spots[id].distance(spots[member]) < _TOGETHER]
            rest = [id for id in rest if id not in group]
        yield group
