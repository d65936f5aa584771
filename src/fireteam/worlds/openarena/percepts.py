"""Turn what a bot's senses let through into its percept."""

import math
from collections.abc import Mapping

from fireteam.game.events import Damaged, Event
from fireteam.game.flags import flags_as_seen, unseen_flag
from fireteam.game.percept import LooseItem, Percept, Player, Projectile, Self, Sound
from fireteam.game.senses import QUIET, SOUND_OF_NOISE
from fireteam.game.world import Briefing, Seat
from fireteam.geometry.triples import wrap
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Motion
from fireteam.worlds.openarena.body.legs import Legs
from fireteam.worlds.openarena.body.pilot import Pilot
from fireteam.worlds.openarena.protocol import codes
from fireteam.worlds.openarena.protocol import fields as f
from fireteam.worlds.openarena.referee import Referee
from fireteam.worlds.openarena.rules import GameConstants
from fireteam.worlds.openarena.seating import Seating
from fireteam.worlds.openarena.senses import Senses
from fireteam.worlds.openarena.tracking.player_state import PlayerTracker

_TIMED = slice(f.POWERUPS + codes.QUAD, f.POWERUPS + codes.REGENERATION + 1)
_CARRIED = slice(f.POWERUPS + codes.HOLDS_RED_FLAG, f.POWERUPS + codes.HOLDS_BLUE_FLAG + 1)


class Perceiver:
    def __init__(self, briefing: Briefing, game: GameConstants, seating: Seating, referee: Referee) -> None:
        self._roster, self._bases, self._game = briefing.roster, briefing.level.bases, game
        self._ids, self._referee, self._hearing = seating.ids, referee, briefing.rules.hearing_range
        modes = {name: weapon.modes[0] for name, weapon in briefing.rules.weapons.items()}
        numbers = game.weapon_numbers
        self._ammo = {mode.ammo: f.AMMO + numbers[name] for name, mode in modes.items() if mode.ammo}
        self._missiles = {
            numbers[name]: name for name, mode in modes.items() if mode.speed and mode.pellets == 1
        }
        self._items = game.item_names

    def percept(self, pilot: Pilot, time: float, server_time: int) -> Percept:
        pilot.look_around(server_time)
        senses, referee = pilot.senses, self._referee
        me = self.describe(pilot.seat, pilot.tracker, pilot.legs, server_time)
        seen = senses.seen[: senses.seen_count]
        players = [self._player(senses, slot) for slot in seen if slot in self._ids]
        unseen = {side: unseen_flag(side, state, self._bases[side]) for side, state in referee.flags.items()}
        loose, lying = [], {}
        for thing in senses.loose[: senses.loose_count]:
            if (side := codes.FLAG_SIDES.get(thing.kind, "")) in unseen:
                lying[side] = Vec(*thing.position)
            elif thing.kind in self._items:
                loose.append(LooseItem(thing.number, self._items[thing.kind], Vec(*thing.position)))
        projectiles = [
            Projectile(it.number, name, False, Vec(*it.position), Vec(*it.velocity), it.owner == me.id)
            for it in senses.missiles[: senses.missile_count]
            if (name := self._missiles.get(it.kind))
        ]
        events, referee.events[me.id] = referee.events[me.id], []
        return Percept(
            time,
            me,
            players,
            projectiles,
            senses.stocked[: senses.stocked_count],
            senses.empty[: senses.empty_count],
            loose,
            self._sounds(senses, me.position),
            flags_as_seen(unseen, lying, (me, *players)),
            referee.scoreboard.scores,
            [_as_seen(event, players) for event in events],
            referee.domination.as_seen_by(me),
        )

    def describe(self, seat: Seat, tracker: PlayerTracker, legs: Legs | None, server_time: int) -> Self:
        state, owned = tracker.state, int(tracker.state[f.WEAPONS])
        ammo: Mapping[str, int] = {kind: max(0, int(state[index])) for kind, index in self._ammo.items()}
        return Self(
            seat.id,
            seat.side,
            tracker.position,
            Vec(state[f.VX], state[f.VY], state[f.VZ]),
            wrap(math.radians(state[f.YAW])),
            self._game.weapon_names[int(state[f.WEAPON])],
            bool(int(state[f.FLAGS]) & codes.FIRING),
            any(state[_CARRIED]),
            int(state[f.HEALTH]),
            int(state[f.ARMOR]),
            0,
            state[f.GROUND] != codes.AIRBORNE,
            tuple([name for name, number in self._game.weapon_numbers.items() if owned >> number & 1]),
            ammo,
            None,
            max(0.0, (max(state[_TIMED]) - server_time) / 1000),
            legs.motion if legs else Motion.IDLE,
            legs.links_done if legs else 0,
        )

    def _player(self, senses: Senses, slot: int) -> Player:
        figure, seat = senses.figures[slot], self._roster[self._ids[slot]]
        position, velocity = Vec(*figure.position[:]), Vec(*figure.velocity[:])
        weapon = self._game.weapon_names[figure.weapon]
        return Player(
            seat.id, seat.side, position, velocity, wrap(figure.yaw), weapon, figure.firing, figure.has_flag
        )

    def _sounds(self, senses: Senses, here: Vec) -> list[Sound]:
        sounds = []
        for slot in senses.heard[: senses.heard_count]:
            figure = senses.figures[slot]
            sound = Sound(SOUND_OF_NOISE[figure.noise], Vec(*figure.heard_at[:]), self._ids.get(slot))
            figure.noise = QUIET
            if here.distance(sound.position) < self._hearing:  # not if the bot has respawned far away
                sounds.append(sound)
        return sounds


def _as_seen(event: Event, players: list[Player]) -> Event:
    if type(event) is Damaged and all(player.id != event.attacker for player in players):
        return Damaged(event.amount, None, event.direction)
    return event
