"""What a bot is told between batches, in UT99's words."""

from collections.abc import Iterable, Iterator

from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import cause_of, item_of, weapon_of
from fireteam.worlds.gamebots.protocol.ut99.classes import DAMAGE_TYPES, PICKUPS, WEAPONS
from fireteam.worlds.gamebots.protocol.values import NOBODY, Message
from fireteam.worlds.gamebots.server.served_match import ServedMatch


def weapon_id(served: ServedMatch, weapon: str) -> str:
    return served.inventory_id(WEAPONS[weapon])


def translate(served: ServedMatch, messages: Iterable[Message]) -> Iterator[Message]:
    """From those of GameBots2004. The codec leaves out the lines and attributes that UT99 lacks."""
    for message in messages:
        match message:
            case m.AIN():
                continue  # there it tells of a new kind of item, and here of every pickup
            case m.IPK():
                item = item_of(message.type)
                yield m.AIN(id=weapon_id(served, item) if item in WEAPONS else message.id, type=PICKUPS[item])
            case m.CWP():
                weapon = weapon_of(message.type)
                yield m.CWP(id=weapon_id(served, weapon), type=WEAPONS[weapon])
            case m.DAM() | m.HIT() | m.DIE() | m.KIL() if message.damage_type:
                message.damage_type = DAMAGE_TYPES.get(cause_of(message.damage_type), NOBODY)
                yield message
            case _:
                yield message
