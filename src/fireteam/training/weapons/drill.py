"""One match of weapon practice: an invulnerable bot duels an enemy, and its shots are noted."""

import math
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fireteam.bots.bot import Bot
from fireteam.bots.combat.model_inputs import Situation, situation
from fireteam.bots.combat.weapons import Choice
from fireteam.game.orders import Order
from fireteam.game.overview import Fired, Hurt, Overview
from fireteam.geometry.vec import Vec
from fireteam.loading.lineup import TeamSource
from fireteam.match.match import Match

_STINT = (6.0, 24.0)  # seconds with one weapon: the least, and the most if the enemy stays in sight
_KEEP = (0.2, 8.0)  # seconds of running between which the distance for a stint is drawn
_LANDING = 4.0  # seconds before the end from which a projectile may never be seen to land


class Drill(NamedTuple):
    number: int
    enemy: TeamSource
    settings: dict[str, Any]
    shares: dict[Choice, float]  # of the match's time


@dataclass(slots=True)
class Shot:
    choice: Choice
    time: float
    situation: Situation
    seconds: float  # with the enemy in sight, that it took to get this shot off
    damage: float = 0.0
    self_damage: float = 0.0


class Practice(NamedTuple):
    map: str
    shots: list[Shot]
    spent: Mapping[Choice, float]  # game seconds with each fire mode


def practise(drill: Drill) -> Practice:
    with Match(Trainee, drill.enemy, drill.settings) as match:
        (trainee,) = match.squads["red"].bots
        assert isinstance(trainee, Trainee)
        trainee.shares = drill.shares
        match.world.drill(trainee.id)
        match.observers.append(notes := ShotNotes(trainee))
        result = match.play()
    landed = [shot for shot in notes.kept if shot.time < result.game_seconds - _LANDING]
    return Practice(result.map, landed, notes.spent)


class Trainee(Bot):
    """Runs past its enemy in one stint and holds a distance in the next, so that all ranges get samples."""

    reports = False
    shares: Mapping[Choice, float]
    quarry: Vec | None = None  # where the enemy really is: looking for it would only waste time
    began = -math.inf

    def think(self) -> None:
        enemy = self.enemies.visible.nearest()
        if self.time - self.began >= _STINT[bool(enemy)]:
            self._begin_stint()
        if enemy:
            self.shoot(enemy)
            if not (self.keep and self.strafe(enemy, self.keep)):
                self._roam()
        elif self.quarry and self.go_to(self.quarry):
            self.face(self.quarry)
        else:
            self._roam()

    def choose_weapon(self, distance: float) -> Choice:
        return self.choice

    def _begin_stint(self) -> None:
        dice, self.began = self.random, self.time
        (self.choice,) = dice.choices(list(self.shares), list(self.shares.values()))
        seconds = math.exp(dice.uniform(*map(math.log, _KEEP)))
        self.keep = dice.choice((0.0, seconds * self.rules.movement.run_speed))
        self.goal = dice.choice(self.level.graph.nodes)

    def _roam(self) -> None:
        if not (self.go_to(self.goal) and self.destination):
            self.goal = self.random.choice(self.level.graph.nodes)


class ShotNotes:
    """Joins each shot to the situation on the tick before it, and to the damage that it does later."""

    def __init__(self, trainee: Trainee) -> None:
        self.kept: list[Shot] = []
        self.spent: dict[Choice, float] = defaultdict(float)
        self._bot = trainee
        self._dice = random.Random(f"notes {trainee.settings.seed}")
        self._by_number: dict[int, Shot] = {}
        self._latest: dict[str, Shot] = {}  # by weapon, for a world that cannot tell which shot hurt
        self._waited: dict[Choice, float] = defaultdict(float)
        self._time = 0.0
        self._situation: Situation | None = None
        self._aiming: Choice | None = None  # what was in hand, if the enemy was in sight

    def observe(self, overview: Overview, orders: Mapping[int, Sequence[Order]]) -> None:
        bot = self._bot
        fired = [each for each in overview.happenings if type(each) is Fired and each.player == bot.id]
        if bot.id in orders:
            self.spent[bot.choice] += overview.time - self._time
        if self._situation:
            self._note_shots(fired, self._situation, overview.time - self._time)
        for each in overview.happenings:
            if type(each) is Hurt and each.attacker == bot.id:
                self._note_damage(each)
        bot.quarry = next((player.position for player in overview.players if player.id != bot.id), None)
        enemy = bot.target if bot.id in orders else None
        self._time = overview.time
        self._situation = situation(bot.me, enemy, bot.skill) if enemy else None
        self._aiming = bot.choice if enemy and enemy.visible and bot.me.weapon == bot.choice.weapon else None

    def _note_shots(self, fired: list[Fired], situation: Situation, elapsed: float) -> None:
        weapons = self._bot.rules.weapons
        if aiming := self._aiming:
            reach = weapons[aiming.weapon].modes[aiming.secondary].range or math.inf
            self._waited[aiming] += elapsed if fired or situation[0] <= reach else 0.0
        for each in fired:
            choice = Choice(each.weapon, each.secondary)
            shot = Shot(choice, each.time, situation, self._waited[choice] / len(fired))
            self._by_number[each.shot] = self._latest[each.weapon] = shot
            # Shots of one tick share a situation. Keeping about one spreads the samples over more fights.
            if self._dice.random() * elapsed < weapons[each.weapon].modes[each.secondary].refire:
                self.kept.append(shot)
        for each in fired:
            self._waited[Choice(each.weapon, each.secondary)] = 0.0

    def _note_damage(self, hurt: Hurt) -> None:
        shot = self._latest.get(hurt.cause) if hurt.shot is None else self._by_number.get(hurt.shot)
        if shot and hurt.victim == self._bot.id:
            shot.self_damage += hurt.damage
        elif shot:
            shot.damage += hurt.damage
