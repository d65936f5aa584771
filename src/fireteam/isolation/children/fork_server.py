"""Start children in milliseconds, as forks of a process that has done their imports and nothing else."""

import atexit
import gc
import importlib
import json
import os
import signal
import socket
import subprocess
import threading
from collections.abc import Sequence

from fireteam.isolation.children import keeper
from fireteam.isolation.children.channel import Channel
from fireteam.isolation.children.child import Child
from fireteam.isolation.children.keeper import Terms
from fireteam.isolation.children.script import Surroundings

_REQUEST_BYTES = 4096


class ForkServer:
    """Its process lasts as long as this one. It is for Linux, where libraries survive a fork."""

    def __init__(self, prepare: str, surroundings: Surroundings) -> None:
        """`prepare` names a function, as "module:function", that is called before any fork."""
        self._prepare, self._surroundings = prepare, surroundings
        self._lock, self._owner = threading.Lock(), os.getpid()
        self._start()
        atexit.register(self._close)

    def _start(self) -> None:
        silent = subprocess.DEVNULL, subprocess.DEVNULL  # or it would hold a caller's pipes open
        self._child, self._is_ready = (
            Child(Terms(f"{__name__}:serve"), self._surroundings, output=silent),
            False,
        )
        self._child.channel.send_object(self._prepare)

    def fork(self, terms: Terms, descriptors: Sequence[int]) -> None:
        with self._lock:
            try:
                self._request(terms, descriptors)
            except OSError:  # somebody has killed it
                self._child.close()
                self._start()
                self._request(terms, descriptors)

    def _request(self, terms: Terms, descriptors: Sequence[int]) -> None:
        end = self._child.channel.socket
        # Until it says so, it reads through the channel, which would drop descriptors.
        self._is_ready = self._is_ready or bool(end.recv(1))
        socket.send_fds(end, [json.dumps(terms).encode().ljust(_REQUEST_BYTES)], descriptors)

    def _close(self) -> None:
        if os.getpid() == self._owner:
            self._child.close()


def serve(channel: Channel) -> None:
    module, function = channel.receive_object().split(":")
    channel.socket.send(b"!")
    getattr(importlib.import_module(module), function)()
    gc.freeze()  # or a fork's first collection would copy all its pages
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # no zombies
    while True:
        request, descriptors, *_ = socket.recv_fds(channel.socket, _REQUEST_BYTES, 4, socket.MSG_WAITALL)
        if not request:
            return
        if not os.fork():
            channel.socket.close()
            _become(Terms(*json.loads(request)), *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)


def _become(terms: Terms, lifeline: int, *streams: int) -> None:
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for standard, descriptor in enumerate(streams):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    keeper.keep(terms, socket.socket(fileno=lifeline))
    keeper.run(terms, socket.socket(fileno=os.dup(0)))
