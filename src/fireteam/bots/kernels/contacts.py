"""What a bot knows of other players."""

import math

from fireteam.bots.kernels.state import NEVER, RECENT, ContactRecord, MindRecord
from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import copy_record, record_at
from fireteam.game.flat.records import KILL, PerceptRecord
from fireteam.geometry.triples import ZERO, length, load, store, sub
from fireteam.physics.state import NOTHING


@routine
def observe_players(mind: MindRecord, percept: PerceptRecord) -> None:
    now = percept.time
    for index in range(percept.event_count):
        if percept.events[index].kind == KILL:
            _forget(mind.contacts[percept.events[index].subject])
    for index in range(percept.sound_count):
        sound = percept.sounds[index]
        if sound.player != NOTHING:
            store(mind.contacts[sound.player].look.position, load(sound.position))
            mind.contacts[sound.player].known_at = now
    mind.visible = mind.recent = 0
    for index in range(percept.player_count):
        look = percept.players[index]
        copy_record(mind.contacts[look.id].look, look)
        mind.contacts[look.id].known_at = now
        mind.visible |= 1 << look.id
    for id in range(mind.player_count):
        mind.contacts[id].visible = mind.visible >> id & 1 == 1
        if mind.contacts[id].known_at > now - RECENT and id != mind.id:
            mind.recent |= 1 << id


@routine
def _forget(contact: ContactRecord) -> None:
    contact.known_at, look = NEVER, contact.look
    look.yaw, look.weapon, look.firing, look.has_flag = 0.0, NOTHING, False, False
    store(look.velocity, ZERO)


@routine
def forget_carrier(mind: MindRecord, flag_side: int) -> None:
    """This side's flag is no longer carried."""
    for id in range(mind.player_count):
        contact = mind.contacts[id]
        if contact.look.side != flag_side and not contact.visible:
            contact.look.has_flag = False


@kernel
def nearest_player(minds: list[MindRecord], among: int, since: float) -> tuple[int, float]:
    """Of those known of after `since`, the nearest in a straight line, and how far it is."""
    mind = minds[0]
    here, found, least = load(record_at(mind.percept).me.look.position), NOTHING, math.inf
    for id in range(mind.player_count):
        contact = mind.contacts[id]
        if among >> id & 1 and contact.known_at > since:
            distance = length(sub(load(contact.look.position), here))
            if distance < least:
                found, least = id, distance
    return found, least
