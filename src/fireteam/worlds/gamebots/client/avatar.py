"""One of our bots on the server. It outlasts both its lives and its connections."""

import math
from collections.abc import Sequence

from fireteam.common.progress import explain_wait
from fireteam.game.events import Damaged, Event, Hit, PickedUp, Spawned
from fireteam.game.orders import Order
from fireteam.game.overview import Happening, Hurt, Took
from fireteam.game.percept import Self
from fireteam.game.world import Seat
from fireteam.worlds.gamebots.client import percepts
from fireteam.worlds.gamebots.client.body.pilot import Pilot
from fireteam.worlds.gamebots.client.connection.batch import Batch, Batcher
from fireteam.worlds.gamebots.client.connection.link import Link
from fireteam.worlds.gamebots.client.game import RemoteGame
from fireteam.worlds.gamebots.client.referee import Referee
from fireteam.worlds.gamebots.client.shots import Shots
from fireteam.worlds.gamebots.protocol import commands, messages
from fireteam.worlds.gamebots.protocol.classes import PICKUPS, cause_of, item_of, weapon_of
from fireteam.worlds.gamebots.protocol.units import ZERO, radians
from fireteam.worlds.gamebots.protocol.values import Command, Message

_SHORTEST_PASS = 0.05  # seconds between two UPD, at a VisionTime of 0.25 or less, if the frames are no longer
_LONGEST_VISION_TIME = 0.25
_LONGEST_PASS = 1.0
_AT_SPOT = 100.0  # uu within which a pickup with an unknown id is a spot's
_MOST_EVENTS = 1000  # kept for a bot that gets no percept
_TRANSLOCATOR = "xweapons.translauncher"  # which the mod's own settings hand out in Capture the Flag
_UNFAIR = "Fireteam's bots cannot use the translocator. Start the server with ?Translocator=False."


