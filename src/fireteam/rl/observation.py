"""What a bot knows, as numbers from -1 to 1. docs/rl.md describes each field."""

import math
import struct

import numpy as np
from numpy.typing import NDArray

from fireteam.bots.contacts import RECENT
from fireteam.game.events import Damaged, Hit, Spawned
from fireteam.geometry.vec import Vec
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

_pack_into = struct.Struct(f"{len(OBSERVATION)}f").pack_into  # three times as quick as np.array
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

    def observe(self) -> Observation:
        bot, focus, half, hypot = self._bot, self._focus, _HALF_NEAR * self._second, math.hypot
        (x, y, z), cos, sin = bot.me.position, math.cos(bot.me.yaw), math.sin(bot.me.yaw)

        def place(there: Vec | None) -> tuple[float, float, float, float]:
            if there is None:
                return _NOWHERE
            east, north, up = there[0] - x, there[1] - y, there[2] - z
            length = hypot(east, north, up) or 1e-9
            ahead, left = east * cos + north * sin, north * cos - east * sin
            return half / (half + length), ahead / length, left / length, up / length

        values = self._self(cos, sin)
        values += place(bot._mind.navigator.target)
        for enemy in focus.enemies:
            values += (seen := place(enemy.position))
            turn = enemy.yaw - bot.me.yaw
            facing = -(seen[1] * math.cos(turn) + seen[2] * math.sin(turn)) if enemy.visible else 0.0
            fresh = 1.0 - (bot.time - enemy.known_at) / RECENT
            values += enemy.visible, fresh, enemy.has_flag, enemy.firing, facing
        values += (0.0,) * ((4 + len(_ENEMY)) * (ENEMIES - len(focus.enemies)))
        for teammate in focus.teammates:
            values += place(teammate.position)
            values.append(teammate.has_flag)
        values += (0.0,) * (5 * (TEAMMATES - len(focus.teammates)))
        if shot := focus.projectile:
            values += place(shot.position)
            values.append(shot.velocity.unit().dot((bot.me.position - shot.position).unit()))
        else:
            values += (0.0,) * 5
        for item in map(focus.items.get, CATEGORIES):
            values += place(item.position) if item else _NOWHERE
        for flag in focus.flags or ():
            values += place(flag.base)
            values += place(flag.position)
            values += flag.state == "taken", flag.state == "dropped"
        values += () if focus.flags else (0.0,) * 20
        values += place(focus.open_point.position) if focus.open_point else _NOWHERE
        values.append(focus.points[0].resting if focus.points else 0.0)
        for point in focus.points:
            values += place(point.position)
            values += point.owner == bot.side, point.owner not in (bot.side, None)
        values += (0.0,) * (6 * (POINTS - len(focus.points)))
        observation = np.empty(len(OBSERVATION), np.float32)
        _pack_into(observation.data, 0, *values)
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


def _clamp(value: float) -> float:
    return 1.0 if value > 1.0 else -1.0 if value < -1.0 else value
