"""What is sent again and again: a bot's view, and the control port's view of everything."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from fireteam.game.percept import Flag, Percept, Player, Point, Projectile, Self, Sound
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import COMBOS, PICKUPS, PROJECTILES, WEAPONS
from fireteam.worlds.gamebots.protocol.codec import UT2004, Dialect, encode
from fireteam.worlds.gamebots.protocol.units import NO_TEAM, TEAMS, ZERO, direction, rotator, rotator_along
from fireteam.worlds.gamebots.protocol.values import NOBODY, Message, Rotator
from fireteam.worlds.gamebots.server import lists
from fireteam.worlds.gamebots.server.client_body import ClientBody, ahead_of
from fireteam.worlds.gamebots.server.item_classes import rounds
from fireteam.worlds.gamebots.server.served_match import ServedMatch, ServedPlayer

STATES = {"home": "home", "taken": "Held", "dropped": "Dropped"}
_SCORES_EVERY = 5  # batches
_MUTED_SECONDS = 1.0  # before the same sound is told again
_FLOOR_DEPTH = 1000.0  # units under the body's centre within which the floor is looked for
_RAY_FLOOR_DEPTH = 100.0  # the same, for a ray that follows the floor
_LIFT_NEAR = 500.0  # units within which a lift is sensed though it is not in view


class Viewer:
    """Writes one bot's batches."""

    def __init__(self, body: ClientBody) -> None:
        self._body, self._served = body, body.served
        self._count = 0
        self._told_at: dict[object, float] = {}  # by sound
        self.heard: list[m.HRN | m.HRP] = []  # in the last batch

    def batch(self, percept: Percept) -> bytes:
        served, body = self._served, self._body
        with_scores = served.world.over or (self._count > 0 and self._count % _SCORES_EVERY == 0)
        self._count += 1
        sights = self.sights(percept)
        if body.configuration.sync_nav_points_off:
            del sights["NAV"]
        self.heard = list(self._sounds(percept.me, served.world.take_sounds(body.seat)))
        rays = self._rays(percept.me) if body.configuration.auto_trace else ()
        return b"".join(
            [
                encode([m.BEG(time=served.time)]),
                scores(served) if with_scores else b"",
                encode([self.own_state(percept.me)]),
                *sights.values(),
                encode([*self.flags(percept), *self.heard, *rays, m.END(time=served.time)]),
            ]
        )

    def sights(self, percept: Percept) -> dict[str, bytes]:
        """By the name of their lines."""
        served, lifts = self._served, list(self._lifts(percept.me))
        items = [self._spot_item(spot) for spot in percept.stocked_spots]
        items.append(encode(lists.loose_item(served, item) for item in percept.loose_items))
        points = [encode(_dom_points(served, percept.points))]
        points += [self._spot(spot, True) for spot in percept.stocked_spots]
        points += [self._spot(spot, False) for spot in percept.empty_spots]
        points.append(encode(centre for _, centre in lifts))
        return {
            "PLR": b"".join([player_line(served, look) for look in percept.players]),
            "INV": b"".join(items),
            "MOV": encode(mover for mover, _ in lifts),
            "PRJ": encode(self._projectile(percept.me, each) for each in percept.projectiles),
            "NAV": b"".join(points),
        }

    def flags(self, percept: Percept) -> list[m.FLG]:
        return [_flag(self._served, flag, flag.visible) for flag in percept.flags.values()]

    def own_state(self, me: Self) -> m.SLF:
        served, body, player = self._served, self._body, self._body.player
        primary, secondary = rounds(served.rules, me.weapon, me.ammo)
        floor, normal = self._floor(me, _FLOOR_DEPTH)
        return m.SLF(
            id=f"SELF_{player.id}",
            bot_id=player.id,
            name=player.name,
            vehicle=False,
            location=me.position,
            velocity=me.velocity,
            rotation=body.rotation(me),
            team=served.team_of(player),
            weapon=served.inventory_id(WEAPONS[me.weapon]),
            shooting=body.firing,
            health=me.health,
            primary_ammo=primary,
            secondary_ammo=secondary,
            adrenaline=me.adrenaline,
            armor=me.armor,
            small_armor=served.world.small_armor(me.id),
            alt_firing=body.firing and body.secondary,
            crouched=body.configuration.crouched,
            walking=body.configuration.walking,
            floor_location=floor,
            floor_normal=normal,
            combo=COMBOS[me.combo] if me.combo else NOBODY,
            u_damage_time=served.time + me.powerup_seconds if me.powerup_seconds else 0.0,
        )

    def _floor(self, me: Self, depth: float) -> tuple[Vec, Vec]:
        floor = self._served.world.trace(me.position, me.position.raised(-depth))
        return (floor.position, floor.normal) if floor else (ZERO, ZERO)

    def _spot_item(self, spot: int) -> bytes:
        served = self._served
        return kept(served.lasting_lines, spot, lambda: [lists.spot_item(served, spot, visible=True)])

    def _spot(self, spot: int, stocked: bool) -> bytes:
        id = self._served.nav_graph.spots[spot].id
        lines = self._served.lasting_lines
        return kept(lines, (id, stocked), lambda: [m.NAV(id=id, visible=True, item_spawned=stocked)])

    def _lifts(self, me: Self) -> Iterator[tuple[m.MOV, m.NAV]]:
        served, nav_graph = self._served, self._served.nav_graph
        view, facing = self._body.skill.view_cosine, ahead_of(me)
        lifts = served.world.lifts()
        for id, centre, lift in zip(nav_graph.mover_ids, nav_graph.lift_centres, lifts, strict=True):
            place = centre.position.raised(lift.height)
            offset = (place - me.position).flat()
            if offset.length < _LIFT_NEAR or (
                offset.unit().dot(facing) >= view and served.level.can_see(me.position, place)
            ):
                yield lists.mover(id, lift, visible=True), m.NAV(id=centre.id, location=place, visible=True)

    def _projectile(self, me: Self, projectile: Projectile) -> m.PRJ:
        served, speed = self._served, projectile.velocity.length
        kind = PROJECTILES[projectile.weapon, projectile.secondary]
        owner = next((each.owner for each in served.overview.missiles if each.id == projectile.id), None)
        shooter = None if owner is None else served.percepts.get(owner)
        return m.PRJ(
            id=f"{served.inventory_id(kind)}ProID{projectile.id}",
            impact_time=projectile.position.distance(me.position) / max(speed, 1.0),
            direction=projectile.velocity.unit(),
            location=projectile.position,
            velocity=projectile.velocity,
            speed=speed,
            origin=shooter.me.position if shooter else ZERO,
            damage_radius=served.rules.weapons[projectile.weapon].modes[projectile.secondary].splash,
            type=kind,
        )

    def _fresh(self, sounds: Iterable[Sound]) -> Iterator[Sound]:
        now = self._served.time
        for sound in sorted(sounds, key=lambda sound: sound.kind == "pickup"):
            if now >= self._told_at.get((sound.player, sound.kind), -_MUTED_SECONDS) + _MUTED_SECONDS:
                self._told_at[sound.player, sound.kind] = now
                yield sound

    def _sounds(self, me: Self, sounds: Iterable[Sound]) -> Iterator[m.HRN | m.HRP]:
        served = self._served
        for sound in self._fresh(sounds):
            offset = sound.position - me.position
            bearing, distance = rotator_along(offset), offset.length
            if sound.kind == "shot" and sound.player in served.last_fired:
                weapon = WEAPONS[served.last_fired[sound.player].weapon]  # the mod does not say whose it is
                yield m.HRN(
                    source=served.inventory_id(weapon), type=weapon, rotation=bearing, distance=distance
                )
            elif sound.kind != "pickup":
                source = served.id_of(sound.player)
                yield m.HRN(source=source, type="GameBots2004.GBxPawn", rotation=bearing, distance=distance)
            elif sound.player is not None and (took := served.last_taken.get(sound.player)):
                source = NOBODY if took.spot is None else served.nav_graph.item_ids[took.spot]
                yield m.HRP(source=source, type=PICKUPS[took.type], rotation=bearing, distance=distance)

    def _rays(self, me: Self) -> Iterator[m.ATR]:
        served, floor = self._served, self._floor(me, _RAY_FLOOR_DEPTH)[1]
        for id, ray in self._body.configuration.rays.items():
            pitch, yaw, _ = rotator_along(ray.direction or ZERO)
            heading = direction(Rotator(pitch, yaw + rotator(me.yaw).yaw))
            if ray.floor_correction:
                heading = (heading - floor * heading.dot(floor)).unit()
            end = me.position + heading * (ray.length or 0)
            met = served.world.trace(me.position, end, bool(ray.trace_actors and not ray.fast_trace), me.id)
            told = None if ray.fast_trace else met
            yield m.ATR(
                id=id,
                from_=me.position,
                to=end,
                fast_trace=bool(ray.fast_trace),
                floor_correction=bool(ray.floor_correction),
                result=met is not None,
                hit_normal=told.normal if told else ZERO,
                hit_location=told.position if told else ZERO,
                trace_actors=bool(ray.trace_actors),
                hit_id=served.obstacle_id(told),
            )


