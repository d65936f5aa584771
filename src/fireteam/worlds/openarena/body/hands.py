"""The fine motor work of the hands. A client could turn at once and never miss, so skill sets limits here."""

import math
import random
from typing import NamedTuple

from fireteam.game.orders import Turn
from fireteam.game.rules import FireMode, Rules
from fireteam.geometry.triples import clamp, wrap
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.terrain import Terrain
from fireteam.worlds.openarena.body.legs import FRAME
from fireteam.worlds.openarena.rules import GameConstants
from fireteam.worlds.openarena.senses import HEAD

_FORGET = 1.0  # seconds out of sight after which a target must be reacted to again
_WANDER = 0.25  # seconds in which the aim error loses most of its memory
_KEPT = math.exp(-FRAME / _WANDER)
_CLOSE_UP = 250.0  # units added to the distance, since a near target is hard to follow
_UPRIGHT = 0.6  # the error in pitch, as a share of that in yaw
_ON_TARGET = 0.05  # radians from the aim within which the trigger is pulled
_STEEPEST = math.radians(85)
_TOSS = 0.2  # that the game adds to the upward part of a throw
_HEAD_START = 0.05  # seconds of flight that the game gives a new missile


class Target(NamedTuple):
    """Something to look at or shoot at, where it will be when the bot next fires."""

    position: Triple
    velocity: Triple = (0.0, 0.0, 0.0)
    player: int | None = None


class Hands:
    """One life's hands. Angles are in radians, and a positive pitch looks up."""

    def __init__(
        self, rules: Rules, game: GameConstants, skill: int, terrain: Terrain, dice: random.Random
    ) -> None:
        self._body, self._terrain, self._dice = rules.movement, terrain, dice
        self._turn = rules.skills[skill].turn_rate * FRAME
        self._reaction, self._aim_scale = game.reaction[skill], game.aim_scale[skill]
        self._target: int | None = None
        self._found_at = self._seen_at = -math.inf
        self._error = dice.gauss(), dice.gauss()  # in standard deviations

    def look(
        self, yaw: float, pitch: float, wanted: Turn | None, firing: FireMode | None
    ) -> tuple[float, float]:
        """The new yaw and pitch. A view that is being aimed and fired along wanders with the aim's error."""
        if wanted is None:
            return self._turned(yaw, pitch, yaw, 0.0)
        across, up = self._stray(firing, math.inf) if firing else (0.0, 0.0)
        return self._turned(yaw, pitch, wanted.yaw + across, clamp(wanted.pitch + up, -_STEEPEST, _STEEPEST))

    def aim(
        self, now: float, eye: Triple, yaw: float, pitch: float, target: Target, mode: FireMode
    ) -> tuple[float, float, bool]:
        """The new yaw and pitch, and whether to fire."""
        ready, point = True, target.position
        if target.player is not None:
            if target.player != self._target or now - self._seen_at > _FORGET:
                self._target, self._found_at = target.player, now
            self._seen_at = now
            in_range = not mode.range or math.dist(eye, point) < mode.range + 2 * self._body.radius
            ready = in_range and now - self._found_at >= self._reaction - 1e-6
            point = self._aim_point(eye, target, mode)
        x, y, z = point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]
        reach = math.hypot(x, y)
        across, up = self._stray(mode, math.hypot(reach, z))
        wanted_yaw = math.atan2(y, x) + across
        rise = self._lob(reach, z, mode.speed) if mode.falls else math.atan2(z, reach)
        wanted_pitch = clamp(rise + up, -_STEEPEST, _STEEPEST)
        yaw, pitch = self._turned(yaw, pitch, wanted_yaw, wanted_pitch)
        return yaw, pitch, ready and math.hypot(wrap(wanted_yaw - yaw), wanted_pitch - pitch) < _ON_TARGET

    def _stray(self, mode: FireMode, distance: float) -> tuple[float, float]:
        """This frame's error in yaw and in pitch."""
        fresh, dice = math.sqrt(1 - _KEPT**2), self._dice
        across, up = self._error = (
            _KEPT * self._error[0] + fresh * dice.gauss(),
            _KEPT * self._error[1] + fresh * dice.gauss(),
        )
        spread = mode.aim_error * self._aim_scale * (1 + _CLOSE_UP / max(distance, 50.0))
        return across * spread, up * spread * _UPRIGHT

    def _turned(self, yaw: float, pitch: float, to_yaw: float, to_pitch: float) -> tuple[float, float]:
        most = self._turn
        return yaw + clamp(wrap(to_yaw - yaw), -most, most), pitch + clamp(to_pitch - pitch, -most, most)

    def _aim_point(self, eye: Triple, target: Target, mode: FireMode) -> Triple:
        """The spot on a player, or ahead of it, to aim for."""
        centre, half_height, can_see = Vec(*target.position), self._body.half_height, self._terrain.can_see
        point = centre
        if mode.speed:
            seconds = max(0.0, centre.distance(eye) / mode.speed - _HEAD_START)
            ahead = centre + Vec(target.velocity[0], target.velocity[1], 0.0) * seconds
            point = ahead if can_see(centre, ahead) and can_see(eye, ahead) else centre
            standing_below = abs(target.velocity[2]) < 100 and centre.z < eye[2]
            if mode.splash > 2 * half_height and standing_below:
                feet = point.raised(4.0 - half_height)
                if can_see(eye, feet):
                    return feet
        return point if can_see(eye, point) else point.raised(HEAD * half_height)

    def _lob(self, reach: float, height: float, speed: float) -> float:
        """The pitch of the lower of the two arcs that get there, or of the longest throw."""
        gravity = self._body.gravity
        slack = speed**4 - gravity * (gravity * reach * reach + 2 * height * speed * speed)
        arc = math.atan2(speed * speed - math.sqrt(slack), gravity * reach) if slack > 0.0 else math.pi / 4
        return arc - math.asin(_TOSS * math.cos(arc))
