"""Turn what UT99 tells one bot into the lines that GameBots2004 would have sent."""

import functools

from msgspec.structs import replace

from fireteam.worlds.gamebots.client.game import RemoteGame
from fireteam.worlds.gamebots.client.ut99.flags import FlagWatch
from fireteam.worlds.gamebots.protocol import classes, messages
from fireteam.worlds.gamebots.protocol.units import TEAMS
from fireteam.worlds.gamebots.protocol.ut99 import classes as ut99
from fireteam.worlds.gamebots.protocol.ut99 import lines
from fireteam.worlds.gamebots.protocol.values import Message

BATCH_SECONDS = 0.2
_FALLEN_BEHIND = 1.0  # seconds
_PICKED_WITHIN = 250.0  # uu from where the bot was at its last batch


@functools.lru_cache(maxsize=256)
def _weapon(name: str) -> str | None:
    """UT2004's class for a UT99 weapon's class or id. The id adds a number, and a class may end in one."""
    bare = name.rstrip("0123456789")
    found = ut99.weapon_of(bare) or ut99.weapon_of(name[: len(bare) + 1])
    return classes.WEAPONS.get(found)


def _damage_type(told: str | None) -> str | None:
    """None for a bullet, which any of several guns may have fired."""
    cause = ut99.cause_of(told)
    is_shared = list(ut99.DAMAGE_TYPES.values()).count(ut99.DAMAGE_TYPES.get(cause, "")) != 1
    return None if is_shared else classes.DAMAGE_TYPES[cause][0]


class Translator:
    def __init__(self, game: RemoteGame, flags: FlagWatch) -> None:
        self._game, self._flags = game, flags
        self._time = 0.0
        self._me = messages.SLF()
        self._begin(None)

    def hear(self, message: Message) -> list[Message]:
        """Sounds and projectiles are left out, since they come with no position."""
        match message:
            case lines.NAV():
                empty = False if message.id in self._game.map.spot_of else None  # unless its item is listed
                return [messages.NAV(message.id, message.location, item_spawned=empty)]
            case lines.INV():
                kind = classes.PICKUPS.get(ut99.item_of(message.type))
                return [messages.INV(message.id, location=message.location, type=kind)]
            case lines.SEE() | messages.PRJ() | messages.HRN() | messages.HRP():
                pass
            case lines.PLR():
                return [self._player(message)]
            case messages.BEG():
                return [self._begin(message.time)]
            case messages.SLF():
                self._me, held = message, _weapon(message.weapon or "")
                return [*[messages.AIN(message.weapon, held)] * bool(held), message]
            case lines.GAM():
                self._told = message
            case lines.DOM(id=str() as id, controller=controller) if id in self._game.map.point_of:
                self._points_in_view[id] = controller
            case lines.FLG(team=0 | 1 as team):
                self._flags_in_view[team] = message
            case messages.END():
                return [*self._scores(), *self._objectives(), message]
            case messages.AIN():
                return self._picked_up(message)
            case messages.CWP():
                return [messages.CWP(message.id, type=_weapon(message.type or message.id or ""))]
            case messages.DIE() | messages.KIL():
                self._flags.let_go(message.id if isinstance(message, messages.KIL) else self._me.id)
                return [replace(message, damage_type=_damage_type(message.damage_type))]
            case messages.DAM() | messages.HIT():
                return [replace(message, damage_type=_damage_type(message.damage_type))]
        return []

    def _begin(self, time: float | None) -> messages.BEG:
        """Where a server tells no time, batches are counted. A bot that was dead has missed some."""
        if time is None:
            time = self._time + BATCH_SECONDS
            time = self._game.now if self._game.now > time + _FALLEN_BEHIND else time
        self._time, self._told = time, lines.GAM()
        self._points_in_view: dict[str, int | None] = {}
        self._flags_in_view: dict[int, lines.FLG] = {}
        return messages.BEG(time)

    @staticmethod
    def _player(seen: lines.PLR) -> messages.PLR:
        return messages.PLR(
            id=seen.id,
            name=seen.name,
            rotation=seen.rotation,
            location=seen.location,
            velocity=seen.velocity,
            team=seen.team,
            weapon=_weapon(seen.weapon or ""),
            firing=2 if seen.alt_firing else seen.firing,
        )

    def _scores(self) -> list[Message]:
        teams, players = self._told.team_scores or {}, self._told.player_scores or {}
        return [
            *(
                messages.TES(None, team, int(teams[str(team)]))
                for team in TEAMS.values()
                if str(team) in teams
            ),
            *(messages.PLS(id, int(score)) for id, score in players.items()),
        ]

    def _objectives(self) -> list[Message]:
        if self._game.settings.traits.objectives == "flags":
            return [*self._flags.report(self._time, self._me, self._told, self._flags_in_view)]
        owners = self._points_in_view | (self._told.dom_points or {})
        return [
            messages.NAV(id, visible=id in self._points_in_view, dom_point_controller=owner)
            for id, owner in owners.items()
        ]

    def _picked_up(self, gained: messages.AIN) -> list[Message]:
        """The server does not say which spot it came from, so it is the nearest of its kind."""
        kind, here = ut99.item_of(gained.type), self._me.location
        alike = [spot.position for spot in self._game.map.level.spots if spot.type == kind]
        near = [place for place in alike if here and place.distance(here) < _PICKED_WITHIN]
        place = min(near, key=here.distance) if here and near else None
        pickup = messages.IPK(location=place, type=classes.PICKUPS.get(kind))
        return [messages.AIN(gained.id, classes.WEAPONS.get(kind)), pickup]
