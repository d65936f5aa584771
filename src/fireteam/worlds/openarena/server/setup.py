"""Turn a match's settings into a server's, and seat the players."""

import itertools
from collections.abc import Collection, Sequence

import msgspec

from fireteam.common.errors import InputError
from fireteam.common.progress import explain_wait
from fireteam.game.modes.lookup import require_mode
from fireteam.game.settings import SIDES, Settings
from fireteam.game.world import Seat, make_roster
from fireteam.levels.loading.lookup import shipped_maps
from fireteam.worlds.openarena.protocol.client import parse_info, plain
from fireteam.worlds.openarena.protocol.codes import FREE, PLAYER_INFO, SLOTS, TEAMS
from fireteam.worlds.openarena.protocol.fields import CLIENT, TEAM
from fireteam.worlds.openarena.server import lockstep
from fireteam.worlds.openarena.server.session import Connection, Session

_MAX_SIZE = 12  # of a side; the server fails to add some 27 of its own bots
_PEOPLE = 2  # seats on each side
_NATIVE_SKILLS = range(1, 6)
_CHARACTERS = ("Sarge", "Grism", "Major", "Kyonshi", "Merman")  # the game's bots differ in aim and taste
_GAME_TYPES = {"ctf": 4, "dom": 12, "tdm": 3, "dm": 0}
_RUN_SPEED = 320  # units per second, as the game has it
_SETTLE_FRAMES = 20  # for everybody to land


def settle(settings: Settings, native_sides: Collection[str]) -> Settings:
    """The settings as they will be played. What the game cannot do is refused, or else reads as off."""
    require_mode("OpenArena, as Fireteam plays it,", settings.mode, _GAME_TYPES)
    for side in settings.sides:
        if settings.size(side) > _MAX_SIZE:
            raise InputError(f"a side in OpenArena has at most {_MAX_SIZE} bots", cure="Lower the size")
        if side in native_sides and settings.skill(side) not in _NATIVE_SKILLS:
            cause = f"OpenArena's own bots have no skill {settings.skill(side)}"
            raise InputError(cause, cure="Choose from native@1 to native@5")
    if settings.map.lower() in shipped_maps() or settings.map.lower().endswith((".map", ".toml")):
        cause = f"the map {settings.map} is for the arena, and OpenArena cannot load it"
        raise InputError(cause, cure="Play it with `--world arena`, or choose another from `fireteam maps`")
    if settings.friendly_fire not in (0, 1):
        cure = "Set friendly_fire to 0 or 1"
        raise InputError("in OpenArena teammates take all of the damage or none", cure=cure)
    if settings.port and not settings.realtime:
        raise InputError("a person can join only a match in real time", cure="Pass --realtime, or no port")
    realtime = settings.realtime or not lockstep.is_possible()
    if realtime and not settings.realtime:
        explain_wait("Lock-step needs Linux with 4 KB pages, so this match runs in real time.")
    lacking = dict.fromkeys(("weapons_stay", "weapon_throwing", "adrenaline"), False)
    return msgspec.structs.replace(settings, realtime=realtime, **lacking)


def seats(settings: Settings, native_sides: Collection[str]) -> tuple[Seat, ...]:
    """With a port, seats for people follow the bots'. In a duel a person can only take an empty side."""
    roster = list(make_roster(settings, native_sides))
    for side in SIDES if settings.port else ():
        for number in range(1 - settings.size(side) if settings.traits.free_for_all else _PEOPLE):
            name = f"{side}-person-{number + 1}"
            roster.append(Seat(len(roster), name, side, settings.skill(side), "person"))
    return tuple(roster)


def variables(settings: Settings, roster: Sequence[Seat]) -> dict[str, object]:
    spare = 2 * _PEOPLE if settings.port else 0  # for people who watch
    return {
        "sv_maxclients": min(SLOTS, len(roster) + sum(seat.driver != "team" for seat in roster) + spare),
        "sv_pure": 0,
        "sv_floodProtect": 0,
        "sv_timeout": 1_000_000,
        "sv_minRate": 100_000_000,  # or long messages would be paced by the wall clock
        "g_gametype": _GAME_TYPES[settings.mode],
        # Clients move once a frame, as the game's own bots do. A person would feel that as lag.
        "g_synchronousClients": int(not settings.port),
        "g_friendlyFire": int(settings.friendly_fire),
        "g_spawnprotect": round(1000 * settings.spawn_protection),
        "g_doWarmup": 0,
        "g_allowVote": 0,
        "g_logsync": 1,
        "g_debugDamage": 1,  # prints each wound on the console
        "bot_nochat": 1,
        # The limits are ours to keep, since the game's clock includes joining and it plays a tie on.
        "capturelimit": 0,
        "fraglimit": 0,
        "timelimit": 0,
    }


def prepare(session: Session, roster: Sequence[Seat]) -> list[Connection]:
    """By id, the connection that will get each player's state: its own, or a spectator who follows it."""
    for seat in roster:
        if seat.driver == "team":
            session.add({"name": seat.name}, with_entities=True)
        else:
            session.add({"name": f"watches-{seat.name}", "team": "spectator"}, with_entities=False)
    return session.connections


def join(session: Session, settings: Settings, roster: Sequence[Seat]) -> None:
    """Give each bot the slot of its id. The game's own bots stand still until `release`."""
    bots, connections = [seat for seat in roster if seat.driver != "person"], session.connections
    # A paused bot reads no announcements, and would be dropped for the backlog that the joining makes.
    session.tell("set g_speed 0")
    characters = {side: itertools.cycle(_CHARACTERS) for side in settings.sides}
    for seat in bots:
        if seat.driver == "team":
            session.enter(connections[seat.id])
            continue
        team = "free" if settings.traits.free_for_all else seat.side
        session.tell(f"addbot {next(characters[seat.side])} {seat.skill} {team} 0 {plain(seat.name)}")
        session.idle_until(lambda: _has_begun(session, seat), "add one of its bots")  # noqa: B023
    for seat in roster:
        if seat.driver != "team":
            session.enter(connections[seat.id])
    session.idle_until(lambda: all(each.inbox.active for each in connections), "send the game's state")
    for seat, connection in zip(bots, connections, strict=False):
        if seat.driver == "native":
            connection.command("follow", str(seat.id))
        elif not settings.traits.free_for_all:
            connection.command("team", seat.side)
    session.idle_until(
        lambda: all(_is_seated(seat, connections[seat.id], settings) for seat in bots), "seat the bots"
    )
    if not settings.port:  # where cheats are off there is no pause, and everybody stays rooted instead
        session.tell("set bot_pause 1")
        session.tell(f"set g_speed {_RUN_SPEED}")
    for _ in range(_SETTLE_FRAMES):
        session.idle()


def release(session: Session, settings: Settings) -> None:
    session.tell(f"set g_speed {_RUN_SPEED}" if settings.port else "set bot_pause 0")


def _has_begun(session: Session, seat: Seat) -> bool:
    return f"ClientBegin: {seat.id}\n" in session.server.output()


def _is_seated(seat: Seat, connection: Connection, settings: Settings) -> bool:
    state, info = connection.inbox.state, parse_info(connection.configstrings.get(PLAYER_INFO + seat.id, ""))
    team = FREE if settings.traits.free_for_all else TEAMS[seat.side]
    return (state[CLIENT], state[TEAM], info.get("n")) == (seat.id, team, plain(seat.name))
