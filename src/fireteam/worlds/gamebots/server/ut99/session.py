"""One connection of a UT99 bot. Its commands are carried out as their counterparts in GameBots2004."""

import math
from collections.abc import Iterable

from fireteam.game.settings import MAX_TEAM_SIZE, SIDES
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import WEAPONS
from fireteam.worlds.gamebots.protocol.ut99 import classes
from fireteam.worlds.gamebots.protocol.ut99 import lines as u
from fireteam.worlds.gamebots.protocol.values import Command, Message, Rotator, Waypoint
from fireteam.worlds.gamebots.server.actions import LONGEST_PATH
from fireteam.worlds.gamebots.server.bot_session import BotSession, RemoteBot
from fireteam.worlds.gamebots.server.game import ServedGame
from fireteam.worlds.gamebots.server.lists import ENDLESS
from fireteam.worlds.gamebots.server.served_match import ServedMatch
from fireteam.worlds.gamebots.server.ut99.batches import Ut99Viewer
from fireteam.worlds.gamebots.server.ut99.events import translate, weapon_id
from fireteam.worlds.gamebots.server.wire import Wire


class Ut99Bot(RemoteBot):
    _viewer: Ut99Viewer
    _viewer_class = Ut99Viewer
    _vision_time = 0.2  # as in Hoang's thesis
    _skill_slows = True  # it has the skill of its side, and so the same body as its opponents

    def send(self, messages: Iterable[Message]) -> None:
        super().send(translate(self._served, messages))

    def after_step(self) -> None:
        super().after_step()
        if self._served.world.over and self.body.seat not in self._served.percepts:
            self._wire.send_bytes(self._viewer.scores_alone())

    def greet_while_waiting(self) -> None:
        """Its clients wait without that, and their timers would start early."""

    def obey(self, command: Command) -> None:
        served, me = self._served, self.body.state
        match command:
            case u.RUNTO() if me:
                target = self.body.target_of(me, command.target) if command.target else None
                super().obey(c.MOVE(first_location=target.position if target else command.location))
            case u.STRAFE():
                super().obey(c.MOVE(first_location=command.location, focus_target=command.target))
            case c.TURNTO(target=None, rotation=Rotator() as rotation) if me:
                self.body.turn(me, rotation)  # GameBots2004 takes a rotation of zero for none
            case c.CHANGEWEAPON():
                named = (name for name in served.rules.weapons if weapon_id(served, name) == command.id)
                weapon = next(named, None)
                super().obey(c.CHANGEWEAPON(id=served.inventory_id(WEAPONS[weapon])) if weapon else command)
            case c.GETPATH():
                self.send([u.PTH(id=command.id or "", points=self._path_to(command.location))])
            case u.MESSAGE():
                text, team = command.text or command.string, served.team_of(self.player)
                super().obey(c.MESSAGE(text=text, team_index=team, global_=command.global_))
            case _:
                super().obey(command)

    def _path_to(self, goal: Vec | None) -> list[Waypoint]:
        """A path does not say where to jump, so it has jumps only if no other way leads there."""
        served, graph, me = self._served, self._served.nav_graph, self.body.state
        if me is None or goal is None:
            return []
        speed = self.body.speed_share
        points = graph.route(me.position, goal, speed, jumps=False) or graph.route(me.position, goal, speed)
        if points and (last := graph.point_at(goal)) and last is not points[-1]:
            if served.level.can_walk(points[-2].position if len(points) > 1 else me.position, last.position):
                del points[-1]  # the node that is nearest to the goal may lie beyond it
            points.append(last)
        return [Waypoint(point.id, point.position) for point in points[:LONGEST_PATH]]


class Ut99Session(BotSession):
    _bot_class = Ut99Bot

    def __init__(self, game: ServedGame, wire: Wire) -> None:
        super().__init__(game, wire)
        wire.send(_game_info(self.served))

    def _skill_for(self, command: c.INIT) -> int | None:
        return None  # the dialect cannot ask for one


def _game_info(served: ServedMatch) -> m.NFO:
    settings = served.settings
    info = m.NFO(gametype=classes.GAME_TYPES[settings.mode], level=served.nav_graph.title)
    info.time_limit = math.ceil(settings.minutes) if settings.minutes < ENDLESS else 0
    if served.has_teams:
        info.goal_team_score = settings.score_limit
        info.max_teams, info.max_team_size = len(SIDES), MAX_TEAM_SIZE
    else:
        info.frag_limit = settings.score_limit
    return info
