"""Reach a server, and see that it plays what the match asks for."""

from collections.abc import Callable, Collection, Mapping

from msgspec.structs import replace

from fireteam.common.errors import InputError
from fireteam.common.progress import explain_wait
from fireteam.game.modes.lookup import require_mode
from fireteam.game.settings import Settings
from fireteam.levels.level import Level
from fireteam.levels.variant import Objectives
from fireteam.worlds.gamebots.client.connection.address import Address
from fireteam.worlds.gamebots.client.connection.handshake import Handshake, is_map
from fireteam.worlds.gamebots.client.connection.link import Hub, Link
from fireteam.worlds.gamebots.client.control import Control
from fireteam.worlds.gamebots.protocol.classes import GAME_TYPES, mode_of
from fireteam.worlds.gamebots.protocol.values import clean_text

_MAP_RETRY = 0.5  # real seconds between tries to reach a server that is loading a map


def settle(settings: Settings) -> Settings:
    """The settings as they will be played. What GameBots cannot do is refused."""
    require_mode("UT2004", settings.mode, GAME_TYPES)
    refuse_hosting(settings)
    if 0 in [settings.skill(side) for side in settings.sides if settings.size(side)]:
        explain_wait("GameBots would turn skill 0 into 7, so it is played as skill 1.")
    red, blue, *further = (max(1, settings.skill(side)) for side in settings.sides)
    return replace(settings, red_skill=red, blue_skill=blue, further_skills=tuple(further), realtime=True)


def refuse_hosting(settings: Settings) -> None:
    if settings.demo or settings.port:
        cause = f"a GameBots server takes no {'demo' if settings.demo else 'port'} from a match"
        raise InputError(cause, cure="Leave it out")


def reach(
    hub: Hub, address: Address, settings: Settings, natives: Collection[str]
) -> tuple[Link, Handshake, Control | None]:
    """A bot's link that has shaken hands on the right map, what it was told, and the control connection."""
    link = Link(hub, address.port, "bot", "bot").open()
    handshake = Handshake(link.handshake)
    check_mode(handshake, settings, link, GAME_TYPES, mode_of)
    wrong_map = settings.map and not is_map(settings.map, handshake.game.level or "")
    needs = {
        f"change the map from {clean_text(handshake.game.level or 'its own')}": wrong_map,
        "add native bots": any(settings.size(side) for side in natives),
        "set the speed": address.speed,
        "pause the game": address.pause,
    }
    control = _control(hub, address, handshake, next((what for what, needed in needs.items() if needed), ""))
    if not (wrong_map and control):
        return link, handshake, control
    control.change_map(settings.map)
    link.close()
    control.link.close()
    link = _await_map(hub, address, settings.map)
    handshake = Handshake(link.handshake)
    return link, handshake, _control(hub, address, handshake, "run the match")


def check_level(level: Level, objectives: Objectives, link: Link) -> None:
    if not level.graph.nodes:
        cure = "Switch their export on in the server's ini"
        raise InputError("the handshake has no navigation points", link.place, cure)
    if objectives and len(level.bases if objectives == "flags" else level.points) < 2:
        cause = f"the map {clean_text(level.name)} lacks two {objectives}"
        raise InputError(cause, link.place, "Choose another mode or map")


def check_mode(
    handshake: Handshake,
    settings: Settings,
    link: Link,
    game_types: Mapping[str, str],
    mode_of: Callable[[str], str],
) -> None:
    played = handshake.game.gametype
    if played and mode_of(played) != settings.mode:
        restart = f"the server as {game_types[settings.mode]}"
        cure = f"Pass --mode {mode_of(played)}, or start {restart}" if mode_of(played) else f"Start {restart}"
        raise InputError(f"the server plays {clean_text(played)}, not {settings.mode}", link.place, cure)


def _control(hub: Hub, address: Address, handshake: Handshake, need: str) -> Control | None:
    """One that was neither named nor is needed may be absent."""
    cure = "Give its port, as in gamebots://HOST:PORT?control=3001"
    if address.control is None:
        if need:
            raise InputError(f"it takes the control connection to {need}", cure=cure)
        return None
    # A server that is reached through a forwarded port tells of ports that are not this side's.
    told = handshake.ports if handshake.ports and handshake.ports.bot == address.port else None
    port = told.control if told and not address.control_named else address.control
    link = Link(hub, port, "control", "control")
    try:
        link.open(None if need or told or address.control_named else hub.timeouts.brief)
        if handshake.contradicts(Handshake(link.handshake)):
            link.close()
            raise InputError("this control port is another server's", link.place, cure)
    except InputError as error:
        if address.control_named:
            raise
        if need:
            cause = f"it takes the control connection to {need}, but {error.cause}"
            raise InputError(cause, link.place, cure) from None
        return None
    return Control(hub, link)


def _await_map(hub: Hub, address: Address, wanted: str) -> Link:
    give_up = hub.now() + hub.timeouts.outage
    while True:
        hub.until(lambda: False, _MAP_RETRY)
        link = Link(hub, address.port, "bot", "bot")
        try:
            if is_map(wanted, Handshake(link.open().handshake).game.level or ""):
                return link
            link.close()
            raise InputError(f"the server did not load {wanted}", link.place, "See its log")
        except InputError:
            if hub.now() > give_up:
                raise
