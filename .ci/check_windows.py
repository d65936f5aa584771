"""Install the wheel for a Windows Python, and use it under Wine.

It needs Debian's wine64, bubblewrap and micromamba. Name a folder to keep the set-up and the kernels there.
"""

import contextlib
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil
from check_wheel import PIP, PIPES, ROOT, build, fetch, open_studio, play, run, until_ctrl_c

WINE, SERVER = "/usr/lib/wine/wine64", "/usr/lib/wine/wineserver64"
# In a virtual environment, as in the README. Its python.exe is only a launcher of the real one.
PYTHON = WINE, r"C:\venv\Scripts\python.exe"
FIRETEAM = *PYTHON, "-m", "fireteam"
VERSION = "3.11"
# Loopback is the only network in there, and no process outlasts the check, however that ends.
APART = "bwrap --dev-bind / / --proc /proc --unshare-net --unshare-pid --die-with-parent"
IS_INSIDE = sys.argv[1:] == ["--inside"]

SLEEPER = """
import subprocess, sys, time
import fireteam as ft

class Sleeper(ft.Bot):
    def think(self):
        if self.side == "red":
            if "--red" not in sys.argv:
                subprocess.Popen([sys._base_executable, "-S", "-c", "import time; time.sleep(3600)"])
            time.sleep(3600)
"""
PARENT = """
import sys
from fireteam.isolation.workers import run_all

def work(number):
    if number:
        print("busy")
        sum(range(10**15))  # no other thread runs meanwhile

if __name__ == "__main__":
    try:
        list(run_all(work, [0, 1], 2))
    except KeyboardInterrupt:
        sys.exit(130)
"""
SHOP = """
(defdomain d (
  (:operator (!walk ?a ?b) ((at ?a) (road ?a ?b)) ((at ?a)) ((at ?b)))
  (:method (reach ?b) ((at ?b)) () ((at ?a) (road ?a ?c)) ((!walk ?a ?c) (reach ?b)))))
(defproblem p d ((at a) (road a x) (road a b) (road b c)) ((reach c)))
"""
HDDL_DOMAIN = """
(define (domain d) (:requirements :hierarchy :typing) (:types place)
  (:predicates (at ?a - place) (road ?a ?b - place))
  (:task reach :parameters (?b - place))
  (:method there :parameters (?b - place) :task (reach ?b) :precondition (at ?b) :ordered-subtasks (and))
  (:method on :parameters (?a ?b ?c - place) :task (reach ?b) :ordered-subtasks (and (walk ?a ?c) (reach ?b)))
  (:action walk :parameters (?a ?b - place)
    :precondition (and (at ?a) (road ?a ?b)) :effect (and (not (at ?a)) (at ?b))))
"""
HDDL_PROBLEM = """
(define (problem p) (:domain d) (:objects a b c x - place)
  (:htn :ordered-subtasks (reach c)) (:init (at a) (road a x) (road a b) (road b c)))
"""


@contextlib.contextmanager
def stage(name):
    def cpu():
        everybody = (each.info["cpu_times"] for each in psutil.process_iter(["cpu_times"]))
        return sum(sum(times[:4]) for times in (everybody if IS_INSIDE else [os.times()]) if times)

    began, used = time.monotonic(), cpu()
    yield
    print(f"{name}: {time.monotonic() - began:.0f} s, {cpu() - used:.0f} CPU s", flush=True)


def download():
    if not Path("python").exists():
        with stage("Python"):
            source = "--platform", "win-64", "--override-channels", "--channel", "conda-forge"
            places = "--root-prefix", Path("mamba").resolve(), "--prefix", Path("python").resolve()
            run("micromamba", "create", "--yes", *source, *places, f"python={VERSION}")
    with stage("Wheels"):
        # The newest typer needs pydantic, which needs a library that Wine 8 lacks.
        pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
        Path("pins.txt").write_text("\n".join(pin for pin in pins if not pin.startswith("typer=")))
        windows = "--platform", "win_amd64", "--python-version", VERSION, "--only-binary=:all:"
        options = "--no-compile", "--upgrade", "--constraint", "pins.txt", "--target", "libraries"
        wanted = ["--no-deps"] if Path("libraries").exists() else ["typer==0.26", "colorama"]
        run(*PIP, "install", *windows, *options, *wanted, build())


def start_wine():
    home = Path.cwd()
    os.environ.update(
        WINEPREFIX=str(home / "wine"),
        WINESERVER=SERVER,
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",  # Python's own C library
        WINEPATH=f"Z:{home}/python/Library/bin",
        LC_ALL="C.UTF-8",
    )
    for name in [name for name in os.environ if name.startswith(("PYTHON", "FIRETEAM_"))]:
        del os.environ[name]
    Path("wine").mkdir(exist_ok=True)
    for command in ((SERVER, "--persistent"), (WINE, "wineboot")):  # what they leave would hold a pipe open
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    if not (libraries := home / "wine/drive_c/venv/Lib/site-packages").exists():
        run(WINE, "python/python.exe", "-m", "venv", "--without-pip", r"C:\venv")
        libraries.rmdir()
        libraries.symlink_to(home / "libraries")
        (home / "wine/dosdevices/d:").symlink_to(home / "d")
    desk = home / "wine/drive_c/Zoë's třída"  # Windows-1252, the encoding of pipes, has no ř
    for folder in (home / "d", desk):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    os.chdir(desk)
    return home / "d"


