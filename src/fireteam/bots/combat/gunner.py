"""Tell the compiled gunner what to shoot at, and ask a bot's own chooser for it which weapon to use."""

import abc
import math
from collections.abc import Callable, Sequence

from fireteam.bots.combat.weapons import Choice, WeaponPreferences, options_of
from fireteam.bots.kernels.hands import TO_FACE, TO_GLANCE, TO_SHOOT, take_target
from fireteam.bots.kernels.state import MindRecord
from fireteam.bots.memory.contacts import Contact
from fireteam.bots.memory.now import Now
from fireteam.common.errors import unknown
from fireteam.common.kernel import bind
from fireteam.common.records import share
from fireteam.game.flat.records import ALONG_VIEW, AT_ANGLES, AT_PLAYER, AT_POINT, AT_PROJECTILE, NOWHERE
from fireteam.game.orders import check_angles
from fireteam.game.percept import Projectile, Self
from fireteam.game.world import Briefing, Seat
from fireteam.geometry.places import as_point
from fireteam.geometry.triples import ZERO
from fireteam.geometry.vec import Vec
from fireteam.physics.state import NOTHING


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
    def __init__(
        self, mind: MindRecord, briefing: Briefing, seat: Seat, now: Now, contacts: Sequence[Contact]
    ) -> None:
        self.record, self._target, self._contacts = mind.gunner, mind.gunner.target, contacts
        self.rules, self.seat, self.seed, self.now = briefing.rules, seat, briefing.settings.seed, now
        self._take_target = bind(take_target, share(mind))
        self._numbers = {name: number for number, name in enumerate(self.rules.weapons)}
        self._picker: Picker | None = None
        self._picker_maker: PickerMaker | None = None
        self.last_asked: tuple[Self, float] | None = None  # what Python last gave `weapon_preferences`

    @property
    def target(self) -> Contact | Vec | None:
        """What the bot is shooting at. A projectile counts as the place where it was."""
        if (kind := self._target.kind) == AT_PLAYER:
            return self._contacts[self._target.id]
        return None if kind in (NOWHERE, ALONG_VIEW) else Vec(*self._target.point)

    def shoot(self, target: object, secondary: int, charge: float) -> None:
        if type(target) is Contact:
            self._take_target(TO_SHOOT, AT_PLAYER, self._contacts[target.id].id, ZERO, secondary, charge)
        elif isinstance(target, Projectile):
            self._take_target(TO_SHOOT, AT_PROJECTILE, target.id, as_point(target), secondary, charge)
        else:
            self._take_target(TO_SHOOT, AT_POINT, NOTHING, as_point(target), secondary, charge)

    def shoot_ahead(self, secondary: int, charge: float) -> None:
        self._take_target(TO_SHOOT, ALONG_VIEW, NOTHING, ZERO, secondary, charge)

    def turn(self, yaw: float, pitch: float) -> None:
        check_angles(yaw, pitch)
        self._take_target(
            TO_FACE, AT_ANGLES, NOTHING, (float(yaw) % math.tau, float(pitch), 0.0), NOTHING, 0.0
        )

    def cease_fire(self) -> None:
        self._target.kind = NOWHERE

    def face(self, target: object) -> None:
        if type(target) is Contact:
            self._take_target(TO_FACE, AT_PLAYER, self._contacts[target.id].id, ZERO, NOTHING, 0.0)
        elif target is None:
            self._take_target(TO_FACE, NOWHERE, NOTHING, ZERO, NOTHING, 0.0)
        else:
            self._take_target(TO_FACE, AT_POINT, NOTHING, as_point(target), NOTHING, 0.0)

    def glance(self, place: Vec) -> None:
        """Look somewhere for a moment, unless the bot was told to face something else."""
        self._take_target(TO_GLANCE, AT_POINT, NOTHING, place, NOTHING, 0.0)

    def keep_to(self, weapon: str | None) -> None:
        self.record.weapon = NOTHING if weapon is None else self._numbers[weapon]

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
        if not isinstance(chooser, WeaponPreferences):
            return {}
        if self.last_asked and (self.record.has_own_chooser or self.last_asked[0] is self.now.me):
            return chooser._scores(self.rules, options_of(self.rules, self.last_asked[0]), self.last_asked[1])
        if self.record.has_own_chooser:
            return {}
        return chooser._scores(self.rules, self.record.options, self.record.distance)

    def ask(self, chooser: Callable[[float], Choice]) -> None:
        choice = chooser(self.record.distance)
        if not isinstance(choice, Choice):
            raise TypeError(f"choose_weapon must return an ft.Choice(weapon, secondary), not {choice!r}")
        if choice[0] not in self._numbers:
            raise unknown("weapon from choose_weapon", str(choice.weapon), self._numbers)
        self.record.choice = 2 * self._numbers[choice[0]] + bool(choice[1])
