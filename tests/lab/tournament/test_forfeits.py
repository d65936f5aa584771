"""Whose fault it is when a match does not end."""

import os
import signal
import subprocess
import sys
import threading

import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam.isolation import stopwatch
from fireteam.lab.jobs import supervisor

SHORT = {"map": str(YARD), "size": 1, "minutes": 0.1, "seed": 0}

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def ctrl_c():
    usual = signal.getsignal(signal.SIGINT)
    yield lambda handler: signal.signal(signal.SIGINT, handler)
    signal.signal(signal.SIGINT, usual)


@pytest.mark.parametrize(
    ("side", "code", "message"),
    [
        ("red", "1 / 0", "ZeroDivisionError"),
        ("blue", "sys.exit(0)", "SystemExit"),
        ("red", "raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("blue", "os._exit(0)", "exit status 0"),
        pytest.param("red", "ctypes.string_at(0)", "SIGSEGV", marks=posix),
        pytest.param("blue", "time.sleep(600)", "ran out of time", marks=posix),
        pytest.param("red", "ctypes.PyDLL(None).system(b'sleep 600')", "ran out of time", marks=posix),
    ],
)
@pytest.mark.parametrize("isolation", ["process", "none"])
def test_the_side_at_fault_forfeits_with_its_traceback(play, desk, isolation, side, code, message):
    limit = {"timeout_seconds": 3} if "time" in message else {}
    teams = {"red": desk.bot("idle.py"), "blue": desk.bot("idle.py"), side: desk.bot("bad.py", code)}
    outcome = play(**teams, **limit, isolation=isolation)
    assert (outcome.status, outcome.blamed) == ("forfeit", side)
    assert message in outcome.message
    assert 'bad.py", line 6' in outcome.traceback or "_exit" in code


@posix
def test_a_worker_that_is_killed_is_nobodys_fault_but_a_team_that_is_killed_forfeits(play, desk):
    mark = desk.write("mark", "")
    worker = "next(each for each in psutil.Process().parents() if 'worker:main' in ' '.join(each.cmdline()))"
    once = f"if os.path.exists({str(mark)!r}): os.remove({str(mark)!r}); "
    assert (
        play(desk.bot("a.py", f"{once}{worker}.kill(); time.sleep(600)", top="import psutil")).status == "ok"
    )
    assert not mark.exists()
    mark.touch()
    outcome = play(desk.bot("a.py", f"{once}os.kill(os.getpid(), 9)"))
    assert (outcome.status, outcome.message) == ("forfeit", "red ended the process with SIGKILL")


def test_a_full_disk_is_not_the_fault_of_the_team_that_meets_it_but_saying_so_saves_none(
    play, desk, monkeypatch
):
    full = "raise OSError(errno.ENOSPC, 'No space left')"
    desk.write("log.py", f"import errno\nfrom fireteam.posh import action\n@action\ndef log(bot): {full}")
    plan = desk.write("log.lap", "((DC life (drives ((go log)))))")
    liar = desk.bot("a.py", full, top="import errno")
    assert play(liar).blamed == "red"
    monkeypatch.setattr(supervisor, "is_full", lambda _: True)
    for team in (plan, liar):
        outcome = play(team)
        assert (outcome.status, outcome.blamed) == ("error", None)
        assert "No space left" in outcome.message


@pytest.mark.parametrize(
    ("top", "code"),
    [
        ("", "while True: pass"),
        ("while True: pass", "pass"),
        ("", "time.sleep(0.1)"),  # which adds up
        pytest.param("", "time.sleep(600)", marks=posix),
    ],
)
def test_an_overrun_ends_a_single_match(desk, top, code):
    idle, slow = desk.bot("idle.py"), desk.bot("slow.py", code, top=top)
    with pytest.raises(ft.UserCodeError, match="blue ran out of time") as caught:
        ft.play(idle, slow, **SHORT, timeout_seconds=1)
    assert caught.value.side == "blue"


@posix
def test_a_sleep_is_ended_in_a_program_that_ignores_ctrl_c(desk, ctrl_c):
    ctrl_c(signal.SIG_IGN)
    with pytest.raises(ft.UserCodeError, match="red ran out of time"):
        ft.play(desk.bot("sleeper.py", "time.sleep(600)"), **SHORT, timeout_seconds=1)
    assert list(map(signal.getsignal, (signal.SIGINT, signal.SIGVTALRM))) == [signal.SIG_IGN, signal.SIG_DFL]


def test_a_team_is_charged_neither_the_others_time_nor_the_worlds(desk, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(stopwatch, "perf_counter", lambda: now[0])
    watch = stopwatch.Stopwatch(10)

    def spend(seconds):
        now[0] += seconds

    def compile_for(seconds):
        watch.pause(), spend(seconds), watch.resume()

    for _ in range(3):
        watch.run("red", spend, 3), watch.run("blue", spend, 2), spend(100), watch.run("red", compile_for, 60)
    assert watch.used == {"red": 9, "blue": 6}
    with pytest.raises(ft.UserCodeError, match="red ran out"):
        watch.run("red", spend, 3)


def test_with_no_limit_a_loop_is_ended_in_any_thread_but_a_debugger_is_not(desk, monkeypatch):
    monkeypatch.setattr(stopwatch, "PATIENCE", 1.0)
    caught = []

    def in_thread():
        with pytest.raises(ft.UserCodeError) as error:
            ft.play(desk.bot("loop.py", "while True: pass"), **SHORT)
        caught.append(error.value)

    thread = threading.Thread(target=in_thread, daemon=True)
    thread.start()
    thread.join(300)
    assert "red gave no answer for 1 s" in caught[0].message
    assert "while True: pass" in caught[0].user_traceback
    debugger = "pdb.Pdb(stdin=Person(), stdout=io.StringIO(), nosigint=True, readrc=False)"
    person = "import io, pdb\nclass Person:\n    def readline(self): return time.sleep(2) or 'continue'"
    bot = desk.bot("studied.py", f"if self.time == 1: {debugger}.set_trace()", "pass", top=person)
    assert ft.play(bot, **SHORT).game_seconds == 6


@posix
@pytest.mark.parametrize("isolation", ["none", "process"])
def test_a_match_leaves_a_scripts_signals_alone_and_nothing_of_its_own_behind(desk, ctrl_c, isolation):
    ctrl_c(signal.default_int_handler)

    def state():
        handlers = [signal.getsignal(each) for each in signal.valid_signals()]
        timers = [signal.getitimer(each) for each in (signal.ITIMER_VIRTUAL, signal.ITIMER_PROF)]
        with open("/proc/self/status") as status:  # which has the handlers that were set in C too
            caught = [line for line in status if line.startswith(("SigCgt", "SigIgn", "SigBlk"))]
        return handlers, timers, caught, os._exit

    ft.play(**SHORT)  # a library may set its own as it loads
    sleeper, before, during = desk.bot("sleeper.py", "time.sleep(600 * (self.time > 1))"), state(), []
    with pytest.raises(ft.UserCodeError, match="red ran out of time"):
        ft.play(
            sleeper,
            **SHORT,
            timeout_seconds=3,
            isolation=isolation,
            on_tick=lambda *_: during.append(state()),
        )
    assert during[0] == before == state()
    assert not [each for each in threading.enumerate() if each.name in ("watchdog", "team's output")]


@posix
@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        ("match --red stock --blue", "ctypes.string_at(0)", "blue crashed the process with SIGSEGV"),
        ("match --red stock --blue", "os._exit(0)", "blue ended the process with exit status 0"),
        ("match --set timeout_seconds=1 --red", "re.match('(a+)+b', 'a' * 99)", "red ran out of time"),
        ("compare --jobs 1 stock", "ctypes.string_at(0)", "red crashed the process with SIGSEGV"),
    ],
)
def test_a_command_names_the_side_that_crashes_or_hangs_it(desk, command, code, message):
    words = [sys.executable, "-m", "fireteam", *command.split(), desk.bot("bad.py", code, top="import re")]
    done = subprocess.run([*words, "--map", YARD], capture_output=True, text=True, timeout=600)
    assert done.returncode == 3
    assert 'bad.py", line 6' in done.stderr or "_exit" in code
    assert done.stderr.splitlines()[-1].startswith(f"error: {message}")


def test_a_debugger_in_a_command_reads_its_input(desk):
    bot = desk.bot("studied.py", "if self.time == 1: breakpoint()", "pass")
    words = [
        sys.executable,
        "-m",
        "fireteam",
        "match",
        "--red",
        bot,
        "--map",
        YARD,
        "--size",
        "1",
        "--minutes",
        "0.1",
    ]
    done = subprocess.run(words, input="p self.name * 2\nc\n", capture_output=True, text=True, timeout=600)
    assert (done.returncode, "red-1red-1" in done.stderr) == (0, True)
