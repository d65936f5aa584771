"""Fireteam works wherever it and its files are put."""

import contextlib
import csv
import ctypes
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam.common.cache import cache_folder
from fireteam.common.errors import InputError
from fireteam.levels.quake.install import VARIABLE, find_game
from fireteam.loading.starter import write_starter

ODD = "Příliš [žlutý] kůň"  # with spaces, a wildcard, and letters that no Western code page has
PLAIN_LOCALE = {"LANG": "C", "LC_ALL": "C"}
_DROP_CAPABILITY, _OVERRIDE_PERMISSIONS = 24, 1  # Linux's PR_CAPBSET_DROP and CAP_DAC_OVERRIDE


def fireteam(*arguments, cwd, preexec_fn=None, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "fireteam", *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in (PLAIN_LOCALE | environment).items()},
        cwd=cwd,
        preexec_fn=preexec_fn,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
    )
    assert done.returncode == 0, done.stderr
    return done


def heed_permissions():
    """Root gives up its right to write everywhere."""
    if os.getuid() == 0:
        assert ctypes.CDLL(None).prctl(_DROP_CAPABILITY, _OVERRIDE_PERMISSIONS, 0, 0, 0) == 0


@contextlib.contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


@pytest.fixture
def home(tmp_path):
    (folder := tmp_path / ODD).mkdir()
    write_starter(folder / "tým jedna", "posh", force=False)
    shutil.copy(YARD, folder / "můj dvůr.toml")
    return folder


def test_a_read_only_install_plays_from_a_read_only_cache(tmp_path, home):
    plan, yard = home / "tým jedna" / "plan.lap", home / "můj dvůr.toml"
    expected = ft.play(plan, map=str(yard), size=2, minutes=0.2, record=tmp_path / "warm.ftrec")
    shutil.copytree(Path(ft.__file__).parent, home / "site" / "fireteam")
    for kernels in {Path(each.stats.cache_path) for each in sys.modules["fireteam.common.kernel"].KERNELS}:
        if kernels.exists():
            shutil.copytree(kernels, home / "cache" / kernels.relative_to(cache_folder()))
    (spare := tmp_path / "temporary").mkdir()
    arguments = (
        "--red",
        plan,
        "--map",
        yard,
        "--size=2",
        "--minutes=0.2",
        "--record",
        tmp_path / "zápas 1.ftrec",
    )
    places = {"PYTHONPATH": home / "site", "FIRETEAM_CACHE": home / "cache", "HOME": home, "TMPDIR": spare}
    with read_only(home):
        done = fireteam("match", *arguments, "--json", cwd=home, preexec_fn=heed_permissions, **places)
    assert json.loads(done.stdout)["digest"] == expected.digest
    assert ft.Recording(tmp_path / "zápas 1.ftrec").settings["map"] == "můj dvůr"
    assert "Cannot write to the cache" in done.stderr
    assert len(list(spare.glob("*/graphs/*"))) == 1


def test_two_first_runs_at_once_leave_a_cache_that_serves_a_third(tmp_path):
    code = """
import sys
from fireteam.common.kernel import kernel
from fireteam.geometry.triples import flat_length
print(flush=True), sys.stdin.read()
print((compiled := kernel(flat_length))((3.0, 4.0, 0.0)), len(compiled.stats.cache_hits))
"""

    def start():
        environment = os.environ | {"FIRETEAM_CACHE": str(tmp_path / ODD)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen([sys.executable, "-c", code], env=environment, text=True, **pipes)

    with start() as first, start() as second:
        for run in (first, second):
            run.stdout.readline()
        for run in (first, second):
            run.stdin.close()  # on which both compile
        assert [run.stdout.read().split()[0] for run in (first, second)] == ["5.0", "5.0"]
    assert start().communicate()[0].split() == ["5.0", "1"]
    assert len(list((tmp_path / ODD).glob("kernels/*/*"))) == 1


def test_a_tournament_has_odd_names_for_its_teams_map_and_folders(home):
    (home / "pohár č. 1.toml").write_text(
        'teams = ["tým */plan.lap", "stock"]\nmaps = ["můj dvůr.toml"]\n'
        "size = 1\nminutes = 0.1\nrecord = true\n",
        encoding="utf-8",
    )
    out = home / "výsledky #1?"
    fireteam("tournament", "pohár č. 1.toml", "--out", out, "--jobs=1", cwd=home)
    rows = list(csv.DictReader((out / "results.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["map"], row["status"]) for row in rows] == [("můj dvůr.toml", "ok")] * 2
    assert "pohár č. 1" in (out / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("errors", ["strict", "surrogateescape"])  # the second is how Windows sets up a pipe
def test_a_terminal_that_lacks_a_letter_gets_its_number(home, errors):
    done = fireteam("new", home / f"druhý tým {errors}", cwd=home, PYTHONIOENCODING=f"cp1252:{errors}")
    assert r"P\u0159" in done.stdout


def test_so_does_one_that_has_only_ascii(tmp_path):
    (tmp_path / "a.lap").write_text("; café\n((DC life (drives ((a b)))))", encoding="utf-8")
    done = fireteam("plan", "format", "--stdout", "a.lap", cwd=tmp_path, PYTHONUTF8=0)
    assert done.stdout.startswith(r"; caf\xe9")


def test_openarena_plays_from_an_odd_folder(home):
    try:
        (home / "open+arena").symlink_to(find_game().root)
    except InputError as error:
        pytest.skip(str(error))
    arguments = "--world=openarena", "--red=stock", "--blue=native", "--size=1", "--minutes=0.05", "--json"
    done = fireteam("match", *arguments, cwd=home, TMPDIR=home, **{VARIABLE: home / "open+arena"})
    assert json.loads(done.stdout)["game_seconds"] == 3
