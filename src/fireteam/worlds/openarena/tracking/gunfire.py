"""Tell of every shot and every wound, frame by frame."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from fireteam.game.overview import Fired, Happening, Hurt, Missile
from fireteam.game.world import Briefing
from fireteam.geometry.triples import from_angles
from fireteam.geometry.vec import Vec
from fireteam.levels.rays import cast
from fireteam.worlds.openarena.protocol import codes
from fireteam.worlds.openarena.protocol import fields as f
from fireteam.worlds.openarena.protocol.client import FRAME_MS
from fireteam.worlds.openarena.rules import GameConstants
from fireteam.worlds.openarena.server.gamelog import Damage, DamageLog
from fireteam.worlds.openarena.tracking.player_state import PlayerTracker
from fireteam.worlds.openarena.tracking.sightings import Entity, Sightings, course
from fireteam.worlds.openarena.tracking.wounds import Attack, Loss, PlayerFrame, blame

_QUAD, _SUIT = f.POWERUPS + codes.QUAD, f.POWERUPS + codes.SUIT
_QUAD_FACTOR = 3.0
_FALLS, _TELEFRAG = (5, 10), 10_000  # damage: of the two hard landings, and the least of a telefrag
_MUZZLE = 14.0  # units ahead of the eye
_POINT_BLANK = 350.0  # units within which a missile can burst in the frame of its launch
_LAUNCHES = 200  # remembered of each player
_PATIENCE_MS = 150  # for a late snapshot


class _Launch(NamedTuple):
    time: int
    player: int
    shot: int | None
    weapon: str


class Gunfire:
    def __init__(
        self,
        briefing: Briefing,
        game: GameConstants,
        ids: dict[int, int],
        trackers: Sequence[PlayerTracker],
        sightings: Sightings,
        log: DamageLog,
    ) -> None:
        """`ids` are by slot, and `trackers` by id."""
        assert briefing.level.terrain
        self._solid, self._body = briefing.level.terrain.stage.solid, briefing.rules.movement
        self._ids, self._trackers, self._sightings, self._log = ids, trackers, sightings, log
        self._names, self._realtime = game.weapon_names, briefing.settings.realtime
        self._modes = {name: weapon.modes[0] for name, weapon in briefing.rules.weapons.items()}
        self._launches = [deque[_Launch](maxlen=_LAUNCHES) for _ in trackers]
        self._flying: dict[int, _Launch] = {}  # by entity number
        # What is not yet told.
        self._shots: list[tuple[Attack, Vec | None]] = []  # with where the game says that they ended
        self._bursts: list[Attack] = []
        self._damage: list[Damage] = []
        self._others: list[Happening] = []
        self._dealt = [0] * len(trackers)
        self._told_at = 0

    def update(self, time: int, now: float, others: Sequence[Happening]) -> list[Happening]:
        """A frame's happenings, ending with the `others`. They wait if a snapshot is late.

        `time` is on the server's clock, and `now` on the match's.
        """
        self._others += others
        late = False
        for id, tracker in enumerate(self._trackers):
            self._dealt[id] += tracker.dealt
            late |= tracker.time < time
            if tracker.fired:
                self._note_shot(id, tracker)
        for entity in self._sightings.update():
            self._note_entity(entity, time)
        self._damage += self._log.read()
        return [] if late and time - self._told_at <= _PATIENCE_MS else self.tell(time, now)

    def tell(self, time: int, now: float) -> list[Happening]:
        """All that is not yet told."""
        hurts = self._hurts(time, now) if self._damage else []
        shots = [self._fired(attack, end, now) for attack, end in self._shots]
        others = [msgspec.structs.replace(each, time=now) for each in self._others]
        self._shots, self._bursts, self._others = [], [], []
        self._dealt, self._told_at = [0] * len(self._dealt), time
        return [*shots, *hurts, *others]

    def missiles(self, time: int) -> list[Missile]:
        missiles = []
        for entity in self._sightings.in_view(codes.MISSILE).tolist():
            if self._modes[name := self._names[int(entity[f.E_WEAPON])]].speed:
                number, owner = int(entity[f.E_NUMBER]), self._ids.get(int(entity[f.E_OTHER]))
                missiles.append(
                    Missile(number, owner, name, False, *course(entity, time, self._body.gravity))
                )
        return missiles

    def _note_shot(self, id: int, tracker: PlayerTracker) -> None:
        state, weapon, shot = tracker.state, tracker.fired, tracker.shots.total()
        aim = Vec(*from_angles(math.radians(tracker.view[0]), -math.radians(tracker.view[1])))
        muzzle = Vec(state[f.X], state[f.Y], state[f.Z] + state[f.EYE]) + aim * _MUZZLE
        self._shots.append((Attack(id, shot, weapon, self._modes[weapon], muzzle, aim), None))
        if self._modes[weapon].speed:
            self._launches[id].appendleft(_Launch(tracker.time, id, shot, weapon))

    def _note_entity(self, entity: Entity, time: int) -> None:
        kind, number, event = entity[f.E_TYPE], int(entity[f.E_NUMBER]), int(entity[f.E_EVENT]) & 255
        other, weapon = self._ids.get(int(entity[f.E_OTHER])), self._names[int(entity[f.E_WEAPON])]
        place = Vec(entity[f.E_X], entity[f.E_Y], entity[f.E_Z])
        if kind in (codes.BULLET_IN_FLESH, codes.BULLET_IN_WALL):
            self._note_bullet(other, place, entity)
        elif not self._modes[weapon].speed:
            return
        elif kind == codes.MISSILE and other is not None:
            self._flying[number] = self._launch_of(entity, other, weapon)
        elif kind == codes.BURST and event in codes.BURST_EVENTS:
            # A burst names its victim if it has one, and else its owner.
            struck, owner = (other, None) if event == codes.DIRECT_HIT else (None, other)
            launch = self._flying.pop(number, None)
            if not launch or launch.weapon != weapon or owner not in (None, launch.player):
                launch = self._point_blank(weapon, place, owner, struck, time)
            if launch:
                mode = self._modes[weapon]
                self._bursts.append(Attack(launch.player, launch.shot, weapon, mode, place, None, struck))

    def _note_bullet(self, shooter: int | None, place: Vec, entity: Entity) -> None:
        for index, (attack, _) in enumerate(self._shots):
            is_in_line = attack.aim and (place - attack.place).unit().dot(attack.aim) > 0.95
            if attack.player == shooter and is_in_line:
                in_flesh = entity[f.E_TYPE] == codes.BULLET_IN_FLESH
                attack.struck = self._ids.get(int(entity[f.E_PARAMETER])) if in_flesh else None
                self._shots[index] = attack, place

    def _launch_of(self, missile: Entity, owner: int, weapon: str) -> _Launch:
        """A path begins a frame before the launch, or a nail's at the launch. A bounce begins another."""
        mode, known = self._modes[weapon], self._flying.get(int(missile[f.E_NUMBER]))
        began = missile[f.E_PATH_TIME] + (FRAME_MS if mode.pellets == 1 else 0)
        own = (each for each in self._launches[owner] if each.weapon == weapon)
        if launch := next((each for each in own if -FRAME_MS <= each.time - began <= FRAME_MS), None):
            return launch
        if mode.bounces and known and (known.player, known.weapon) == (owner, weapon):
            return known
        return _Launch(0, owner, None, weapon)

    def _point_blank(
        self, weapon: str, place: Vec, owner: int | None, struck: int | None, time: int
    ) -> _Launch | None:
        """The launch of a missile that was never seen in flight."""
        near = [
            attack
            for attack, _ in self._shots
            if attack.weapon == weapon and attack.player != struck and owner in (None, attack.player)
            if attack.place.distance(place) < _POINT_BLANK
        ]
        if near:
            attack = min(near, key=lambda attack: attack.place.distance(place))
            return _Launch(time, attack.player, attack.shot, weapon)
        return None if owner is None else _Launch(0, owner, None, weapon)

    def _hurts(self, time: int, now: float) -> list[Hurt]:
        due = [each for each in self._damage if each.time <= time and each.slot in self._ids]
        self._damage = [each for each in self._damage if each.time > time]
        losses = [self._loss(each) for each in due]
        attacks = [attack for attack, _ in self._shots if not attack.mode.speed] + self._bursts
        involved = {loss.victim for loss in losses} | {attack.player for attack in attacks}
        parties = {id: self._party(self._trackers[id], time) for id in involved}
        hurts: list[Hurt] = []
        found = blame(losses, attacks, parties, self._dealt, self._body)
        last = {loss.victim: loss for loss in losses}
        for damage, loss, attack in zip(due, losses, found, strict=True):
            if attack:
                hurt = Hurt(now, loss.victim, attack.player, attack.shot, attack.weapon, float(loss.damage))
            elif self._realtime and damage.time == time:
                self._damage.append(damage)  # a client may shoot between frames, and show it in the next
                continue
            else:
                cause = "telefrag" if loss.damage >= _TELEFRAG else "fall" if loss.like_a_fall else "hazard"
                attacker = parties[loss.victim].last_attacker  # the game blames whoever pushed the victim
                if attacker is not None and last[loss.victim] is not loss and self._dealt[attacker] <= 0:
                    attacker = None
                hurt = Hurt(now, loss.victim, attacker, None, cause, float(loss.damage))
            if loss.alive or hurt in hurts:  # of a corpse's wounds, only the rest of the fatal pellets
                hurts.append(hurt)
        return hurts

    def _loss(self, damage: Damage) -> Loss:
        victim = self._ids[damage.slot]
        like_a_fall = self._trackers[victim].landed and damage.damage in _FALLS
        return Loss(victim, damage.damage, damage.health > 0, like_a_fall)

    def _party(self, tracker: PlayerTracker, time: int) -> PlayerFrame:
        state = tracker.state
        return PlayerFrame(
            tracker.position,
            (state[f.MAX_HEALTH] or 100) / 100,
            _QUAD_FACTOR if state[_QUAD] > time else 1.0,
            0.5 if state[_SUIT] > time else 1.0,
            self._ids.get(int(state[f.ATTACKER])),
        )

    def _fired(self, attack: Attack, end: Vec | None, now: float) -> Fired:
        assert attack.aim
        assert attack.shot
        if attack.mode.kind == "instant" and not end:
            reach = cast(self._solid, attack.place, attack.place + attack.aim * attack.mode.range).distance
            if attack.victims and attack.weapon != "railgun":  # which goes through
                reach = min(reach, attack.place.distance(self._trackers[attack.victims[0]].position))
            end = attack.place + attack.aim * reach
        return Fired(now, attack.player, attack.shot, attack.weapon, False, attack.place, end)
