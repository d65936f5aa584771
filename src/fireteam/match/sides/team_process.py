"""The life of a team's own process. It holds that team, a briefing and percepts, and never a world."""

import contextlib
import functools
import importlib
import os
import pickle
import random
import sys
import threading
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Raw
from numba.core import event

from fireteam.common.blame import blame
from fireteam.common.errors import InputError, UserCodeError
from fireteam.common.kernel import KERNELS, entry_point, is_compiled
from fireteam.common.packed import encode
from fireteam.game.flat.names import Names
from fireteam.game.flat.packing import Packer
from fireteam.game.flat.records import OrdersRecord, PerceptRecord
from fireteam.isolation.children import script
from fireteam.isolation.children.channel import Channel
from fireteam.isolation.children.ending import leave_stacks_in
from fireteam.isolation.opened_files import FileWatch, watch_files
from fireteam.isolation.precompile import kernels_of
from fireteam.isolation.process_state import open_plain_output, wind_up
from fireteam.isolation.stopwatch import Stopwatch, playing_time
from fireteam.match.sides import messages
from fireteam.match.sides.briefing import AskingLevel
from fireteam.match.sides.local import LocalSide
from fireteam.match.sides.messages import MAX_TEXT, Start
from fireteam.match.sides.side import Fielded
from fireteam.match.sides.team_kernels import TEAM_KERNELS

_AWAKE = 0.002  # real seconds, in which the next tick usually comes
_LATER = ("loading.plan_teams", "loading.htn_teams", "match.metrics", "match.commander_summary")


def prepare() -> None:
    """In the fork server: what every team would otherwise have to do for itself."""
    for name in _LATER:
        importlib.import_module(f"fireteam.{name}")
    for kernel in filter(is_compiled, kernels_of([*TEAM_KERNELS, Packer.__module__])):
        entry_point(kernel)


class Relay:
    """Carries the records between the match and the squad."""

    def __init__(self, side: LocalSide) -> None:
        self._side = side

    def field(self, briefing: bytes, names: Names) -> Fielded:
        side, self._names = self._side, names
        fielded = side.field(pickle.loads(briefing), names)
        self._percepts = Packer(side.records.shared_percepts, PerceptRecord)
        self._orders = Packer(side.records.shared_orders, OrdersRecord)
        self._began = playing_time()
        return fielded

    def learn(self, names: Names) -> None:
        """The words that the world has added."""
        self._names.take_up(names)

    def publish(self, published: bytes) -> None:
        self._side.records.published = pickle.loads(published)

    def decide(self, percepts: bytes) -> bytes:
        self._percepts.unpack(percepts)
        self._side.decide()
        return self._orders.pack()

    def cpu_seconds(self) -> Annotated[float, Meta(ge=0, le=1e9)]:
        return playing_time() - self._began


def attach(side: LocalSide, make: Callable[..., object], *arguments: Any) -> None:
    side.attach(make, *arguments)


def finish(side: LocalSide) -> None:
    wind_up()


def main(channel: Channel) -> None:
    start: Start = channel.receive_object()
    leave_stacks_in(os.dup(2))
    os.dup2(1, 2)
    open_plain_output()
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=channel.socket.close)  # a bot's own fork must not answer too
    if start.memory_mb and sys.platform == "linux":
        _limit_memory(start.memory_mb)
    random.seed(start.settings.seed)  # so that a bot which ignores `self.random` still plays alike every time
    np.random.seed(start.settings.seed % 2**32)
    asking = threading.Lock()

    def ask(question: messages.Message) -> Any:
        with asking:
            channel.send(encode(question))
            return channel.receive_object()

    AskingLevel.ask = ask
    event.register("numba:compile", _Miss(functools.partial(ask, messages.NeedsKernel())))
    if start.watched_folders is not None:
        watch_files(
            FileWatch(start.watched_folders, lambda *told: channel.send(encode(messages.Opened(*told))))
        )

    @functools.cache
    def side() -> LocalSide:
        return LocalSide(start.side, script.loads(start.entrant), start.settings.mode, Stopwatch(None))

    channel.send(encode(messages.Answer(Raw(encode(None)))))  # it is ready, and none of the team has run
    while True:
        if start.stays_awake:
            channel.stay_awake(_AWAKE)
        calls: list[messages.Call] = channel.receive_object()
        reply: messages.Message
        try:
            for number, method, arguments in calls:
                value = side().call(number, method, arguments)
            reply = messages.Answer(Raw(encode(value)))
        except BaseException as error:
            reply = _describe(error, start.side)
        channel.send(encode(reply))


def _describe(error: BaseException, side: str) -> messages.Message:
    if isinstance(error, InputError):
        return messages.BadInput(str(error.cause)[:MAX_TEXT], error.place, str(error.cure)[:MAX_TEXT])
    told = error if isinstance(error, UserCodeError) else blame(f"{side} failed", error)
    return messages.Failure(told.message[:MAX_TEXT], told.user_traceback[-MAX_TEXT:])


def _limit_memory(megabytes: int) -> None:
    """The keeper weighs the team only now and then. This refuses at once what is far too large."""
    import resource

    with open("/proc/self/statm") as sizes:
        reserved = int(sizes.read().split()[5]) * resource.getpagesize()
    with contextlib.suppress(ValueError):  # there is a lower limit already
        resource.setrlimit(resource.RLIMIT_DATA, (reserved + megabytes * 10**6,) * 2)


class _Miss(event.Listener):  # type: ignore[misc]
    def __init__(self, have_compiled: Callable[[], object]) -> None:
        self._have_compiled = functools.cache(have_compiled)

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] in KERNELS:
            self._have_compiled()

    def on_end(self, compilation: Any) -> None:
        pass
