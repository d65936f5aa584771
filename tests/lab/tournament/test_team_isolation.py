"""A team's habits must cost neither its opponent nor later teams a match."""

import contextlib
import functools
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.served_arena import open_listener

import fireteam as ft

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")


def settler(desk, name):
    """It moves into its own folder, and imports from below it, under the names that its opponent uses."""
    for module in ("early.py", "late/part.py"):
        desk.write(f"{name}/lib/{module}", f"NAME = {name!r}\nticks = []")
    desk.write(f"{name}/name.txt", name)
    return desk.bot(
        f"{name}/team.py",
        "import late.part",
        f"assert early.NAME == late.part.NAME == pathlib.Path('name.txt').read_text() == {name!r}",
        "late.part.ticks.append(self.time)",
        "assert len(late.part.ticks) == 1 + 4 * self.time",
        top="os.chdir(os.path.dirname(__file__)); sys.path.append('lib'); import early",
    )


def test_each_team_has_its_own_current_folder_and_search_path(desk, monkeypatch):
    settler(desk, "a"), settler(desk, "b")
    monkeypatch.chdir(desk.folder)
    before = os.getcwd(), sys.path.copy()
    for red, blue in ("ab", "aa"):
        assert ft.play(f"{red}/team.py", f"{blue}/team.py", map="yard.toml", size=1, minutes=0.02).digest
    assert (os.getcwd(), sys.path) == before
    assert not {"early", "late", "late.part"} & sys.modules.keys()


def test_so_has_each_team_of_a_server_in_its_thread(desk, monkeypatch):
    settler(desk, "a"), settler(desk, "b")
    monkeypatch.chdir(desk.folder)
    before = os.getcwd(), sys.path.copy()

    def serve():
        with contextlib.closing(open_listener("a/team.py", "b/team.py", map="yard.toml", size=1)) as listener:
            for _ in range(20):
                listener.step()
            return listener.game.served.world.time

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(serve).result() == pytest.approx(1)
    assert (os.getcwd(), sys.path) == before


@pytest.mark.parametrize("isolation", ["process", "none"])
def test_modules_on_a_teams_own_search_path_count_among_its_files(play, desk, isolation):
    teams = settler(desk, "a"), settler(desk, "b")
    for _ in ("from source", "from __pycache__"):
        outcome = play(*teams, minutes=0.02, isolation=isolation)
        assert outcome.status == "ok"
        found = {name.partition("desk/")[2] for name, digest in outcome.files.items() if digest}
        assert found >= {f"{team}/lib/{name}" for team in "ab" for name in ("early.py", "late/part.py")}


def test_notes_that_are_saved_atomically_do_not_count(play, desk):
    desk.write("notes.log", ""), desk.write("advice.txt", "")
    save = "pathlib.Path('new').write_text(open('notes.log').read() + open('advice.txt').read() + 'x')"
    top = "os.chdir(os.path.dirname(__file__)); sys.path.append('.')"
    outcome = play(desk.bot("a.py", save, "os.replace('new', 'notes.log')", top=top))
    assert {"advice.txt", "notes.log"} & set(map(os.path.basename, outcome.files)) == {"advice.txt"}


@pytest.mark.parametrize(
    "habit",
    [
        "import io; sys.stdout = io.TextIOWrapper(sys.stdout.buffer)",
        "sys.stdout.detach(); sys.stderr.close()",
        "import warnings; warnings.simplefilter('error')",
        "import numpy; numpy.seterr(all='raise')",
        "sys.setrecursionlimit(150)",
        "os.environ['WHO'] = 'me'",
        "ft.Bot.go_to = lambda *_, **__: True",
        pytest.param("import signal; signal.alarm(9000)", marks=posix),
    ],
)
@pytest.mark.parametrize("isolation", ["process", "none"])
def test_what_a_team_leaves_behind_does_not_reach_the_next_match(play, desk, habit, isolation):
    play = functools.partial(play, isolation=isolation)
    wanderer = desk.bot(
        "wanderer.py",
        "self.go_to(self.position + ft.Vec(900 * random.random(), 0, 0))",
        top="import numpy, signal, warnings; print('a'); print('b', file=sys.stderr); numpy.ones(1) / 0\n"
        "assert 'WHO' not in os.environ and sys.getrecursionlimit() > 150\n"
        "assert sys.platform == 'win32' or not signal.alarm(0)",
    )
    clean = play(wanderer).result.digest
    assert play(desk.bot("vandal.py", top=habit)).status == "ok"
    assert play(wanderer).result.digest == clean


