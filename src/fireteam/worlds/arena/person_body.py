"""A person's keys and mouse, as orders to a body. The numbers are UT2004's for a human player."""

import math
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from fireteam.game.controls import Controls, Deed
from fireteam.game.orders import Dodge, Fire, Jump, Order, Respawn, Shoot, StartCombo, Steer, Switch, Throw
from fireteam.game.rules import FireMode
from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.state import Actor, ArenaState

_LANDING_SHARE, _LANDING_REST = 0.1, 0.35  # of its speed that a dodge keeps on landing; seconds to the next
_HELD = 1.0  # any charge above 0 keeps a person's shot in the weapon


class PersonBody:
    def __init__(self, state: ArenaState, actor: Actor, obey: Callable[[Sequence[Order]], None]) -> None:
        self._state, self._actor, self._obey = state, actor, obey
        actor.fighter.is_person = True
        self.turned = 0  # times that the world has turned it, as a spawn or a teleporter does
        self._yaw = actor.life.yaw
        self._controls = Controls()
        self._click: Controls | None = None  # the first pull of a trigger since the last step
        self._deeds: dict[str, Deed] = {}
        self._is_dodging = False
        self._owned: tuple[str, ...] = ()  # in the last step

    def take(self, given: Controls | Deed) -> None:
        """However many come, a step has one of each kind."""
        if isinstance(given, Deed):
            self._deeds[given.kind] = given
            return
        if given.fire > self._controls.fire or given.second > self._controls.second:
            self._click = self._click or given
        self._controls = given

    def let_go(self) -> None:
        self._controls = replace(self._controls, ahead=0, right=0, fire=False, second=False)
        self._click, self._deeds = None, {}

    def notice_turn(self) -> None:
        if (yaw := self._actor.life.yaw) != self._yaw:
            self._yaw, self.turned = yaw, self.turned + 1

    def before_step(self) -> None:
        # A click counts where it was aimed, and even if it is over before the step.
        hands, held, deeds = self._click or self._controls, self._controls, self._deeds
        self._click, self._deeds, life = None, {}, self._actor.life
        if not self._actor.alive:
            self._is_dodging, self._owned = False, ()
            return
        self.notice_turn()
        if hands.turned == self.turned:
            life.yaw = self._yaw = hands.yaw
            life.pitch = hands.pitch
        self._obey([Steer(self._way(held.ahead, held.right)), self._trigger(hands), *self._switches(hands)])
        for deed in deeds.values():
            self._do(deed)

    def after_step(self) -> None:
        body = self._actor.body
        if self._is_dodging and body.on_ground:
            self._is_dodging, body.dodge_wait = False, _LANDING_REST
            body.velocity[:] = Vec(*body.velocity) * _LANDING_SHARE

    @property
    def charge(self) -> float:
        """Of a shot that is being held, from 0 to 1."""
        life = self._actor.life
        full = self._mode(life.secondary).full_charge * life.refire_scale if life.trigger_down else 0.0
        return min((self._state.arena.time - life.trigger_since) / full, 1.0) if full else 0.0

    def _way(self, ahead: int, right: int) -> Vec:
        x, y = math.cos(self._yaw), math.sin(self._yaw)
        return Vec(ahead * x + right * y, ahead * y - right * x, 0.0)

    def _mode(self, secondary: bool) -> FireMode:
        modes = self._state.rules.weapons[self._state.weapon_names[self._actor.life.weapon]].modes
        return modes[secondary] if secondary < len(modes) else FireMode(kind="zoom")

    def _trigger(self, hands: Controls) -> Order:
        """A mode that charges does so while its trigger is held, and fires when that is let go."""
        life, second = self._actor.life, hands.second and self._mode(True).kind != "zoom"
        if life.trigger_down and self._mode(life.secondary).full_charge:
            return Fire(life.secondary, _HELD if (second if life.secondary else hands.fire) else 0.0)
        return Fire(not hands.fire, _HELD) if hands.fire or second else Shoot(None, life.secondary)

    def _switches(self, hands: Controls) -> Iterator[Switch]:
        """To a weapon just picked up, unless it is firing; and away from one that has run dry."""
        actor, before = self._actor, self._owned
        self._owned = actor.weapons
        if not (hands.fire or hands.second):
            yield from (Switch(name) for name in actor.weapons if before and name not in before)
        elif actor.life.next_weapon == actor.life.weapon:
            loaded = list(filter(self._is_loaded, actor.weapons))
            if loaded and self._state.weapon_names[actor.life.weapon] not in loaded:
                yield Switch(loaded[-1])

    def _is_loaded(self, weapon: str) -> bool:
        ammo, kinds = self._actor.life.ammo, self._state.ammo_names
        return any(
            mode.damage and (not mode.ammo_cost or ammo[kinds.index(mode.ammo)] >= mode.ammo_cost)
            for mode in self._state.rules.weapons[weapon].modes
        )

    def _do(self, deed: Deed) -> None:
        if deed.kind == "dodge":
            self._dodge(self._way(deed.ahead, 0 if deed.ahead else deed.right))
            return
        named = {"switch": Switch(deed.name), "combo": StartCombo(deed.name)}
        self._obey([(named | {"jump": Jump(), "throw": Throw(), "respawn": Respawn()})[deed.kind]])

    def _dodge(self, way: Vec) -> None:
        """Unlike a bot, a person keeps its speed across the dodge."""
        body = self._actor.body
        (x, y, _), wait = body.velocity[:], body.dodge_wait
        self._obey([Dodge(way)])
        if body.dodge_wait > wait:
            across = y * way.x - x * way.y
            body.velocity[:] = Vec(*body.velocity) + Vec(-way.y, way.x, 0.0) * across
            self._is_dodging = True
