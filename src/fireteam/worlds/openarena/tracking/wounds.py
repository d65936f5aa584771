"""Find the shot behind each wound. The server tells who was hurt and by how much, but not by what."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fireteam.game.rules import FireMode
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Movement

_SLACK = 60.0  # units by which a victim may have moved between a blow and the snapshot
_UNSURE = 25.0  # units of error in a place that weigh as much as a doubt of 1
_GRAVE = 5.0  # the doubt from a fact that does not fit; two of them rule a blow out


@dataclass
class Blow:
    """Something that may have hurt: an instant shot, or the burst of a missile."""

    player: int
    shot: int | None
    weapon: str
    mode: FireMode
    place: Vec  # of the muzzle or the burst
    aim: Vec | None  # of an instant shot
    struck: int | None = None  # the player whom the game says that it hit
    victims: list[int] = field(default_factory=list)  # one for each wound blamed on it


class Party(NamedTuple):
    """A player's part in a frame."""

    position: Vec
    strength: float  # the factor on what it deals to others, from a handicap
    boost: float  # and on what it deals to anybody, from quad damage
    frailty: float  # and on what it takes, from the battle suit
    last_attacker: int | None


class Loss(NamedTuple):
    victim: int
    damage: int
    alive: bool  # before it
    like_a_fall: bool


def blame(
    losses: Sequence[Loss], blows: Sequence[Blow], parties: dict[int, Party], dealt: list[int], body: Movement
) -> list[Blow | None]:
    """The blow behind each loss of a frame. `dealt` is the game's count of each player's, and is used up.

    The game names each victim's last attacker, which settles most. Among the blows that remain, the one
    that fits best in place and damage is taken.
    """
    found: list[Blow | None] = [None] * len(losses)
    last = {loss.victim: index for index, loss in enumerate(losses)}
    for index in sorted(range(len(losses)), key=lambda index: last[losses[index].victim] != index):
        loss = losses[index]
        least = 0.5 if loss.like_a_fall else 2 * _GRAVE
        named = last[loss.victim] == index
        for blow in blows:
            if named and blow.player != parties[loss.victim].last_attacker:
                continue
            doubt = _doubt(blow, loss, parties[blow.player], parties[loss.victim], body)
            if blow.player != loss.victim and loss.alive and dealt[blow.player] <= 0:
                doubt += _GRAVE  # not ruled out, since hurting a teammate counts backwards
            if doubt < least:
                found[index], least = blow, doubt
        if best := found[index]:
            best.victims.append(loss.victim)
            dealt[best.player] -= loss.alive and best.player != loss.victim
    return found


def _doubt(blow: Blow, loss: Loss, attacker: Party, victim: Party, body: Movement) -> float:
    """0 for a perfect fit, and infinite if the blow cannot have done it."""
    mode, own = blow.mode, blow.player == loss.victim
    if blow.victims.count(loss.victim) >= (mode.pellets if blow.aim else 1):
        return math.inf
    plain = mode.damage * victim.frailty * (0.5 if own else attacker.strength)
    full = plain * attacker.boost
    offset = victim.position - blow.place
    if blow.aim:
        # Quad damage may have begun or ended in this frame, so only a share of the damage is ruled out.
        if own or loss.damage < int(plain) - 1:
            return math.inf
        ahead = max(0.0, offset.dot(blow.aim))
        wide = offset.distance(blow.aim * min(ahead, mode.range)) - ahead * mode.spread - body.half_height
        wide = 0.0 if blow.struck == loss.victim else max(0.0, wide)
        doubt = min(wide / _UNSURE, _GRAVE) + _GRAVE * (blow.struck not in (None, loss.victim))
        return doubt + _GRAVE * (abs(loss.damage - full) > 1.5)
    if blow.struck == loss.victim:
        return _GRAVE * (abs(loss.damage - full) > 1.5)
    gap = math.hypot(
        max(0.0, abs(offset.x) - body.radius),
        max(0.0, abs(offset.y) - body.radius),
        max(0.0, abs(offset.z) - body.half_height),
    )
    if not mode.splash or gap > mode.splash + _SLACK:
        return math.inf
    # Splash falls off evenly, so the damage says how far away the burst was.
    return 0.5 + abs(gap - mode.splash * (1 - loss.damage / full)) / _UNSURE
