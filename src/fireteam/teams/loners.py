"""`loners`: individual fighters who never use the radio."""

import fireteam as ft

# Distances are in seconds of running.
_DUEL_RANGE = 3.0  # within which a loner stops to fight
_FIGHTING_DISTANCE = 1.5
_DETOUR = 1.0  # that an ordinary item is worth on the way to the enemy's base
_HOME_RANGE = 8.0  # from the flag, that a guard roams
_TRAIL = 4.0  # seconds for which a flag that was seen is chased
_HURT = 50  # health


class Loner(ft.Bot):
    reports = False

    def on_start(self) -> None:
        self.second = self.rules.movement.run_speed
        self.finder = ft.ItemFinder(self)

    def think(self) -> None:
        visible = self.enemies.visible
        enemy = visible.with_flag.nearest() or (self.target if self.target in visible else visible.nearest())
        if enemy:
            self.shoot(enemy)
            self.evade()
            self.combo("booster" if self.health < _HURT else "speed" if self.me.has_flag else "berserk")
        elif not self.dodge_ahead() and (heard := self.enemies.within(_DUEL_RANGE * self.second).nearest()):
            self.glance(heard)
        ours, theirs = self.our_flag, self.enemy_flag
        if any(self.is_worth_chasing(flag) and self.go_to(flag) for flag in (ours, theirs)):
            return
        if self.me.has_flag:
            self.travel(ours.base, _DETOUR / 3)
        elif (
            enemy
            and self.should_duel(self.distance_to(enemy))
            and self.strafe(enemy, _FIGHTING_DISTANCE * self.second)
        ):
            return
        elif self.role == "guard" and ours.state == "home":
            self.guard()
        else:
            self.travel(theirs.base, _DETOUR)

    def is_worth_chasing(self, flag: ft.FlagBelief) -> bool:
        is_stolen = flag.state == "taken" and flag is self.our_flag
        to_be_had = flag.state == "dropped" or (is_stolen and not self.me.has_flag)
        return to_be_had and self.time - flag.known_at < _TRAIL and flag.known_at > flag.since

    def should_duel(self, distance: float) -> bool:
        is_armed = len(self.me.weapons) > len(self.rules.start_weapons)
        flag_is_near = (
            self.enemy_flag.state == "home" and self.distance_to(self.enemy_flag) < _DUEL_RANGE * self.second
        )
        return is_armed and distance < _DUEL_RANGE * self.second and not flag_is_near

    def travel(self, goal: ft.Vec, detour: float) -> None:
        item = self.finder.on_the_way(goal, detour * self.second)
        if not (item and self.go_to(item)):
            self.go_to(goal)

    def guard(self) -> None:
        base, reach = self.our_flag.base, _HOME_RANGE * self.second
        near = self.items.useful.in_part("our").within(reach)
        item = near.best(lambda item: ft.item_worth(self, item) - item.position.distance(base) / reach)
        self.go_to(item or base)


class Loners(ft.Team):
    bot = Loner
    roles = {"raid": 3, "guard": 2}  # noqa: RUF012
