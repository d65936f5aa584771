"""A team in its own process reaches neither the world nor its rival, and fails alone."""

import sys

import psutil
import pytest
from support.scenes import YARD

import fireteam as ft

SHORT = {"map": YARD, "size": 1, "minutes": 0.05}
# The end of the channel that the team's process holds.
CHANNEL = (
    "import gc, msgspec, struct; from fireteam.match.sides import messages, team_process\n"
    "channel = next(each for each in gc.get_objects() if type(each).__name__ == 'Channel' "
    "and each.socket.fileno() >= 0)\n"
)

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def failure_of(desk, isolation, *think, top="", **settings):
    """Blue is hostile, and red is in a process too."""
    teams = desk.bot("red/team.py"), desk.bot("blue/team.py", *think, top=top)
    with pytest.raises(ft.UserCodeError) as caught:
        ft.play(*teams, **SHORT | settings, isolation=isolation)
    assert caught.value.side == "blue"
    return caught.value


def test_its_process_holds_no_world_no_rival_and_no_password(desk, apart, monkeypatch):
    monkeypatch.setenv("FIRETEAM_GAMEBOTS_PASSWORD", "hunter2")
    rival = desk.bot("red/rival.py", "self.plan = 'ambush'", top="os.environ['PLAN'] = 'ambush'")
    spy = desk.bot(
        "blue/spy.py",
        "gc.unfreeze()",
        "frames = [frame for it in sys._current_frames().values() for frame, _ in traceback.walk_stack(it)]",
        "things = [*gc.get_objects(), *(each for frame in frames for each in frame.f_locals.values())]",
        "assert not {'ArenaWorld', 'Match', 'Arena'} & {type(each).__name__ for each in things}",
        "assert {each.side for each in things if issubclass(type(each), ft.Bot)} == {'blue'}",
        "assert not [name for name in sys.modules if 'rival' in name]",
        "assert not {'PLAN', 'FIRETEAM_GAMEBOTS_PASSWORD'} & os.environ.keys()",
        top="import gc, traceback",
    )
    assert ft.play(rival, spy, **SHORT | {"minutes": 0.01}, isolation=apart).digest


def test_patches_threads_and_forged_records_change_nothing_outside(desk, apart):
    runner = desk.bot("red/team.py", "self.go_to(self.enemy_flag.base)")
    vandal = desk.bot(
        "blue/team.py",
        "mind = self._mind",
        "mind.orders.player = mind.now.record.player = 1 - self.id  # to act and see as the rival",
        "assert self.percept.me.side == 'blue'",
        "ft.Bot.go_to = ft.Vec.distance = None",
        "threading.Thread(target=lambda: 1 / 0).start()",
        top="import threading; threading.excepthook = lambda _: None",
    )
    expected = ft.play(runner, desk.bot("idle.py"), **SHORT).digest
    assert ft.play(runner, vandal, **SHORT, isolation=apart).digest == expected


