"""What a team in the sandbox can and cannot reach."""

import socket
from pathlib import Path

import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam.isolation.children import sandbox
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
