"""A player of the arena as a `Participant`. It checks all that a mode gives it."""

from fireteam.common.errors import choose
from fireteam.game.modes.markers import within
from fireteam.game.modes.participant import Participant
from fireteam.game.scoreboard import Tally
from fireteam.geometry.places import FAR
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.standing import standing_at
from fireteam.worlds.arena.lives import Lives
from fireteam.worlds.arena.state import Actor

_SPEEDS = 0.1, 3.0  # factors


class ModePlayer:
    __slots__ = ("_actors", "_id", "_lives", "_state")

    def __init__(self, id: int, lives: Lives) -> None:
        self._id, self._lives, self._state, self._actors = id, lives, lives.state, lives.state.actors

    @property
    def _actor(self) -> Actor:
        return self._actors[self._id]  # a served match puts another in the seat

    @property
    def id(self) -> int:
        return self._id

    @property
    def name(self) -> str:
        return self._actor.seat.name

    @property
    def side(self) -> str:
        return self._actors[self._id].side

    @property
    def alive(self) -> bool:
        return self._actors[self._id].body.present

    @property
    def position(self) -> Vec:
        return self._actors[self._id].position

    @property
    def velocity(self) -> Vec:
        return Vec(*self._actor.body.velocity[:])

    @property
    def yaw(self) -> float:
        return self._actor.life.yaw

    @property
    def weapons(self) -> tuple[str, ...]:
        return self._actor.weapons

    @property
    def has_flag(self) -> bool:
        return self._actor.life.has_flag

    @property
    def tally(self) -> Tally:
        return self._actor.tally

    @property
    def health(self) -> int:
        return self._actor.life.health if self.alive else 0

    @health.setter
    def health(self, points: float) -> None:
        if (whole := round(within(points, "health", -FAR, FAR))) <= 0:
            self.kill()
        elif self.alive:
            self._actor.life.health = whole

    @property
    def armor(self) -> int:
        return int(self._actor.life.armor)

    @armor.setter
    def armor(self, points: float) -> None:
        life = self._actor.life
        life.armor = max(within(points, "armor", -FAR, FAR), 0.0)
        life.small_armor = min(life.small_armor, life.armor)

    @property
    def score(self) -> int:
        return self.tally.score

    @score.setter
    def score(self, points: int) -> None:
        self.tally.score = _whole(points, "a player's score")

    @property
    def lives(self) -> int | None:
        return self._actor.lives

    @lives.setter
    def lives(self, count: int | None) -> None:
        self._actor.lives = None if count is None else max(_whole(count, "lives"), 0)

    @property
    def speed(self) -> float:
        return self._actor.pace

    @speed.setter
    def speed(self, factor: float) -> None:
        self._actor.pace = within(factor, "speed", *_SPEEDS)
        self._state.set_combo(self._actor, self._actor.combo)  # which works out the speed

    def sees(self, other: Participant) -> bool:
        return self.alive and other.alive and bool(self._actor.outlook.sees[other.id])

    def near(self, distance: float) -> list[Participant]:
        here, most = self.position, within(distance, "the distance", 0.0, float("inf"))
        others = (each for each in self._actors if each.body.present and each.id != self._id)
        found = sorted((here.distance(each.position), each.id) for each in others) if self.alive else ()
        return [self._lives.calls.players[id] for away, id in found if away <= most]

    def give(self, *item_types: str) -> None:
        for name in [choose("item", each, self._state.rules.items) for each in item_types]:
            if self.alive:
                self._lives.pickups.give(self._actor, name)

    def fill_ammo(self) -> None:
        self._lives.fill_ammo(self._actor)

    def disarm(self) -> None:
        actor = self._actor
        actor.weapons, actor.life.dual, actor.life.shield_up = (), False, False

    def move_to(self, position: Triple, yaw: float | None = None) -> None:
        place = standing_at(self._state.level, self._state.rules.movement, position)
        if self.alive:
            self._lives.move(self._actor, place, None if yaw is None else within(yaw, "yaw", -FAR, FAR))

    def kill(self) -> None:
        self._lives.kill(self._actor)

    def take_out(self) -> None:
        self._lives.remove(self._actor)
        self._actor.lives = 0

    def __hash__(self) -> int:
        return self._id  # so that a set of players has the same order in every process

    def __repr__(self) -> str:
        return f"<player {self.name}>"


def _whole(value: int, what: str) -> int:
    if within(value, what, -FAR * FAR, FAR * FAR) % 1:
        raise ValueError(f"{what} must be a whole number, not {value!r}")
    return int(value)
