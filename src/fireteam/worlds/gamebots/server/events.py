"""What a bot is told between batches: its spawns, wounds, pickups and bumps, and everybody's deaths."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from fireteam.game.events import Damaged, Event, Hit, Kill, PickedUp, Spawned
from fireteam.game.joinable_world import Knock
from fireteam.game.percept import Self
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import AMMO, PICKUPS, WEAPONS, cause_of
from fireteam.worlds.gamebots.protocol.values import NOBODY, Message
from fireteam.worlds.gamebots.server.client_body import Puppet
from fireteam.worlds.gamebots.server.item_classes import amount, damage_type, rounds

_NEAR = 300.0  # units within which an attacker is known without looking
_KNOCK_SECONDS = 0.5  # between two WAL, two BMP or two FAL


class Reporter:
    def __init__(self, puppet: Puppet) -> None:
        self._puppet, self._hall = puppet, puppet.hall
        self.alive = False  # as far as the client has been told
        self.just_spawned = False
        self._inventory: set[str] = set()  # classes
        self._held = ""
        self._ammo: Mapping[str, int] = {}  # at the last report
        self._seen: set[int] = set()  # players in view then
        self._knocked_at: dict[type, float] = {}

    def news(self) -> Iterator[Message]:
        hall, seat = self._hall, self._puppet.seat
        events, me = hall.venue.take_events(seat), self._puppet.body
        # Each blow of the step gave one Damaged, and one Hit, in the same order.
        taken = ((blow.attacker, kind) for blow, kind in hall.blows if blow.victim == seat)
        dealt = (kind for blow, kind in hall.blows if blow.attacker == seat != blow.victim)
        for event in events:
            yield from self._tell(event, me, taken, dealt)
        if me:
            if me.weapon != self._held:
                yield from self._change_weapon(me)
            yield from filter(None, (self._knock(me, knock) for knock in hall.venue.take_knocks(seat)))
            self._ammo = me.ammo
        if percept := hall.percepts.get(seat):
            self._seen = {other.id for other in percept.players}

    def death(self, killer: str = NOBODY, kind: str = "Engine.Suicided") -> Iterator[Message]:
        if self.alive:
            self.alive = False
            self._puppet.reset()
            self._hall.venue.take_sounds(self._puppet.seat)  # they mean nothing in the next life
            yield m.DIE(killer=killer, death_string="died", **self._details(kind))

    def put_away(self, me: Self) -> m.WUP:
        primary, secondary = rounds(self._hall.rules, me.weapon, me.ammo)
        kind = WEAPONS[me.weapon]
        id = self._hall.inventory_id(kind)
        return m.WUP(id=id, primary_ammo=primary, secondary_ammo=secondary, inventory_type=kind)

    def forget(self, weapon: str) -> str:
        """One that the bot has parted with. Gives its id."""
        self._inventory.discard(WEAPONS[weapon])
        self._ammo = me.ammo if (me := self._puppet.body) else {}
        return self._hall.inventory_id(WEAPONS[weapon])

    def _tell(
        self, event: Event, me: Self | None, taken: Iterator[tuple[int | None, str]], dealt: Iterator[str]
    ) -> Iterator[Message]:
        hall = self._hall
        match event:
            case Spawned():
                yield from self._spawn(me)
            case Kill():
                yield from self._kill(event)
            case Damaged():
                attacker, kind = next(taken, (None, NOBODY))
                yield m.DAM(
                    damage=event.amount, instigator=self._instigator(event, attacker), **self._details(kind)
                )
            case Hit():
                details = self._details(next(dealt, NOBODY))
                del details["caused_by_world"]
                yield m.HIT(id=hall.id_of(event.victim), damage=event.amount, **details)
            case PickedUp() if me:
                yield from self._pickup(me, event.type, event.spot)

    def _instigator(self, event: Damaged, attacker: int | None) -> str | None:
        """Named if it is in view, or very near, as the bot itself is."""
        hall, seat = self._hall, self._puppet.seat
        both = [hall.percepts[each].me.position for each in hall.percepts if each in (seat, attacker)]
        near = attacker == seat or (len(both) == 2 and math.dist(*both) < _NEAR)
        return hall.id_of(attacker) if attacker is not None and (near or event.attacker is not None) else None

    def _spawn(self, me: Self | None) -> Iterator[Message]:
        self.alive = self.just_spawned = True
        self._inventory, self._held, self._ammo = set(), "", {}
        yield m.SPW()
        if me:
            for weapon in self._hall.rules.start_weapons:
                yield from self._pickup(me, weapon, None, dropped=False)

    def _kill(self, kill: Kill) -> Iterator[Message]:
        hall = self._hall
        blows = [
            kind for blow, kind in hall.blows if (blow.victim, blow.cause) == (kill.victim, kill.cause)
        ] or [damage_type(kill.cause, False)]
        victim, killer = hall.id_of(kill.victim), hall.id_of(kill.killer)
        if kill.victim == self._puppet.seat:
            yield from self.death(killer, blows[-1])
        else:
            details: dict[str, Any] = self._details(blows[-1]) | {"death_string": "died"}
            details = details if kill.victim in self._seen else {}
            yield m.KIL(id=victim, killed_pawn=victim, killer=killer, **details)

    def _details(self, kind: str) -> dict[str, Any]:
        weapon = self._hall.rules.weapons.get(cause_of(kind))
        return {
            "damage_type": kind,
            "flaming": False,
            "caused_by_world": cause_of(kind) in ("fall", "hazard"),
            "direct_damage": False,
            "bullet_hit": weapon is not None and "Bullet" in kind,
            "vehicle_hit": False,
        }

    def _pickup(self, me: Self, kind: str, spot: int | None, dropped: bool = True) -> Iterator[Message]:
        hall, item = self._hall, self._hall.rules.items[kind]
        line = m.IPK(location=me.position, type=PICKUPS[kind], dropped=False, inventory_id=NOBODY)
        ammo, gone = item.ammo, (each for each in hall.loose_before if each not in hall.overview.loose_items)
        if spot is None and dropped and item.category == "weapon":  # it brings what its last owner left
            ammo = {each: max(0, me.ammo[each] - self._ammo.get(each, 0)) for each in item.ammo}
        if spot is not None:
            line.id, line.location = hall.chart.item_ids[spot], hall.level.spots[spot].position
        elif dropped and (loose := next((each for each in gone if each.type == kind), None)):
            line.id, line.location, line.dropped = hall.loose_id(loose.id), loose.position, True
        else:
            line.id = hall.new_id(PICKUPS[kind].rpartition(".")[2] + "id")
        line.amount = next(iter(ammo.values()), amount(hall.rules, kind))
        if item.category == "weapon":
            line.amount_sec = sum(list(ammo.values())[1:])
        if held := WEAPONS.get(kind) or AMMO.get(next(iter(ammo), "")):
            line.inventory_id = hall.inventory_id(held)
            if held not in self._inventory:
                self._inventory.add(held)
                yield m.AIN(id=line.inventory_id, type=held, pickup_type=PICKUPS[kind])
        yield line

    def _change_weapon(self, me: Self) -> Iterator[Message]:
        self._held, kind = me.weapon, WEAPONS[me.weapon]
        primary, secondary = rounds(self._hall.rules, me.weapon, me.ammo)
        yield m.CWP(
            id=self._hall.inventory_id(kind), primary_ammo=primary, secondary_ammo=secondary, type=kind
        )

    def _knock(self, me: Self, knock: Knock) -> Message | None:
        hall, (position, normal, player) = self._hall, knock.obstacle
        line: Message
        if knock.kind == "landing":
            return m.LAND(hit_normal=normal)
        if knock.kind != "obstacle":
            line = m.FAL(fell=knock.kind == "fall", location=position)
        elif player is None:
            line = m.WAL(id=hall.obstacle_id(knock.obstacle), normal=normal, location=me.position)
        else:
            line = m.BMP(id=hall.id_of(player), location=hall.locate(hall.id_of(player)) or position)
        if hall.time < self._knocked_at.get(type(line), -math.inf) + _KNOCK_SECONDS:
            return None
        self._knocked_at[type(line)] = hall.time
        return line
