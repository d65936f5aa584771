"""A real Dask scheduler and two workers, on loopback."""

import contextlib
import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import msgspec
import psutil
import pytest

import fireteam as ft

pytest.importorskip("distributed", reason="Dask is not installed")

from fireteam.lab.tournament import cluster

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    """The scheduler's address, and the workers' processes."""
    file = tmp_path / "scheduler.json"
    with contextlib.ExitStack() as stack:

        def start(role, *options):
            command = [sys.executable, "-m", "dask", role, *LOOPBACK, "--scheduler-file", file, *options]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        options = ["--no-nanny", "--nthreads", "1", "--local-directory", tmp_path / "scratch"]
        yield file, [start("worker", *options) for _ in range(2)]


def address_in(file):
    with contextlib.suppress(OSError, ValueError):
        return json.loads(file.read_text())["address"]


def plain(row):
    timeless = row.result and msgspec.structs.replace(row.result, cpu_seconds=0)
    return msgspec.structs.replace(row, result=timeless)


def test_losing_a_worker_midway_gives_the_rows_of_a_local_run(desk, dask, tmp_path):
    gate, places = tmp_path / "gate", tmp_path / "places"
    desk.write("entries/a/helper.py", "STEP = 700")
    desk.write("entries/a/data/turn7", "300")
    desk.bot(
        "entries/a/team.py",
        "import helper",
        "turn = int(pathlib.Path(__file__).with_name('da' + 'ta').joinpath(f'turn{7}').read_text())",
        "self.go_to(self.position + ft.Vec(helper.STEP * random.random(), turn, 0))",
        f"if self.time == 1: print(__file__, file=open({str(places)!r}, 'a'))",
        f"if self.settings.seed == 1 and os.path.exists({str(gate)!r}):",
        f"    os.rename({str(gate)!r}, {str(gate)!r} + '-' + str(os.getpid()))",
        "    time.sleep(600)",
    )
    desk.bot("entries/b/team.py", "assert self.side == 'red'")
    rules = desk.write("low.toml", "start_health = 5\nmovement.run_speed = 400")
    desk.write(
        "game/flags.py", "from fireteam.game.modes.capture_the_flag import *\nclass Own(CaptureTheFlag): pass"
    )
    more = f"matches = 3\nrules = '{rules}'\nmode = 'game/flags.py'"
    path = desk.tournament('["posh", "entries/*/team.py"]', more)
    local = ft.run_tournament(path, tmp_path / "local", jobs=2, report=False)
    places.unlink()
    gate.touch()
    file, workers = dask
    address = desk.wait_for(lambda: address_in(file))
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(ft.run_tournament, path, desk.out, cluster=address, report=False)
        try:
            desk.wait_for(lambda: running.done() or list(tmp_path.glob("gate-*")))
            assert not running.done(), running.exception()
            player = psutil.Process(int(next(tmp_path.glob("gate-*")).name.partition("-")[2]))
            ancestors = [each.pid for each in player.parents()]
            next(worker for worker in workers if worker.pid in ancestors).kill()
        finally:
            remote = running.result(600)
    assert [plain(row) for row in remote] == [plain(row) for row in local]
    assert (remote.played, remote.rows.count()) == (18, {"ok": 12, "forfeit": 6})
    assert all(line.startswith(str(tmp_path / "scratch")) for line in places.read_text().splitlines())
    desk.wait_for(lambda: desk.has_ended(player.pid))


def test_a_scheduler_that_is_not_there_is_bad_input(desk, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(ft.InputError, match="no Dask scheduler answers"):
            ft.run_tournament(desk.tournament('["stock", "posh"]'), desk.out, cluster=address)
