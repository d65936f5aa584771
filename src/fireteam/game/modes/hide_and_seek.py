"""Pogamut's Hide and Seek."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from fireteam.game.modes.mode import GameMode
from fireteam.game.modes.participant import Participant
from fireteam.geometry.vec import Vec

if TYPE_CHECKING:
    from fireteam.levels.level import Level


class HideAndSeek(GameMode):
    """Runners hide, and then try to get back to the base before the seeker has seen them and got there.

    The sides take turns to supply the seeker, whose teammates sit the round out.
    """

    title, default_map, plays_like = "Hide-and-seek", "garden", "hide-and-seek"
    defaults = {"size": 3, "minutes": 10, "tick": 0.1}
    further_sides, lives, equipment, pickups = True, 1, (), ()

    rounds = 10
    # Seconds from the start of a round.
    hiding_ends, restriction_ends, round_ends = 8.0, 12.0, 60.0
    base_radius = 100.0  # within which a runner is safe and the seeker captures
    restricted_radius = 150.0
    sure_sight = 100.0  # within which the seeker sees in every direction
    view_degrees = 170.0
    spotting_seconds = 0.6
    loitering_seconds = 7.0  # for which the seeker may stay within `restricted_radius`
    # For what becomes of a runner: its own points, and the seeker's.
    points = {"spotted": (0, 20), "captured": (-10, 100), "safe": (100, -20), "survived": (50, 0)}
    runner_foul, seeker_foul = -1000, -100

    @classmethod
    def fault_of(cls, level: Level) -> str | None:
        return None if cls.base_of(level) else "no mark of the kind base, nor a spawn, with room around it"

    @classmethod
    def base_of(cls, level: Level) -> Vec | None:
        places = [mark.position for mark in level.marks if mark.kind == "base"]
        for place in places or [spawn.position for spawn in level.spawns]:
            if all(level.can_walk(place, place + _towards(n / 16) * cls.base_radius) for n in range(16)):
                return place
        return None

    def on_start(self) -> None:
        base = self.base_of(self.level)
        assert base is not None
        self.base = base
        self.add_zone("base", base, self.base_radius, label="Base")
        self.publish(base=base)

    def on_round(self) -> None:
        sides = [side for side in self.sides if any(player.side == side for player in self.players)]
        side = sides[(self.round - 1) % len(sides)]
        self.seeker = self.random.choice([player for player in self.players if player.side == side])
        others = [player for player in self.players if player is not self.seeker]
        runners = [player for player in others if player.side != side] or others
        self.status = dict.fromkeys(runners, "hidden")
        self.in_sight = dict.fromkeys(runners, 0.0)  # seconds
        self.loitered, self.turn = 0.0, self.random.random()
        self.add_marker("seeker", self.seeker, label="Seeker")
        self.announce(f"Round {self.round}: {self.seeker.name} seeks")
        self.publish(round=self.round, began=self.time, seeker=self.seeker)
        self.tell("hiding")

    def may_spawn(self, player: Participant) -> bool:
        is_hiding_time = self.round_time < self.hiding_ends
        return not is_hiding_time if player is self.seeker else is_hiding_time and player in self.status

    def spawn_places(self, player: Participant) -> list[Vec]:
        if player is self.seeker:
            return [self.base]
        share = self.turn + list(self.status).index(player) / min(len(self.status), _ON_THE_CIRCLE)
        return [self.base + _towards(share) * self.base_radius]

    def on_tick(self, seconds: float) -> None:
        time = self.round_time
        phase = "hiding"
        if time >= self.hiding_ends:
            phase = "restricted" if time < self.restriction_ends else "seeking"
            self.judge_runners(phase)
        if self.seeker.alive:
            self.look(seconds)
            self.judge_seeker(seconds)
        if fouled := self.loitered >= self.loitering_seconds or not self.seeker.lives:
            self.score(self.seeker, self.seeker_foul)
            self.announce(f"{self.seeker.name} fouls")
        if fouled or time >= self.round_ends or not self.running():
            for runner in self.running():
                self.settle(runner, "survived")
            self.next_round() if self.round < self.rounds else self.end()
        self.tell(phase)

    def on_kill(self, victim: Participant, killer: Participant | None) -> None:
        if victim in self.running():
            self.settle(victim, "captured")

    def running(self) -> list[Participant]:
        return [runner for runner, status in self.status.items() if status in ("hidden", "spotted")]

    def judge_runners(self, phase: str) -> None:
        for runner in self.running():
            distance = runner.position.distance(self.base) if runner.alive else 0.0
            if phase == "restricted" and distance <= self.restricted_radius:
                self.settle(runner, "fouled")
            elif distance <= self.base_radius:
                self.settle(runner, "safe")

    def look(self, seconds: float) -> None:
        for runner in self.running():
            if self.status[runner] == "hidden":
                change = seconds if self.is_visible(runner) else -seconds
                self.in_sight[runner] = max(0.0, round(self.in_sight[runner] + change, 3))
                if self.in_sight[runner] >= self.spotting_seconds:
                    self.settle(runner, "spotted")

    def is_visible(self, runner: Participant) -> bool:
        eye, place = self.seeker.position, runner.position
        aside = abs(math.remainder((place - eye).yaw - self.seeker.yaw, math.tau))
        is_ahead = math.degrees(aside) <= self.view_degrees / 2
        return eye.distance(place) <= self.sure_sight or bool(is_ahead and self.level.can_see(eye, place))

    def judge_seeker(self, seconds: float) -> None:
        distance = self.seeker.position.distance(self.base)
        change = seconds if distance <= self.restricted_radius else -seconds
        self.loitered = max(0.0, round(self.loitered + change, 3))
        for runner in self.running():
            if self.status[runner] == "spotted" and distance <= self.base_radius:
                self.settle(runner, "captured")
                self.loitered = 0.0

    def settle(self, runner: Participant, status: str) -> None:
        own, seekers = (self.runner_foul, 0) if status == "fouled" else self.points[status]
        self.status[runner] = status
        self.score(runner, own)
        self.score(self.seeker, seekers)
        self.announce(f"{runner.name} {'has' if status in ('fouled', 'survived') else 'is'} {status}")
        if status != "spotted":
            runner.take_out()

    def tell(self, phase: str) -> None:
        status = {runner.name: status for runner, status in self.status.items()}
        self.publish(phase=phase, status=status, loitered=self.loitered)


_ON_THE_CIRCLE = 8  # runners at once; any more appear where one has left


def _towards(share_of_a_turn: float) -> Vec:
    return Vec(math.cos(math.tau * share_of_a_turn), math.sin(math.tau * share_of_a_turn), 0.0)