@pytest.mark.parametrize("isolation", ["process", "none"])
def test_a_file_that_is_left_open_is_written_and_so_is_one_at_exit(play, desk, isolation):
    top = f"log = open({str(desk.folder / 'log')!r}, 'w'); import atexit; atexit.register(log.write, 'end')"
    assert play(desk.bot("a.py", "log.write('.')", top=top), isolation=isolation).status == "ok"
    assert (desk.folder / "log").read_text() == "." * 24 + "end"


def test_output_that_nobody_reads_and_input_that_nobody_types(play, desk):
    broken_pipe = "reader, writer = os.pipe(); os.close(reader); usual = os.dup(2); os.dup2(writer, 2)"
    top = f"{broken_pipe}; print('a' * 999_999); os.dup2(usual, 2); assert sys.stdin.read() == ''"
    assert play(desk.bot("talker.py", top=top)).status == "ok"


@posix
def test_a_bots_child_ends_with_its_match_and_never_answers_for_it(play, desk):
    forker = desk.bot("forker.py", top="if not os.fork(): sys.exit()\nos.wait()")
    assert play(forker, seed=1).result.seed == 1
    assert play(seed=2).result.seed == 2
    child = desk.folder / "child"
    start = "import subprocess; pid = subprocess.Popen(['sleep', '600'], start_new_session=True).pid"
    top = f"{start}; pathlib.Path({str(child)!r}).write_text(str(pid))"
    assert play(desk.bot("parent.py", top=top)).status == "ok"
    desk.wait_for(lambda: desk.has_ended(int(child.read_text())))


def test_plans_are_compiled_once_but_edits_variables_and_primitives_are_fresh(desk):
    def digest(team, **variables):
        return ft.play(
            team, "stock", map=desk.folder / "yard.toml", size=2, minutes=0.1, variables=variables
        ).digest

    plan = desk.write("mine.lap", "(vars($times=1) (DC life (drives ((go DoNothing)))))")
    assert digest(plan) == digest(plan)
    desk.write("mine.lap", plan.read_text().replace("DoNothing", "count($times)"))
    with pytest.raises(ft.InputError, match="unknown action"):
        digest(plan)
    counter = (
        "seen = []\n@action\ndef count(bot, times: int):\n    seen.append(1); assert len(seen) < 60 * times"
    )
    desk.write("primitives.py", f"from fireteam.posh import action\n{counter}")
    assert digest(plan) == digest(plan)
    with pytest.raises(ft.UserCodeError, match="AssertionError"):
        digest(plan, **{"red.times": 0})
    assert digest("posh") != digest("posh", **{"red.attackers": 0})


def test_in_a_tournament_each_team_has_a_new_process_for_each_match(desk):
    for name in "ab":
        desk.bot(f"{name}.py", top="print(os.getpid(), file=open('processes.log', 'a'))")
    ft.run_tournament(desk.tournament(["a.py", "b.py"], "matches = 2"), desk.out, jobs=1, report=False)
    assert len(set((desk.folder / "processes.log").read_text().split())) == 2 + 2 * 4  # a trial of each first


def test_the_faults_of_a_class_give_the_right_results(shared, desk, apart):
    folder = shutil.copytree(shared / "faults/teams-share-state", desk.folder / "class")
    teams = ["scorer.py", "quitter.py", "prefs.py", "logger.py", "printer.py", "scores.py", "shuffle.py"]
    settings = f'size = 1\nminutes = 0.05\nisolation = "{apart}"\nchallenger = "lead.py"'
    path = desk.write("class/all.toml", f"teams = {[*teams, 'lead.py']}\n{settings}")
    results = ft.run_tournament(path, desk.out, jobs=1)
    table = {each.team: (each.wins, each.draws, each.losses, each.forfeits) for each in results.standings}
    assert table.pop("lead.py") == (4, 10, 0, 0)
    assert table == {
        name: (0, 0, 2, 2) if name in ("quitter.py", "shuffle.py") else (0, 2, 0, 0) for name in teams
    }
    alone = ft.play(folder / "lead.py", folder / "idle.py", size=1, minutes=0.05).digest
    idlers = ("prefs.py", "logger.py", "printer.py", "scores.py")
    assert {row.result.digest for row in results if row.blue.name in idlers} >= {alone}
