"""Turn "shoot at that" into orders for the hands: choose the weapon, and cease fire in the end."""

import abc
import math
from collections.abc import Callable

from fireteam.bots.combat.weapons import Choice, WeaponPreferences, is_loaded
from fireteam.bots.memory.contacts import NEVER, Contact
from fireteam.common.errors import unknown
from fireteam.game.orders import Face, Order, Shoot, Switch
from fireteam.game.percept import Percept, Projectile, Self
from fireteam.game.rules import Rules
from fireteam.game.world import Seat
from fireteam.geometry.vec import Vec

_OUT_OF_SIGHT = 1.0  # seconds after which fire ceases
_GLANCE = 1.0  # seconds for which the bot looks where a hit came from
_READY_RANGE = 2.5  # seconds of running at which the next fight is expected
_IDLE_CHOICE = 1.0  # seconds between choices of weapon outside a fight
_HOLD_FIRE, _LOOK_AHEAD = Shoot(), Face()


class Picker(abc.ABC):
    """One bot's own chooser, which may remember and may look at the bot's target."""

    @abc.abstractmethod
    def __call__(self, distance: float) -> Choice: ...

    @abc.abstractmethod
    def scores(self) -> dict[Choice, float]:
        """What it made of each owned and loaded weapon at its last choice."""

    def damage_rates(self, distance: float) -> dict[Choice, float]:
        """What it expects of each mode at a distance, owned or not. Empty if it has no such notion."""
        return {}


class PickerMaker(abc.ABC):
    """Used in place of a chooser. Bots and matches share it, so whatever changes is in its pickers."""

    @abc.abstractmethod
    def picker(self, gunner: "Gunner") -> Picker: ...


class Gunner:
    percept: Percept  # this tick's

    def __init__(self, rules: Rules, seat: Seat, seed: int) -> None:
        self.rules, self.seat, self.seed = rules, seat, seed
        self._picker: Picker | None = None
        self._picker_maker: PickerMaker | None = None
        self.reset()

    def reset(self) -> None:
        """For a new life."""
        self.target: Contact | Projectile | Vec | None = None
        self.secondary: bool | None = None  # None leaves the mode to the chooser
        self.charge = 0.0
        self.weapon: str | None = None  # the author's own choice
        self.last_asked: tuple[Self, float] | None = None  # what `weapon_preferences` was last given
        self.facing: Contact | Vec | None = None
        self._glance: Vec | None = None
        self._glance_until = self._seen_at = self._chosen_at = NEVER
        self._shooting, self._faced, self._asked_for = _HOLD_FIRE, _LOOK_AHEAD, ""

    def shoot(
        self, target: Contact | Projectile | Vec, secondary: bool | None, charge: float, now: float
    ) -> None:
        self._seen_at = self._seen_at if target is self.target else now
        self.target, self.secondary, self.charge = target, secondary, charge

    def glance(self, place: Vec, now: float) -> None:
        """Look somewhere for a moment, unless the bot was told to face something else."""
        self._glance, self._glance_until = place, now + _GLANCE

    def picker_for(self, maker: object) -> Picker | None:
        """Made at the first call, which refuses a model for another game. None for a plain chooser."""
        if self._picker_maker is not maker:
            if not isinstance(maker, PickerMaker):
                return None
            self._picker, self._picker_maker = maker.picker(self), maker
        return self._picker

    def scores(self, chooser: object) -> dict[Choice, float]:
        """What the chooser made of each owned and loaded weapon at its last choice. Empty if unknown."""
        if self._picker and self._picker_maker is chooser:
            return self._picker.scores()
        if self.last_asked and isinstance(chooser, WeaponPreferences):
            return chooser._scores(self.rules, *self.last_asked)
        return {}

    def work(self, percept: Percept, chooser: Callable[[float], Choice], orders: list[Order]) -> None:
        target, now = self.target, percept.time
        if type(target) is Contact:
            if target.visible:
                self._seen_at = now
            if target.known_at == NEVER or now - self._seen_at > _OUT_OF_SIGHT:
                target = self.target = None
        elif type(target) is Projectile and not _is_in_view(target, percept):
            target = self.target = None
        shot, look = _HOLD_FIRE, self.facing or (self._glance if now < self._glance_until else None)
        if target is not None:
            aim, place = (target, target) if isinstance(target, Vec) else (target.id, target.position)
            secondary = self._arm(percept, chooser, math.dist(percept.me.position, place), orders)
            shot = self._shooting
            if not (shot.target == aim and shot.secondary == secondary and shot.charge == self.charge):
                shot = Shoot(aim, secondary, self.charge, type(target) is Projectile)
            if type(target) is Contact:
                look = target
        elif now - self._chosen_at >= _IDLE_CHOICE or (self.weapon and self.weapon != self._asked_for):
            self._arm(percept, chooser, _READY_RANGE * self.rules.movement.run_speed, orders)
        if shot is not self._shooting:
            self._shooting = shot
            orders.append(shot)
        faced = (look.id if look.visible else look.position) if isinstance(look, Contact) else look
        if faced != self._faced.target:
            self._faced = Face(faced)
            orders.append(self._faced)

    def _arm(
        self, percept: Percept, chooser: Callable[[float], Choice], distance: float, orders: list[Order]
    ) -> bool:
        """Ask for the right weapon, and tell which mode of it to fire."""
        me, self._chosen_at = percept.me, percept.time
        if self.weapon and is_loaded(self.rules, me, (self.weapon, bool(self.secondary))):
            weapon, secondary = self.weapon, self.secondary
        else:
            choice = chooser(distance)
            if not isinstance(choice, Choice):
                raise TypeError(f"choose_weapon must return an ft.Choice(weapon, secondary), not {choice!r}")
            weapon, secondary = choice.weapon, choice.secondary
            if weapon not in self.rules.weapons:
                raise unknown("weapon from choose_weapon", str(weapon), self.rules.weapons)
        if weapon != self._asked_for or weapon not in me.weapons:
            self._asked_for = weapon
            orders.append(Switch(weapon))
        return bool(secondary) if self.secondary is None else self.secondary


def _is_in_view(projectile: Projectile, percept: Percept) -> bool:
    return any(seen.id == projectile.id for seen in percept.projectiles)
