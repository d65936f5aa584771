"""Our own GameBots server for our client, over TCP but on the client's beat.

The server plays a step whenever the client would wait, and steps are the only clock. So a match runs as
fast as the machine allows, and neither side falls behind when the machine is busy.
"""

import contextlib

from fireteam.running.serving.serve import open_station
from fireteam.worlds.gamebots.client.connection.address import parse_address
from fireteam.worlds.gamebots.client.connection.link import Hub

_stations = {}  # by port
_wait, _now = Hub._wait, Hub.now


def _waited(hub):
    return getattr(hub, "seconds_waited", 0.0)


def _serve_then_wait(hub, seconds):
    station = next((_stations[link.port] for link in hub.links[::-1] if link.port in _stations), None)
    if station is None:  # between two maps
        hub.seconds_waited = _waited(hub) + seconds
        return _wait(hub, 0)
    for _ in range(3):  # the server takes only so many commands at a time
        station.attend()
    if seconds and not _wait(hub, 0):
        station.step()
        hub.seconds_waited = _waited(hub) + 0.05
        station.attend()
    return _wait(hub, 0)


@contextlib.contextmanager
def served_arena(control=True, options="", **settings):
    """Gives the address. The server's settings are as for `ft.serve`."""
    with contextlib.closing(open_station(**settings)) as station:
        _stations.update({station.port: station, station.control_port: station})
        Hub._wait, Hub.now = _serve_then_wait, _waited
        try:
            control_port = station.control_port if control else "none"
            yield f"gamebots://127.0.0.1:{station.port}?control={control_port}{options}"
        finally:
            del _stations[station.port], _stations[station.control_port]
            if not _stations:
                Hub._wait, Hub.now = _wait, _now


def truth(address):
    """The arena behind an address, and by name each player's seat there."""
    hall = _stations[parse_address(address).port].game.hall
    return hall.venue, {player.seat.name: player.seat.id for player in hall.players.values()}
