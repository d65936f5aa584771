"""Bring a match's players onto the server."""

from collections.abc import Callable, Sequence

from fireteam.common.errors import InputError
from fireteam.common.progress import explain_wait
from fireteam.game.world import Seat
from fireteam.worlds.gamebots.client.avatar import Avatar
from fireteam.worlds.gamebots.client.connection.link import Hub, Link
from fireteam.worlds.gamebots.client.control import Control
from fireteam.worlds.gamebots.client.game import RemoteGame
from fireteam.worlds.gamebots.client.rules import with_bodies
from fireteam.worlds.gamebots.protocol.units import SIDE_OF_TEAM

CHECK_THE_GAME = "Check that the game is not paused, over, full or waiting for more players"


def join(
    hub: Hub, first: Link, control: Control | None, game: RemoteGame, make: Callable[[Seat, Link], Avatar]
) -> list[Avatar]:
    """`first` has shaken hands already, and goes to the first bot."""
    avatars: list[Avatar] = []
    for seat in game.seating.roster:
        if seat.driver == "team":
            link = Link(hub, first.port, "bot", seat.name).open() if avatars else first
            avatars.append(make(seat, link))
            link.attach(avatars[-1], seat.name)
    if not avatars:
        first.close()
    for seat in game.seating.roster:
        if seat.driver == "native" and control:
            control.add_native(seat)
    await_batches(hub, control, avatars, since=-1.0)
    for avatar in avatars:
        side = SIDE_OF_TEAM.get(-1 if avatar.team is None else avatar.team, avatar.seat.side)
        if not game.settings.traits.free_for_all and side != avatar.seat.side:
            cure = "Lower the size, or stop the server from balancing the teams"
            raise InputError(f"the server put {avatar.seat.name} on {side}", avatar.link.place, cure)
    game.rules = with_bodies(game.rules, {each.seat.skill: each.body for each in avatars if each.body})
    return avatars


def await_batches(hub: Hub, control: Control | None, avatars: Sequence[Avatar], since: float) -> None:
    """Until every bot has had one later than that time; with no bot of ours, the control connection."""

    def late() -> list[Avatar]:
        return [each for each in avatars if not (each.view and each.view[0].time > since)]

    def settled() -> bool:
        if not avatars:
            return bool(control and control.view and control.view.time > since)
        return not late() or any(each.link.trouble or each.link.finished for each in late())

    await_play(hub, settled)
    for avatar in late():
        if avatar.link.trouble or avatar.link.finished:
            raise avatar.link.error()
        raise InputError(f"the server did not spawn {avatar.seat.name}", avatar.link.place, CHECK_THE_GAME)


def await_play(hub: Hub, done: Callable[[], object]) -> bool:
    """A server may hold the game until more players have joined, and does not say so."""
    if hub.until(done, hub.timeouts.answer):
        return True
    explain_wait("The game is not running. The server may be waiting for more players.")
    return hub.until(done, hub.timeouts.outage - hub.timeouts.answer)