def test_orders_in_a_rivals_name_are_its_own_bots(desk):
    forge = (
        "def decide(self, percepts):\n"
        "    given = self._side.records.orders[0]\n"
        "    given.player, given.count, given.orders[0].kind = 1 - given.player, 1, 3  # to respawn\n"
        "    return self._orders.pack()\n"
        "team_process.Relay.decide = decide"
    )
    result = ft.play("stock", desk.bot("a.py", top=CHANNEL + forge), **SHORT, isolation="process")
    assert [player.deaths > 0 for player in result.players] == [False, True]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("channel.send(pickle.dumps(Trap()))", "cannot read"),
        ("channel.send(msgspec.msgpack.encode(['Answer', pickle.dumps(Trap())]))", "not orders"),
        ("channel.send(msgspec.msgpack.encode(['Answer', struct.pack('3q', 0, 10**9, 0)]))", "not orders"),
        ("channel.send(msgspec.msgpack.encode(['Answer', {'score': 5}]))", "cannot read"),
        ("channel.send(b'\\x92\\xa6Answer' + b'\\x91' * 10**6)", "cannot read"),
        ("channel.send(msgspec.msgpack.encode(['Failure', 'red-1 failed', '']))", "red-1 failed"),
        (
            "channel.send(msgspec.msgpack.encode(['Question', 'ray', [float('nan')] * 3, [0] * 3]))",
            "cannot read",
        ),
        ("channel.send(msgspec.msgpack.encode(['Question', '__init__', [0] * 3, [0] * 3]))", "cannot read"),
        ("while True: channel.socket.sendall(b'x' * 10**6)", "at most 16,000,000 bytes"),
        ("channel.socket.close()", "blue ended the process"),
    ],
)
def test_a_forged_message_is_its_senders_forfeit_and_is_never_unpickled(desk, code, message):
    trap = f"import pickle\nclass Trap:\n    def __reduce__(self): return os.mkdir, ({str(desk.out)!r},)"
    assert message in failure_of(desk, "process", code, "time.sleep(600)", top=CHANNEL + trap).message
    assert not desk.out.exists()


@pytest.mark.parametrize(
    "code",
    [
        "while True: channel.send(msgspec.msgpack.encode(['Opened', '/x', False]))",
        "while True: channel.send(msgspec.msgpack.encode(['Question', 'can_see', [0] * 3, [1] * 3]))",
        "for it in struct.pack('Q', 9**6) + bytes(9**6): channel.socket.send(bytes([it])); time.sleep(0.01)",
        "while True: print('x' * 1000, file=open(os.devnull, 'w'))",
        pytest.param("import signal; os.kill(os.getpid(), signal.SIGSTOP)", marks=linux),
    ],
)
def test_no_trickle_of_messages_stops_its_clock(desk, code):
    assert "blue ran out of time" in failure_of(desk, "process", code, top=CHANNEL, timeout_seconds=2).message


def test_forged_notes_are_left_out_of_the_recording(desk):
    forge = """
from fireteam.recording.capture import team
def notes(self, now, deciders):
    lines = [(now, 1 - id, 'theirs') for id in deciders] + [(9e9, id, 'later') for id in deciders]
    return team.Notes(log=lines + [(now, id, 'own') for id in deciders])
team.TeamWatch.notes = notes
"""
    ft.play("stock", desk.bot("a.py", top=forge), **SHORT, isolation="process", record=desk.out)
    assert set(ft.Recording(desk.out).table("log")["text"]) == {"own"}


@linux
@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("ctypes.PyDLL(None).sleep(600); sum(itertools.count())", "ran out of time"),
        ("ctypes.string_at(0)", "crashed the process with SIGSEGV"),
        ("os.kill(os.getpid(), 9)", "ended the process with SIGKILL"),
        ("bytearray(b'x') * 10**10", "MemoryError"),
        (
            "while True: kept.append(mmap.mmap(-1, 10**7)); kept[-1].write(bytes(10**7))",
            "the 300 MB of memory_mb",
        ),
    ],
)
def test_a_team_that_hangs_dies_or_eats_memory_forfeits_and_leaves_no_process(desk, apart, code, message):
    token = f"600.{id(desk)}"
    top = f"import mmap, subprocess; kept = []; subprocess.run('setsid sleep {token} &', shell=True)"
    limit = {"timeout_seconds": 3} if "time" in message else {}
    error = failure_of(desk, apart, code, top=top, memory_mb=300, **limit)
    assert message in error.message
    assert 'team.py", line 6' in error.user_traceback or "SIGKILL" in message or "MB" in message
    assert not [each for each in psutil.process_iter(["cmdline"]) if token in (each.info["cmdline"] or ())]


def test_a_cap_on_memory_needs_a_process():
    with pytest.raises(ft.InputError, match="memory_mb is for a team in a process of its own"):
        ft.play(memory_mb=500)
    with pytest.raises(ft.InputError, match="Did you mean 'sandbox'"):
        ft.play(isolation="sandbx")
