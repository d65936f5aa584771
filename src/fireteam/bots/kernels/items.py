"""What a bot believes about items, and what each would do for it."""

from fireteam.bots.kernels.radio import add_taken
from fireteam.bots.kernels.state import MAX_LOOSE, ItemRecord, ItemsRecord, MindRecord
from fireteam.bots.kernels.tables import ADRENALINE, AMMO, ARMOR, HEALTH, POWERUP, WEAPON, Tables, owned
from fireteam.common.kernel import routine
from fireteam.common.refs import array_at, copy_record, record_at
from fireteam.game.flat.records import EventRecord, PerceptRecord, SelfRecord
from fireteam.game.senses import PICKUP
from fireteam.geometry.triples import length, load, store, sub
from fireteam.geometry.vec import Triple
from fireteam.physics.state import NOTHING

EARLY = 1.0  # seconds that a bot will wait for an item
_SHUNNED = 20.0  # seconds for which an item is left alone after a vain attempt
_VAIN_SECONDS = 0.6  # on an item without getting it
_LOOSE_SECONDS = 4.0  # for which a loose item is remembered out of view
_HEARD_WITHIN = 0.3  # seconds of running between a pickup's sound and its spot


@routine
def observe_items(mind: MindRecord, percept: PerceptRecord) -> None:
    tables, now = record_at(mind.tables), percept.time
    spots, memory = array_at(tables.spots), array_at(mind.items.spots)
    for index in range(percept.empty_count):
        spot = percept.empty[index]
        if memory[spot].returns_at <= now - EARLY:  # somebody took it, nobody knows when
            memory[spot].returns_at = now + tables.types[spots[spot].type].respawn / 2
    for index in range(percept.stocked_count):
        memory[percept.stocked[index]].returns_at = 0.0
    for index in range(percept.sound_count):
        if percept.sounds[index].noise == PICKUP:
            for spot in array_at(tables.prize_spots):
                gap = length(sub(load(spots[spot].position), load(percept.sounds[index].position)))
                if gap < _HEARD_WITHIN * tables.speed and memory[spot].returns_at <= now + EARLY:
                    memory[spot].returns_at = now + tables.types[spots[spot].type].respawn
    for index in range(mind.heard_taken.count):
        memory[mind.heard_taken.reports[index].spot].returns_at = mind.heard_taken.reports[index].returns_at
    mind.heard_taken.count = mind.picked_up.count = 0
    _observe_loose(mind.items, percept)


@routine
def _observe_loose(items: ItemsRecord, percept: PerceptRecord) -> None:
    _forget_loose(items, percept.time)
    for index in range(percept.loose_count):
        seen, at = percept.loose[index], 0
        while at < items.loose_count and items.loose[at].id != seen.id:
            at += 1
        if at < MAX_LOOSE:
            items.loose_count, known = max(items.loose_count, at + 1), items.loose[at]
            known.id, known.forget_at = seen.id, percept.time + _LOOSE_SECONDS
            set_item(known.item, seen.type, NOTHING, load(seen.position))


@routine
def _forget_loose(items: ItemsRecord, now: float) -> None:
    kept = 0
    for index in range(items.loose_count):
        if items.loose[index].forget_at > now:
            if kept != index:
                copy_record(items.loose[kept], items.loose[index])
            kept += 1
    items.loose_count = kept


@routine
def set_item(item: ItemRecord, type: int, spot: int, position: Triple) -> None:
    item.type, item.spot = type, spot
    store(item.position, position)


@routine
def shun(items: ItemsRecord, type: int, spot: int, position: Triple, now: float) -> None:
    items.version += 1
    if spot != NOTHING:
        array_at(items.spots)[spot].shunned_until = now + _SHUNNED
        return
    for index in range(items.loose_count):
        if items.loose[index].item.type == type and load(items.loose[index].item.position) == position:
            items.loose[index].forget_at = now
    _forget_loose(items, now)


@routine
def picked_up(mind: MindRecord, event: EventRecord, now: float) -> None:
    items, kind, spot = mind.items, record_at(mind.tables).types[event.what], event.subject
    items.version += 1
    if not kind.stacks:
        items.owned_once |= 1 << event.what
    if spot != NOTHING and event.mark:
        array_at(items.spots)[spot].returns_at = now + kind.respawn
        add_taken(mind.picked_up, mind.id, spot, now + kind.respawn)
    if items.errand.type == event.what and items.errand.spot == spot:
        if spot == NOTHING:
            shun(items, event.what, spot, load(items.errand.position), now)
        items.errand.type = NOTHING


@routine
def check_errand(items: ItemsRecord, is_there: bool, now: float) -> None:
    """An item that the bot stands on and does not get is one that it cannot use, or one that is gone."""
    errand = items.errand
    if not is_there or (errand.spot != NOTHING and array_at(items.spots)[errand.spot].returns_at > now):
        items.errand_at = now
    elif now - items.errand_at > _VAIN_SECONDS:
        shun(items, errand.type, errand.spot, load(errand.position), now)
        errand.type = NOTHING


@routine
def work_out_needs(items: ItemsRecord, tables: Tables, me: SelfRecord) -> None:
    weapons, items.useful = owned(me), 0
    for type in range(tables.type_count):
        kind, gain = tables.types[type], 0.0
        if kind.category == HEALTH:
            gain = min(kind.amount, kind.cap - me.health)
        elif kind.category == ARMOR:
            gain = min(kind.amount - (me.armor if items.owned_once >> type & 1 else 0), kind.cap - me.armor)
        elif kind.category == ADRENALINE:
            gain = min(kind.amount, tables.max_adrenaline - me.adrenaline)
        elif kind.category == POWERUP or (kind.category == WEAPON and not weapons >> kind.weapon & 1):
            gain = 1.0
        elif kind.category == AMMO or not items.weapons_stay:
            for index in range(kind.ammo_count):  # ammunition counts only for a weapon that the bot owns
                ammo = kind.ammo[index]
                if weapons & tables.ammo_users[ammo]:
                    gain = (1.0 - me.ammo[ammo] / tables.max_ammo[ammo]) * (
                        1.0 if kind.category == AMMO else 0.25
                    )
                    break
        items.gains[type] = max(gain, 0.0)
        items.useful |= (gain > 0.0) << type
