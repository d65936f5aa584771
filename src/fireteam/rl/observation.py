"""What a bot knows, as numbers from -1 to 1. docs/reference/rl.md describes each field."""

import math
import struct

import numpy as np
from numpy.typing import NDArray

from fireteam.bots.memory.contacts import RECENT, Contact
from fireteam.bots.memory.level_tables import Item
from fireteam.game.events import Damaged, Hit, Spawned
from fireteam.geometry.vec import Vec
from fireteam.rl.bearings import take_bearings
from fireteam.rl.focus import CATEGORIES, ENEMIES, POINTS, TEAMMATES, WEAPON_KINDS, Focus

Observation = NDArray[np.float32]

_HALF_NEAR = 2.0  # seconds of running at which `near` is a half
_HALF_LEAD = 3.0  # points at which `lead` is a half


def _group(name: str, *more: str) -> tuple[str, ...]:
    return tuple(f"{name}.{field}" for field in ("near", "ahead", "left", "up", *more))


_SELF = (
    *("alive", "health", "armor", "adrenaline", "combo", "powerup", "has_flag", "on_ground", "firing"),
    *("arsenal", "ammo", *(f"holds_{kind}" for kind in WEAPON_KINDS)),
    *("speed_ahead", "speed_left", "x", "y", "z", "heading_x", "heading_y"),
    *("dealt", "hurt", "hurt_ahead", "hurt_left", "blue", "number", "time_left", "lead"),
)
_ENEMY = ("visible", "fresh", "has_flag", "firing", "facing")
OBSERVATION: tuple[str, ...] = (
    *_SELF,
    *_group("destination"),
    *(field for number in range(ENEMIES) for field in _group(f"enemy{number + 1}", *_ENEMY)),
    *(field for number in range(TEAMMATES) for field in _group(f"teammate{number + 1}", "has_flag")),
    *_group("projectile", "closing"),
    *(field for category in CATEGORIES for field in _group(f"{category}_item")),
    *_group("our_base"),
    *_group("our_flag", "taken", "dropped"),
    *_group("enemy_base"),
    *_group("enemy_flag", "taken", "dropped"),
    *_group("open_point", "resting"),
    *(field for number in range(POINTS) for field in _group(f"point{number + 1}", "ours", "theirs")),
)

_pack_into = struct.Struct(f"{len(OBSERVATION)}d").pack_into  # three times as quick as np.array
_PLACES = np.array([index for index, name in enumerate(OBSERVATION) if name.endswith(".near")], np.int64)
_NOWHERE = (0.0, 0.0, 0.0, 0.0)


def blank() -> Observation:
    """What the dead see."""
    return np.zeros(len(OBSERVATION), np.float32)


