"""A team whose code runs in a process of its own. Nothing that comes from there is trusted."""

import contextlib
import functools
import typing
from collections.abc import Callable, Container, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any, Concatenate, NoReturn

import msgspec

from fireteam.common.errors import InputError, Place, UserCodeError
from fireteam.game.flat.names import Names
from fireteam.game.flat.packing import Packer, mend_orders
from fireteam.game.flat.records import OrdersRecord, PerceptRecord, TeamRecords
from fireteam.game.settings import Settings
from fireteam.game.world import Briefing
from fireteam.isolation.children import keeper, script
from fireteam.isolation.children.channel import POLL, TooLong
from fireteam.isolation.children.ending import users_stack
from fireteam.isolation.opened_files import FileWatch
from fireteam.isolation.stopwatch import Stopwatch
from fireteam.isolation.workers import cores
from fireteam.levels.level import Level
from fireteam.loading.contents import lies_in
from fireteam.loading.lineup import Entrant
from fireteam.loading.team_file import Variables
from fireteam.match.sides import messages, team_process
from fireteam.match.sides.briefing import dumps_read_only
from fireteam.match.sides.launch import TeamChild, defused
from fireteam.match.sides.local import LocalSide
from fireteam.match.sides.side import Fielded, Handle, P, Side, T, W
from fireteam.match.sides.team_kernels import compile_for_teams
from fireteam.match.sides.team_process import Relay
from fireteam.physics.state import NOTHING

SANDBOX_MEMORY_MB = 2000  # unless the settings say otherwise
MAX_OPENED = 10_000  # files that are followed, for one team in one match

_START_UP = 2.0  # CPU seconds in which a sandbox starts Python
_WIND_UP = 5.0  # real seconds for a team's files to be flushed, and for its `atexit` functions
_read = msgspec.msgpack.Decoder(messages.FromTeam).decode


