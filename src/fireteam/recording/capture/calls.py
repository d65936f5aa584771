"""What bots' Python code calls, notes and draws, and from which lines.

The methods are wrapped only while some recorder keeps decisions, so that other matches pay nothing.
"""

import contextlib
import functools
import linecache
import os
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from fireteam import teams
from fireteam.bots import notes
from fireteam.bots.bot import Bot
from fireteam.bots.knowledge import Knowledge
from fireteam.bots.memory.contacts import Contacts
from fireteam.bots.memory.items import Items
from fireteam.bots.memory.points import Points
from fireteam.bots.memory.taboo import Taboo
from fireteam.bots.navigation.navigator import Navigator
from fireteam.bots.squad import Squad
from fireteam.bots.tactics import Tactics
from fireteam.common.blame import is_users
from fireteam.recording.capture.drawings import DrawingWatch
from fireteam.recording.capture.legs import LegsWatch
from fireteam.recording.capture.plain import as_text
from fireteam.recording.capture.spelling import as_result, spell_call
from fireteam.recording.records import Call, Calls, Drawing, Line, Navigation, Value

MAX_CALLS = 64  # of each kind, from one bot in one tick
MAX_REPEATS = 3  # of a question from one line in one tick
MAX_DEPTH = 8  # lines on the way to a call

_ORDERS = {
    Bot: "go_to steer stop strafe weave jump dodge dodge_towards dodge_ahead evade respawn shoot shoot_ahead "
    "cease_fire face turn_to turn_by glance use_weapon throw_weapon combo say",
    Tactics: "follow weigh_links avoid",
    Taboo: "add discard",
}
_QUESTIONS = {
    Knowledge: "distance_to route_length seconds_until gain",
    Contacts: "nearest",
    Items: "nearest best",
    Points: "nearest",
    Tactics: "is_hidden cover vantage places_in_view feel route",
}
_SHIPPED = f"{Path(teams.__file__).parent}{os.sep}"
_TOP = Squad.think.__code__  # above it is whatever runs the match

Method = Callable[..., Any]


class _BotLog:
    def __init__(self, bot: Bot) -> None:
        self.legs, self.drawings = LegsWatch(bot), DrawingWatch(bot)
        self.calls: list[Call] = []
        self.counts: Counter[object] = Counter()  # by kind, and of questions by line
        self.omitted = 0
        self.is_in_a_call = False

    def has_room(self, key: object, most: int) -> bool:
        self.counts[key] += 1
        self.omitted += (is_full := self.counts[key] > most)
        return not is_full


class CallWatch:
    def __init__(self, squad: Squad) -> None:
        self._squad, self._thread = squad, threading.get_ident()
        self._logs = {bot.id: _BotLog(bot) for bot in squad.bots}
        self._source = _Source()

    def start(self) -> None:
        with _lock:
            if not _watches:
                _wrap_methods()
            _watches.append(self)
            notes.listeners.append(self)

    def stop(self) -> None:
        with _lock:
            _watches.remove(self)
            notes.listeners.remove(self)
            if not _watches:
                _unwrapping.close()

    def take(self, player: int, now: float, navigation: list[Navigation], drawings: list[Drawing]) -> Calls:
        """After the bot has decided. The rest of its news is added to the two lists."""
        log = self._logs[player]
        navigation += log.legs.news(now)
        drawings += log.drawings.take(now)
        taken = Calls(now, player, log.calls, log.omitted, log.legs.state, list(log.legs.taboos(now)))
        log.calls, log.omitted = [], 0
        log.counts.clear()
        return taken

    def deciding(self) -> _BotLog | None:
        player = self._squad.deciding
        return None if player is None or threading.get_ident() != self._thread else self._logs[player]

    def note(self, text: object, value: object) -> None:
        kind, result = ("reason", None) if value is ... else ("value", as_result(value))
        self._add_note(kind, as_text(text), result)

    def draw(
        self, kind: str, places: object, label: object, color: object, radius: object, seconds: object
    ) -> None:
        if not (log := self.deciding()):
            return
        try:
            log.drawings.draw(kind, places, label, color, radius, seconds)
        except Exception as error:  # unrecorded, the match would go on
            cause = traceback.format_exception_only(error)[0].strip()
            self._add_note("fault", as_text(f"draw_{kind} drew nothing. {cause}"), None)

    def _add_note(self, kind: str, text: str, value: Value) -> None:
        if (log := self.deciding()) and log.has_room(kind, MAX_CALLS):
            log.calls.append(Call(self._source.way_to(sys._getframe(3)), kind, text, value))

    def order(self, log: _BotLog, method: Method, arguments: Any, keywords: Any) -> Any:
        is_outermost, log.is_in_a_call = not log.is_in_a_call, True
        try:
            result = method(*arguments, **keywords)
        finally:
            log.is_in_a_call = not is_outermost
        refusal = ""
        if method.__name__ == "go_to":
            refusal = log.legs.sent_to(arguments[1] if len(arguments) > 1 else keywords["place"])
        if is_outermost and log.has_room("order", MAX_CALLS):
            way, text = self._source.way_to(sys._getframe(2)), spell_call(method, arguments[1:], keywords)
            log.calls.append(Call(way, "order", text, as_result(result), refusal))
        return result

    def question(self, log: _BotLog, method: Method, arguments: Any, keywords: Any) -> Any:
        """Those that Fireteam's own skills and senses ask would bury the author's."""
        result, caller = method(*arguments, **keywords), sys._getframe(2)
        line, is_authors = self._source.line_of(caller)
        if is_authors and log.has_room(line, MAX_REPEATS) and log.has_room("question", MAX_CALLS):
            text = spell_call(method, arguments[1:], keywords)
            log.calls.append(Call(self._source.way_to(caller), "question", text, as_result(result)))
        return result

    def steer(self, log: _BotLog, method: Method, arguments: Any, keywords: Any) -> None:
        method(*arguments, **keywords)
        log.legs.let_go()

    def recover(self, log: _BotLog, method: Method, arguments: Any, keywords: Any) -> int:
        return log.legs.alarm(lambda: method(*arguments, **keywords))


