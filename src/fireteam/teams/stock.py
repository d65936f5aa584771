"""`stock` plays as UT2004's own bots do: choose an enemy, serve the objective, else fight, else collect."""

from collections.abc import Callable
from typing import Protocol

import fireteam as ft
from fireteam.teams.stock_assault import AssaultPlay
from fireteam.teams.stock_collect import CollectPlay
from fireteam.teams.stock_domination import PointPlay
from fireteam.teams.stock_fighter import NIMBLE, StockFighter
from fireteam.teams.stock_hide_and_seek import HideAndSeekPlay
from fireteam.teams.stock_judgement import thousands
from fireteam.teams.stock_last_man import LastManPlay
from fireteam.teams.stock_tag import TagPlay

_ORDERS = ("attack", "defend", "attack", "attack", "attack", "defend", "freelance", "attack")
_GATHER_SECONDS = 8.0  # the longest that an attacker waits for company
_POST_SECONDS = 15.0  # at one defence spot
_DEFENDER_MEMORY = 4.0  # seconds
_CUNNING = 2  # skill from which a bot hides with the flag


class Play(Protocol):
    """Takes the bot over in one of the further modes."""

    def think(self) -> None: ...

    def react(self) -> bool: ...


_PLAYS: dict[str, Callable[[StockFighter], Play]] = {  # by the mode's `plays_like`
    "assault": AssaultPlay,
    "collect": CollectPlay,
    "hide-and-seek": HideAndSeekPlay,
    "lms": LastManPlay,
    "tag": TagPlay,
}