class RemoteSide(Side):
    def __init__(
        self,
        side: str,
        entrant: Entrant,
        settings: Settings,
        stopwatch: Stopwatch,
        readable: Sequence[Path] | None,
        file_watch: FileWatch | None,
    ) -> None:
        """It is in a sandbox with these `readable` paths, unless that is None."""
        self.side, self._stopwatch, self._file_watch, self._readable = side, stopwatch, file_watch, readable
        self._memory_mb = settings.memory_mb or (None if readable is None else SANDBOX_MEMORY_MB)
        folders = list(file_watch.folders) if file_watch else None
        # Workers need every core for their matches, and on a clock a team must leave its opponent the cores.
        stays_awake = cores() > 1 and not (keeper.is_child or settings.timeout_seconds)
        start = messages.Start(side, script.dumps(entrant), settings, self._memory_mb, folders, stays_awake)
        # Or it could make its opponent run out of time, by keeping the cores busy between its own turns.
        is_capped = readable is not None and settings.timeout_seconds
        cpu_seconds = _START_UP + (settings.timeout_seconds or 0) if is_capped else None
        self._child = TeamChild(self._memory_mb, cpu_seconds, readable)
        self._channel, self._level = self._child.channel, typing.cast(Level | None, None)
        self._later: list[messages.Call] = []
        self._attached = self._opened = 0
        self._awaited: Callable[..., Any] | None = None  # the method whose answer has not been read
        self._verdict: UserCodeError | None = None  # once its process is gone
        self._is_ready = self._has_had_kernels = False
        self._limit = self._spent = self._marked = 0.0
        with contextlib.suppress(EOFError):
            self._channel.send_object(start)

    def load(self, variables: Variables) -> None:
        self._await_start()
        self._ask(0, LocalSide.load, (variables,), loading=True)
        self._answer()

    def _await_start(self) -> None:
        """None of the team's code has run yet, so a failure is not its fault."""
        try:
            self._channel.receive()
        except EOFError:
            ending, words = self._child.close(1.0), self._child.last_words.decode(errors="replace").strip()
            raise InputError(
                f"a team's process ended with {ending} before it began. {words}".strip()
            ) from None
        self._channel.watch(self._count_time)
        self._is_ready = True

    def field(self, briefing: Briefing, names: Names, guests: Container[str] = ()) -> Fielded:
        seats = [seat for seat in briefing.roster if seat.side == self.side and seat.driver == "team"]
        if any(seat.name in guests for seat in seats):
            cure = "Leave out `isolation`, or give that side no team of yours"
            raise InputError(f"a team in its own process cannot share {self.side} with learners", cure=cure)
        self.records, self._level = TeamRecords([seat.id for seat in seats]), briefing.level
        self._percepts = Packer(self.records.shared_percepts, PerceptRecord)
        self._orders = Packer(self.records.shared_orders, OrdersRecord)
        self._names, self._words, self._published = names, names.count(), self.records.published
        self._relay = self.attach(Relay)
        self._ask(self._attached, Relay.field, (dumps_read_only(briefing), names), loading=True)
        self._relay_number = self._attached
        told: Fielded = self._answer()
        return Fielded(told.has_commander, list(map(defused, told.warnings)))

    def begin_deciding(self) -> None:
        # On a clock, teams take turns, or else each would lose the time for which the other had the core.
        if self._stopwatch.allowance is None:
            self._send_percepts()

    def decide(self) -> None:
        if self._awaited is not Relay.decide:
            self._send_percepts()
        if not self._orders.unpack(self._answer()):
            self._refuse("they are not orders")
        mend_orders(self.records, self._names)

    def _send_percepts(self) -> None:
        if (words := self._names.count()) != self._words:
            self._words = words
            self._relay.tell(Relay.learn, self._names)
        if self.records.published is not self._published:
            self._published = self.records.published
            self._relay.tell(Relay.publish, dumps_read_only(self._published))
        self._ask(self._relay_number, Relay.decide, (self._percepts.pack(),))

    def dismiss(self, player: int) -> None:
        self.own.tell(LocalSide.dismiss, player)
        for percept in self.records.percepts:
            if percept.player == player:
                percept.player = NOTHING

    def attach(
        self, make: Callable[Concatenate[LocalSide, P], W], *arguments: P.args, **_: P.kwargs
    ) -> Handle[W]:
        self.call_later(0, team_process.attach, (make, *arguments))
        self._attached += 1
        return Handle(self, self._attached)

    def call(self, number: int, method: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        self._ask(number, method, arguments)
        return typing.cast(T, self._answer())

    def call_later(self, number: int, method: Callable[..., None], arguments: tuple[Any, ...]) -> None:
        self._later.append((number, method, arguments))

    def other_cpu_seconds(self) -> float:
        return self._relay.ask(Relay.cpu_seconds)

    def close(self) -> None:
        try:
            if self._is_ready and not self._awaited and not self._verdict:
                with contextlib.suppress(UserCodeError, InputError):  # the match is over
                    self._stopwatch = Stopwatch(_WIND_UP)
                    self.own.ask(team_process.finish)
        finally:
            self._is_ready = False
            self._child.close()

    def _ask(
        self, number: int, method: Callable[..., Any], arguments: tuple[Any, ...], loading: bool = False
    ) -> None:
        if self._awaited:  # the match was cut short while it thought
            self._answer()
        if self._verdict:
            raise self._verdict
        calls, self._later, self._awaited = [*self._later, (number, method, arguments)], [], method
        self._limit, self._spent = self._stopwatch.seconds_left(self.side, loading), 0.0
        self._marked = perf_counter()
        with contextlib.suppress(EOFError):  # as will show
            self._channel.send_object(calls)

    def _answer(self) -> Any:
        method, self._marked = self._awaited, perf_counter()
        assert method
        try:
            while type(message := _read(self._channel.receive(messages.MAX_BYTES))) is not messages.Answer:
                self._hear(message)
                self._count_time()
            self._count_time()
            self._awaited = None
            return _reader_for(method)(message.value)
        except EOFError:
            self._blame_ending()
        except TooLong:
            self._refuse(f"a message has at most {messages.MAX_BYTES:,} bytes")
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            self._refuse(str(error))
        finally:
            self._stopwatch.used[self.side] += self._spent

    def _hear(self, message: messages.Message) -> None:
        match message:
            case messages.Failure(text, traceback):
                self._awaited = None
                raise UserCodeError(defused(text), defused(traceback), self.side)
            case messages.BadInput(cause, place, cure):
                where = place and Place(defused(place[0]), *place[1:])
                self._awaited, error = None, InputError(defused(cause), where, defused(cure))
                vars(error)["side"] = self.side
                raise error
            case messages.Opened(path, written):
                self._opened += 1
                if self._file_watch and self._opened <= MAX_OPENED and self._may_read(Path(path)):
                    self._file_watch.tell(path, written)
            case messages.Question(method, start, end):
                try:
                    self._channel.send_object(getattr(self._level, method)(start, end))
                except (ValueError, TypeError, AttributeError) as error:
                    self._refuse(str(error))
            case messages.NeedsKernel():
                if not self._has_had_kernels:
                    self._has_had_kernels = True
                    self._count_time()
                    compile_for_teams()
                    self._marked = perf_counter()
                self._channel.send_object(None)

    def _may_read(self, path: Path) -> bool:
        """A team must not tie its results to a file that it cannot see, and which may change."""
        return self._readable is None or lies_in(path, self._readable)

    def _count_time(self) -> None:
        now = perf_counter()
        self._spent += min(now - self._marked, 5 * POLL)  # a longer gap means that we were suspended
        self._marked = now
        if self._spent > self._limit:
            self._end(self._stopwatch.overrun(self.side, self._limit, self._child.interrupt()))

    def _blame_ending(self) -> NoReturn:
        """It has closed its end, which it usually does by dying."""
        ending = self._child.close(patience=1.0)
        message = ending.blamed_on(self.side)
        if ending.over == "memory":
            message = f"{self.side} used more than the {self._memory_mb:,} MB of memory_mb"
        elif ending.over == "cpu":
            message = f"{self.side} ran out of time: its threads and processes used more than timeout_seconds"
        self._end(UserCodeError(message, defused(users_stack(self._child.last_words)), self.side))

    def _refuse(self, why: str) -> NoReturn:
        message = f"{self.side} sent the match what it cannot read ({defused(why[:300])})"
        self._end(UserCodeError(message, "", self.side))

    def _end(self, verdict: UserCodeError) -> NoReturn:
        self._verdict, self._awaited = verdict, None
        self._child.close()
        raise verdict from None


@functools.cache
def _reader_for(method: Callable[..., Any]) -> Callable[[Any], Any]:
    return msgspec.msgpack.Decoder(typing.get_type_hints(method, include_extras=True)["return"]).decode
