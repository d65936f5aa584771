"""A team in a process of its own plays, and is recorded, as it is in ours."""

import pickle
import shutil
import subprocess
import sys

import msgspec
import numpy as np
import pytest
from support.paths import SAMPLES
from support.scenes import YARD

import fireteam as ft
from fireteam.match.match import Match
from fireteam.match.metrics import MetricsObserver
from fireteam.running.play import play_out
from fireteam.teams.catalogue import SHIPPED

SHORT = {"map": YARD, "size": 1, "minutes": 0.05}


def copy_of(name, folder):
    """As a user's team."""
    path = SHIPPED[name].path
    if path.parent.name == "teams":
        return shutil.copy(path, folder)
    return shutil.copytree(path.parent, folder / name) / path.name


def timeless(result):
    return msgspec.structs.replace(result, cpu_seconds=0)


@pytest.mark.parametrize(
    ("red", "blue", "settings"),
    [
        ("ace", "posh", {}),
        ("htn-dynamic", "dom-improved", {"mode": "dom", "points_known": False}),
        ("neural", "stock", {"mode": "tdm"}),
    ],
)
def test_results_figures_and_recordings_are_the_same(tmp_path, monkeypatch, apart, red, blue, settings):
    monkeypatch.chdir(tmp_path)
    teams, found = (copy_of(red, tmp_path), copy_of(blue, tmp_path)), []
    for isolation in ("none", apart):
        record, trace = tmp_path / f"{isolation}.ftrec", tmp_path / f"{isolation}.shop"
        with Match(*teams, settings | {"size": 3, "minutes": 0.6, "isolation": isolation}) as match:
            assert bool(match.squads) == (isolation == "none")
            match.observers.append(metrics := MetricsObserver(match))
            with match.tracing(trace if match.commanded else None):
                result = play_out(match, None, record, decisions=True)
            figures = metrics.figures()
        recording = ft.Recording(record)
        tables = {name: recording.table(name) for name in recording.tables}
        found.append((timeless(result), figures, trace.read_text() if match.commanded else "", tables))
    assert found[0][:3] == found[1][:3]
    np.testing.assert_equal(found[0][3], found[1][3])
    assert len(found[1][3]["intentions"]["time"]) > 500


def test_what_a_bot_prints_is_shown_and_logged_up_to_its_failure(desk, apart, capsys):
    bot = desk.bot("a.py", "print('at', self.time, 'é')", "assert self.time < 0.5, 'enough'")
    with pytest.raises(ft.UserCodeError, match=r"blue-1 failed at 0\.50 s.*enough") as caught:
        ft.play("stock", bot, **SHORT, isolation=apart, record=desk.folder / "a.ftrec")
    assert (caught.value.side, 'a.py", line 7' in caught.value.user_traceback) == ("blue", True)
    lines = ["at 0.0 é", "at 0.25 é", "at 0.5 é"]
    assert capsys.readouterr().out.splitlines() == lines
    assert list(ft.Recording(desk.folder / "a.ftrec").table("log")["text"]) == lines


def test_bad_input_keeps_its_place_and_warnings_come_across(desk, apart):
    with pytest.raises(ft.InputError, match="not valid Python") as caught:
        ft.play(desk.write("a.py", "\ndef think(:"), **SHORT, isolation=apart)
    assert caught.value.place.line == 2
    slip = desk.bot("b.py")
    slip.write_text(slip.read_text() + "    def on_killed(self, event): pass\n")
    assert "on_kill" in ft.play(slip, **SHORT, isolation=apart).warnings[0]


def test_a_users_mode_publishes_to_each_side_its_own_values(desk, apart):
    mode = desk.write(
        "secret/mode.py",
        """
        import fireteam as ft
        class Secrets(ft.GameMode):
            reach = 80.0
            def on_tick(self, seconds):
                self.publish(to="red", red=[self.time])
                self.publish(to="blue", blue=[self.time])
        """,
    )
    checks = (
        "assert self.settings.traits.reach == 80",
        "assert self.time == 0 or self.published == {self.side: (self.time,)}",
    )
    bot = desk.bot("team/a.py", *checks)
    assert ft.play(bot, bot, mode=mode, **SHORT, isolation=apart).game_seconds == 3