def control_batch(served: ServedMatch, shows: Callable[[ServedPlayer], bool]) -> bytes:
    overview = served.overview
    return b"".join(
        [
            encode([m.ALIVE(time=served.time), m.BEG(time=served.time)]),
            scores(served),
            encode(_flag(served, flag, None) for flag in overview.flags.values()),
            encode(_dom_points(served, overview.points)),
            *(player_line(served, look) for look in overview.players if shows(served.seated[look.id])),
            encode([m.END(time=served.time)]),
        ]
    )


def player_scores(served: ServedMatch) -> Iterator[tuple[ServedPlayer, int]]:
    tallies, by_side = served.world.tallies(), served.world.scores
    for player in served.players.values():
        yield player, tallies[player.seat.id].frags if served.has_teams else by_side[player.seat.side]


def scores(served: ServedMatch) -> bytes:
    def write() -> Iterator[Message]:
        tallies, by_side = served.world.tallies(), served.world.scores
        for player, score in player_scores(served):
            yield m.PLS(id=player.id, score=score, deaths=tallies[player.seat.id].deaths)
        for side, team in TEAMS.items() if served.has_teams else ():
            yield m.TES(id=str(team), team=team, score=by_side[side])

    # The mod sends none in Double Domination.
    return b"" if served.settings.traits.objectives == "points" else kept(served.lines, "scores", write)


def player_line(served: ServedMatch, look: Player) -> bytes:
    return kept(served.lines, look.id, lambda: [lists.player(served, served.seated[look.id], look)])


def kept(
    lines: dict[object, bytes], key: object, write: Callable[[], Iterable[Message]], dialect: Dialect = UT2004
) -> bytes:
    if key not in lines:
        lines[key] = dialect.encode(write())
    return lines[key]


def _flag(served: ServedMatch, flag: Flag, visible: bool | None) -> m.FLG:
    """`visible` is None for the control port, which is told all."""
    id = served.flag_id(flag.side)
    line = m.FLG(id=id, team=TEAMS[flag.side], state=STATES[flag.state], visible=visible)
    if visible is not False:
        line.location, line.holder = flag.position, served.id_of(flag.holder)
    return line


def _dom_points(served: ServedMatch, points: Mapping[str, Point]) -> Iterator[m.NAV]:
    for name, point in points.items():
        id, owner = served.nav_graph.dom_points[name].id, TEAMS.get(point.owner or "", NO_TEAM)
        yield m.NAV(id=id, visible=point.visible, dom_point=True, dom_point_controller=owner)
