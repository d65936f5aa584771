"""What `stock` does in every mode: fight, and collect items."""

from collections.abc import Sequence

import fireteam as ft
from fireteam.teams import stock_judgement as judge
from fireteam.teams.stock_judgement import GOOD_WEAPON, thousands

NIMBLE = 3  # skill from which a bot dodges and detours
_AGGRESSIVENESS = 0.4
_LATE = 180.0  # seconds left, from when any deficit sends freelancers forward


class StockFighter(ft.Bot):
    posts: Sequence[ft.Vec]  # to roam between

    def on_spawn(self) -> None:
        self.enemy: ft.Contact | None = None
        self.choice: ft.Choice | None = None
        self.next_combat_choice = self.next_item_choice = 0.0
        self.stands_still = self.well_armed = False
        self.wanted: dict[tuple[float, str, float], ft.Item | None] = {}  # answers that hold for a second

    def on_pickup(self, event: object) -> None:
        self.wanted = {}
        self.well_armed = judge.own_rating(self) > GOOD_WEAPON

    def choose_weapon(self, distance: float) -> ft.Choice:
        if self.choice is None or not self.enemy:
            self.choice = judge.best_weapon(self, distance)
        return self.choice

    def fight(self) -> None:
        visible = self.enemies.visible
        if not visible:
            if self.enemy:
                self.enemy = None
            return
        if self.time >= self.next_combat_choice or not (self.enemy and self.enemy.visible):
            self.next_combat_choice = self.time + 1.2 - 0.09 * self.skill
            self.enemy = max(visible, key=lambda enemy: judge.threat(self, enemy, self.enemy))
            self.stands_still = self.random.random() < 1.17 - 0.17 * self.skill
            self.choice = None
        self.shoot(self.enemy)
        if self.skill >= NIMBLE:
            self.evade()
        if self.me.adrenaline >= self.rules.max_adrenaline > 0 and not self.me.has_flag:
            runs_far = self.settings.traits.objectives == "flags" and not self.defends()
            combos = [name for name in self.rules.combos if name != "speed" or runs_far]
            self.combo(self.random.choice(combos))

    def deathmatch(self) -> None:
        """Take what lies near, fight what appears, hunt what was lost from view, collect, and else roam."""
        if not (self.skirmish() or self.hunt() or self.collect(10.0) or self.destination):
            self.go_to(self.random.choice(self.posts))

    def skirmish(self) -> bool:
        """Deal with the items and the enemy at hand. False if there are none."""
        if self.collect(0.7, least=0.2) or (not self.well_armed and self.collect(3.0, least=0.6)):
            return True
        if self.enemy:
            self.engage(self.enemy)
            return True
        return self.collect(1.5, least=0.5)

    def hunt(self) -> bool:
        quarry = self.enemies.nearest()
        if quarry is None or judge.relative_strength(self, quarry) > _AGGRESSIVENESS:
            return False
        return self.go_to(quarry) and self.destination is not None

    def defends(self) -> bool:
        if self.role != "freelance":
            return self.role == "defend"
        return self.lead > 0 or (self.lead >= -2 and self.time_left > _LATE and self.number % 2 == 1)

    def engage(self, enemy: ft.Contact) -> None:
        """Retreat from a stronger enemy; else stand and shoot, or strafe."""
        caution = 0.35 - 0.05 * self.skill if self.well_armed else 0.0
        if judge.relative_strength(self, enemy) > _AGGRESSIVENESS + caution and self.collect(1.5, least=0.4):
            return
        if self.stands_still or not self.strafe(enemy, thousands(self, 0.7)):
            self.stop()

    def collect(self, reach: float, part: str = "any", least: float = 0.1) -> bool:
        """Go for the most desirable item within `reach` thousand units."""
        if self.time >= self.next_item_choice:
            self.next_item_choice, self.wanted = self.time + 1.0, {}
        if (question := (reach, part, least)) not in self.wanted:
            armed = self.well_armed = judge.own_rating(self) > GOOD_WEAPON
            near = self.items.useful.in_part(part).within(thousands(self, reach))
            if (categories := self.settings.traits.pickups) is not None:
                near = near.of(*categories)
            self.wanted[question] = near.best(lambda item: judge.desirability(self, item, armed) - least)
        return (item := self.wanted[question]) is not None and self.go_to(item)
