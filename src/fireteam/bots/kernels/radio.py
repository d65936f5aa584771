"""The automatic reports, which are the messages of the yaPOSH thesis. They arrive on the next tick."""

from fireteam.bots.kernels.objectives import hear_of_flag
from fireteam.bots.kernels.state import (
    ENEMIES,
    EVERYTHING,
    FLAGS,
    ITEMS,
    MAX_TAKEN,
    POINTS,
    POSITION,
    MindRecord,
    News,
    TakenList,
)
from fireteam.common.kernel import routine
from fireteam.common.refs import copy_record, record_at
from fireteam.game.flat.records import HOME, MAX_POINTS, PerceptRecord, PlayerRecord
from fireteam.geometry.triples import load, store


@routine
def add_taken(taken: TakenList, sender: int, spot: int, returns_at: float) -> None:
    if taken.count < MAX_TAKEN:
        report = taken.reports[taken.count]
        report.sender, report.spot, report.returns_at = sender, spot, returns_at
        taken.count += 1


@routine
def send_reports(mind: MindRecord, percept: PerceptRecord) -> None:
    """Afterwards `to_report` has only those that had something to tell."""
    radio, wanted, sent = record_at(mind.radio), EVERYTHING if mind.always_reports else mind.to_report, 0
    news = radio.news[radio.tick & 1]
    if news.tick != radio.tick:
        news.tick, news.players, news.points, news.flag_count, news.taken.count = radio.tick, 0, 0, 0, 0
    if wanted & POSITION:
        sent |= POSITION
        _post(news, mind.id, percept.time, percept.me.look)
    for index in range(percept.player_count if wanted & ENEMIES else 0):
        if mind.enemies >> percept.players[index].id & 1:
            sent |= ENEMIES
            _post(news, mind.id, percept.time, percept.players[index])
    for side in range(percept.flag_count if wanted & FLAGS else 0):
        if percept.flags[side].visible and percept.flags[side].state != HOME:
            sent |= FLAGS
            report = news.flags[news.flag_count]
            report.sender, report.side, report.time = mind.id, side, percept.time
            copy_record(report.flag, percept.flags[side])
            news.flag_count += 1
    for index in range(mind.picked_up.count if wanted & ITEMS else 0):
        sent |= ITEMS
        taken = mind.picked_up.reports[index]
        add_taken(news.taken, mind.id, taken.spot, taken.returns_at)
    mind.to_report = sent
    mind.points_found = mind.points_found if wanted & POINTS and mind.tells_of_points else 0
    news.points |= mind.points_found
    for index in range(MAX_POINTS if mind.points_found else 0):
        if mind.points_found >> index & 1:
            copy_record(news.point_places[index], mind.points[index])


@routine
def _post(news: News, sender: int, time: float, look: PlayerRecord) -> None:
    sighting = news.sightings[look.id]
    if not news.players >> look.id & 1 or time >= sighting.time:
        sighting.sender, sighting.time = sender, time
        copy_record(sighting.look, look)
        news.players |= 1 << look.id


@routine
def hear_reports(mind: MindRecord) -> None:
    """The dead listen too, so that they come back knowing what their team knows."""
    radio = record_at(mind.radio)
    news = radio.news[(radio.tick - 1) & 1]
    if news.tick != radio.tick - 1:
        return
    for id in range(mind.player_count):
        sighting, contact = news.sightings[id], mind.contacts[id]
        is_told = news.players >> id & 1 == 1 and sighting.sender != mind.id
        if is_told and (sighting.sender == id or sighting.time >= contact.known_at):
            copy_record(contact.look, sighting.look)
            contact.known_at = sighting.time
    for index in range(news.flag_count):
        report = news.flags[index]
        if report.sender != mind.id:
            hear_of_flag(mind.flags[report.side], report.flag, report.time)
    for index in range(news.taken.count):
        taken = news.taken.reports[index]
        if taken.sender != mind.id:
            add_taken(mind.heard_taken, taken.sender, taken.spot, taken.returns_at)
    for index in range(MAX_POINTS if news.points else 0):
        if news.points >> index & 1:
            mind.points[index].located = True
            store(mind.points[index].position, load(news.point_places[index].position))
