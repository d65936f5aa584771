"""`stock` plays as UT2004's own bots do: choose an enemy, serve the objective, else fight, else collect."""

from fireteam.bots.bot import Bot
from fireteam.bots.combat.weapons import Choice
from fireteam.bots.memory.contacts import Contact
from fireteam.bots.memory.level_tables import Item
from fireteam.bots.navigation.base_routes import crossings
from fireteam.bots.team import Team
from fireteam.geometry.vec import Vec
from fireteam.teams import stock_judgement as judge
from fireteam.teams.stock_domination import PointPlay
from fireteam.teams.stock_judgement import GOOD_WEAPON, thousands

_ORDERS = ("attack", "defend", "attack", "attack", "attack", "defend", "freelance", "attack")
_AGGRESSIVENESS = 0.4
_GATHER_SECONDS = 8.0  # the longest that an attacker waits for company
_POST_SECONDS = 15.0  # at one defence spot
_DEFENDER_MEMORY = 4.0  # seconds
_LATE = 180.0  # seconds left, from when any deficit sends freelancers forward
_NIMBLE, _CUNNING = 3, 2  # skills from which a bot dodges and detours, and hides with the flag


class StockBot(Bot):
    def on_start(self) -> None:
        if self.settings.traits.objectives == "flags":
            self.crossings = crossings(self.level)
            self.posts = self.level.posts.get(self.side) or (self.our_flag.base,)
        else:
            self.crossings = self.posts = tuple(self.level.graph.nodes)
        self.post, self.post_until = self.posts[0], 0.0
        self.point_play = PointPlay(self) if self.settings.traits.objectives == "points" else None

    def on_spawn(self) -> None:
        self.spawned_at = self.time
        self.enemy: Contact | None = None
        self.choice: Choice | None = None
        self.next_combat_choice = self.next_item_choice = 0.0
        self.stands_still = self.chasing = self.hiding = False
        self.well_armed = False
        self.wanted: dict[tuple[float, str, float], Item | None] = {}  # answers that hold for a second
        self.crossing: Vec | None = self.random.choice(self.crossings)
        self.gather_until: float | None = None
        if self.point_play:
            self.point_play.reset()

    def on_pickup(self, event: object) -> None:
        self.wanted = {}
        self.well_armed = judge.own_rating(self) > GOOD_WEAPON

    def think(self) -> None:
        self.fight()
        if self.point_play:
            self.point_play.think()
        elif self.settings.traits.objectives != "flags":
            self.deathmatch()
        elif self.me.has_flag:
            self.run_home()
        elif not (self.recover_our_flag() or self.fetch_dropped_flag()):
            self.defend() if self.defends() else self.attack()

    def choose_weapon(self, distance: float) -> Choice:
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
        if self.skill >= _NIMBLE:
            self.evade()
        if self.me.adrenaline >= self.rules.max_adrenaline > 0 and not self.me.has_flag:
            runs_far = self.settings.traits.objectives == "flags" and not self.defends()
            self.combo(
                self.random.choice([name for name in self.rules.combos if name != "speed" or runs_far])
            )

    def deathmatch(self) -> None:
        """Take what lies near, fight what appears, hunt what was lost from view, collect, and else roam."""
        if self.collect(0.7, least=0.2) or (not self.well_armed and self.collect(3.0, least=0.6)):
            return
        if self.enemy:
            self.engage(self.enemy)
        elif not (self.collect(1.5, least=0.5) or self.hunt() or self.collect(10.0) or self.destination):
            self.go_to(self.random.choice(self.posts))

    def hunt(self) -> bool:
        quarry = self.enemies.nearest()
        if quarry is None or judge.relative_strength(self, quarry) > _AGGRESSIVENESS:
            return False
        return self.go_to(quarry) and self.destination is not None

    def defends(self) -> bool:
        if self.role != "freelance":
            return self.role == "defend"
        return self.lead > 0 or (self.lead >= -2 and self.time_left > _LATE and self.number % 2 == 1)

    def run_home(self) -> None:
        self.crossing = None
        self.combo("booster" if self.health < 40 else "speed")
        home = self.our_flag
        is_near = self.hiding or self.distance_to(home.base) < thousands(self, 2)
        self.hiding = home.state != "home" and self.skill >= _CUNNING and is_near
        if home.state == "dropped" and home.visible:
            self.go_to(home)
        elif self.hiding:
            if not self.collect(1.0, "our"):
                self.hold_post()
        elif self.skill < _NIMBLE or not self.collect(0.8, least=1.0):
            self.go_to(home.base)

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
        if self.chasing and not (flag.visible and self.go_to(flag)) and not self.collect(0.6, least=0.9):
            self.go_to(flag) or self.go_to(self.enemy_flag.base)
        return self.chasing

    def fetch_dropped_flag(self) -> bool:
        flag = self.enemy_flag
        return flag.state == "dropped" and (flag.visible or not self.defends()) and self.go_to(flag)

    def attack(self) -> None:
        flag = self.enemy_flag
        if flag.state == "taken":
            self.escort()
        elif self.distance_to(flag.base) < thousands(self, 1.5):
            self.go_to(flag.base)
        elif not self.collect(0.5 if self.well_armed else 5.0):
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
            if (
                self.enemy
                or not others
                or others.within(thousands(self, 1.5))
                or self.time > self.gather_until
            ):
                self.crossing = None

    def escort(self) -> None:
        carrier = self.enemy_flag.position
        if carrier is None:
            self.go_to(self.our_flag.base)
        elif self.distance_to(carrier) > thousands(self, 0.6):
            self.go_to(carrier)
        elif self.enemy:
            self.engage(self.enemy)
        elif not self.collect(0.5):
            self.stop()

    def defend(self) -> None:
        base = self.our_flag.base
        intruder = self.enemies.where(
            lambda enemy: (
                self.time - enemy.known_at < _DEFENDER_MEMORY
                and enemy.position.distance(base) < thousands(self, 2)
            )
        ).nearest()
        if self.enemy and self.distance_to(base) < thousands(self, 2) and self.well_armed:
            self.engage(self.enemy)
        elif intruder and self.well_armed:
            self.go_to(intruder)
        elif not self.collect(1.0 if self.well_armed else 5.0, "our", least=0.35):
            self.hold_post()

    def engage(self, enemy: Contact) -> None:
        """Retreat from a stronger enemy; else stand and shoot, or strafe."""
        caution = 0.35 - 0.05 * self.skill if self.well_armed else 0.0
        if judge.relative_strength(self, enemy) > _AGGRESSIVENESS + caution and self.collect(1.5, least=0.4):
            return
        if self.stands_still or not self.strafe(enemy, thousands(self, 0.7)):
            self.stop()

    def hold_post(self) -> None:
        if self.time > self.post_until:
            self.post, self.post_until = self.random.choice(self.posts), self.time + _POST_SECONDS
        self.go_to(self.post)

    def collect(self, reach: float, part: str = "any", least: float = 0.1) -> bool:
        """Go for the most desirable item within `reach` thousand units."""
        if self.time >= self.next_item_choice:
            self.next_item_choice, self.wanted = self.time + 1.0, {}
        if (question := (reach, part, least)) not in self.wanted:
            armed = self.well_armed = judge.own_rating(self) > GOOD_WEAPON
            near = self.items.useful.in_part(part).within(thousands(self, reach))
            self.wanted[question] = near.best(lambda item: judge.desirability(self, item, armed) - least)
        return (item := self.wanted[question]) is not None and self.go_to(item)


class Stock(Team):
    def create_bot(self, number: int, role: str) -> Bot:
        bot = StockBot()
        bot.role = _ORDERS[number % len(_ORDERS)]
        return bot
