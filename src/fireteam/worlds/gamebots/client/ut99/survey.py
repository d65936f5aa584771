"""Send scouts into a level until it is charted."""

import contextlib

from fireteam.common.errors import InputError
from fireteam.common.progress import explain_wait
from fireteam.physics.movement import Movement
from fireteam.worlds.gamebots.client.connection.link import Hub, Link
from fireteam.worlds.gamebots.client.joining import CHECK_THE_GAME, await_play
from fireteam.worlds.gamebots.client.ut99.chart import Chart
from fireteam.worlds.gamebots.client.ut99.scout import Progress, Scout
from fireteam.worlds.gamebots.client.ut99.translator import BATCH_SECONDS

MAX_SECONDS = 900  # of the game
_SCOUTS = 4


def survey(hub: Hub, first: Link, body: Movement) -> Chart:
    """`first` has shaken hands. Every connection is closed afterwards."""
    progress = Progress(body)
    scouts = progress.scouts
    Scout(progress, first, "scout-1")
    with contextlib.suppress(InputError):  # a server that is nearly full takes fewer
        while len(scouts) < _SCOUTS:
            name = f"scout-{len(scouts) + 1}"
            Scout(progress, Link(hub, first.port, "bot", name).open(), name)
    while not _is_done(scouts):
        _await_batch(hub, scouts)
        if progress.overflow:
            raise InputError(progress.overflow.cause, first.place, progress.overflow.cure)
        if max(scout.batches for scout in scouts) * BATCH_SECONDS > MAX_SECONDS:
            explain_wait(f"The chart is still not whole after {MAX_SECONDS} s, and is used as it is.")
            break
    hub.leave()
    return progress.chart


def _is_done(scouts: list[Scout]) -> bool:
    playing = [scout for scout in scouts if scout.batches and scout.link.ready]
    return bool(playing) and all(scout.idle for scout in playing)


def _await_batch(hub: Hub, scouts: list[Scout]) -> None:
    def count() -> int:
        return sum(scout.batches for scout in scouts)

    def ended() -> bool:
        return all(scout.link.finished for scout in scouts)

    before, link = count(), scouts[0].link
    if not await_play(hub, lambda: count() > before or ended()):
        if link.trouble:
            raise link.error()
        cause = "the game's clock has stopped" if before else "the server did not spawn a scout"
        raise InputError(cause, link.place, CHECK_THE_GAME)
    if ended():
        cure = "Start the server with no limit of time or score"
        raise InputError("the server ended the game before the level was charted", link.place, cure)
