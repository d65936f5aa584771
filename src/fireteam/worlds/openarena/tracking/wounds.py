"""Find the shot behind each wound. The server tells who was hurt and by how much, but not by what."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fireteam.game.rules import FireMode
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Movement

_SLACK = 60.0  # units by which a victim may have moved between an attack and the snapshot
_UNSURE = 25.0  # units of error in a place that weigh as much as a doubt of 1
_MISMATCH = 5.0  # the doubt from a fact that does not fit; two of them rule an attack out


@dataclass
class Attack:
    """Something that may have hurt: an instant shot, or the burst of a missile."""

    player: int
    shot: int | None
    weapon: str
    mode: FireMode
    place: Vec  # of the muzzle or the burst
    aim: Vec | None  # of an instant shot
    struck: int | None = None  # the player whom the game says that it hit
    victims: list[int] = field(default_factory=list)  # one for each wound blamed on it


class PlayerFrame(NamedTuple):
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
    losses: Sequence[Loss],
    attacks: Sequence[Attack],
    parties: dict[int, PlayerFrame],
    dealt: list[int],
    body: Movement,
) -> list[Attack | None]:
    """The attack behind each loss of a frame. `dealt` is the game's count of each player's, and is used up.

    The game names each victim's last attacker, which settles most. Among the attacks that remain, the one
    that fits best in place and damage is taken.
    """
    found: list[Attack | None] = [None] * len(losses)
    last = {loss.victim: index for index, loss in enumerate(losses)}
    for index in sorted(range(len(losses)), key=lambda index: last[losses[index].victim] != index):
        loss = losses[index]
        least = 0.5 if loss.like_a_fall else 2 * _MISMATCH
        named = last[loss.victim] == index
        for attack in attacks:
            if named and attack.player != parties[loss.victim].last_attacker:
                continue
            doubt = _doubt(attack, loss, parties[attack.player], parties[loss.victim], body)
            if attack.player != loss.victim and loss.alive and dealt[attack.player] <= 0:
                doubt += _MISMATCH  # not ruled out, since hurting a teammate counts backwards
            if doubt < least:
                found[index], least = attack, doubt
        if best := found[index]:
            best.victims.append(loss.victim)
            dealt[best.player] -= loss.alive and best.player != loss.victim
    return found


def _doubt(attack: Attack, loss: Loss, attacker: PlayerFrame, victim: PlayerFrame, body: Movement) -> float:
    """0 for a perfect fit, and infinite if the attack cannot have done it."""
    mode, own = attack.mode, attack.player == loss.victim
    if attack.victims.count(loss.victim) >= (mode.pellets if attack.aim else 1):
        return math.inf
    plain = mode.damage * victim.frailty * (0.5 if own else attacker.strength)
    full = plain * attacker.boost
    offset = victim.position - attack.place
    if attack.aim:
        # Quad damage may have begun or ended in this frame, so only a share of the damage is ruled out.
        if own or loss.damage < int(plain) - 1:
            return math.inf
        ahead = max(0.0, offset.dot(attack.aim))
        wide = offset.distance(attack.aim * min(ahead, mode.range)) - ahead * mode.spread - body.half_height
        wide = 0.0 if attack.struck == loss.victim else max(0.0, wide)
        doubt = min(wide / _UNSURE, _MISMATCH) + _MISMATCH * (attack.struck not in (None, loss.victim))
        return doubt + _MISMATCH * (abs(loss.damage - full) > 1.5)
    if attack.struck == loss.victim:
        return _MISMATCH * (abs(loss.damage - full) > 1.5)
    gap = math.hypot(
        max(0.0, abs(offset.x) - body.radius),
        max(0.0, abs(offset.y) - body.radius),
        max(0.0, abs(offset.z) - body.half_height),
    )
    if not mode.splash or gap > mode.splash + _SLACK:
        return math.inf
    # Splash falls off evenly, so the damage says how far away the burst was.
    return 0.5 + abs(gap - mode.splash * (1 - loss.damage / full)) / _UNSURE