class StockBot(StockFighter):
    def on_start(self) -> None:
        self.has_flags = self.settings.traits.objectives == "flags"
        self.can_rearm = any(spot.type in self.rules.weapons for spot in self.level.spots)
        if self.has_flags:
            self.crossings = ft.crossings(self.level)
            self.posts = self.level.posts.get(self.side) or (self.our_flag.base,)
        else:
            self.crossings = self.posts = tuple(self.level.graph.nodes)
        self.post, self.post_until = self.posts[0], 0.0
        self.point_play = PointPlay(self) if self.settings.traits.objectives == "points" else None
        play = _PLAYS.get(self.settings.traits.plays_like)
        self.play = play(self) if play else None

    def on_spawn(self) -> None:
        super().on_spawn()
        self.spawned_at = self.time
        self.chasing = self.hiding = False
        self.crossing: ft.Vec | None = self.random.choice(self.crossings)
        self.gather_until: float | None = None
        if self.point_play:
            self.point_play.reset()

    def think(self) -> None:
        if self.play:
            self.play.think()
            return
        self.fight()
        if self.point_play:
            self.point_play.think()
        elif not self.has_flags:
            self.deathmatch()
        elif self.me.has_flag:
            self.run_home()
        elif not (self.recover_our_flag() or self.fetch_dropped_flag()):
            self.defend() if self.defends() else self.attack()

    def react(self) -> bool:
        """An order replaces its choice of objective. It fights and collects on the way as it always does."""
        if self.play:
            return self.play.react()
        self.fight()
        if self.point_play:
            return self.point_play.react()
        if not self.has_flags:
            return self.skirmish()
        if self.me.has_flag:
            self.boost()
            return self.detour_with_flag()
        if self.our_flag.state != "home":
            return not self.our_flag.visible and self.detour_in_chase()
        flag = self.enemy_flag
        if flag.state == "dropped" and flag.visible:
            return False
        if self.enemy and (self.can_hold_base() or self.is_with_carrier()):
            self.engage(self.enemy)
            return True
        return not self.is_at_their_base() and self.detour_in_attack()

    def run_home(self) -> None:
        self.crossing = None
        self.boost()
        home = self.our_flag
        is_near = self.hiding or self.distance_to(home.base) < thousands(self, 2)
        self.hiding = home.state != "home" and self.skill >= _CUNNING and is_near
        if home.state == "dropped" and home.visible:
            self.go_to(home)
        elif self.hiding:
            if not self.collect(1.0, "our"):
                self.hold_post()
        elif not self.detour_with_flag():
            self.go_to(home.base)

    def boost(self) -> None:
        self.combo("booster" if self.health < 40 else "speed")

    def detour_with_flag(self) -> bool:
        return self.skill >= NIMBLE and self.collect(0.8, least=1.0)

    def detour_in_chase(self) -> bool:
        return self.collect(0.6, least=0.9)

    def detour_in_attack(self) -> bool:
        return self.collect(5.0 if self.can_rearm and not self.well_armed else 0.5)

    def is_at_their_base(self) -> bool:
        return self.distance_to(self.enemy_flag.base) < thousands(self, 1.5)

    def is_with_carrier(self) -> bool:
        flag = self.enemy_flag
        carrier = flag.position if flag.state == "taken" else None
        return carrier is not None and self.distance_to(carrier) <= thousands(self, 0.6)

    def can_hold_base(self) -> bool:
        return self.well_armed and self.distance_to(self.our_flag.base) < thousands(self, 2)

    def recover_our_flag(self) -> bool:
        """Those who see it, have respawned since it was taken, or are near home give chase."""
        flag = self.our_flag
        if flag.state == "home":
            if self.chasing:
                self.chasing = False
            return False
        if not self.chasing:
            near_home = self.distance_to(flag.base) < self.distance_to(self.enemy_flag.base)
            self.chasing = flag.visible or self.defends() or self.spawned_at > flag.since or near_home
        if self.chasing and not (flag.visible and self.go_to(flag)) and not self.detour_in_chase():
            self.go_to(flag) or self.go_to(self.enemy_flag.base)
        return self.chasing

    def fetch_dropped_flag(self) -> bool:
        flag = self.enemy_flag
        return flag.state == "dropped" and (flag.visible or not self.defends()) and self.go_to(flag)

    def attack(self) -> None:
        flag = self.enemy_flag
        if flag.state == "taken":
            self.escort()
        elif self.is_at_their_base():
            self.go_to(flag.base)
        elif not self.detour_in_attack():
            self.advance()

    def advance(self) -> None:
        """Cross the middle by the way chosen for this life, and wait there a little for company."""
        base, crossing = self.enemy_flag.base, self.crossing
        if crossing and self.route_length(base) < self.level.distance(crossing, base) - thousands(self, 0.7):
            crossing = self.crossing = None
        if crossing is None:
            self.go_to(base)
        elif self.distance_to(crossing) > thousands(self, 0.4):
            self.crossing = crossing if self.go_to(crossing) else None
        else:
            self.gather_until = self.gather_until or self.time + _GATHER_SECONDS
            others = self.teammates.where(lambda mate: mate.role == self.role)
            has_waited = self.time > self.gather_until
            if self.enemy or not others or others.within(thousands(self, 1.5)) or has_waited:
                self.crossing = None

    def escort(self) -> None:
        carrier = self.enemy_flag.position
        if carrier is None:
            self.go_to(self.our_flag.base)
        elif not self.is_with_carrier():
            self.go_to(carrier)
        elif self.enemy:
            self.engage(self.enemy)
        elif not self.collect(0.5):
            self.stop()

    def defend(self) -> None:
        base = self.our_flag.base
        recent = self.enemies.where(lambda enemy: self.time - enemy.known_at < _DEFENDER_MEMORY)
        intruder = recent.where(lambda enemy: enemy.position.distance(base) < thousands(self, 2)).nearest()
        if self.enemy and self.can_hold_base():
            self.engage(self.enemy)
        elif intruder and self.well_armed:
            self.go_to(intruder)
        elif not self.collect(1.0 if self.well_armed else 5.0, "our", least=0.35):
            self.hold_post()

    def hold_post(self) -> None:
        if self.time > self.post_until:
            self.post, self.post_until = self.random.choice(self.posts), self.time + _POST_SECONDS
        self.go_to(self.post)


class Stock(ft.Team):
    def create_bot(self, number: int, role: str) -> ft.Bot:
        bot = StockBot()
        bot.role = _ORDERS[number % len(_ORDERS)]
        return bot
