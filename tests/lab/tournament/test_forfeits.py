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
from fireteam.lab.tournament import supervisor as keeper

SHORT = {"map": str(YARD), "size": 1, "minutes": 0.1, "seed": 0}

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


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
def test_the_side_at_fault_forfeits_with_its_traceback(play, desk, monkeypatch, side, code, message):
    monkeypatch.setattr(keeper, "GRACE", 0.5)
    limit = {"timeout_seconds": 2} if "time" in message else {}
    teams = {"red": desk.bot("idle.py"), "blue": desk.bot("idle.py"), side: desk.bot("bad.py", code)}
    outcome = play(**teams, **limit)
    assert (outcome.status, outcome.blamed) == ("forfeit", side)
    assert message in outcome.message
    assert 'bad.py", line 6' in outcome.traceback


@posix
def test_a_worker_that_is_killed_during_a_turn_is_nobodys_fault(play, desk):
    mark = desk.write("mark", "")
    bot = desk.bot(
        "a.py", f"if os.path.exists({str(mark)!r}): os.remove({str(mark)!r}); os.kill(os.getpid(), 9)"
    )
    assert play(bot).status == "ok"
    assert not mark.exists()


def test_a_full_disk_is_not_the_fault_of_the_team_that_meets_it(play, desk):
    full = "raise OSError(errno.ENOSPC, 'No space left')"
    desk.write("log.py", f"import errno\nfrom fireteam.posh import action\n@action\ndef log(bot): {full}")
    plan = desk.write("log.lap", "((DC life (drives ((go log)))))")
    for team in (plan, desk.bot("a.py", full, top="import errno")):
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
        pytest.param("import re", "re.match('(a+)+b', 'a' * 99)", marks=posix),
    ],
)
def test_an_overrun_ends_a_single_match(desk, top, code):
    idle, slow = desk.bot("idle.py"), desk.bot("slow.py", code, top=top)
    with pytest.raises(ft.UserCodeError, match="blue ran out of time") as caught:
        ft.play(idle, slow, **SHORT, timeout_seconds=1)
    assert caught.value.side == "blue"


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
    with pytest.raises(stopwatch.Overrun, match="red ran out"):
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
def test_a_match_leaves_a_scripts_alarm_alone_and_nothing_of_its_own_behind(desk):
    def state():
        handlers = [signal.getsignal(each) for each in signal.valid_signals()]
        dogs = [each for each in threading.enumerate() if each.name == "watchdog"]
        return handlers, signal.getitimer(signal.ITIMER_VIRTUAL), dogs, os._exit

    handler, timer = signal.getsignal(signal.SIGALRM), signal.setitimer(signal.ITIMER_REAL, 9000)
    try:
        for own in (signal.SIG_DFL, lambda *_: None):
            signal.signal(signal.SIGALRM, own)
            before = state()
            with pytest.raises(ft.UserCodeError, match="red ran out of time"):
                ft.play(
                    desk.bot("sleeper.py", "time.sleep(600)"), desk.bot("idle.py"), **SHORT, timeout_seconds=1
                )
            assert state() == before
            assert signal.getitimer(signal.ITIMER_REAL)[0] > 8000
    finally:
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)


def test_os_exit_ends_the_match_and_not_the_script(desk):
    real = os._exit
    with pytest.raises(ft.UserCodeError, match="red-1 failed"):
        ft.play(desk.bot("bad.py", "os._exit(0)"), **SHORT)
    assert os._exit is real


@posix
def test_a_crash_in_fireteam_match_names_the_side(desk):
    bot = desk.bot("bad.py", "ctypes.string_at(0)")
    command = [sys.executable, "-m", "fireteam", "match", "--red", "stock", "--blue", bot, "--map", YARD]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 3
    assert "ctypes.string_at(0)" in done.stderr
    assert done.stderr.endswith("error: blue crashed the process with SIGSEGV\n")
