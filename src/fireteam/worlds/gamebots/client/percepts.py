"""A bot's batch as a percept."""

from collections.abc import Mapping, Sequence
from typing import Literal

from fireteam.game.percept import Flag, FlagState, LooseItem, Player, Projectile, Self, Sound
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.client.body.pilot import Pilot
from fireteam.worlds.gamebots.client.connection.batch import Batch
from fireteam.worlds.gamebots.client.game import RemoteGame
from fireteam.worlds.gamebots.protocol import classes, messages
from fireteam.worlds.gamebots.protocol.units import SIDE_OF_TEAM, ZERO, direction, radians

_FLAG_STATES: dict[str, FlagState] = {"home": "home", "held": "taken", "dropped": "dropped"}
_OWN_ORIGIN = 1.5  # body radii; nobody else's centre can be so near
_HEARD_BEFORE = 0.3  # seconds of running between a sound and the batch that tells of it


def flag_reports(batch: Batch) -> dict[str, tuple[FlagState, messages.FLG]]:
    """By side."""
    return {
        SIDE_OF_TEAM[flag.team]: (state, flag)
        for flag in batch.all(messages.FLG)
        if flag.team in SIDE_OF_TEAM and (state := _FLAG_STATES.get((flag.state or "").lower()))
    }


def holders(batch: Batch) -> set[str]:
    return {flag.holder for state, flag in flag_reports(batch).values() if state == "taken" and flag.holder}


def own_state(game: RemoteGame, seat: int, pilot: Pilot, batch: Batch, told: messages.SLF) -> Self:
    inventory, legs, rules = pilot.inventory, pilot.legs, game.rules
    weapon = inventory.held or rules.start_weapons[-1]
    return Self(
        seat,
        game.seating.roster[seat].side,
        legs.position,
        legs.velocity,
        pilot.yaw,
        weapon,
        bool(told.shooting or told.alt_firing),
        game.seating.id_of(seat) in holders(batch),
        rules.start_health if told.health is None else told.health,
        told.armor or 0,
        told.adrenaline or 0,
        legs.on_ground,
        tuple(inventory.ids) if weapon in inventory.ids else (*inventory.ids, weapon),
        dict(inventory.ammo),
        classes.combo_of(told.combo) or None,
        max(0.0, (told.u_damage_time or 0.0) - batch.time) if told.u_damage_time else 0.0,
        legs.motion,
        legs.links_done,
    )


def players(game: RemoteGame, batch: Batch) -> list[Player]:
    """Those with a seat. A weapon that the rules lack passes for the one that everybody starts with."""
    carriers, seating = holders(batch), game.seating
    return [
        Player(
            seat,
            seating.roster[seat].side,
            each.location,
            each.velocity or ZERO,
            radians(each.rotation.yaw) if each.rotation else 0.0,
            classes.weapon_of(each.weapon) or game.rules.start_weapons[-1],
            bool(each.firing),
            each.id in carriers,
        )
        for each in batch.all(messages.PLR)
        if each.location and seating.is_here(each.id) and (seat := seating.seat_of(each.id)) is not None
    ]


def projectiles(game: RemoteGame, batch: Batch, position: Vec) -> list[Projectile]:
    found = []
    for each in batch.all(messages.PRJ):
        if (weapon := classes.weapon_of_projectile(each.type)) and each.id and each.location:
            primary = classes.PROJECTILES.get((weapon, False), "?").rpartition(".")[2]
            secondary = not (each.type or "").lower().endswith(primary.lower())
            velocity = each.velocity or (each.direction or ZERO) * (each.speed or 0.0)
            reach = _OWN_ORIGIN * game.rules.movement.radius
            own = bool(each.origin and each.origin.distance(position) < reach)
            found.append(Projectile(game.number_of(each.id), weapon, secondary, each.location, velocity, own))
    return found


def items(game: RemoteGame, batch: Batch) -> tuple[list[int], list[int], list[LooseItem]]:
    """Stocked spots, empty ones and loose items. An item at a spot is known by its id alone."""
    spot_of, stocked, loose = game.map.spot_of, {}, []
    for point in batch.all(messages.NAV):
        if point.id in spot_of and point.item_spawned is not None and point.visible is not False:
            stocked[spot_of[point.id]] = point.item_spawned
    for item in batch.all(messages.INV):
        if item.visible is False or not item.id:
            continue
        if item.id in spot_of:
            stocked[spot_of[item.id]] = True
        elif (kind := classes.item_of(item.type)) and item.location:
            loose.append(LooseItem(game.number_of(item.id), kind, item.location))
    return [s for s, full in stocked.items() if full], [s for s, full in stocked.items() if not full], loose


def sounds(game: RemoteGame, batch: Batch, me: Self, seen: Sequence[Player], wounded: bool) -> list[Sound]:
    """Gunfire names the weapon, and not who holds it. UT99 names the player, and may give no class."""
    found, firing = [], {player.id: player.firing for player in seen}
    noises: list[messages.HRN | messages.HRP] = [*batch.all(messages.HRN), *batch.all(messages.HRP)]
    for noise in noises:
        if not (noise.rotation and noise.distance and 0 < noise.distance <= game.rules.hearing_range):
            continue
        position = me.position + direction(noise.rotation) * noise.distance
        maker = game.seating.seat_of(noise.source) if game.seating.is_here(noise.source) else None
        if classes.weapon_of(noise.type):
            loud, maker = True, _holder(game, position, [me, *seen])
        elif noise.type:
            loud = bool(classes.weapon_of_projectile(noise.type))
        else:
            loud = maker is not None and firing.get(maker, wounded and game.seating.are_foes(maker, me.id))
        kind: Literal["shot", "pickup", "step"] = "shot" if loud else "step"
        if maker != me.id:
            found.append(Sound("pickup" if isinstance(noise, messages.HRP) else kind, position, maker))
    return found


def _holder(game: RemoteGame, position: Vec, seen: Sequence[Self | Player]) -> int | None:
    """Whoever is seen where a weapon was heard, or else the only player who is out of view."""
    nearest = min(seen, key=lambda player: player.position.distance(position))
    if nearest.position.distance(position) < _HEARD_BEFORE * game.rules.movement.run_speed:
        return nearest.id
    seating, in_view = game.seating, {player.id for player in seen}
    others = [
        it.id for it in seating.roster if it.id not in in_view and seating.is_here(seating.id_of(it.id))
    ]
    return others[0] if len(others) == 1 else None


def flags(game: RemoteGame, batch: Batch, known: Mapping[str, Flag], in_view: set[int]) -> dict[str, Flag]:
    """`known` gives the state of a flag that the batch leaves out."""
    reports, found = flag_reports(batch), {}
    for side, base in game.map.level.bases.items():
        state, report = reports.get(side, (known[side].state, messages.FLG()))
        visible = bool(report.location and report.visible is not False)
        holder = game.seating.seat_of(report.holder) if visible and state == "taken" else None
        position = base if state == "home" else report.location if visible else None
        found[side] = Flag(side, state, position, holder if holder in in_view else None, visible)
    return found
