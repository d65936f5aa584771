"""Bad settings, a game that is not whole, and a server or a parent that dies."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.game import world as contract
from fireteam.levels.quake.install import VARIABLE
from fireteam.match.match import Match
from fireteam.worlds.openarena.server import process as server
from fireteam.worlds.openarena.server import setup

DUEL = {"world": "openarena", "mode": "dm"}
SERIES = """
import fireteam as ft

class Teller(ft.Bot):
    def think(self):
        if self.time == 1:
            print("playing", flush=True)

if __name__ == "__main__":
    ft.play_series(Teller, "native", world="openarena", mode="dm", minutes=9000, seeds=1, jobs={jobs})
"""


def processes_in(folder):
    """Those that live, and work in a folder under this one."""
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [int(link.parent.name)] * os.readlink(link).startswith(f"{folder}/")
        except OSError:
            continue
    return found


def eventually(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize(
    ("blue", "settings", "message"),
    [
        ("native@0", {}, "native@1 to native@5"),
        ("native@6", {}, "no skill 6"),
        ("native", {"friendly_fire": 0.5}, "friendly_fire to 0 or 1"),
        ("native", {"port": 27960}, "--realtime"),
        ("native", {"size": 13}, "at most 12"),
        ("native", {"map": "Ramparts"}, "is for the arena.*--world arena"),
    ],
)
def test_what_the_game_cannot_do_is_refused(blue, settings, message):
    with pytest.raises(InputError, match=message):
        ft.play("stock", blue, world="openarena", **settings)


def test_a_missing_game_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv(VARIABLE, str(tmp_path))
    with pytest.raises(InputError, match="apt install openarena-server"):
        ft.play("stock", "native", **DUEL)


@pytest.fixture
def copy_of_game(game, tmp_path, monkeypatch):
    """Unpacked in an awkward place, with links that are absolute and so lead nowhere."""
    root = tmp_path / "my + game"
    folder = root / "usr/lib/openarena-server/baseoa"
    for made in (folder, root / "usr/lib/ioquake3", root / "paks"):
        made.mkdir(parents=True)
    (root / "usr/lib/ioquake3/ioq3ded").symlink_to(game.server)
    for pak in game.paks:
        (root / "paks" / pak.name).symlink_to(pak)
        (folder / pak.name).symlink_to(f"/paks/{pak.name}")
    for module in (game.base / "baseoa").glob("qagame*.so"):
        (folder / module.name).symlink_to(module)
    monkeypatch.setenv(VARIABLE, str(root))
    return root


def test_an_unpacked_game_needs_no_working_links(copy_of_game):
    assert ft.play("stock", "native", minutes=0.05, **DUEL).game_seconds == 3


def test_a_game_without_its_code_says_so(copy_of_game):
    next(copy_of_game.rglob("qagame*.so")).unlink()
    with pytest.raises(InputError, match=r"qagame.*is missing"):
        ft.play("stock", "native", **DUEL)


def test_a_game_whose_code_is_damaged_says_so(copy_of_game):
    module = next(copy_of_game.rglob("qagame*.so"))
    module.unlink()
    module.write_bytes(b"not a library")
    with pytest.raises(InputError, match="OpenArena"):
        ft.play("stock", "native", **DUEL)


def test_a_server_that_cannot_start_is_quoted(copy_of_game):
    program = copy_of_game / "usr/lib/ioquake3/ioq3ded"
    program.unlink()
    program.write_text("#!/bin/sh\necho 'error while loading shared libraries: libz.so.1' >&2\nexit 127\n")
    program.chmod(0o755)
    with pytest.raises(InputError, match=r"status 127.*libz\.so\.1"):
        ft.play("stock", "native", **DUEL)


def test_a_map_without_flags_names_some_that_have_them(game):
    with pytest.raises(InputError, match=r"no flags.*oasago1"):
        ft.play("stock", "native", world="openarena", map="oa_dm1")


@pytest.mark.parametrize("realtime", [False, True])
def test_a_map_on_which_the_game_finds_no_spawn_point_is_named(game, realtime):
    with pytest.raises(InputError, match=r"map oa_bases3cl .*nowhere to put.*--world arena"):
        ft.play("stock", "native", world="openarena", map="oa_bases3cl", size=1, realtime=realtime)


def test_a_port_in_use_is_refused(game):
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="cannot use port"):
            ft.play("stock", "native", realtime=True, port=taken.getsockname()[1], **DUEL)


def test_a_demo_that_cannot_be_written_shows_before_the_match(game, tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        Match("stock", "native", DUEL | {"demo": tmp_path})


@pytest.mark.parametrize("realtime", [False, True])
@pytest.mark.parametrize(
    ("blow", "message"), [(signal.SIGKILL, "killed by signal 9"), (signal.SIGSTOP, "stopped answering")]
)
def test_a_server_that_dies_or_stalls_ends_the_match(game, monkeypatch, realtime, blow, message):
    with Match("stock", "native", DUEL | {"realtime": realtime}) as match:
        match.tick()
        monkeypatch.setattr(server, "STALL_SECONDS", 1.0)
        folder = match.world.server.folder.parent
        os.kill(match.world.server.pid, blow)
        with pytest.raises(InputError, match=message):
            match.play()
    assert not folder.exists()


@pytest.mark.parametrize("jobs", [1, 2])
def test_killing_python_leaves_no_server_and_no_files(game, tmp_path, jobs):
    script, scratch = tmp_path / "series.py", tmp_path / "scratch"
    script.write_text(SERIES.format(jobs=jobs))
    scratch.mkdir()
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, env=environment) as parent:
        try:
            assert all(parent.stdout.readline() for _ in range(jobs))
            assert len(processes_in(scratch)) >= jobs
        finally:
            parent.kill()
    assert eventually(lambda: not processes_in(scratch) and not list(scratch.glob("fireteam-*")))


def test_a_name_cannot_become_a_command(game, monkeypatch):
    def roster(settings, native_sides):
        seats = contract.make_roster(settings, native_sides)
        return [seat._replace(name=f'{seat.id}";echo loose\necho loose;\\t\\3') for seat in seats]

    monkeypatch.setattr(setup, "make_roster", roster)
    with Match("stock", "native", DUEL | {"minutes": 0.05}) as match:
        assert match.play().game_seconds == 3
        output = match.world.server.output()
    assert "0__echo_loose" in output
    assert "1__echo_loose" in output
    assert not re.search("^loose", output, re.MULTILINE)