class Eyes:
    """This runs for every agent on every step, so it fills one flat list, in the order of `OBSERVATION`."""

    def __init__(self, focus: Focus) -> None:
        self._focus, self._bot = focus, focus.bot
        nodes, self._second = self._bot.level.graph.points, self._bot.rules.movement.run_speed
        low, high = nodes.min(axis=0) - self._second / 2, nodes.max(axis=0) + self._second / 2
        self._centre, self._reach = ((low + high) / 2).tolist(), ((high - low) / 2).tolist()
        self._values = np.empty(len(OBSERVATION))
        self._bytes = self._values.data
        self._items: dict[str, Item] | None = None  # those that `_item_values` describes
        self._item_values: list[float] = []

    def observe(self) -> Observation:
        """A place goes into the list as 1 and its coordinates, which `take_bearings` then replaces."""
        bot, focus = self._bot, self._focus
        here, cos, sin = bot.me.position, math.cos(bot.me.yaw), math.sin(bot.me.yaw)
        values = self._self(cos, sin)
        values += (1.0, *there) if (there := focus.mind.navigator.target) else _NOWHERE
        for enemy in focus.enemies:
            fresh = 1.0 - (bot.time - enemy.known_at) / RECENT
            facing = _facing(enemy, here) if enemy.visible else 0.0
            values += 1.0, *enemy.position, enemy.visible, fresh, enemy.has_flag, enemy.firing, facing
        values += (0.0,) * ((4 + len(_ENEMY)) * (ENEMIES - len(focus.enemies)))
        for teammate in focus.teammates:
            values += 1.0, *teammate.position, teammate.has_flag
        values += (0.0,) * (5 * (TEAMMATES - len(focus.teammates)))
        if shot := focus.projectile:
            values += 1.0, *shot.position, shot.velocity.unit().dot((here - shot.position).unit())
        else:
            values += (0.0,) * 5
        if focus.items is not self._items:
            self._items, self._item_values = focus.items, []
            for item in map(focus.items.get, CATEGORIES):
                self._item_values += (1.0, *item.position) if item else _NOWHERE
        values += self._item_values
        for flag in focus.flags or ():
            values += (1.0, *flag.base) if flag.base else _NOWHERE
            values += (1.0, *flag.position) if flag.position else _NOWHERE
            values += flag.state == "taken", flag.state == "dropped"
        values += () if focus.flags else (0.0,) * 20
        values += (1.0, *wanted.position) if (wanted := focus.open_point) and wanted.position else _NOWHERE
        values.append(focus.points[0].resting if focus.points else 0.0)
        for point in focus.points:
            values += (1.0, *point.position) if point.position else _NOWHERE
            values += point.owner == bot.side, point.owner not in (bot.side, None)
        values += (0.0,) * (6 * (POINTS - len(focus.points)))
        _pack_into(self._bytes, 0, *values)
        observation = np.empty(len(OBSERVATION), np.float32)
        take_bearings(self._values, _PLACES, *here, cos, sin, _HALF_NEAR * self._second, observation)
        return observation

    def _self(self, cos: float, sin: float) -> list[float]:
        bot, centre, reach = self._bot, self._centre, self._reach
        me, rules, lead = bot.me, bot.rules, bot.lead
        (x, y, z), (east, north, _) = me.position, me.velocity
        mode = rules.weapons[me.weapon].modes[0]
        return [
            1.0,
            _clamp(me.health / rules.max_health),
            _clamp(me.armor / rules.max_armor),
            me.adrenaline / rules.max_adrenaline if rules.max_adrenaline else 0.0,
            me.combo is not None,
            me.powerup_seconds > 0.0,
            me.has_flag,
            me.on_ground,
            me.firing,
            len(me.weapons) / len(rules.weapons),
            _clamp(me.ammo[mode.ammo] / rules.max_ammo[mode.ammo]) if mode.ammo_cost else 1.0,
            mode.kind == "instant",
            mode.kind == "projectile",
            mode.kind == "melee",
            _clamp((east * cos + north * sin) / (2 * self._second)),
            _clamp((north * cos - east * sin) / (2 * self._second)),
            _clamp((x - centre[0]) / reach[0]),
            _clamp((y - centre[1]) / reach[1]),
            _clamp((z - centre[2]) / reach[2]),
            cos,
            sin,
            *(self._blows(cos, sin) if bot.percept.events else _NOWHERE),
            bot.side == "blue",
            bot.number / max(bot.settings.size(bot.side) - 1, 1),
            _clamp(1.0 - bot.time / bot.settings.seconds),
            lead / (abs(lead) + _HALF_LEAD),
        ]

    def _blows(self, cos: float, sin: float) -> tuple[float, float, float, float]:
        dealt = hurt = east = north = 0.0
        for event in self._bot.percept.events:
            if type(event) is Hit:
                dealt += event.amount
            elif type(event) is Damaged:
                hurt += event.amount
                east, north, _ = event.direction or (east, north, 0.0)
            elif type(event) is Spawned:  # what came before was another life's
                dealt = hurt = east = north = 0.0
        full = self._bot.rules.start_health
        ahead, left = east * cos + north * sin, north * cos - east * sin
        return _clamp(dealt / full), _clamp(hurt / full), _clamp(ahead), _clamp(left)


def _facing(enemy: Contact, here: Vec) -> float:
    (x, y, z), (east, north, up) = enemy.position, here
    length = math.hypot(east - x, north - y, up - z) or 1e-9
    return ((east - x) * math.cos(enemy.yaw) + (north - y) * math.sin(enemy.yaw)) / length


def _clamp(value: float) -> float:
    return 1.0 if value > 1.0 else -1.0 if value < -1.0 else value
