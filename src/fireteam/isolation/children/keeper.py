"""Where a child begins. It forks at once, and the first half stays behind as the keeper of the second.

The keeper runs nobody's code, so nothing can keep it from ending the other half, with all that this has
started, when the lifeline to the parent closes. Windows cannot fork, and has `windows_job` for that instead.
"""

import contextlib
import ctypes
import importlib
import json
import os
import select
import shutil
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from fireteam.isolation.children import script
from fireteam.isolation.children.channel import Channel
from fireteam.isolation.children.ending import SHOW_STACK, Ending, write_main_stack

if TYPE_CHECKING:
    import psutil

_LOOK_EVERY = 0.2  # real seconds
_SET_DEATH_SIGNAL, _SET_SUBREAPER = 1, 36  # Linux's numbers

is_child = False  # whether this process is one, such as a worker


class Terms(NamedTuple):
    main: str  # "module:function", which is called with the channel
    untrusted: bool = False  # what it starts is ended even in another session, on Linux
    memory_mb: int | None = None  # for it and all that it starts
    cpu_seconds: float | None = None  # likewise
    grace: float = 0.0  # real seconds in which to end by itself, once the lifeline has closed
    scratch: str = ""  # a folder to remove after it


def start() -> NoReturn:
    """The arguments are the terms, the lifeline, and any command to become. Standard input is the channel."""
    terms, lifeline, *command = sys.argv[2:]
    del sys.argv[1:]
    agreed = Terms(*json.loads(terms))
    if sys.platform == "win32":
        if not (shared := sys.stdin.read().split()):  # the parent has gone already
            os._exit(1)
        _run_unkept(agreed, *(socket.fromshare(bytes.fromhex(each)) for each in shared))
    if lifeline:
        keep(agreed, socket.socket(fileno=int(lifeline)))
    if command:
        os.execv(command[0], command)
    run(agreed, socket.socket(fileno=os.dup(0)))


def _run_unkept(terms: Terms, end: socket.socket, lifeline: socket.socket) -> NoReturn:
    """On Windows, where a thread listens to the lifeline."""

    def listen() -> None:
        while _heard(lifeline):
            write_main_stack()

    def linger() -> None:
        """A process that ends resets its sockets, and the parent would lose what it has not yet read."""
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_WR)
        listener.join()

    listener = threading.Thread(target=listen, name="lifeline", daemon=True)
    listener.start()
    run(terms, end, linger)


def run(terms: Terms, end: socket.socket, afterwards: Callable[[], None] = lambda: None) -> NoReturn:
    global is_child
    channel, status, is_child = Channel(end), 0, True
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with contextlib.suppress(EOFError):  # the parent has finished with it
            script.move_in(channel.receive_object())
            module, function = terms.main.split(":")
            getattr(importlib.import_module(module), function)(channel)
        afterwards()
    except BaseException:
        status = 1
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(status)  # without waiting for threads that a bot has left


def end_with_parent() -> None:
    """Even if that is killed."""
    if sys.platform == "linux":
        _prctl(_SET_DEATH_SIGNAL, signal.SIGKILL)
    else:
        threading.Thread(target=_leave_if_orphaned, args=(os.getppid(),), daemon=True).start()


def _leave_if_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_LOOK_EVERY)
    os._exit(1)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


def keep(terms: Terms, lifeline: socket.socket) -> None:
    """Returns in the fork. The keeper tells the parent how that ended."""
    if terms.untrusted:
        _prctl(_SET_SUBREAPER, 1)  # orphans become our children
    if not (pid := os.fork()):
        lifeline.close()
        os.setpgid(0, 0)
        end_with_parent()
        if terms.untrusted:  # so that it goes first if the machine runs out of memory
            with contextlib.suppress(OSError), open("/proc/self/oom_score_adj", "w") as score:
                score.write("1000")
        return
    try:
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in range(3):
            os.dup2(nothing, descriptor)
        status, over = _watch(pid, terms, lifeline)
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        if status is None:
            os.kill(pid, signal.SIGKILL)
            status = os.waitpid(pid, 0)[1]
        _end_orphans()
        if terms.scratch:
            shutil.rmtree(terms.scratch, ignore_errors=True)
        lifeline.sendall(json.dumps(Ending(os.waitstatus_to_exitcode(status), over)).encode())
        lifeline.close()
    finally:
        os._exit(0)


def _watch(pid: int, terms: Terms, lifeline: socket.socket) -> tuple[int | None, str]:
    """Until it must end. Gives its status if it has ended already, and any limit that it has passed."""
    woken, waking = socket.socketpair()
    waking.setblocking(False)
    signal.set_wakeup_fd(waking.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    watched, deadline = [woken, lifeline], float("inf")
    is_limited = terms.memory_mb or terms.cpu_seconds
    while not (found := os.waitpid(pid, os.WNOHANG))[0]:
        if time.monotonic() >= deadline:
            return None, ""
        if is_limited and (over := _limit_passed(terms)):
            return None, over
        is_polling = is_limited or lifeline not in watched
        for ready in select.select(watched, [], [], _LOOK_EVERY if is_polling else None)[0]:
            if not _heard(ready):
                watched, deadline = [woken], time.monotonic() + terms.grace
            elif ready is lifeline:
                _signal_all(SHOW_STACK)
    return found[1], ""


def _heard(end: socket.socket) -> bool:
    with contextlib.suppress(OSError):
        return bool(end.recv(4096))
    return False


def _descendants() -> "list[psutil.Process]":
    import psutil  # only now, since most keepers never need it

    return list(psutil.Process().children(recursive=True))


def _limit_passed(terms: Terms) -> str:
    memory, cpu = 0, 0.0
    for each in _descendants():
        with contextlib.suppress(Exception):  # it has just ended
            memory += each.memory_info().rss
            cpu += sum(each.cpu_times()[:4])  # with that of its children which have ended
    if terms.memory_mb and memory > terms.memory_mb * 1e6:
        return "memory"
    return "cpu" if terms.cpu_seconds and cpu > terms.cpu_seconds else ""


def _signal_all(number: int) -> None:
    for each in _descendants():
        with contextlib.suppress(OSError):
            os.kill(each.pid, number)


def _end_orphans() -> None:
    with contextlib.suppress(ChildProcessError):  # there are none left
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                _signal_all(signal.SIGKILL)
