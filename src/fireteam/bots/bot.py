"""`Bot`: the class that an author subclasses."""

import math
from functools import cached_property
from typing import Any

from fireteam.bots.combat.gunner import PickerMaker
from fireteam.bots.combat.weapons import USUAL_PREFERENCES, Choice, Chooser
from fireteam.bots.kernels import dodging
from fireteam.bots.kernels.navigation import GIVEN_UP, GOING, NO_ROUTE
from fireteam.bots.knowledge import Knowledge
from fireteam.bots.knowledge import Where as Where
from fireteam.bots.memory.contacts import Contact
from fireteam.bots.memory.flags import FlagBelief
from fireteam.bots.memory.level_tables import Item
from fireteam.bots.memory.points import PointBelief
from fireteam.bots.mind import Mind
from fireteam.bots.navigation.refusal import Refusal
from fireteam.bots.reserved_names import yielding
from fireteam.bots.tactics import Tactics
from fireteam.common.errors import InputError, UserCodeError, choose
from fireteam.game.events import Damaged, FlagChanged, Hit, Kill, PickedUp, PointTaken
from fireteam.game.flat.records import JUMP, RESPAWN, START_COMBO, THROW
from fireteam.game.orders import Say
from fireteam.geometry.places import as_number, as_point
from fireteam.geometry.triples import ZERO
from fireteam.geometry.vec import Triple, Vec
from fireteam.physics.state import NOTHING

_MAYBE_LOST = FlagBelief, PointBelief
_REFUSALS = {NO_ROUTE: Refusal.NO_ROUTE, GIVEN_UP: Refusal.GIVEN_UP}


