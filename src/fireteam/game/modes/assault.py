"""UT2004's Assault."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, Annotated, NamedTuple

import msgspec
from msgspec import Meta

from fireteam.game.modes.mode import GameMode
from fireteam.game.modes.participant import Participant
from fireteam.game.sides import SIDES, other_side

if TYPE_CHECKING:
    from fireteam.levels.layout import Mark
    from fireteam.levels.level import Level

Positive = Annotated[float, Meta(gt=0)]
_ENDLESS = 1e9  # a target's health to the arena, which knows nothing of `damage_shares`


class Group(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The values of a mark of the kind `attackers` or `defenders`."""

    stage: Annotated[int, Meta(ge=1)] = 1


class Objective(Group, frozen=True, kw_only=True):
    """The values of a mark of the kind `objective`. With neither `hold` nor `health`, a touch takes it."""

    # The pattern is so that a strategy can write it.
    name: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_-]*\Z", max_length=64)]
    hold: Positive | None = None  # seconds
    rewinds: bool = False  # whether a hold starts again once the last attacker has left
    health: Positive | None = None

    def __post_init__(self) -> None:
        if self.hold and self.health:
            raise ValueError("it has both `hold` and `health`")

    @property
    def kind(self) -> str:
        return "hold" if self.hold else "destroy" if self.health else "touch"


class Attack(NamedTuple):
    """How a side's attack went. Of two, the greater wins."""

    taken: int = 0  # objectives
    progress: float = 0.0  # summed over those that were open at the end
    earliness: float = 0.0  # minus the time at which it took its last


class Assault(GameMode):
    """Red attacks the map's objectives stage by stage, and then blue has to do better."""

    title, default_map, plays_like = "Assault", "stronghold", "assault"
    defaults = {"size": 5, "minutes": 20, "spawn_protection": 3}

    radii = {"touch": 60.0, "hold": 200.0, "destroy": 60.0}
    wave_seconds, wave_closed, wave_spread = 11.0, 7.0, 3.0
    objective_points = 10  # for players, shared by their part in it
    damage_shares = dict(shock_rifle=0.85, lightning_gun=0.85, assault_rifle=0.7, link_gun=0.67, minigun=0.65)

    @classmethod
    def fault_of(cls, level: Level) -> str | None:
        kinds = {"objective": Objective, "attackers": Group, "defenders": Group}
        for mark in (mark for mark in level.marks if mark.kind in kinds):
            try:
                msgspec.convert(dict(mark.values), kinds[mark.kind])
            except msgspec.ValidationError as error:
                return f"bad values in the {mark.kind} mark at {mark.position}: {error}"
        names = [mark.values["name"] for mark in level.marks if mark.kind == "objective"]
        if repeated := [name for name in names if names.count(name) > 1]:
            return f"two objectives named {repeated[0]}"
        return None if names else "no marks of the kind objective"

    def on_start(self) -> None:
        marks = [mark for mark in self.level.marks if mark.kind == "objective"]
        self.places = {msgspec.convert(dict(mark.values), Objective): mark.position for mark in marks}
        self.attacks = dict.fromkeys(SIDES, Attack())
        self.limit = self.settings.seconds / 2

    def on_round(self) -> None:
        self.attackers = SIDES[self.round - 1]
        self.left = {objective.name: objective for objective in self.places}
        self.done: dict[str, float] = defaultdict(float)  # by objective, from 0 to 1
        self.parts: dict[str, dict[Participant, float]] = defaultdict(lambda: defaultdict(float))
        self.delays: dict[Participant, float] = {}  # of those who have died, after a wave opens
        self.publish(attackers=self.attackers, ends_at=self.time + self.limit)
        self.publish(self.attackers, role="attack")
        self.publish(other_side(self.attackers), role="defend")
        self.announce(f"{self.attackers} attacks, and has {self.limit:.0f} s")
        for name in self.left:
            self.remove_marker(name)
        self.open_stage()

    def may_spawn(self, player: Participant) -> bool:
        if player not in self.delays:
            return True
        return self.round_time % self.wave_seconds >= self.wave_closed + self.delays[player]

    def spawn_places(self, player: Participant) -> list[Mark] | None:
        """Its role's latest group of marks."""
        kind = "attackers" if player.side == self.attackers else "defenders"
        groups = defaultdict(list)
        for mark in self.level.marks:
            if mark.kind == kind and (stage := int(mark.values.get("stage", 1))) <= self.stage:
                groups[stage].append(mark)
        return groups[max(groups)] if groups else None

    def on_kill(self, victim: Participant, killer: Participant | None) -> None:
        self.delays[victim] = self.random.uniform(0.0, self.wave_spread)

    def on_touch(self, player: Participant, name: str) -> None:
        if player.side == self.attackers and name in self.open and self.open[name].kind == "touch":
            self.advance(name, [player], 1.0)

    def on_shot(self, player: Participant, name: str, damage: float, weapon: str) -> None:
        if name in self.open and (health := self.open[name].health):
            self.advance(name, [player], damage * self.damage_shares.get(weapon, 1.0) / health)

    def on_tick(self, seconds: float) -> None:
        for name, objective in list(self.open.items()):
            if objective.hold:
                if holders := [each for each in self.markers[name].players if each.side == self.attackers]:
                    self.advance(name, holders, seconds / objective.hold)
                elif objective.rewinds:
                    self.done[name] = self.markers[name].progress = 0.0
                    self.parts[name].clear()
        if self.left and not self.open:
            self.open_stage()
        progress = round(sum(self.done[name] for name in self.open), 6)
        self.attacks[self.attackers] = self.attacks[self.attackers]._replace(progress=progress)
        self.tell()
        if not self.left or self.round_time >= self.limit:
            self.announce(f"{self.attackers} {'is out of time' if self.left else 'has taken everything'}")
            self.limit = min(self.limit, self.round_time)
            self.next_round() if self.round == 1 else self.end()

    def on_end(self) -> None:
        if len(set(self.attacks.values())) > 1:
            self.score(max(SIDES, key=self.attacks.__getitem__), 1)

    def open_stage(self) -> None:
        self.stage = min(objective.stage for objective in self.left.values())
        self.open = {name: each for name, each in self.left.items() if each.stage == self.stage}
        defenders = other_side(self.attackers)
        for name, objective in self.open.items():
            place, radius = self.places[objective], self.radii[objective.kind]
            if objective.health:
                self.add_target(name, place, _ENDLESS, radius, side=defenders, label=name)
            else:
                self.add_zone(name, place, radius, side=defenders, label=name)
        self.tell()

    def advance(self, name: str, players: list[Participant], share: float) -> None:
        share = min(share, 1.0 - self.done[name])
        self.done[name] = self.markers[name].progress = self.done[name] + share
        for player in players:
            self.parts[name][player] += share / len(players)
        if round(self.done[name], 6) < 1.0:
            return
        for player, part in self.parts[name].items():
            player.score += round(self.objective_points * part)
        del self.left[name], self.open[name]
        self.remove_marker(name)
        self.attacks[self.attackers] = Attack(len(self.places) - len(self.left), 0.0, -self.round_time)
        self.announce(f"{self.attackers} takes the {name} after {self.round_time:.0f} s")

    def tell(self) -> None:
        later = [each for name, each in self.left.items() if name not in self.open]
        following = min((each.stage for each in later), default=None)
        self.publish(
            stage=self.stage,
            objectives={name: self.places[each] for name, each in self.open.items()},
            next_objectives={each.name: self.places[each] for each in later if each.stage == following},
            kinds={name: each.kind for name, each in self.left.items()},
            progress={name: round(self.done[name], 2) for name in self.open},
        )
