"""Our own GameBots server for our client, over TCP but on the client's beat.

The server plays a step whenever the client would wait, and steps are the only clock. So a match runs as
fast as the machine allows, and neither side falls behind when the machine is busy.
"""

import contextlib
from unittest import mock

import fireteam as ft
from fireteam.worlds.gamebots.client.connection.address import parse_address
from fireteam.worlds.gamebots.client.connection.link import Hub


def open_listener(*teams, **settings):
    """What `ft.serve` would run on a thread, on free ports, for a test to turn by hand."""
    with mock.patch("fireteam.running.serving.serve.Server", lambda listener: listener):
        return ft.serve(*teams, port=0, control_port=0, **settings)


_listeners = {}  # by port
_wait, _now = Hub._wait, Hub.now


def _waited(hub):
    return getattr(hub, "seconds_waited", 0.0)


def _serve_then_wait(hub, seconds):
    listener = next((_listeners[link.port] for link in hub.links[::-1] if link.port in _listeners), None)
    if listener is None:  # between two maps
        hub.seconds_waited = _waited(hub) + seconds
        return _wait(hub, 0)
    for _ in range(3):  # the server takes only so many commands at a time
        listener.attend()
    if seconds and not _wait(hub, 0):
        listener.step()
        hub.seconds_waited = _waited(hub) + 0.05
        listener.attend()
    return _wait(hub, 0)


@contextlib.contextmanager
def served_arena(control=True, options="", **settings):
    """Gives the address. The server's settings are as for `ft.serve`."""
    with contextlib.closing(open_listener(**settings)) as listener:
        ports = {listener.port, listener.control_port} - {None}
        _listeners.update(dict.fromkeys(ports, listener))
        Hub._wait, Hub.now = _serve_then_wait, _waited
        try:
            control_port = listener.control_port if control else "none"
            if settings.get("protocol") == "ut99":
                yield f"gamebots99://127.0.0.1:{listener.port}?{options}"
            else:
                yield f"gamebots://127.0.0.1:{listener.port}?control={control_port}{options}"
        finally:
            for port in ports:
                del _listeners[port]
            if not _listeners:
                Hub._wait, Hub.now = _wait, _now


def truth(address):
    """The arena behind an address, and by name each player's seat there."""
    served = _listeners[parse_address(address).port].game.served
    return served.world, {player.seat.name: player.seat.id for player in served.players.values()}
