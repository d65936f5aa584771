"""The state of one arena match, shared by the kernels and the Python modules that deal with rare events."""

import random
import typing
from dataclasses import dataclass, field

import msgspec

from fireteam.common.records import allocate, bytes_of, copy_fields, refer, share
from fireteam.game.events import Event
from fireteam.game.flat.names import Names, Words
from fireteam.game.flat.records import MAX_WEAPONS
from fireteam.game.rules import Combo, FireMode
from fireteam.game.scoreboard import Scoreboard, Tally
from fireteam.game.world import Briefing, Seat
from fireteam.geometry.vec import Vec
from fireteam.levels.terrain import Terrain
from fireteam.physics.state import MOVING, NOTHING, STEP, WAITING, Body
from fireteam.worlds.arena.kernels.state import (
    BY_MODE,
    FALL,
    HAZARD,
    SUICIDE,
    TELEFRAG,
    Arena,
    Fighter,
    FireModeRecord,
    Life,
    View,
)
from fireteam.worlds.arena.rules import Detail, FireModeDetail

_STEPS_A_SECOND = round(1 / STEP)
_CAUSES = {FALL: "fall", HAZARD: "hazard", TELEFRAG: "telefrag", SUICIDE: "suicide", BY_MODE: "mode"}


@dataclass(slots=True, eq=False)
class Actor:
    seat: Seat
    id: int
    side: str
    tally: Tally
    body: Body
    fighter: Fighter
    life: Life
    outlook: View
    weapon_names: Words
    _weapons: tuple[str, ...] = ()
    combo: str | None = None
    next_heal: float = 0.0
    spree: int = 0
    respawn_at: float = 0.0
    lives: int | None = None  # left, the present one included
    pace: float = 1.0  # factor on its speed
    events: list[Event] = field(default_factory=list)  # not yet told
    # For a server's clients.
    vacant: bool = False
    waits: bool = False  # to be spawned
    picks_up: bool = True

    @property
    def weapons(self) -> tuple[str, ...]:
        return self._weapons

    @weapons.setter
    def weapons(self, names: tuple[str, ...]) -> None:
        self._weapons, numbers = names, self.weapon_names.numbers
        self.life.weapons[:] = [numbers[name] for name in names] + [NOTHING] * (MAX_WEAPONS - len(names))

    @property
    def alive(self) -> bool:
        return self.body.present

    @property
    def position(self) -> Vec:
        return Vec(*self.body.position[:])

    @property
    def is_under_way(self) -> bool:
        return self.body.motion in (MOVING, WAITING)


class ArenaState:
    def __init__(self, briefing: Briefing, names: Names, detail: Detail, terrain: Terrain) -> None:
        self.settings, self.rules, self.level, roster = briefing
        self.names, self.detail, self.terrain = names, detail, terrain
        self.random = random.Random(f"arena {self.settings.seed}")
        self.weapon_names = names.weapons
        self.ammo_names = names.ammo
        side_of = [seat.side for seat in roster]
        self.scoreboard = Scoreboard((*self.settings.sides, *side_of), side_of, self._announce)
        self.arena = allocate(Arena)[0]
        self.shared = share(self.arena)  # for kernels
        self.memory = bytes_of(self.arena)
        refer(self.arena.terrain, terrain._record)
        terrain.stage.set_up(self.arena.scene).body_count = len(roster)
        self.arena.turns[: len(roster)] = range(len(roster))
        self._write_rules()
        self.actors = [self.seat(seat) for seat in roster]

    def name_cause(self, cause: int) -> str:
        return _CAUSES.get(cause) or self.weapon_names[cause // 2]

    @property
    def now(self) -> float:
        return self.arena.step / _STEPS_A_SECOND  # a round number, unlike a product with STEP

    def set_combo(self, actor: Actor, name: str | None) -> None:
        combo = self.rules.combos[name] if name else Combo(seconds=0.0)
        actor.combo, actor.fighter.combo, life = name, self.names.combos.number(name), actor.life
        actor.body.speed_scale = self.rules.skills[actor.seat.skill].speed * combo.speed * actor.pace
        actor.body.jump_scale = combo.jump
        life.refire_scale, life.rapid_damage_scale = combo.refire, combo.rapid_damage
        life.recoil_scale = self.detail.combo_recoil.get(name or "", 1.0)
        life.aim_error_against, life.seen_within = combo.aim_error_against, combo.seen_within

    def seat(self, seat: Seat) -> Actor:
        fighter = self.arena.fighters[seat.id]
        copy_fields(self.rules.skills[seat.skill], fighter)
        fighter.side, fighter.skill = self.names.sides.number(seat.side), seat.skill
        body, life, outlook = self.arena.scene.bodies[seat.id], fighter.life, fighter.outlook
        fighter.combo = NOTHING
        tally = self.scoreboard.tallies[seat.id]
        return Actor(seat, seat.id, seat.side, tally, body, fighter, life, outlook, self.names.weapons)

    def _announce(self, event: Event) -> None:
        for actor in self.actors:
            if not actor.vacant:
                actor.events.append(event)

    def _write_rules(self) -> None:
        arena, rules, detail = self.arena, self.rules, self.detail
        arena.random = self.random.getrandbits(48)
        arena.friendly_fire = self.settings.friendly_fire
        arena.sight_range, arena.hearing_range = rules.sight_range, rules.hearing_range
        arena.step_carry, arena.pickup_carry = rules.step_carry, rules.pickup_carry
        arena.item_sight_range, arena.item_near = detail.item_sight_range, detail.item_near
        arena.item_view_cosine = detail.item_view_cosine
        arena.dual_weapon, arena.dual_refire = self.weapon_names.index(detail.dual_wield), detail.dual_refire
        arena.recharging_ammo = self.ammo_names.index(detail.recharging_ammo)
        arena.recharge_rate = detail.recharge_rate
        arena.recharge_limit = rules.max_ammo[detail.recharging_ammo]
        for number, (name, weapon) in enumerate(rules.weapons.items()):
            for which, (mode, more) in enumerate(zip(weapon.modes, detail.modes[name], strict=True)):
                slot = arena.fire_modes[2 * number + which]
                self._write_mode(slot, mode, more)
                slot.raise_time, slot.lower_time = weapon.raise_time, weapon.lower_time

    def _write_mode(self, slot: FireModeRecord, mode: FireMode, more: FireModeDetail) -> None:
        values = msgspec.structs.asdict(mode) | msgspec.structs.asdict(more)
        values["kind"] = typing.get_args(FireMode.__annotations__["kind"]).index(mode.kind)
        values["impact"] = typing.get_args(FireModeDetail.__annotations__["impact"]).index(more.impact)
        values["ammo"] = self.ammo_names.index(mode.ammo) if mode.ammo else 0
        for key, value in values.items():
            setattr(slot, key, value)