def test_the_level_is_as_read_only_and_answers_the_same(desk, apart, capsys):
    bot = desk.bot(
        "a.py",
        "ahead = self.position + (5000, 0, 0)",
        "print(self.level.ray(self.position, ahead), self.level.can_see(self.position, ahead))",
        "self.level.graph.nodes.pop()",
    )
    for isolation in ("none", apart):
        with pytest.raises(ft.UserCodeError, match="read-only"):
            ft.play(bot, **SHORT, isolation=isolation)
    here, there = capsys.readouterr().out.splitlines()
    assert here == there and "hit=True" in here


def test_a_scenario_sets_its_scene_for_a_team_elsewhere(desk):
    bot = desk.bot("a.py", "self.go_to(self.enemy_flag.base)")
    with ft.Scenario(bot, map=YARD, isolation="process") as scene:
        scene.place("red-1", scene.level.bases["blue"] + (200, 0, 0))
        assert scene.red == [] and scene.run(3, until=lambda: scene.flag_state("blue") == "taken")


def test_a_class_in_a_script_plays_elsewhere_and_one_in_a_function_is_refused(desk):
    play = f"ft.play(B, B, map={str(YARD)!r}, minutes=0.01, isolation='process')"
    script = desk.bot("script.py", "assert __name__ != '__main__'")
    body = script.read_text()
    script.write_text(f"{body}if __name__ == '__main__':\n    {play}")
    subprocess.run([sys.executable, script], check=True, timeout=600)
    script.write_text(body + play)
    assert "__main__" in subprocess.run([sys.executable, script], capture_output=True, text=True).stderr

    class Inner(ft.Bot):
        pass

    with pytest.raises(ft.InputError, match="top level of a file"):
        ft.play(Inner, **SHORT, isolation="process")


def trained(desk, name):
    """Its rival has modules of the same names. The pickle is made as a training script would make it."""
    desk.write(f"{name}/brain.py", f"class Brain:\n    owner = {name!r}")
    desk.write(f"{name}/nets/deep.py", f"class Net:\n    owner = {name!r}")
    train = (
        "import pickle, brain, nets.deep as d; pickle.dump([brain.Brain(), d.Net()], open('own.pkl', 'wb'))"
    )
    subprocess.run([sys.executable, "-B", "-c", train], cwd=desk.folder / name, check=True)
    return desk.bot(
        f"{name}/team.py",
        "data = pathlib.Path(__file__).with_name('own.pkl').read_bytes()",
        "for one, other in (pickle.loads(data), pickle._loads(data)):  # from C, and from a library's code",
        f"    assert isinstance(one, brain.Brain) and one.owner == other.owner == {name!r}",
        "assert type(pickle.loads(pickle.dumps(one))) is brain.Brain",
        top="import pickle, brain",
    )


@pytest.mark.parametrize("isolation", ["none", "process", "sandbox"])
def test_each_team_unpickles_its_own_classes(desk, request, monkeypatch, isolation):
    if isolation == "sandbox":
        request.getfixturevalue("bubblewrap")
    monkeypatch.setitem(sys.modules, "brain", pickle)  # as if the script had a module of that name
    assert ft.play(trained(desk, "a"), trained(desk, "b"), **SHORT, isolation=isolation).game_seconds == 3
    assert sys.modules["brain"] is pickle and "nets" not in sys.modules


def test_a_pickle_that_a_team_wrote_opens_in_a_later_match(desk):
    desk.write("brain.py", "class Brain: pass")
    saved = "file = pathlib.Path(__file__).with_name('saved')"
    top = (
        f"import pickle, brain; {saved}\nif not file.exists(): file.write_bytes(pickle.dumps(brain.Brain()))"
    )
    bot = desk.bot("a.py", "assert isinstance(pickle.loads(file.read_bytes()), brain.Brain)", top=top)
    for isolation in ("none", "none", "process"):
        assert ft.play(bot, **SHORT, isolation=isolation).game_seconds == 3


def test_a_weapon_model_is_a_users_team_too(apart):
    model = SAMPLES / "model-v1.json"
    digests = {ft.play(model, mode="dm", minutes=0.3, isolation=each).digest for each in ("none", apart)}
    assert len(digests) == 1
