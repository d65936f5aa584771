"""What reaches a match while it is played: from a team's process, and from a person's page."""

import contextlib
import math
import pickle
import queue
import struct
from collections import Counter
from unittest import mock

import msgspec
from fuzz import mutations
from fuzz.examples import example_of
from fuzz.records import read_recording
from fuzz.target import no_refusal
from support.random_rules import PIT

import fireteam as ft
from fireteam.common.errors import InputError, UserCodeError
from fireteam.game.flat.records import MAX_ORDERS
from fireteam.isolation.children.channel import Channel
from fireteam.isolation.children.ending import Ending
from fireteam.isolation.opened_files import FileWatch
from fireteam.lab.jobs.digests import relative
from fireteam.match.match import Match
from fireteam.match.metrics import Figures, MetricsObserver
from fireteam.match.result import CommanderResult, MatchResult
from fireteam.match.sides import remote
from fireteam.match.sides.opening import Access
from fireteam.physics.state import MAX_LEGS
from fireteam.recording.capture.team import Notes
from fireteam.recording.recorder import Recorder
from fireteam.running.live.messages import Status
from fireteam.running.live.person_radio import Reports
from fireteam.running.live.person_seat import PersonSeat
from fireteam.studio.play import routes

_SETTINGS = {"map": PIT, "size": "2:1", "minutes": 1.5 / 60, "spawn_protection": 0}
_IDLE = [0, 0, 0]  # a bot's orders as words: its id, and how many orders and legs follow
# By the name of the method that the match calls, what the team sends unless the input says otherwise.
_USUAL = {
    "field": {"has_commander": True, "warnings": ["a"]},
    "decide": _IDLE * 2,
    "notes": [],
    "stop": [],
    "times": {0: [{"a": 1.0}, {"b": 1.0}]},
    "cpu_seconds": 0.5,
    "_summary": example_of(CommanderResult),
    "_problems": [[0.0, "a"]],
}
_OF_A_LIVE_MATCH = {
    "variables": [{"a": 1}],
    "look": [{"good": True, "text": "a", "number": 0}],
    "refusals": {"a": ""},
    "exchange": example_of(Reports),
}
_UNASKED = [
    ["Opened", "a/b", False],
    *(["Question", method, [0.0, 0.0, 50.0], [900.0, 1.0, 2.0]] for method in ("ray", "can_see")),
    ["NeedsKernel"],
]


def pipe_seeds():
    """An input has, by the name of a method, the messages that answer each call of it in turn."""
    answers = _USUAL | {"notes": example_of(Notes), "stop": example_of(Notes)}
    scripts = [
        {name: [[["Answer", value]]] for name, value in each.items()} for each in (answers, _OF_A_LIVE_MATCH)
    ]
    scripts += [{"times": [[*_UNASKED, ["Answer", {}], ["Failure", "a", "b"]]]}]
    scripts += [{"decide": [[["Answer", _IDLE * 2]], [["BadInput", "a", ["b", 1, 2], "c"]], [b"\1\0"]]}]
    return [msgspec.msgpack.encode(each) for each in scripts]


def mutate_pipe(data, dice):
    """Coverage does not see into kernels, so many inputs are new orders altogether."""
    if dice.random() < 0.7:
        return mutations.msgpack(data, dice)
    turns = [[["Answer", _random_orders(dice) + _random_orders(dice)]] for _ in range(3)]
    return msgspec.msgpack.encode({"decide": turns})


def _random_orders(dice):
    oddness = dice.choice([0.0, 0.02, 0.3])

    def whole(count):
        return (
            dice.choice([*mutations.INTEGERS, 2**63 - 1])
            if dice.random() < oddness
            else dice.randrange(count)
        )

    def reals(count):
        usual = [dice.uniform(-1, 1) * dice.choice([0, 1e-9, 1, 500, 500, 5e8, 1.2e9]) for _ in range(count)]
        return [dice.choice(mutations.FLOATS) if dice.random() < oddness else each for each in usual]

    legs = [[whole(7), *reals(9)] for _ in range(dice.choice([0, 1, 1, 2, MAX_LEGS]))]
    count = dice.choice([1, 2, 3, 4, 8, MAX_ORDERS])
    orders = [[whole(10), whole(9), whole(2), *reals(1), whole(6), whole(4), *reals(3)] for _ in range(count)]
    return [whole(3), len(orders), len(legs), *(word for row in legs + orders for word in row)]


