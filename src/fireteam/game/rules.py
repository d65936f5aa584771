"""What a world tells its players about itself. Lengths are in its own unit and times in game seconds."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct, structs

from fireteam.common.read_only import ReadOnlyDict, explain_frozen
from fireteam.physics.movement import Movement

Category = Literal["weapon", "ammo", "health", "armor", "powerup", "adrenaline"]


class Frozen(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    def __post_init__(self) -> None:
        """Tables are read-only too, since every team in every match of a process gets the same rules."""
        for name in self.__struct_fields__:
            if isinstance(value := getattr(self, name), dict):
                structs.force_setattr(self, name, ReadOnlyDict(value))


class FireMode(Frozen, frozen=True, kw_only=True):
    kind: Literal["melee", "instant", "projectile", "shield", "zoom"]
    damage: float = 0.0  # of one pellet
    refire: float = 1.0  # seconds between shots
    ammo: str = ""  # which kind it uses
    ammo_cost: int = 0
    range: float = 0.0  # 0 for a projectile
    spread: float = 0.0  # radians, at the most
    pellets: int = 1
    speed: float = 0.0  # of a projectile, as it leaves
    falls: bool = False
    bounces: bool = False  # off walls and floors, instead of bursting there
    splash: float = 0.0  # the radius of its explosion
    spin_up: float = 0.0  # seconds before the first shot
    full_charge: float = 0.0  # seconds of holding that give the strongest shot; 0 if holding adds nothing
    aim_error: float = 0.0  # radians, before skill and circumstance multiply it
    head_factor: float = 1.0
    combo_damage: float = 0.0  # of the blast when this projectile is shot with its weapon's other mode
    combo_splash: float = 0.0


class Weapon(Frozen, frozen=True, kw_only=True):
    modes: tuple[FireMode, ...]  # primary, and secondary if it has one
    raise_time: float
    lower_time: float
    # What the game's own bots make of it.
    ratings: tuple[tuple[float, float], ...]  # (distance, rating from 0 to 1), joined by straight lines
    secondary_when: tuple[float, float, float] = (0.0, 0.0, 0.0)  # nearest, furthest, chance

    def rating(self, distance: float) -> float:
        """How much the game's own bots like it at this distance, from 0 to 1."""
        near, at_near = self.ratings[0]
        if distance > near:
            for far, at_far in self.ratings:
                if distance < far:
                    return at_near + (at_far - at_near) * (distance - near) / (far - near)
                near, at_near = far, at_far
        return at_near


class ItemType(Frozen, frozen=True, kw_only=True):
    """A weapon's item has the weapon's name."""

    category: Category
    amount: float = 0.0  # points, or seconds of a power-up
    cap: float = 0.0  # it adds nothing beyond this
    stacks: bool = True  # false if a second one only restores what the first gave
    ammo: Mapping[str, int] = {}
    respawn: float = 30.0
    first_appears: float = 0.0
    radius: float = 0.0
    half_height: float = 0.0
    desirability: float = 0.0  # to the game's own bots, of a weapon, ammunition, a pill or a power-up


class Combo(Frozen, frozen=True, kw_only=True):
    """What a full adrenaline bar buys."""

    seconds: float
    speed: float = 1.0  # this and the next four are factors
    jump: float = 1.0
    refire: float = 1.0
    rapid_damage: float = 1.0  # for weapons too quick to get quicker
    aim_error_against: float = 1.0
    seen_within: float = 0.0  # distance beyond which its user cannot be seen; 0 for no effect
    heals: float = 0.0  # points, every `heal_interval`
    heal_interval: float = 0.0


class Skill(Frozen, frozen=True, kw_only=True):
    speed: float  # share of the run speed
    view_cosine: float  # of half the field of view
    turn_rate: float  # radians per second


@explain_frozen
class Rules(Frozen, frozen=True, kw_only=True, dict=True):
    name: str
    movement: Movement
    skills: tuple[Skill, ...]  # 0 to 7
    weapons: Mapping[str, Weapon]
    max_ammo: Mapping[str, int]
    items: Mapping[str, ItemType]
    combos: Mapping[str, Combo] = {}  # empty where the game has none
    start_weapons: tuple[str, ...]  # the last is in hand
    start_health: int
    max_health: int
    max_armor: int
    max_adrenaline: int = 0
    sight_range: float
    hearing_range: float  # the distance within which a shot is heard
    step_carry: float  # the share of that distance within which steps are heard
    pickup_carry: float  # the same for a pickup
    flag_return_seconds: float  # how long a dropped flag lies before it goes home
    point_rate: float = 0.0  # score a second for each point held, in Domination
    point_delay: float = 0.0  # seconds from taking a point until it starts to score
    point_hold_seconds: float = 0.0  # how long both points must be held to score, in Double Domination
    point_rest_seconds: float = 0.0  # how long they are then out of play

    def __hash__(self) -> int:
        return hash(self.name)  # its tables have none

    @cached_property
    def weapon_for_ammo(self) -> dict[str, str]:
        return ReadOnlyDict((mode.ammo, name) for name, each in self.weapons.items() for mode in each.modes)

    @cached_property
    def weapons_for_ammo(self) -> dict[str, tuple[str, ...]]:
        """For each kind of ammunition, all the weapons that use it."""
        used = {name: {mode.ammo for mode in each.modes} for name, each in self.weapons.items()}
        return ReadOnlyDict(
            (kind, tuple(name for name in used if kind in used[name])) for kind in self.max_ammo
        )

    @cached_property
    def first_mode_costs(self) -> dict[str, tuple[str, int]]:
        """For each weapon, the kind of ammunition that its first mode takes, and how much."""
        return ReadOnlyDict(
            (name, (each.modes[0].ammo, each.modes[0].ammo_cost)) for name, each in self.weapons.items()
        )

    @cached_property
    def prizes(self) -> tuple[str, ...]:
        """The types of item that make a player much stronger: power-ups, and large armour and health."""
        large = {"powerup": 0.0, "armor": self.start_health / 3, "health": self.start_health * 0.75}
        return tuple(
            name for name, item in self.items.items() if item.amount >= large.get(item.category, math.inf)
        )
