"""What a bot is told between batches: its spawns, wounds, pickups and bumps, and everybody's deaths."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from fireteam.game.events import Damaged, Event, Hit, Kill, PickedUp, Spawned
from fireteam.game.joinable_world import Collision
from fireteam.game.percept import Self
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import AMMO, PICKUPS, WEAPONS, cause_of
from fireteam.worlds.gamebots.protocol.values import NOBODY, Message
from fireteam.worlds.gamebots.server.client_body import ClientBody
from fireteam.worlds.gamebots.server.item_classes import amount, damage_type, rounds

_NEAR = 300.0  # units within which an attacker is known without looking
_COLLISION_SECONDS = 0.5  # between two WAL, two BMP or two FAL


class Reporter:
    def __init__(self, body: ClientBody) -> None:
        self._body, self._served = body, body.served
        self.alive = False  # as far as the client has been told
        self.just_spawned = False
        self._inventory: set[str] = set()  # classes
        self._held = ""
        self._ammo: Mapping[str, int] = {}  # at the last report
        self._seen: set[int] = set()  # players in view then
        self._collided_at: dict[type, float] = {}

    def news(self) -> Iterator[Message]:
        served, seat = self._served, self._body.seat
        events, me = served.world.take_events(seat), self._body.state
        # Each `Hurt` of the step gave one Damaged, and one Hit, in the same order.
        taken = ((hurt.attacker, kind) for hurt, kind in served.hurts if hurt.victim == seat)
        dealt = (kind for hurt, kind in served.hurts if hurt.attacker == seat != hurt.victim)
        for event in events:
            yield from self._tell(event, me, taken, dealt)
        if me:
            if me.weapon != self._held:
                yield from self._change_weapon(me)
            collisions = served.world.take_collisions(seat)
            yield from filter(None, (self._collision(me, each) for each in collisions))
            self._ammo = me.ammo
        if percept := served.percepts.get(seat):
            self._seen = {other.id for other in percept.players}

    def death(self, killer: str = NOBODY, kind: str = "Engine.Suicided") -> Iterator[Message]:
        if self.alive:
            self.alive = False
            self._body.reset()
            self._served.world.take_sounds(self._body.seat)  # they mean nothing in the next life
            yield m.DIE(killer=killer, death_string="died", **self._details(kind))

    def put_away(self, me: Self) -> m.WUP:
        primary, secondary = rounds(self._served.rules, me.weapon, me.ammo)
        kind = WEAPONS[me.weapon]
        id = self._served.inventory_id(kind)
        return m.WUP(id=id, primary_ammo=primary, secondary_ammo=secondary, inventory_type=kind)

    def forget(self, weapon: str) -> str:
        """One that the bot has parted with. Gives its id."""
        self._inventory.discard(WEAPONS[weapon])
        self._ammo = me.ammo if (me := self._body.state) else {}
        return self._served.inventory_id(WEAPONS[weapon])

    def _tell(
        self, event: Event, me: Self | None, taken: Iterator[tuple[int | None, str]], dealt: Iterator[str]
    ) -> Iterator[Message]:
        served = self._served
        match event:
            case Spawned():
                yield from self._spawn(me)
            case Kill():
                yield from self._kill(event)
            case Damaged():
                attacker, kind = next(taken, (None, NOBODY))
                instigator = self._instigator(event, attacker)
                yield m.DAM(damage=event.amount, instigator=instigator, **self._details(kind))
            case Hit():
                details = self._details(next(dealt, NOBODY))
                del details["caused_by_world"]
                yield m.HIT(id=served.id_of(event.victim), damage=event.amount, **details)
            case PickedUp() if me:
                yield from self._pickup(me, event.type, event.spot)

    def _instigator(self, event: Damaged, attacker: int | None) -> str | None:
        """Named if it is in view, or very near, as the bot itself is."""
        served, seat = self._served, self._body.seat
        both = [served.percepts[each].me.position for each in served.percepts if each in (seat, attacker)]
        near = attacker == seat or (len(both) == 2 and math.dist(*both) < _NEAR)
        is_known = attacker is not None and (near or event.attacker is not None)
        return served.id_of(attacker) if is_known else None

    def _spawn(self, me: Self | None) -> Iterator[Message]:
        self.alive = self.just_spawned = True
        self._inventory, self._held, self._ammo = set(), "", {}
        yield m.SPW()
        if me:
            for weapon in self._served.rules.start_weapons:
                yield from self._pickup(me, weapon, None, dropped=False)

    def _kill(self, kill: Kill) -> Iterator[Message]:
        served = self._served
        hurts = [
            kind for hurt, kind in served.hurts if (hurt.victim, hurt.cause) == (kill.victim, kill.cause)
        ] or [damage_type(kill.cause, False)]
        victim, killer = served.id_of(kill.victim), served.id_of(kill.killer)
        if kill.victim == self._body.seat:
            yield from self.death(killer, hurts[-1])
        else:
            details: dict[str, Any] = self._details(hurts[-1]) | {"death_string": "died"}
            details = details if kill.victim in self._seen else {}
            yield m.KIL(id=victim, killed_pawn=victim, killer=killer, **details)

    def _details(self, kind: str) -> dict[str, Any]:
        weapon = self._served.rules.weapons.get(cause_of(kind))
        return {
            "damage_type": kind,
            "flaming": False,
            "caused_by_world": cause_of(kind) in ("fall", "hazard"),
            "direct_damage": False,
            "bullet_hit": weapon is not None and "Bullet" in kind,
            "vehicle_hit": False,
        }

    def _pickup(self, me: Self, kind: str, spot: int | None, dropped: bool = True) -> Iterator[Message]:
        served, item = self._served, self._served.rules.items[kind]
        line = m.IPK(location=me.position, type=PICKUPS[kind], dropped=False, inventory_id=NOBODY)
        ammo = item.ammo
        gone = (each for each in served.loose_before if each not in served.overview.loose_items)
        if spot is None and dropped and item.category == "weapon":  # it brings what its last owner left
            ammo = {each: max(0, me.ammo[each] - self._ammo.get(each, 0)) for each in item.ammo}
        if spot is not None:
            line.id, line.location = served.nav_graph.item_ids[spot], served.level.spots[spot].position
        elif dropped and (loose := next((each for each in gone if each.type == kind), None)):
            line.id, line.location, line.dropped = served.loose_id(loose.id), loose.position, True
        else:
            line.id = served.new_id(PICKUPS[kind].rpartition(".")[2] + "id")
        line.amount = next(iter(ammo.values()), amount(served.rules, kind))
        if item.category == "weapon":
            line.amount_sec = sum(list(ammo.values())[1:])
        if held := WEAPONS.get(kind) or AMMO.get(next(iter(ammo), "")):
            line.inventory_id = served.inventory_id(held)
            if held not in self._inventory:
                self._inventory.add(held)
                yield m.AIN(id=line.inventory_id, type=held, pickup_type=PICKUPS[kind])
        yield line

    def _change_weapon(self, me: Self) -> Iterator[Message]:
        self._held, kind = me.weapon, WEAPONS[me.weapon]
        primary, secondary = rounds(self._served.rules, me.weapon, me.ammo)
        id = self._served.inventory_id(kind)
        yield m.CWP(id=id, primary_ammo=primary, secondary_ammo=secondary, type=kind)

    def _collision(self, me: Self, collision: Collision) -> Message | None:
        served, (position, normal, player) = self._served, collision.obstacle
        line: Message
        if collision.kind == "landing":
            return m.LAND(hit_normal=normal)
        if collision.kind != "obstacle":
            line = m.FAL(fell=collision.kind == "fall", location=position)
        elif player is None:
            line = m.WAL(id=served.obstacle_id(collision.obstacle), normal=normal, location=me.position)
        else:
            line = m.BMP(id=served.id_of(player), location=served.locate(served.id_of(player)) or position)
        if served.time < self._collided_at.get(type(line), -math.inf) + _COLLISION_SECONDS:
            return None
        self._collided_at[type(line)] = served.time
        return line
