"""The match being served: who is in it, under which ids, and what is true of it just now."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from fireteam.game.joinable_world import JoinableWorld, Obstacle
from fireteam.game.overview import Fired, Hurt, Took
from fireteam.game.percept import LooseItem, Player
from fireteam.game.scoreboard import Tally
from fireteam.game.settings import SIDES, Settings
from fireteam.game.world import Seat
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol.classes import WEAPONS
from fireteam.worlds.gamebots.protocol.units import NO_TEAM, SIDE_OF_TEAM, TEAMS
from fireteam.worlds.gamebots.protocol.values import NOBODY, clean_text
from fireteam.worlds.gamebots.server.item_classes import damage_type
from fireteam.worlds.gamebots.server.navpoints import NavGraph

_LONGEST_NAME = 200  # characters
_SHOT_MEMORY = 256  # of one player, whose fire modes are remembered


class Hosted(Protocol):
    """One match in a joinable world, with the host's own bots."""

    world: JoinableWorld

    def step(self) -> None:
        """Let the host's bots decide if it is their time, and step the world."""

    def add_bot(self, seat: Seat) -> None:
        """Drive the player who has just taken this seat."""

    def remove_bot(self, player: int) -> None: ...

    def close(self) -> None: ...


@dataclass(eq=False)
class ServedPlayer:
    id: str  # on the wire; it survives a change of seat
    name: str
    seat: Seat

    @property
    def is_client(self) -> bool:
        return self.seat.driver == "person"