def pythons():
    return [each for each in psutil.process_iter(["name", "cmdline"]) if each.info["name"] == "python.exe"]


def assert_no_python_is_left():
    left = psutil.wait_procs(pythons(), timeout=30)[1]
    assert not left, [each.info["cmdline"] for each in left]


def plan():
    day = run(*PYTHON, ROOT / "examples/more/greenhouse.py")
    assert "pump on" in day and day == run(sys.executable, ROOT / "examples/more/greenhouse.py")
    for name, text in {"d.shop": SHOP, "d.hddl": HDDL_DOMAIN, "p.hddl": HDDL_PROBLEM}.items():
        Path(name).write_text(text, newline="\r\n")
    for files, step in (["d.shop"], "!walk"), (["d.hddl", "p.hddl"], "walk"):
        found = json.loads(run(*FIRETEAM, "htn", "solve", *files, "--json"))
        assert found["plan"] == [f"({step} a b)", f"({step} b c)"], found


def stop_workers():
    """By Ctrl-C, and by killing their parent."""
    Path("parent.py").write_text(PARENT)
    with until_ctrl_c(*PYTHON, "parent.py", status=130):
        pass
    assert_no_python_is_left()
    with subprocess.Popen([*PYTHON, "parent.py"], **PIPES) as launcher:
        assert launcher.stdout.readline() == "busy\n"
        running = [each for each in pythons() if "parent.py" in (each.info["cmdline"] or ())]
        [parent] = (each for each in running if each.pid != launcher.pid)
        parent.kill()
    assert_no_python_is_left()


def wake_a_bot():
    Path("sleeper.py").write_text(SLEEPER)
    told = run(*FIRETEAM, "match", "--red", "sleeper.py", "--set", "timeout_seconds=3", status=3)
    assert "red ran out of time" in told and "time.sleep(3600)" in told, told


def hold_a_tournament(other_drive):
    """The team hangs as red, and plays as blue."""
    (other_drive / "spáč ř.py").write_text(SLEEPER)
    cup = "teams = ['D:\\spáč ř.py', 'stock']\nminutes = 0.2\nsize = 1\ntimeout_seconds = 20"
    Path("cup.toml").write_text(cup, encoding="utf-8", newline="\r\n")
    standings = run(*FIRETEAM, "tournament", "cup.toml", "--out", r"D:\cup", "--jobs", "1")
    assert r"\u0159.py" in standings, standings
    hung, played = csv.DictReader((other_drive / "cup/results.csv").read_text(encoding="utf-8").splitlines())
    assert (hung["status"], hung["blamed"], played["status"]) == ("forfeit", "red", "ok"), (hung, played)
    assert "ran out of time" in hung["message"] and '--blue "D:/spáč ř.py"' in played["command"]
    report = (other_drive / "cup/report.html").read_text(encoding="utf-8")
    assert "line 10, in think" in report
    assert_no_python_is_left()


def play_in_the_studio(url):
    def ask(route, body=None):
        request = urllib.request.Request(url + route, body and json.dumps(body).encode())
        request.add_header("Content-Type", "application/json")
        with fetch(request, timeout=120) as answer:
            return json.load(answer)

    ask("api/run/start", {"red": "stock", "settings": {"minutes": 0.1}, "speed": 0})
    while (match := ask("api/run/matches")[0])["phase"] not in ("finished", "failed", "stopped"):
        time.sleep(1)
    assert match["phase"] == "finished" and Path(match["file"]).stat().st_size, match
    with fetch(f"{url}static/main.js", timeout=60) as script:
        assert script.headers.get_content_type() == "text/javascript"


def check():
    with stage("Wine"):
        other_drive = start_wine()
    with stage("Planners"):
        plan()
    with stage("Workers"):
        stop_workers()
    with stage("A match, with compiling"):
        play(*FIRETEAM)
    with stage("A sleeping bot"):
        wake_a_bot()
    with stage("A tournament"):
        hold_a_tournament(other_drive)
    with stage("The studio"):
        open_studio(*FIRETEAM, use=play_in_the_studio)
        assert_no_python_is_left()
    run(SERVER, "--kill")  # which saves the registry


def main():
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(sys.argv[1] if sys.argv[1:] else scratch)
        home.mkdir(parents=True, exist_ok=True)
        os.chdir(home)
        download()
        again = sys.executable, ROOT / ".ci/check_windows.py", "--inside"
        subprocess.run([*APART.split(), *again], stdin=subprocess.DEVNULL, check=True)
    print("It works under Wine.")


if __name__ == "__main__":
    check() if IS_INSIDE else main()
