"""A UT99 bot's view. It is told of the level only what it sees, and whether it can run straight there."""

from collections.abc import Iterator
from functools import partial

from fireteam.game.percept import Percept, Player, Self
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.units import NO_TEAM, TEAMS, rotator
from fireteam.worlds.gamebots.protocol.ut99 import lines as u
from fireteam.worlds.gamebots.protocol.ut99.classes import PICKUPS, WEAPONS
from fireteam.worlds.gamebots.protocol.ut99.dialect import UT99
from fireteam.worlds.gamebots.protocol.values import Message
from fireteam.worlds.gamebots.server.batches import STATES, Viewer, kept, player_scores
from fireteam.worlds.gamebots.server.client_body import ClientBody, ahead_of
from fireteam.worlds.gamebots.server.item_classes import rounds
from fireteam.worlds.gamebots.server.navpoints import NavPoint
from fireteam.worlds.gamebots.server.ut99.events import weapon_id

_AIMED_COSINE = 0.9  # of the angle within which a projectile counts as coming at the bot


class Ut99Viewer(Viewer):
    def __init__(self, body: ClientBody) -> None:
        super().__init__(body)
        self._players: set[int] = set()  # in view at the last batch
        self._projectiles: set[int] = set()  # that were coming then
        graph = self._served.nav_graph
        apart = {*graph.dom_points.values(), *graph.lift_centres}
        self._still_points = [point for point in graph.points if point not in apart]

    def batch(self, percept: Percept) -> bytes:
        """What is new comes after END, since Javabot takes any other line in a batch for a place."""
        time, me = self._served.time, percept.me
        first = [m.BEG(time=time), self._own_line(me), self._game_line()]
        first += [self._player(u.PLR, me, look) for look in percept.players]
        last = [*self._objectives(percept), *self._things(percept), m.END(time=time), *self._news(percept)]
        return b"".join([UT99.encode(first), *self._navigation_points(me), UT99.encode(last)])

    def scores_alone(self) -> bytes:
        """For a bot that is dead when the match ends."""
        return UT99.encode([m.BEG(time=self._served.time), self._game_line(), m.END(time=self._served.time)])

    def _reaches(self, me: Self, place: Vec) -> bool:
        return bool(self._served.level.can_walk(me.position, place))

    def _own_line(self, me: Self) -> m.SLF:
        served, body = self._served, self._body
        line = m.SLF(id=body.player.id, name=body.player.name, team=served.team_of(body.player))
        line.location, line.rotation, line.velocity = me.position, body.rotation(me), me.velocity
        line.health, line.armor, line.weapon = me.health, me.armor, weapon_id(served, me.weapon)
        line.primary_ammo = rounds(served.rules, me.weapon, me.ammo)[0]
        line.alt_firing = body.firing and body.secondary
        return line

    def _game_line(self) -> u.GAM:
        served, side = self._served, self._body.player.seat.side
        line = u.GAM(player_scores={player.id: score for player, score in player_scores(served)})
        if served.has_teams:
            line.team_scores = {str(team): served.world.scores[each] for each, team in TEAMS.items()}
        line.dom_points = {
            served.nav_graph.dom_points[name].id: TEAMS.get(point.owner or "", NO_TEAM)
            for name, point in served.overview.points.items()
        } or None
        for flag in served.overview.flags.values():
            if flag.holder == self._body.seat:
                line.have_flag = "1"
            elif flag.side == side and flag.state == "taken":
                line.enemy_has_flag = "1"
        return line

    def _player(self, kind: type[u.PLR], me: Self, look: Player) -> u.PLR:
        served, player = self._served, self._served.seated[look.id]
        line = kind(id=player.id, name=player.name, team=served.team_of(player), weapon=WEAPONS[look.weapon])
        line.location, line.rotation, line.velocity = look.position, rotator(look.yaw), look.velocity
        line.alt_firing = served.firing_mode(look) == 2
        line.firing = int(look.firing and not line.alt_firing)
        line.reachable = self._reaches(me, look.position)
        return line

    def _navigation_points(self, me: Self) -> Iterator[bytes]:
        served = self._served
        eye, (ahead_x, ahead_y, _) = me.position.raised(served.rules.movement.eye_height), ahead_of(me)
        view = self._body.skill.view_cosine
        for point in self._still_points:
            x, y = point.position.x - eye.x, point.position.y - eye.y
            is_ahead = x * ahead_x + y * ahead_y >= view * (x * x + y * y) ** 0.5
            if is_ahead and served.level.can_see(eye, point.position):
                reachable = self._reaches(me, point.position)
                write = partial(_navigation_point, point, reachable)
                yield kept(served.lasting_lines, (point, reachable), write, UT99)

    def _objectives(self, percept: Percept) -> Iterator[Message]:
        served, me = self._served, percept.me
        for name, point in percept.points.items():
            if point.visible:
                marker, team = served.nav_graph.dom_points[name], TEAMS.get(point.owner or "", NO_TEAM)
                yield u.DOM(marker.id, marker.position, self._reaches(me, marker.position), team)
        for side, flag in percept.flags.items():
            if flag.visible and flag.position is not None:
                line = u.FLG(id=served.flag_id(side), team=TEAMS[side], state=STATES[flag.state])
                line.location, line.reachable = flag.position, self._reaches(me, flag.position)
                line.holder = None if flag.holder is None else served.id_of(flag.holder)
                yield line

    def _things(self, percept: Percept) -> Iterator[Message]:
        served, me = self._served, percept.me
        spots = (served.level.spots[spot] for spot in percept.stocked_spots)
        items = [(served.nav_graph.item_ids[spot.id], spot.type, spot.position) for spot in spots]
        items += [(served.loose_id(item.id), item.type, item.position) for item in percept.loose_items]
        for id, kind, place in items:
            yield u.INV(id=id, type=PICKUPS[kind], location=place, reachable=self._reaches(me, place))
        for mover, centre in self._lifts(me):
            # No walk is known to lead onto a lift, so only a path does.
            yield u.MOV(
                id=mover.id, type=mover.type, location=mover.location, damage_trig=False, reachable=False
            )
            yield u.NAV(id=centre.id, location=centre.location, reachable=False)

    def _news(self, percept: Percept) -> Iterator[Message]:
        served, me = self._served, percept.me
        yield from (self._player(u.SEE, me, look) for look in percept.players if look.id not in self._players)
        self._players = {look.id for look in percept.players}
        coming = [
            each
            for each in percept.projectiles
            if not each.own and each.velocity.unit().dot((me.position - each.position).unit()) > _AIMED_COSINE
        ]
        yield from (self._projectile(me, each) for each in coming if each.id not in self._projectiles)
        self._projectiles = {each.id for each in coming}
        for sound in self._fresh(served.world.take_sounds(self._body.seat)):
            yield (m.HRP if sound.kind == "pickup" else m.HRN)(source=served.id_of(sound.player))


def _navigation_point(point: NavPoint, reachable: bool) -> list[Message]:
    return [u.NAV(id=point.id, location=point.position, reachable=reachable)]
