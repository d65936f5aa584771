"""A live match with a person in it: pace each step, take the person's input, and tell its page."""

import queue
from collections.abc import Callable, Mapping

import msgspec

from fireteam.bots.memory.radio import RadioOrder
from fireteam.game.controls import Controls, Deed
from fireteam.game.orders import Say
from fireteam.match.match import Match
from fireteam.physics.state import STEP
from fireteam.recording import streams
from fireteam.recording.recorder import Recorder
from fireteam.recording.records import Message
from fireteam.running.live.controller import Controller
from fireteam.running.live.messages import Call, Command, Pace, Pause, Presence, Status, Step
from fireteam.running.live.person_radio import PersonRadio
from fireteam.running.live.sight import sight_of
from fireteam.worlds.arena.person_world import PersonArena

_FASTEST = 2.0  # game seconds to a real one


class PersonSeat(Controller):
    """The match is paused while the person is away, which it is at first."""

    def __init__(
        self,
        match: Match,
        recorder: Recorder,
        commands: "queue.Queue[Command]",
        status: Status,
        report: Callable[[], None],
        show: Callable[[bytes], None],
    ) -> None:
        """`show` gets each `Sight`, as JSON."""
        super().__init__(match, recorder, commands, status, report)
        assert isinstance(match.world, PersonArena)
        self._arena, self._send = match.world, show
        self._arena.on_step = self._before_step
        seat = self._arena.seat
        self._radio = match.sides[seat.side].attach(PersonRadio, seat.id)
        self._mates = match.sides[seat.side].records.players
        self._calls: dict[int | None, Call] = {}  # since the last tick, by whom they are for
        self._shown = -1.0  # game time
        self._is_away, self._is_held = True, False  # the latter by somebody who watches
        self._obey(Pause(False))
        self._obey(Pace(status.speed))

    def __call__(self, time: float, scores: Mapping[str, int]) -> None:
        """After each tick. The bots then think while the next step is not yet due."""
        self._status.time, self._status.scores = float(time), dict(scores)
        self._show(is_tick=True)

    def _before_step(self) -> None:
        if self._shown != self._arena.now:
            self._show(is_tick=False)
        super().__call__(self._arena.now, self._arena.scores)

    def _show(self, is_tick: bool) -> None:
        arena, reports = self._arena, None
        view, self._shown = arena.view(), arena.now
        if is_tick:
            me = view.percept.me if view.percept else None
            reports = self._radio.ask(PersonRadio.exchange, arena.now, me, self._said())
        self._send(msgspec.json.encode(sight_of(view, arena.briefing.rules, arena.tallies(), reports)))

    def _said(self) -> list[Say]:
        calls, self._calls = self._calls.values(), {}
        for call in calls:
            message = Message(self._arena.now, self._arena.seat.id, call.to, "order", call.order)
            self._recorder.add(streams.RADIO, message)
        return [Say(RadioOrder(call.order), call.to) for call in calls]

    def _obey(self, command: Command) -> None:
        match command:
            case Controls() | Deed():
                self._arena.body.take(command)
            case Call(to=to):
                if self._mates and to in (None, *self._mates):
                    self._calls.pop(to, None)  # so that the latest comes last
                    self._calls[to] = command
            case Presence(present):
                self._is_away = not present
                self._arena.body.let_go()
                self._obey(Pause(self._is_held and not present))  # a watcher cannot keep the person out
            case Pause(paused):
                self._is_held = paused
                super()._obey(Pause(paused or self._is_away))
            case Pace(speed):
                super()._obey(Pace(min(speed or 1.0, _FASTEST)))
            case Step():
                for _ in range(round(self._arena.briefing.settings.tick / STEP)):
                    super()._obey(command)
            case _:
                super()._obey(command)
