"""What a team in the sandbox can and cannot reach."""

import io
import socket
import time
import zipfile
from pathlib import Path

import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam.isolation.children import sandbox
from fireteam.lab.tournament import cluster
from fireteam.lab.tournament.file import read_tournament
from fireteam.lab.tournament.schedule import Schedule
from fireteam.loading.contents import own_files
from fireteam.match.sides import launch

SHORT = {"map": YARD, "size": 1, "minutes": 0.005, "isolation": "sandbox"}
FAILS = """
import socket
here = pathlib.Path(__file__).parent
def fails(work, *arguments):
    try:
        work(*arguments)
    except OSError:
        return True
"""


def test_it_sees_its_own_files_alone_and_reaches_no_server(desk, bubblewrap, monkeypatch):
    monkeypatch.setenv("HOME", str(desk.write("home/diary", "dear diary").parent))
    monkeypatch.setenv("API_KEY", "secret")
    (
        desk.bot("entries/bob/team.py"),
        desk.bot("entries/carol/team.py"),
        desk.write("entries/alice/data/own", "mine"),
    )
    (desk.folder / "entries/alice/link").symlink_to("../bob/team.py")
    hidden = ["entries/bob/team.py", "entries/carol/team.py", "entries/alice/link", "cup.toml", "home/diary"]
    hidden = [str(desk.folder / name) for name in [*hidden, "out/tournament.sqlite"]] + [__file__]
    with socket.create_server(("127.0.0.1", 0)) as server:
        desk.bot(
            "entries/alice/team.py",
            f"assert all(fails(open, root + path) for path in {hidden} for root in ('', '/proc/1/root'))",
            "assert os.listdir(here.parent) == ['alice'] and (here / 'data/own').read_text() == 'mine'",
            "assert fails(open, here / 'team.py', 'a') and fails(open, here / 'new', 'w')",
            "assert fails(open, ft.__file__, 'a') and fails(open, '/new', 'w')",
            "assert fails(open, os.environ['FIRETEAM_CACHE'] + '/kernels/new', 'w')",
            f"assert fails(socket.create_connection, {server.getsockname()})",
            "assert 'API_KEY' not in os.environ and sum(map(str.isdigit, os.listdir('/proc'))) == 2",
            "assert 'CapEff:\\t0000000000000000' in open('/proc/self/status').read()",
            top=FAILS
            + "for name in ('notes', '/tmp/notes'): open(name, 'x')  # which no earlier match has left",
        )
        path = desk.tournament('["entries/*/team.py"]', 'isolation = "sandbox"\nchallenger = "alice/team.py"')
        results = ft.run_tournament(path, desk.out, jobs=1, report=False)
        assert [(row.status, row.traceback) for row in results] == [("ok", "")] * 4
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not (desk.folder / "notes").exists()


def test_in_a_shared_folder_it_has_only_the_files_that_it_needs(desk, bubblewrap):
    (
        desk.write("helper.py", ""),
        desk.write("mine.json", ""),
        desk.write("marks.csv", ""),
        desk.write("theirs.py", ""),
    )
    rival = desk.bot("rival.py", top="import theirs")
    names = "'rival.py', 'marks.csv', 'mine.json'\nif False: import rival"
    spy = desk.bot(
        "spy.py",
        "assert sorted(os.listdir(here)) == ['helper.py', 'mine.json', 'spy.py']",
        top=f"{FAILS}import helper; {names}",
    )
    assert ft.play(spy, rival, **SHORT).digest


def test_a_name_or_a_link_does_not_make_a_rivals_file_its_own(desk):
    rival = desk.bot("bob/team.py")
    desk.write("bob/model.json", ""), desk.write("../outside.json", "")
    (desk.folder / "link.json").symlink_to(desk.folder / "../outside.json")
    spy = desk.bot("spy.py", top="'bob/model.json', '../outside.json', 'link.json'; import bob.team")
    assert own_files(spy, {spy, rival}, Path.cwd()) == [spy]
    assert own_files(rival, {spy, rival}, Path.cwd()) == [rival.parent]


def test_results_inside_an_entrys_folder_are_refused(desk):
    desk.bot("alice/team.py")
    path = desk.tournament('["stock", "alice/team.py"]', 'isolation = "sandbox"')
    with pytest.raises(ft.InputError, match="could read the results here"):
        ft.run_tournament(path, desk.folder / "alice/out")