class _Source:
    """The lines of the code that is running."""

    def __init__(self) -> None:
        self._lines: dict[tuple[int, int], tuple[Line, bool]] = {}
        self._codes: list[CodeType] = []  # kept, so that their ids stay theirs
        self._files: set[str] = set()

    def way_to(self, caller: FrameType) -> tuple[Line, ...]:
        """The author's lines that led to a call, the outermost first. With none, the caller's own line."""
        way: list[Line] = []
        frame: FrameType | None = caller
        while frame and frame.f_code is not _TOP and len(way) < MAX_DEPTH:
            line, is_authors = self.line_of(frame)
            if is_authors and way and way[-1].number == line.number and way[-1].file == line.file:
                way[-1] = line  # the inner one is a lambda or a comprehension
            elif is_authors:
                way.append(line)
            frame = frame.f_back
        return tuple(reversed(way)) or (self.line_of(caller)[0],)

    def line_of(self, frame: FrameType) -> tuple[Line, bool]:
        """With whether it is part of a team, as against Fireteam's own library."""
        key = id(frame.f_code), frame.f_lasti
        return self._lines.get(key) or self._lines.setdefault(key, self._read(frame))

    def _read(self, frame: FrameType) -> tuple[Line, bool]:
        code, number = frame.f_code, frame.f_lineno or 0
        self._codes.append(code)
        if (file := code.co_filename) not in self._files:
            self._files.add(file)
            linecache.checkcache(file)  # it may have been edited since an earlier match
        text = as_text(linecache.getline(file, number).strip())
        line = Line(as_text(os.path.basename(file)), number, as_text(code.co_name), text)
        return line, is_users(file) or file.startswith(_SHIPPED)


_watches: list[CallWatch] = []
_lock = threading.Lock()
_unwrapping = contextlib.ExitStack()


def _wrap_methods() -> None:
    for owner, name, handler in _watched_methods():
        method = vars(owner)[name]
        setattr(owner, name, _wrapped(method, handler))
        _unwrapping.callback(setattr, owner, name, method)


def _watched_methods() -> Iterator[tuple[type, str, Method]]:
    for methods, handler in ((_ORDERS, CallWatch.order), (_QUESTIONS, CallWatch.question)):
        yield from ((owner, name, handler) for owner, names in methods.items() for name in names.split())
    yield Navigator, "steer", CallWatch.steer
    yield Navigator, "recover", CallWatch.recover


def _wrapped(method: Method, handler: Method) -> Method:
    @functools.wraps(method)
    def watched(*arguments: Any, **keywords: Any) -> Any:
        for watch in _watches:
            if log := watch.deciding():
                return handler(watch, log, method, arguments, keywords)
        return method(*arguments, **keywords)

    return watched
