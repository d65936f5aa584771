"""The whole truth of a match as numbers from -1 to 1, for a critic in training. No policy gets it in play."""

import math

import numpy as np

from fireteam.game.world import Seat
from fireteam.geometry.vec import Vec
from fireteam.match.match import Match
from fireteam.match.scoring import lead_of
from fireteam.rl.kernels.observation import HALF_LEAD
from fireteam.rl.layout import POINTS, Observation
from fireteam.rl.learners import extent_of

_PLAYER = (
    *("alive", "x", "y", "z", "speed_x", "speed_y", "heading_x", "heading_y"),
    *("health", "armor", "adrenaline", "powerup", "has_flag", "firing"),
)
_FLAG = ("x", "y", "z", "taken", "dropped")
_POINT = ("x", "y", "z", "red", "blue")


def seats_by_side(match: Match) -> list[Seat]:
    return sorted(match.world.briefing.roster, key=lambda seat: match.settings.sides.index(seat.side))


def state_names(match: Match) -> tuple[str, ...]:
    return (
        "time_left",
        *(f"{side}.lead" for side in match.settings.sides),
        *(f"{side}_flag.{field}" for side in ("red", "blue") for field in _FLAG),
        *(f"point{number + 1}.{field}" for number in range(POINTS) for field in _POINT),
        *(f"{seat.name}.{field}" for seat in seats_by_side(match) for field in _PLAYER),
    )


def state_of(match: Match) -> Observation:
    """In the order of `state_names`. All the numbers of a dead player or an absent thing are 0."""
    view, briefing, sides = match.world.overview(), match.world.briefing, match.settings.sides
    rules, speed = briefing.rules, 2 * briefing.rules.movement.run_speed
    centre, reach = extent_of(briefing.level, rules)

    def placed(position: Vec | None) -> list[float]:
        return [0.0] * 3 if position is None else list((np.array(position) - centre) / reach)

    values = [1 - view.time / match.settings.seconds]
    for side in sides:
        lead = lead_of(view.scores, side)
        values.append(lead / (abs(lead) + HALF_LEAD))
    for flag in map(view.flags.get, ("red", "blue")):
        values += (
            [*placed(flag.position), flag.state == "taken", flag.state == "dropped"] if flag else [0] * 5
        )
    points = list(view.points.values())[:POINTS]
    for point in points:
        values += [*placed(point.position), point.owner == "red", point.owner == "blue"]
    values += [0] * (len(_POINT) * (POINTS - len(points)))
    living = {player.id: player for player in view.players}
    for seat in seats_by_side(match):
        if (it := living.get(seat.id)) is None:
            values += [0] * len(_PLAYER)
            continue
        values += [1, *placed(it.position), it.velocity.x / speed, it.velocity.y / speed]
        values += [math.cos(it.yaw), math.sin(it.yaw), it.health / rules.max_health]
        values += [it.armor / (rules.max_armor or 1), it.adrenaline / (rules.max_adrenaline or 1)]
        values += [it.powerup_seconds > 0, it.has_flag, it.firing]
    return np.clip(np.array(values, np.float32), -1, 1)