def test_its_scratch_folder_and_its_output_are_limited(desk, bubblewrap, monkeypatch, capsys):
    monkeypatch.setattr(launch, "MAX_PRINTED", 100_000)
    monkeypatch.setattr(sandbox, "SCRATCH_BYTES", 1_000_000)
    bot = desk.bot(
        "a/team.py", "print('\\x1b[2J' + 'x' * 10**6)", "open('/tmp/big', 'wb').write(bytes(2 * 10**6))"
    )
    with pytest.raises(ft.UserCodeError, match="No space left"):
        ft.play(bot, **SHORT)
    printed = capsys.readouterr().out
    assert len(printed) < 200_000 and printed.endswith("left out.]\n") and "\x1b" not in printed


@pytest.mark.parametrize("bwrap", [None, "#!/bin/sh\necho No permissions to make a namespace >&2; exit 1"])
def test_without_a_working_bubblewrap_it_refuses_and_says_how_to_get_one(desk, monkeypatch, bwrap):
    if bwrap:
        desk.write("bwrap", bwrap).chmod(0o755)
    monkeypatch.setenv("PATH", str(desk.folder))
    sandbox.require.cache_clear()
    cure = "No permissions.*user namespaces" if bwrap else "apt install bubblewrap"
    bot = desk.bot("a.py", top=f"os.mkdir({str(desk.folder / 'ran')!r})")
    with pytest.raises(ft.InputError, match=cure):
        ft.play(bot, **SHORT)
    with pytest.raises(ft.InputError, match=cure):
        ft.run_tournament(
            desk.tournament('["stock", "a.py"]', 'isolation = "sandbox"'), desk.out, forfeit_broken=True
        )
    assert not (desk.folder / "ran").exists()


def test_in_a_shared_folder_it_cannot_claim_results_or_private_files(desk):
    names = ["out/tournament.sqlite", ".keys/cloud.json", "marks.csv", "cup.toml"]
    for name in names:
        desk.write(name, "")
    desk.bot("spy.py", top=str(names))
    team = desk.write("team.toml", f"plans = {names}\nprimitives = ['spy.py']")
    assert own_files(team, {team, desk.bot("rival.py")}, desk.folder) == [desk.folder / "spy.py", team]


@pytest.mark.parametrize("level", ["process", "sandbox"])
def test_naming_the_results_or_a_looping_link_does_not_void_its_matches(desk, bubblewrap, level):
    opens = "with contextlib.suppress(OSError): open(pathlib.Path(__file__).with_name('loop'))"
    desk.bot("a/team.py", opens, top="import contextlib; 'out/tournament.sqlite'")
    (desk.folder / "a/loop").symlink_to("loop")
    path = desk.tournament('["stock", "a/team.py"]', f'isolation = "{level}"')
    assert ft.run_tournament(path, desk.out, jobs=1, report=False).rows.count() == {"ok": 2}
    assert ft.run_tournament(path, desk.out, jobs=1, report=False).played == 0


def test_a_cluster_is_not_sent_what_a_link_leads_to(desk):
    desk.bot("bob/team.py"), desk.write("bob/model.json", "secret")
    desk.bot("alice/team.py", top="'stolen.json', 'folder'")
    for name, target in {
        "stolen.json": "../bob/model.json",
        "copy": "../bob/team.py",
        "folder": "../bob",
    }.items():
        (desk.folder / "alice" / name).symlink_to(target)
    path = desk.tournament('["alice/team.py", "bob/team.py"]', 'isolation = "sandbox"')
    sent = zipfile.ZipFile(io.BytesIO(cluster._pack(Schedule(read_tournament(path)))[0])).namelist()
    assert [name for name in sent if "alice" in name] == ["alice/team.py"]
    assert "bob/model.json" in sent


def test_keeping_the_cores_busy_between_its_turns_is_its_own_forfeit(desk, bubblewrap):
    hog = desk.bot("a/team.py", top="if not os.fork(): sum(itertools.count())")

    scene = ft.Scenario(hog, "stock", map=YARD, size=1, isolation="sandbox", timeout_seconds=4)
    with scene, pytest.raises(ft.UserCodeError, match="red ran out of time: its threads and processes"):
        while scene.time < 600:
            scene.run(0.25), time.sleep(0.5)  # as in a slow world, on nobody's time


def test_a_failure_cannot_give_orders_to_a_terminal(desk, bubblewrap):
    with pytest.raises(ft.UserCodeError) as caught:
        ft.play(desk.bot("a/team.py", "raise ValueError('\\x1b[2J')"), **SHORT)
    assert "[2J" in caught.value.message and "\x1b" not in caught.value.message + caught.value.user_traceback