class ServedMatch:
    def __init__(self, open_match: Callable[[Settings], Hosted], settings: Settings) -> None:
        self._open_match = open_match
        self._serials = itertools.count()
        self._epoch = 0.0  # game seconds of the matches before a restart
        self._set_up(open_match(settings))
        self.rules, self.level = self.world.briefing.rules, self.world.briefing.level
        self.nav_graph = NavGraph(self.world.briefing, self.world.lifts(), self.overview.points)
        self.lasting_lines: dict[object, bytes] = {}  # written once, and good for any client
        self.has_teams = not settings.traits.free_for_all
        self.players: dict[str, ServedPlayer] = {}
        self.seated: dict[int, ServedPlayer] = {}  # by seat, the last who had it
        for seat in self.world.briefing.roster:
            if seat.driver == "team":
                self._enrol(seat)

    @property
    def settings(self) -> Settings:
        return self.world.briefing.settings

    @property
    def time(self) -> float:
        """For messages. Unlike the match's clock, it runs on through a restart."""
        return self._epoch + self.world.time

    def step(self) -> None:
        self.hosted.step()
        self._look()
        for happening in self.overview.happenings:
            if isinstance(happening, Fired):
                self.last_fired[happening.player] = happening
                self._modes[happening.player, happening.shot % _SHOT_MEMORY] = happening.secondary
            elif isinstance(happening, Hurt):
                secondary = self._modes.get((happening.attacker, (happening.shot or 0) % _SHOT_MEMORY), False)
                self.hurts.append((happening, damage_type(happening.cause, secondary)))
            elif isinstance(happening, Took):
                self.last_taken[happening.player] = happening

    def admit(
        self, name: str | None, team: int | None, skill: int | None, is_client: bool
    ) -> ServedPlayer | None:
        """On the team asked for if it has room, and else on the smaller. None if the match is full.

        With no `skill` it has that of its team.
        """
        sizes = {side: sum(each.seat.side == side for each in self.players.values()) for side in SIDES}
        wanted = SIDE_OF_TEAM.get(NO_TEAM if team is None else team)
        seats = self.world.vacancies()
        if self.has_teams:
            seats.sort(key=lambda seat: (seat.side != wanted, sizes[seat.side], SIDES.index(seat.side)))
        if not seats:
            return None
        id, usual_name, side, *_ = seats[0]
        if skill is None:
            skill = self.settings.skill(side if self.has_teams else SIDES[0])
        seat = Seat(id, clean_name(name) or usual_name, side, skill, "person" if is_client else "team")
        self._occupy(seat)
        return self._enrol(seat)

    def dismiss(self, player: ServedPlayer) -> None:
        del self.players[player.id]
        self._vacate(player.seat)

    def change_team(self, player: ServedPlayer, team: int) -> bool:
        """It leaves its body behind, but keeps its score."""
        seats = [seat for seat in self.world.vacancies() if seat.side == SIDE_OF_TEAM.get(team)]
        if not seats:
            return False
        tally = self.world.tallies()[player.seat.id]
        self._vacate(player.seat)
        player.seat = player.seat._replace(id=seats[0].id, side=seats[0].side)
        self._occupy(player.seat, tally)
        self.seated[player.seat.id] = player
        return True

    def restart(self) -> None:
        """A new match on the same map, with the same players."""
        hosted = self._open_match(self.settings)
        self._epoch = self.time
        self.hosted.close()
        self._set_up(hosted)
        wanted = [player.seat for player in self.players.values()]
        vacant = {seat.id for seat in self.world.vacancies()}
        roster = self.world.briefing.roster
        for seat in roster:
            if seat.id not in vacant and seat not in wanted:
                self._vacate(seat)
        for seat in wanted:
            if seat not in roster or seat.id in vacant:
                self._occupy(seat)

    def id_of(self, seat: int | None) -> str:
        return self.seated[seat].id if seat in self.seated else NOBODY

    def team_of(self, player: ServedPlayer) -> int:
        return TEAMS[player.seat.side] if self.has_teams else NO_TEAM

    def firing_mode(self, look: Player) -> int:
        """0 for none, 1 for the primary and 2 for the secondary."""
        shot = self.last_fired.get(look.id)
        return look.firing * (2 if shot and shot.secondary else 1)

    def locate(self, id: str | None) -> Vec | None:
        """Where the player, navigation point, item or flag with this id is."""
        if player := self.players.get(id or ""):
            body = self.world.body(player.seat.id)
            return body.position if body else None
        if point := self.nav_graph.by_id.get(id or ""):
            return point.position
        if id in self.nav_graph.mover_ids:
            return self.nav_graph.lift_centres[self.nav_graph.mover_ids.index(id)].position
        if id in self.nav_graph.spot_of_item:
            return self.level.spots[self.nav_graph.spot_of_item[id]].position
        places = {self.flag_id(side): flag.position for side, flag in self.overview.flags.items()}
        places |= {self.loose_id(item.id): item.position for item in self.overview.loose_items}
        return places.get(id or "")

    def obstacle_id(self, obstacle: Obstacle | None) -> str:
        if obstacle and obstacle.player is None:
            return f"{self.nav_graph.title}.LevelInfo0"
        return self.id_of(obstacle.player if obstacle else None)

    def flag_id(self, side: str) -> str:
        return f"{self.nav_graph.title}.x{side.capitalize()}Flag"

    def loose_id(self, number: int) -> str:
        return f"{self.nav_graph.title}.DroppedPickupid{number}"

    def inventory_id(self, unreal_class: str) -> str:
        return f"{self.nav_graph.title}.{unreal_class.rpartition('.')[2]}"

    def weapon_with_id(self, id: str | None) -> str | None:
        return next((name for name in self.rules.weapons if self.inventory_id(WEAPONS[name]) == id), None)

    def new_id(self, kind: str) -> str:
        return f"{self.nav_graph.title}.{kind}{next(self._serials)}"

    def _set_up(self, hosted: Hosted) -> None:
        self.hosted, self.world = hosted, hosted.world
        self.last_fired: dict[int | None, Fired] = {}  # by seat
        self.last_taken: dict[int, Took] = {}
        self._modes: dict[tuple[int | None, int], bool] = {}  # by seat and shot
        self.overview = self.world.overview()
        self._look()

    def _look(self) -> None:
        self.loose_before: Sequence[LooseItem] = self.overview.loose_items
        self.overview = self.world.overview()
        self.percepts = self.world.percepts()
        self.hurts: list[tuple[Hurt, str]] = []  # of the last step, each with its class of damage
        self.lines: dict[object, bytes] = {}  # written in this step, and good for any client

    def _enrol(self, seat: Seat) -> ServedPlayer:
        player = ServedPlayer(self.new_id("RemoteBot" if seat.driver == "person" else "Bot"), seat.name, seat)
        self.players[player.id] = self.seated[seat.id] = player
        return player

    def _occupy(self, seat: Seat, tally: Tally | None = None) -> None:
        self.world.occupy(seat, tally)
        if seat.driver == "team":
            self.hosted.add_bot(seat)

    def _vacate(self, seat: Seat) -> None:
        self.world.vacate(seat.id)
        if seat.driver == "team":
            self.hosted.remove_bot(seat.id)


def clean_name(name: str | None) -> str:
    return clean_text(name or "").strip()[:_LONGEST_NAME]