class Bot(Knowledge):
    """One player. Implement `think`. An order to move, face or shoot persists until replaced or done."""

    _reserved = Knowledge._reserved | {"can_dodge"}

    reports = True  # whether it reports its position, enemies, flags and items to its teammates
    obeys_radio = True  # whether a teammate's `RadioOrder` takes its legs, as a commander's order does
    weapon_preferences: Chooser | PickerMaker = USUAL_PREFERENCES

    @cached_property
    def tactics(self) -> Tactics:
        """Cover, rays, routes at your own costs, formations and a taboo set."""
        return Tactics(self._mind, self.go_to)

    def think(self) -> None:
        """Decide what to do. Called on every tick of a life."""

    def react(self) -> bool:
        """Called in place of `think` while a commander's or a radio order lasts. True keeps the legs for now.

        Unless overridden it runs `think`, with no say over where the bot goes.
        """
        self._mind.legs_are_taken = True
        try:
            self.think()
        finally:
            self._mind.legs_are_taken = False
        return False

    def choose_weapon(self, distance: float) -> Choice:
        """The weapon and mode for a target at this distance."""
        if callable(chooser := self.weapon_preferences):
            self._mind.gunner.last_asked = self.me, distance
            return chooser(self.rules, self.me, distance)
        try:
            picker = self._mind.gunner.picker_for(chooser)
        except InputError as error:
            raise UserCodeError(str(error)) from None  # the fault is in a file, so a traceback is no help
        if picker is None:
            kinds = "ft.WeaponPreferences({...}), ft.WeaponModel(...) or ft.RandomWeapon()"
            raise TypeError(f"weapon_preferences must be an {kinds}")
        return picker(distance)

    # Hooks. They run before `think`; those for a time when the bot was dead run when it is back.

    def on_start(self) -> None:
        """Called once, on the first tick."""

    def on_spawn(self) -> None:
        """Called at the start of each life."""

    def on_death(self, event: Kill) -> None:
        """The bot was killed."""

    def on_kill(self, event: Kill) -> None:
        """The bot killed another player."""

    def on_damage(self, event: Damaged) -> None:
        """The bot was hurt."""

    def on_hit(self, event: Hit) -> None:
        """The bot hurt a player."""

    def on_pickup(self, event: PickedUp) -> None:
        """The bot took an item."""

    def on_flag(self, event: FlagChanged) -> None:
        """Either flag was taken, dropped, returned or captured."""

    def on_point(self, event: PointTaken) -> None:
        """A point of Domination changed hands."""

    def on_message(self, sender: Contact, message: Any) -> None:
        """A teammate sent a message. The automatic reports arrive here too."""

    def on_stuck(self) -> None:
        """The bot is stuck. Fireteam is already trying to free it."""

    # Legs.

    def go_to(self, place: Where) -> bool:
        """Follow a route to a place. Or else return False, set `why_refused` and keep the previous order."""
        mind = self._mind
        if mind.legs_are_taken:
            mind.refusal = Refusal.UNDER_ORDERS
            return False
        point: Any = place
        kind = spot = NOTHING
        if type(place) is not Vec:
            if isinstance(place, _MAYBE_LOST) and place.position is None:
                mind.refusal = Refusal.UNKNOWN_PLACE
                return False
            point = as_point(place)
            if type(place) is Item:
                kind, spot = mind.items.numbers_of(place)
        if (answer := mind.navigator.head_for(point, kind, spot)) == NOTHING:
            as_point(point)  # which says what is wrong with it
        mind.refusal = _REFUSALS.get(answer)
        return answer == GOING

    @yielding
    def why_refused(self) -> Refusal | None:
        """Why the last `go_to` returned False; None if it returned True."""
        return self._mind.refusal

    def steer(self, direction: Triple, pace: float = 1.0) -> None:
        """Run in a direction, even into a wall or off a ledge. `pace` is a share of the full speed."""
        if hasattr(direction, "position"):
            raise TypeError(
                f"steer takes a direction, such as its position minus the bot's, not {direction!r}"
            )
        if not 0 <= as_number(pace, "pace") <= 1:
            raise ValueError(f"pace must be from 0 to 1, not {pace!r}")
        x, y, _ = as_point(direction)
        if not self._mind.legs_are_taken:
            size = math.hypot(x, y) or 1.0
            self._mind.navigator.steer((x / size * pace, y / size * pace, 0.0))

    def stop(self) -> None:
        """Stop moving."""
        if not self._mind.legs_are_taken:
            self._mind.navigator.stop()

    def strafe(self, enemy: Where, keep: float | None = None) -> bool:
        """Run from side to side, at about the distance `keep`. Call it on each tick. False if blocked."""
        if keep is not None and not as_number(keep, "keep") >= 0:
            raise ValueError(f"keep must be a distance, not {keep!r}")
        place = self._mind.footwork.strafe_to(self.me.position, self.time, as_point(enemy), keep)
        return place is not None and self.go_to(place)

    def weave(self, enemy: Where) -> None:
        """Zigzag along the route where it runs towards or away from an enemy. Call it on each tick."""
        self._mind.navigator.weave(as_point(enemy))

    def jump(self, double: bool = False) -> None:
        """Jump, whatever lies ahead."""
        self._mind.order_once(JUMP, NOTHING, bool(double))

    def dodge(self, direction: Triple, double: bool = False) -> None:
        """Dodge in a direction, even off a ledge. `evade` and `dodge_towards` check for floor first."""
        self._mind.try_dodge(dodging.BLINDLY, as_point(direction), bool(double))

    def dodge_towards(self, place: Where) -> bool:
        """Dodge if the bot can, and there is floor to land on."""
        return self._mind.try_dodge(dodging.TOWARDS, as_point(place), False)

    def dodge_ahead(self) -> bool:
        """Dodge along the route, which is quicker than running, unless a bend or the goal is too near."""
        return self._mind.try_dodge(dodging.AHEAD, ZERO, False)

    def evade(self) -> bool:
        """Dodge a projectile that is about to hit, if there is one and it can be done."""
        return self._mind.try_dodge(dodging.EVADE, ZERO, False)

    def respawn(self) -> None:
        """Commit suicide, and so start a new life."""
        self._mind.order_once(RESPAWN, NOTHING, False)

    @property
    def can_dodge(self) -> bool:
        """Whether the bot is on plain ground, and its last dodge is long enough ago."""
        return self._mind.try_dodge(dodging.ASK, ZERO, False)

    # Hands.

    def shoot(self, target: Where, *, secondary: bool | None = None, charge: float = 0.0) -> None:
        """Fire at a player until it dies or is lost from view, or at a place until `cease_fire`."""
        if charge or type(charge) is not float:
            _check_charge(charge)
        self._mind.gunner.shoot(target, NOTHING if secondary is None else bool(secondary), charge)

    def shoot_ahead(self, *, secondary: bool = False, charge: float = 0.0) -> None:
        """Fire along the bot's view, wherever that turns, until `cease_fire`."""
        _check_charge(charge)
        self._mind.gunner.shoot_ahead(bool(secondary), charge)

    def cease_fire(self) -> None:
        """Stop shooting."""
        self._mind.gunner.cease_fire()

    def face(self, target: Where | None) -> None:
        """Look there whenever not shooting. With None, look where the legs go."""
        self._mind.gunner.face(target)

    def turn_to(self, yaw: float, pitch: float = 0.0) -> None:
        """`face` a direction. Angles are in radians: yaw from +x towards +y, and pitch upwards."""
        self._mind.gunner.turn(yaw, pitch)

    def turn_by(self, angle: float, pitch: float = 0.0) -> None:
        """`turn_to` so many radians from the present yaw, by the shorter way. Left is positive."""
        self._mind.gunner.turn(self.me.yaw + as_number(angle, "angle"), pitch)

    def glance(self, target: Where) -> None:
        """Look there for a second, unless the bot is shooting or was told to face something."""
        self._mind.gunner.glance(as_point(target))

    def use_weapon(self, name: str | None) -> None:
        """Use only this weapon while it is loaded, for this life. None leaves it to `choose_weapon`."""
        self._mind.gunner.keep_to(None if name is None else choose("weapon", name, self.rules.weapons))

    def throw_weapon(self) -> None:
        """Throw away the weapon in hand."""
        self._mind.order_once(THROW, NOTHING, False)

    def combo(self, name: str) -> bool:
        """Spend full adrenaline. False if there is too little, one is running, or the world has no combos."""
        if not self.rules.combos:
            return False
        name = name if name in self.rules.combos else choose("combo", name, self.rules.combos)
        if ready := self.me.adrenaline >= self.rules.max_adrenaline and not self.me.combo:
            self._mind.order_once(START_COMBO, self._mind.names.combos.number(name), False)
        return ready

    # Radio.

    @yielding
    def radio_order(self) -> str | None:
        """The order that a teammate last gave it: "attack", "defend" or "follow". None if it is free."""
        return self._mind.radio_order.kind if self._mind.radio_order else None

    def say(self, message: Any, to: Contact | None = None) -> None:
        """Send anything to one teammate, or to all. It arrives on the next tick."""
        if to is not None and not (isinstance(to, Contact) and to.side == self.side):
            raise TypeError(f"a message goes to a teammate, not to {to!r}")
        self._mind.say(Say(message, None if to is None else to.id))


def _check_charge(charge: float) -> None:
    if not 0 <= as_number(charge, "charge") < 1e6:
        raise ValueError(f"charge must be a number of seconds, not {charge!r}")


def mind_of(bot: Bot) -> Mind:
    """For the platform's other packages. It is no member, so that it takes no name from a bot's author."""
    return bot._mind
