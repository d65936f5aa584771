"""Matches and kernels that start from a cache which lacks something."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from support.desk import Desk

import fireteam as ft
from fireteam.common import kernel
from fireteam.common.cache import cache_folder
from fireteam.common.kernel import COMPILING, KERNELS
from fireteam.geometry.triples import flat_length
from fireteam.match.match import Match

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="claims need flock")

# Like a user's script, it has no `__main__` guard.
PREAMBLE = """
import sys, time
import fireteam as ft
from fireteam.isolation import precompile
precompile.cores = lambda: {cores}
"""
# Every process, helpers too, notes the kernels that it compiles.
SPY = """
import os, time
from fireteam.common import kernel

def keep(folder, name, data, keep=kernel.keep):
    with open({log!r}, "a") as log:
        print(os.getpid(), name.split("/")[-1].split("-")[0], file=log)
    while os.path.exists({log!r} + ".hold"):
        time.sleep(0.02)
    keep(folder, name, data)

kernel.keep = keep
"""
SMALL = {"_make_table", "_observe", "nearest_player", "order_once"}
FEW = """
from fireteam.common.kernel import entry_point
from fireteam.levels import routes
modules = "levels.routes", "match.stuck_meter", "bots.kernels.contacts", "bots.kernels.orders"
with precompile.precompiling(*(f"fireteam.{each}" for each in modules)):
    entry_point(routes._make_table)
"""


class Machine:
    def __init__(self, folder):
        self.folder, self.cache, self.log = folder, folder / "cache", folder / "log"
        self.hold = folder / "log.hold"  # while it exists, no process finishes a kernel
        self.processes = []
        self.log.touch()
        (folder / "sitecustomize.py").write_text(SPY.format(log=str(self.log)))

    def start(self, code, cores=2):
        (script := self.folder / f"script{len(self.processes)}.py").write_text(
            PREAMBLE.format(cores=cores) + code
        )
        paths = os.pathsep.join([str(self.folder), str(Path(ft.__file__).parents[1])])
        places = {"PYTHONPATH": paths, "FIRETEAM_CACHE": str(self.cache), "TMPDIR": str(self.folder)}
        with (self.folder / "stderr").open("a") as stderr:
            process = subprocess.Popen([sys.executable, script], env=os.environ | places, stderr=stderr)
        self.processes.append(process)
        return process

    def run(self, code, cores=2):
        assert self.start(code, cores).wait() == 0, self.said()

    def said(self):
        return (self.folder / "stderr").read_text().splitlines()

    def compiled(self):
        return [tuple(line.split()) for line in self.log.read_text().splitlines()]

    def kernels(self):
        return sorted(name for _, name in self.compiled())

    def copy_kernels(self, but):
        for folder in {Path(each.stats.cache_path) for each in KERNELS}:
            if folder.exists():
                left_out = shutil.ignore_patterns(*(f"{name}-*" for name in but))
                shutil.copytree(folder, self.cache / folder.relative_to(cache_folder()), ignore=left_out)


@pytest.fixture
def machine(tmp_path):
    yield (machine := Machine(tmp_path))
    for process in machine.processes:
        process.kill()
        process.wait()


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_two_cores_share_the_kernels_and_a_warm_start_says_and_starts_nothing(machine):
    machine.hold.touch()
    process = machine.start(FEW)
    until(lambda: len({pid for pid, _ in machine.compiled()}) == 2)
    machine.hold.unlink()
    assert process.wait() == 0
    machine.run("precompile.Child = None" + FEW)
    assert machine.kernels() == sorted(SMALL)
    assert machine.said() == [COMPILING]


def test_one_core_does_it_all(machine):
    machine.run("precompile.Child = None" + FEW, cores=1)
    assert machine.kernels() == sorted(SMALL)


def test_processes_that_start_together_compile_each_kernel_once_and_say_so_once(machine):
    machine.hold.touch()
    processes = []
    for held in (2, 3, 4):  # in turn, or two may pick one kernel, and one would outwait the hold
        processes.append(machine.start(FEW))
        until(lambda held=held: len(machine.compiled()) == held)
    assert sum(len(psutil.Process(each.pid).children()) for each in processes) == 1
    machine.hold.unlink()
    assert [each.wait() for each in processes] == [0, 0, 0]
    assert machine.kernels() == sorted(SMALL)
    assert machine.said() == [COMPILING]


@pytest.mark.parametrize("victim", ["parent", "helper"])
def test_a_helper_ends_with_its_parent_and_a_parent_does_without_its_helper(machine, victim):
    machine.hold.touch()
    process = machine.start(FEW)
    until(lambda: len(machine.compiled()) == 2)
    _keeper, helper = psutil.Process(process.pid).children(recursive=True)
    if victim == "parent":
        process.kill()
        until(lambda: Desk.has_ended(helper.pid))
    else:
        helper.kill()
        machine.hold.unlink()
        assert process.wait() == 0
        assert {name for pid, name in machine.compiled() if pid == str(process.pid)} == SMALL


def test_with_nowhere_to_keep_kernels_no_helper_starts(machine):
    machine.cache.touch()
    (machine.folder / f"fireteam-cache-{os.getuid()}").touch()
    machine.run("precompile.Child = None" + FEW)
    assert machine.kernels() == sorted(SMALL)
    assert "every run starts slowly" in machine.said()[-1]


def test_a_first_match_waits_once_and_before_play_and_a_later_graph_is_explained(machine):
    expected = ft.play(minutes=1)
    late = {"_can_see", "leads_on"}  # which setting up does not call
    machine.copy_kernels(but=late)
    machine.run(f"""
from fireteam.match.match import Match
with Match(None, None, dict(minutes=1)) as match:
    before = open({str(machine.log)!r}).read()
    assert match.play().digest == {expected.digest!r}
assert open({str(machine.log)!r}).read() == before
ft.play(map="boilerworks", minutes=0.01)
""")
    assert late <= set(machine.kernels())
    first, second = machine.said()
    assert first == COMPILING
    assert "navigation graph of boilerworks" in second


def test_compiling_in_the_middle_of_play_is_not_playing_time(monkeypatch):
    spent = [0.0]  # on a clock that moves only while a kernel is looked for

    def recall(*_):
        spent[0] += 100.0

    with Match(None, None, {"minutes": 0.01}) as match, monkeypatch.context() as patch:
        patch.setattr(kernel, "KERNELS", [])
        patch.setattr(kernel, "keep", lambda *_: None)
        patch.setattr(kernel, "recall", recall)
        for clock in ("process_time", "thread_time"):
            real = getattr(time, clock)
            patch.setattr(f"fireteam.isolation.stopwatch.{clock}", lambda real=real: real() + spent[0])
        kernel.kernel(flat_length)((3.0, 4.0, 0.0))
        assert spent[0] >= 100.0
        assert 0.0 <= match.result().cpu_seconds < 100.0