class _ScriptedTeam:
    """In place of a team's process and its socket. Bytes in the script are sent with no frame."""

    last_words = b""

    def __init__(self, script, bots):
        self.channel, self._script, self._calls = Channel(self), script, Counter()
        self._usual = _USUAL | _OF_A_LIVE_MATCH | {"decide": _IDLE * bots}
        self._unread = _framed(["Answer", None])

    def send(self, data):
        if isinstance(calls := pickle.loads(data[8:]), list):
            name = calls[-1][1].__name__
            turns = self._script.get(name) or [[["Answer", self._usual.get(name)]]]
            for message in turns[self._calls[name] % len(turns)]:
                with contextlib.suppress(struct.error, TypeError, LookupError):
                    if name == "decide" and message[0] == "Answer":
                        message = ["Answer", b"".join(map(_word, message[1]))]
                self._unread += message if isinstance(message, bytes) else _framed(message)
            self._calls[name] += 1
        return len(data)

    def recv(self, most):
        data, self._unread = self._unread[:most], self._unread[most:]
        return data

    def settimeout(self, seconds):
        pass

    def close(self, patience=0.0):
        return Ending(0)


def _word(number):
    return struct.pack("<d" if isinstance(number, float) else "<q", number)


def _framed(message):
    return struct.pack("<Q", len(data := msgspec.msgpack.encode(message))) + data


class _Forger(ft.Bot):
    """Its code never runs."""


def use_pipe(path):
    """The worst that a team may do is to forfeit. Whatever it sent, what is stored can be read."""
    try:
        script = msgspec.msgpack.decode(path.read_bytes(), type=dict[str, list[list]])
    except (ValueError, TypeError, RecursionError):
        return
    person, record = "red" if script.keys() & _OF_A_LIVE_MATCH else None, path.with_name("match.ftrec")
    team = _ScriptedTeam(script, 1 if person else 2)
    access = Access(file_watch=FileWatch([], lambda name, _: relative(path.parent / name, path.parent)))
    settings = _SETTINGS | {"isolation": "process"}
    record.unlink(missing_ok=True)
    try:
        with (
            mock.patch.multiple(remote, TeamChild=lambda *_: team, compile_for_teams=lambda: None),
            Match(_Forger, "rush", settings, access=access, person=person) as match,
            match.tracing(path.with_name("trace.shop") if match.commanded else None),
            Recorder(match, record, decisions=True) as recorder,
        ):
            match.observers += [metrics := MetricsObserver(match), _Referee()]
            match.keep_accounts()
            recorder.result = match.play(_Seat(match, recorder, []) if person else None)
            stored = msgspec.json.encode([recorder.result, metrics.figures()])
            result, _ = msgspec.json.decode(stored, type=tuple[MatchResult, Figures])
            assert "\x1b" not in "".join(
                [*result.warnings, *(it.last_trouble for it in result.commanders.values())]
            )
    except (UserCodeError, InputError) as error:
        assert vars(error).get("side") == "red" and "\x1b" not in str(error), error
    if record.exists():
        with no_refusal():
            read_recording(record)


class _Referee:
    def observe(self, overview, orders):
        dict(orders)  # as a real game's world reads them
        for each in overview.players:
            assert math.isfinite(each.yaw) and max(map(abs, each.position)) < 600, each  # within the room
            assert math.hypot(*each.velocity[:2]) < 1500, each


class _Seat(PersonSeat):
    """It never waits, and is given one list of commands before each step."""

    def __init__(self, match, recorder, steps):
        self._script, status = iter(steps), Status()
        super().__init__(match, recorder, queue.Queue(), status, lambda: msgspec.json.encode(status), len)

    def _wait(self):
        return 0.0

    def _before_step(self):
        for command in next(self._script, ()):
            self._commands.put(command)
        super()._before_step()


SEAT = b"""{"type":"presence","present":true}
{"type":"controls","ahead":1,"right":-1,"fire":true,"second":false,"yaw":1.5,"pitch":-0.25,"turned":0}

{"type":"deed","kind":"jump"}
{"type":"deed","kind":"dodge","ahead":0,"right":1}
{"type":"call","order":"follow","to":1}

{"type":"deed","kind":"switch","name":"shield_gun"}
{"type":"controls","second":true,"yaw":-3,"pitch":1.7,"turned":1}
{"type":"ready"}

{"type":"deed","kind":"combo","name":"speed"}
{"type":"deed","kind":"throw"}
{"type":"call","order":"defend"}

{"type":"deed","kind":"respawn"}
"""


def use_seat(path):
    """A line is a message, and an empty one is a step. A message that is refused does not end the input."""
    steps = [[]]
    for text in path.read_text("utf-8", "replace").splitlines():
        if not text:
            steps.append([])
        with contextlib.suppress(msgspec.DecodeError):
            steps[-1] += [
                it for it in [routes._decode(text[: routes.MAX_INPUT])] if type(it) is not routes._Ready
            ]
    with (
        Match("stock", "rush", _SETTINGS, person="red") as match,
        Recorder(match, path.with_name("match.ftrec")) as recorder,
    ):
        match.observers.append(_Referee())
        match.play(_Seat(match, recorder, steps))
