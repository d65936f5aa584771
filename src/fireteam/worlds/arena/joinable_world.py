"""The arena as a `JoinableWorld`."""

import math
from collections.abc import Mapping, Sequence

import msgspec

from fireteam.common.records import clear
from fireteam.game.events import Event, PickedUp
from fireteam.game.flat.records import TeamRecords
from fireteam.game.joinable_world import Collision, Handling, JoinableWorld, Lift, Obstacle
from fireteam.game.orders import Jump, Order, Respawn
from fireteam.game.percept import Percept, Self, Sound
from fireteam.game.scoreboard import Tally
from fireteam.game.settings import MAX_TEAM_SIZE, Settings
from fireteam.game.sides import FURTHER_SIDES, SIDES
from fireteam.game.world import Seat, make_roster
from fireteam.geometry.vec import Vec
from fireteam.physics.devices import lift_height
from fireteam.physics.state import MAX_BODIES, NOTHING, STEP
from fireteam.worlds.arena.state import Actor
from fireteam.worlds.arena.straight_runs import Runner, trace
from fireteam.worlds.arena.world import ArenaWorld

_DEEPEST_FLOOR = 10_000.0  # units under a place at which a player may be spawned
_ENDLESS_HEALTH = 1_000_000


class JoinableArena(ArenaWorld, JoinableWorld):
    capabilities = ArenaWorld.capabilities._replace(repeatable=False)
    step_seconds = STEP

    def __init__(self, settings: Settings) -> None:
        self._runners: dict[int, Runner] = {}
        self._sounds: list[dict[object, Sound]] = [{} for _ in range(MAX_BODIES)]
        self._told = 0  # happenings of the last step; any after them came between steps
        super().__init__(settings, spare_seats=_spare_seats(settings))
        self._load_kernels()

    def percepts(self) -> Mapping[int, Percept]:
        if self._percepts is None:
            for id, percept in super().percepts().items():
                if percept.sounds:
                    self._sounds[id].update({(sound.player, sound.kind): sound for sound in percept.sounds})
        return super().percepts()

    def step(self, orders: Mapping[int, Sequence[Order]]) -> None:
        state = self._state
        self.percepts()
        state.scoreboard.happenings = state.scoreboard.happenings[self._told :]
        self._obey(orders)
        self._read_reports()  # of a suicide, which would hold up the step
        runners = [runner for id, runner in self._runners.items() if state.actors[id].body.present]
        for runner in runners:
            runner.before_step()
        self._advance_sparing([id for id, each in self._runners.items() if each.handling.invulnerable])
        for runner in runners:
            runner.after_step()
        self._read_reports()
        self._finish_tick()
        self._told = len(state.scoreboard.happenings)

    def _tell_events(self, team: TeamRecords) -> None:
        """They wait for `take_events`."""

    def vacancies(self) -> list[Seat]:
        return [actor.seat for actor in self._state.actors if actor.vacant]

    def occupy(self, seat: Seat, tally: Tally | None = None) -> None:
        state, roster = self._state, self.briefing.roster
        clear(state.arena.fighters[seat.id])
        state.scoreboard.tallies[seat.id] = tally or Tally()
        state.actors[seat.id] = state.seat(seat)
        self._sounds[seat.id].clear()
        self.briefing = self.briefing._replace(roster=(*roster[: seat.id], seat, *roster[seat.id + 1 :]))

    def vacate(self, player: int) -> None:
        state, actor = self._state, self._state.actors[player]
        self._mode.on_leave(self._host.players[player])
        actor.body.present, actor.vacant, actor.waits, actor.combo = False, True, True, None
        self._runners.pop(player, None)
        # Whoever takes the seat next inherits nothing.
        for missile in state.arena.missiles[: state.arena.missile_count]:
            missile.active &= missile.owner != player
        for other in state.actors:
            if other.life.last_attacker == player:
                other.life.last_attacker = NOTHING
        self._forget_percepts()

    def change_settings(self, settings: Settings) -> None:
        names = ("minutes", "score_limit", "weapons_stay", "weapon_throwing")
        changes = {name: getattr(settings, name) for name in names}
        self._state.settings = msgspec.structs.replace(self._state.settings, **changes)
        self.briefing = self.briefing._replace(settings=self._state.settings)

    def take_events(self, player: int) -> list[Event]:
        actor = self._state.actors[player]
        events, actor.events = actor.events, []
        return events

    def take_sounds(self, player: int) -> list[Sound]:
        sounds, self._sounds[player] = self._sounds[player], {}
        return list(sounds.values())

    def take_collisions(self, player: int) -> list[Collision]:
        collisions = self._runners[player].collisions if player in self._runners else None
        return [collisions.popleft() for _ in range(len(collisions))] if collisions else []

    def body(self, player: int) -> Self | None:
        return next((me for me in self._selves() if me.id == player), None)

    def small_armor(self, player: int) -> int:
        return int(self._state.actors[player].life.small_armor)

    def lifts(self) -> list[Lift]:
        scene = self._state.arena.scene
        return [
            Lift(
                Vec((lift.low[0] + lift.high[0]) / 2, (lift.low[1] + lift.high[1]) / 2, lift.high[2]),
                lift.height,
                (lift_height(lift, lift.clock + STEP) - lift.height) / STEP if lift.running else 0.0,
                lift.seconds,
                lift.wait,
            )
            for lift in scene.devices[: scene.lift_count]
        ]

    def trace(
        self, start: Vec, end: Vec, players: bool = False, spared: int | None = None
    ) -> Obstacle | None:
        return trace(self._state, start, end, 0.0, players, NOTHING if spared is None else spared)

    def handle(self, player: int, handling: Handling) -> None:
        state, actor = self._state, self._state.actors[player]
        self._runner(player).handling = handling
        actor.pace, actor.picks_up = handling.pace, handling.picks_up
        actor.waits = not handling.spawns_itself
        actor.fighter.turn_rate = min(handling.turn_rate, state.rules.skills[actor.seat.skill].turn_rate)
        state.set_combo(actor, actor.combo)  # which works out the speed

    def spawn(self, player: int, position: Vec | None = None, yaw: float = 0.0) -> None:
        state, actor = self._state, self._state.actors[player]
        if actor.body.present:
            return
        if position is None:
            self._lives.spawn_anywhere(actor)
        elif place := self._room_at(position):
            self._lives.spawn(actor, place, yaw)
            actor.body.on_ground = state.terrain.floor_below(actor.position, 1.0) is not None
        self._forget_percepts()

    def order(self, player: int, order: Order) -> None:
        if self._living(player):
            self._obey({player: [order]})
            if isinstance(order, Respawn):
                if player in self._runners:
                    self._runners[player].run(())
                self._read_reports()
                self._forget_percepts()

    def run(self, player: int, points: Sequence[Vec]) -> None:
        if self._living(player):
            self._runner(player).run(points)

    def hop(self, player: int, strength: float, second: float, delay: float) -> None:
        if (actor := self._living(player)) and actor.body.on_ground:
            self.order(player, Jump())
            self._runner(player).shape_jump(strength, second, delay)

    def pick_up(self, player: int, spot: int | None, loose_item: int | None) -> None:
        state, actor = self._state, self._living(player)
        loose = (index for index, each in self._pickups.loose.items() if each.item.id == loose_item)
        if actor is None or (index := next(loose, spot)) is None:
            return
        pickup, movement, here = state.arena.pickups[index], state.rules.movement, actor.position
        there = Vec(*pickup.position)
        near = math.dist(here[:2], there[:2]) <= movement.radius + pickup.radius
        level = abs(here.z - there.z) < movement.half_height + pickup.half_height
        if near and level and state.terrain.can_see(here, there):
            self._pickups.touch(actor, index)

    def hand_over(self, giver: int, taker: int, weapon: str) -> bool:
        actor, other = self._living(giver), self._living(taker)
        if not (actor and other and actor is not other and self._pickups.hand_over(actor, other, weapon)):
            return False
        other.events.append(PickedUp(weapon, None, True))
        return True

    def give(self, player: int, item_type: str) -> None:
        if (actor := self._living(player)) and self._pickups.give(actor, item_type):
            actor.events.append(PickedUp(item_type, None, True))

    def _load_kernels(self) -> None:
        """Now, and not while clients wait. None of these calls changes anything."""
        level, here = self._state.level, self._state.level.spawns[0].position
        self._advance(0)
        self._selves()
        self._room_at(here)
        level.can_see(here, here)
        level.can_walk(here, here)
        level.distance(here.raised(1.0), level.graph.nodes[-1])

    def _living(self, player: int) -> Actor | None:
        actor = self._state.actors[player]
        return actor if actor.body.present else None

    def _runner(self, player: int) -> Runner:
        if player not in self._runners:
            self._runners[player] = Runner(self._state, self._state.actors[player])
        return self._runners[player]

    def _room_at(self, position: Vec) -> Vec | None:
        """Over a floor and clear of the level. A place that is a little too low is forgiven."""
        state, movement = self._state, self._state.rules.movement
        for place in (position, position.raised(1.0), position.raised(movement.step_height)):
            feet, head = place.raised(-movement.half_height), place.raised(movement.half_height)
            blocked = any(trace(state, feet, end, movement.radius, False, NOTHING) for end in (feet, head))
            if not blocked and state.terrain.floor_below(place, _DEEPEST_FLOOR):
                return place
        return None

    def _advance_sparing(self, invulnerable: list[int]) -> None:
        """The kernels know no invulnerable player that takes items, so harm is undone after the step."""
        lives = [actor.life for id in invulnerable if (actor := self._living(id))]
        vitals = [(life.health, life.armor, life.small_armor) for life in lives]
        for life in lives:
            life.health = _ENDLESS_HEALTH
        self._advance(self._state.arena.step + 1)
        for life, before in zip(lives, vitals, strict=True):
            life.health, life.armor, life.small_armor = before


def _spare_seats(settings: Settings) -> list[Seat]:
    """All that the arena has room for. In a free-for-all each is a side of its own."""
    taken = make_roster(settings)
    if settings.traits.free_for_all:
        every = [*SIDES, *FURTHER_SIDES, *(f"guest{number + 1}" for number in range(MAX_BODIES))]
        seats = [(f"{side}-1", side) for side in every if all(seat.side != side for seat in taken)]
    else:
        turns = ((side, number) for number in range(MAX_TEAM_SIZE) for side in SIDES)
        seats = [(f"{side}-{number + 1}", side) for side, number in turns if number >= settings.size(side)]
    ids = range(len(taken), MAX_BODIES)
    return [Seat(id, name, side, 0, "person") for id, (name, side) in zip(ids, seats, strict=False)]
