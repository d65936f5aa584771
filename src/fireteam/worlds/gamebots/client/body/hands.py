"""Keep the server's trigger as a standing order wants it."""

import math
from collections.abc import Container

from fireteam.game.orders import Fire, Shoot
from fireteam.game.rules import FireMode, Rules
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.client.body.inventory import Inventory
from fireteam.worlds.gamebots.protocol import commands
from fireteam.worlds.gamebots.protocol.values import Command

Aim = str | Vec | None  # the server's id of something in view, or a point

_TAP = 0.09  # seconds for which a trigger is held at the least
_SWITCH_PATIENCE = 2.5  # seconds after which a change of weapon is asked for again
_REPEAT = 0.5  # seconds after which SHOOT is repeated if the server is not firing


class Hands:
    def __init__(self, rules: Rules, inventory: Inventory, on_release: Container[tuple[str, bool]]) -> None:
        self._rules, self._inventory, self._on_release = rules, inventory, on_release
        self.order: Shoot | Fire = Shoot()
        self.secondary = False  # of the last pull
        self.released: list[tuple[str, bool, float]] = []  # charged shots, with their time, for the taking
        self._pulled: commands.SHOOT | None = None
        self._pulled_at = self._sent_at = self._free_at = self._asked_at = -math.inf
        self._chosen = self._wanted = self._charging = ""  # `_wanted` is `_chosen` until that is in hand

    @property
    def is_told_to_fire(self) -> bool:
        return isinstance(self.order, Fire) or self.order.target is not None

    def switch(self, weapon: str, now: float) -> list[Command]:
        """Naming the held weapon would stop its fire, so that is done only to call off a change."""
        self._chosen = weapon if weapon in self._inventory.ids else self._chosen
        if weapon not in self._inventory.ids or weapon == (self._wanted or self._inventory.held):
            return []
        self._wanted, self._asked_at, self._pulled, self._charging = weapon, now, None, ""
        return [commands.CHANGEWEAPON(self._inventory.ids[weapon])]

    def changed(self, now: float) -> None:
        """A new weapon is in hand, and the server has let go of the trigger."""
        self._pulled, self._charging, self._free_at = None, "", now
        inventory = self._inventory
        # The game raises a weapon that it rates higher as soon as it is picked up. The bot's choice stands.
        if inventory.held == inventory.newest and not self._wanted and inventory.is_loaded(self._chosen):
            self._wanted, self._asked_at, inventory.newest = self._chosen, -math.inf, ""

    def is_idle(self, now: float) -> None:
        """The server says that the bot is not firing."""
        if self._pulled and not self._charging and now - self._sent_at > _REPEAT:
            self._sent_at = -math.inf

    def work(self, aim: Aim, now: float) -> list[Command]:
        held = self._inventory.held
        if self._wanted == held or self._wanted not in self._inventory.ids:
            self._wanted = ""
        elif now - self._asked_at > _SWITCH_PATIENCE:
            weapon, self._wanted = self._wanted, ""
            return self.switch(weapon, now)
        if not (held or self._wanted):  # the game has raised one that the rules lack, such as the redeemer
            usual = self._chosen if self._chosen in self._inventory.ids else self._rules.start_weapons[-1]
            return self._release(now) + self.switch(usual, now)
        secondary = self.order.secondary
        if self._wanted or aim is None or (self._pulled and secondary != self.secondary):
            return self._release(now)
        mode = self._mode(held, secondary)
        if self._charging and now - self._pulled_at >= max(_TAP, min(self.order.charge, mode.full_charge)):
            return self._release(now)
        on_release = (held, secondary) in self._on_release
        if on_release and not self._pulled:
            if now < self._free_at or self._inventory.ammo.get(mode.ammo, 0) < mode.ammo_cost:
                return []
            self._pulled_at, self._charging = now, held
        place, id = (aim, None) if isinstance(aim, Vec) else (None, aim)
        pull = commands.SHOOT(place, id, secondary)
        if pull == self._pulled and self._sent_at > -math.inf:
            return []
        self._pulled, self._sent_at, self.secondary = pull, now, secondary
        return [pull]

    def _mode(self, weapon: str, secondary: bool) -> FireMode:
        return self._rules.weapons[weapon].modes[-1 if secondary else 0]

    def _release(self, now: float) -> list[Command]:
        if not self._pulled:
            return []
        if self._charging:
            self.released.append((self._charging, self.secondary, now))
            self._free_at = now + self._mode(self._charging, self.secondary).refire
        self._pulled, self._charging = None, ""
        return [commands.STOPSHOOT()]