class Avatar:
    def __init__(self, game: RemoteGame, referee: Referee, seat: Seat, link: Link) -> None:
        self._game, self._referee, self.seat, self.link = game, referee, seat, link
        self._vision_time = min(game.settings.tick, _LONGEST_VISION_TIME)
        self._batcher = Batcher(self._vision_time)
        self.body: messages.INITED | None = None
        self.team: int | None = None  # as the server has it
        self.shots = Shots(game.rules, seat.id)
        self.events: list[Event] = []  # up to the last batch
        self.later: list[Event] = []  # since then
        self.died = False  # since the last tick
        self.drilled = False
        self._clock, self._pass = 0.0, _SHORTEST_PASS
        self._supplied_at = -math.inf
        self._hits: list[tuple[float, int, str, int]] = []  # time, victim, cause and damage
        self._kills: list[tuple[float, int, str]] = []  # time, victim and cause
        self._end_life()
        referee.witnesses.append(self)

    @property
    def _happenings(self) -> list[Happening]:
        return self._referee.scoreboard.happenings

    def obey(self, orders: Sequence[Order]) -> None:
        if self.view:
            for order in orders:
                self.pilot.obey(order, self._clock)
            self.act()

    def joined(self) -> None:
        game, seat = self._game, self.seat
        game.seating.expected[seat.name] = seat.id
        team = game.seating.team_of(seat)
        self.link.send(
            commands.INIT(
                seat.name, team, manual_spawn=False, desired_skill=seat.skill, should_lead_target=True
            ),
            commands.CONF(vision_time=self._vision_time, sync_nav_points_off=False, synchronous_off=False),
        )

    def lost(self) -> None:
        self._referee.left_behind(self._game.seating.id_of(self.seat.id))
        self._end_life()

    def act(self) -> None:
        if self.view:
            self._send(self.pilot.act(self._clock))

    def supply(self, giver: Link) -> None:
        """Ask through that connection for what a bot under drill lacks."""
        id = self._game.seating.id_of(self.seat.id)
        if not (self.drilled and self.view) or self._clock < self._supplied_at + 2 * self._vision_time:
            return
        wanted: list[Command] = []
        if self.view[1].powerup_seconds:  # refusing pickups would refuse the gifts too
            wanted.append(commands.RESPAWN(id))
        if self._supplied_at == -math.inf:
            wanted.append(commands.CONF(id, invulnerable=True))
            if giver is not self.link:  # the mod's shipped ini allows this cheat on the bot port only
                self.link.send(wanted[-1])
        lacking = self.pilot.inventory.wants(firing=self.pilot.hands.is_told_to_fire)
        wanted += [commands.ADDINV(id, PICKUPS[kind]) for kind in lacking]
        self._supplied_at = self._clock if wanted else self._supplied_at
        giver.send(*wanted)

    def hear(self, message: Message) -> None:
        inventory = self.pilot.inventory
        match message:
            case messages.UPD():
                self._clock += self._pass
                self.pilot.yaw = radians(message.rot.yaw) if message.rot else self.pilot.yaw
                if message.loc and self.view:
                    self.pilot.sense(message.loc, message.vel or ZERO, self._pass)
                    self._updates += 1
            case _ if batch := self._batcher.feed(message):
                self._see(batch)
            case messages.INITED():
                self.body = message
                self._claim(message.bot_id)
            case messages.SPW() if self.view:  # a restart, or a respawn that does not count as a death
                self._end_life()
            case messages.DIE():
                if not self.view:  # in a life too short for a batch
                    self.events.append(Spawned())
                self._account()
                self._referee.own_death(self, message, self.pilot.legs.position, self._clock)
                self._end_life()
                self.died = True
            case messages.KIL():
                self._referee.other_death(self, message, self._clock)
                self._killed(message)
            case messages.DAM():
                self._damaged(message)
            case messages.HIT():
                self._hit(message)
            case messages.AIN():
                inventory.add(message.id, message.type or message.pickup_type)
                if (message.type or "").lower() == _TRANSLOCATOR:
                    explain_wait(_UNFAIR)
            case messages.IPK():
                self._picked_up(message)
            case messages.WUP():
                self._spend(inventory.name_of(message.id), message.primary_ammo, message.secondary_ammo)
            case messages.CWP():
                inventory.hold(message.id, message.type)
                inventory.count(inventory.held, message.primary_ammo, message.secondary_ammo)
                self.pilot.hands.changed(self._clock)
            case messages.THROWN() | messages.LIN():
                inventory.remove(message.id)
            case _:
                self._game.hear(message)

    def _send(self, lines: Sequence[Command]) -> None:
        self.link.send(*lines)

    def _end_life(self) -> None:
        self.pilot = Pilot(self._game)
        self.view: tuple[Batch, Self] | None = None  # the last batch of this life
        self._told = messages.SLF()
        self._updates = 0  # UPD since that batch
        self._supplied_at = -math.inf

    def _claim(self, id: str | None) -> None:
        if id and id != self._game.seating.id_of(self.seat.id):
            self._game.seating.claim(id, self.seat.id)

    def _see(self, batch: Batch) -> None:
        game, pilot, told = self._game, self.pilot, self._told
        for line in batch.all(messages.SLF):  # what a line leaves out stays as it was
            for name in line.__struct_fields__:
                if (value := getattr(line, name)) is not None:
                    setattr(told, name, value)
        self._claim(told.bot_id or (told.id or "").removeprefix("SELF_"))
        game.add(batch)
        if not told.location or (told.health is not None and told.health <= 0):
            return
        self._clock, self.team = batch.time, told.team
        pilot.yaw = radians(told.rotation.yaw) if told.rotation else pilot.yaw
        self._look(batch)
        gap, updates, self._updates = batch.time - self.view[0].time if self.view else 0.0, self._updates, 0
        if updates:  # the mod sends at most one a frame, and a frame grows with the game's speed
            self._pass = min(max(round(gap / updates, 3), _SHORTEST_PASS), _LONGEST_PASS)
        # A server that sends no UPD leaves the legs to go by batches.
        pilot.sense(told.location, told.velocity or ZERO, 0.0 if updates else gap)
        pilot.inventory.hold(told.weapon)
        self._spend(pilot.inventory.held, told.primary_ammo, told.secondary_ammo)
        told.weapon = told.primary_ammo = told.secondary_ammo = None
        self._account()
        if not (told.shooting or told.alt_firing):
            pilot.hands.is_idle(batch.time)
        if not self.view:
            self.events.append(Spawned())
        self.view = batch, percepts.own_state(game, self.seat.id, pilot, batch, told)
        self.events, self.later = (self.events + self.later)[-_MOST_EVENTS:], []

    def _look(self, batch: Batch) -> None:
        game, pilot = self._game, self.pilot
        seats = ((game.seating.seat_of(player.id), player.id) for player in batch.all(messages.PLR))
        pilot.players = {seat: id for seat, id in seats if seat is not None and id}
        pilot.projectiles = {game.number_of(each.id): each.id for each in batch.all(messages.PRJ) if each.id}
        pilot.lift_heights.clear()
        for point in batch.all(messages.NAV):
            if point.location and point.id in game.map.lifts:
                pilot.lift_heights[game.map.lifts[point.id]] = point.location.z

    def _spend(self, weapon: str, primary: int | None, secondary: int | None) -> None:
        game, pilot = self._game, self.pilot
        spent = pilot.inventory.count(weapon, primary, secondary)
        if not (self.view and weapon):
            return
        modes = list(enumerate(game.rules.weapons[weapon].modes))
        for index, mode in reversed(modes) if pilot.hands.secondary else modes:
            amount = spent.pop(mode.ammo, 0)
            if amount > 0 and mode.damage and (weapon, index == 1) not in game.fired_on_release:
                number, span = math.ceil(amount / mode.ammo_cost), (self.view[0].time, self._clock)
                shots = self.shots.fire(weapon, index == 1, number, span, pilot.legs.position)
                self._happenings.extend(shots)

    def _account(self) -> None:
        """Hits wait for the batch that shows the shots."""
        game, released = self._game, self.pilot.hands.released
        for weapon, secondary, at in released:
            self._happenings.extend(self.shots.fire(weapon, secondary, 1, (at, at), self.pilot.legs.position))
        for at, victim, cause in self._kills:
            told = any((when, whom) == (at, victim) for when, whom, *_ in self._hits)
            if not told and (shot := self.shots.blame(cause, at, self._referee.positions.get(victim), False)):
                self._strike(at, victim, cause, round(game.rules.weapons[cause].modes[shot.secondary].damage))
        for at, victim, cause, damage in self._hits:
            is_foe = game.seating.are_foes(self.seat.id, victim)
            shot = self.shots.blame(cause, at, self._referee.positions.get(victim), is_foe)
            time, number = (max(at, shot.time), shot.shot) if shot else (at, None)
            self._happenings.append(Hurt(time, victim, self.seat.id, number, cause, damage))
        released.clear()
        self._hits.clear()
        self._kills.clear()

    def _hit(self, hit: messages.HIT) -> None:
        victim = self._game.seating.seat_of(hit.id)
        if victim is not None and victim != self.seat.id:
            cause = cause_of(hit.damage_type) or weapon_of(hit.weapon_name) or self.pilot.inventory.held
            self._strike(self._clock, victim, cause, hit.damage or 0)

    def _killed(self, kill: messages.KIL) -> None:
        """The mod sends no HIT for the shot that kills a native bot, so the kill stands for it."""
        seating = self._game.seating
        victim = seating.seat_of(kill.id)
        if victim is not None and seating.seat_of(kill.killer) == self.seat.id != victim:
            cause = cause_of(kill.damage_type) if kill.damage_type else self.pilot.inventory.held
            self._kills.append((self._clock, victim, cause))

    def _strike(self, at: float, victim: int, cause: str, damage: int) -> None:
        self._hits.append((at, victim, cause, damage))
        self._referee.struck(self.seat.id, victim, cause, at)
        self.later.append(Hit(victim, damage))

    def _damaged(self, hurt: messages.DAM) -> None:
        attacker, amount = self._game.seating.seat_of(hurt.instigator), hurt.damage or 0
        cause = cause_of(hurt.damage_type)
        self._referee.suffered(Hurt(self._clock, self.seat.id, attacker, None, cause, amount))
        attacker = None if attacker == self.seat.id else attacker
        seen = self.view[0].all(messages.PLR) if self.view and attacker is not None else []
        source = next((player.location for player in seen if player.id == hurt.instigator), None)
        self.later.append(Damaged(amount, attacker, source and (source - self.pilot.legs.position).unit()))

    def _picked_up(self, pickup: messages.IPK) -> None:
        game, kind = self._game, item_of(pickup.type)
        if not kind:
            return
        self.pilot.inventory.take(kind, pickup)
        spot = game.map.spot_of.get(pickup.id or "")
        if spot is None and (self.drilled or not self.view):  # a gift, or a starting weapon
            return
        if spot is None and pickup.location and not pickup.dropped:
            alike = (each for each in game.map.level.spots if each.type == kind)
            spot = next((it.id for it in alike if it.position.distance(pickup.location) < _AT_SPOT), None)
        stays = spot is not None and kind in game.rules.weapons and game.settings.weapons_stay
        self.later.append(PickedUp(kind, spot, not stays))
        self._happenings.append(Took(self._clock, self.seat.id, kind, spot))
