"""The game's angles, time, teams and link flags."""

import enum
import math

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol.values import Rotator

FULL_TURN = 65536
GAME_SECONDS_PER_SECOND = 1.1  # at game speed 1
SLOWEST, FASTEST = 0.1, 50.0  # game speeds
ZERO = Vec(0.0, 0.0, 0.0)

NO_TEAM = 255
TEAMS = {"red": 0, "blue": 1}
SIDE_OF_TEAM = {team: side for side, team in TEAMS.items()}


class Reach(enum.IntFlag):
    """The flags of a link."""

    WALK = 1
    FLY = 2
    SWIM = 4
    JUMP = 8
    DOOR = 16
    SPECIAL = 32  # a lift, a jump pad or a teleporter
    LADDER = 64
    PROSCRIBED = 128
    FORCED = 256
    PLAYERS_ONLY = 512


def radians(angle: int) -> float:
    """From -pi up to pi, since the game writes a small negative angle either as that or as 65xxx."""
    return ((angle + FULL_TURN // 2) % FULL_TURN - FULL_TURN // 2) * math.tau / FULL_TURN


def rotator(yaw: float, pitch: float = 0.0) -> Rotator:
    """From radians. The game's yaw also runs from +x towards +y, and its pitch upwards."""
    return Rotator(*(round(angle * FULL_TURN / math.tau) % FULL_TURN for angle in (pitch, yaw)))


def direction(rotation: Rotator) -> Vec:
    pitch, yaw = radians(rotation.pitch), radians(rotation.yaw)
    return Vec(math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw), math.sin(pitch))


def rotator_along(vector: Vec) -> Rotator:
    return rotator(vector.yaw, math.atan2(vector.z, math.hypot(vector.x, vector.y)))
