"""A mode in a file. The five released modes are tested in the arena."""

import pickle
import socket
import subprocess
import sys

import pytest
from support.modes import HILL, mode_with, write_hill
from support.scenes import YARD

import fireteam as ft
from fireteam.game.settings import Settings


@pytest.fixture(autouse=True)
def _beside_the_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_hill(tmp_path)


def mode_file(tmp_path, *lines):
    body = "".join(f"    {line}\n" for line in lines)
    (tmp_path / "mine.py").write_text(f"import fireteam as ft\n\nclass Mine(ft.GameMode):\n{body}")
    return "mine.py"


def test_a_mode_in_a_file_is_played_and_its_recording_opens_without_it(tmp_path):
    result = ft.play("king.py", ft.Bot, mode="hill.py", size=1, minutes=1, record="hill.ftrec")
    assert (result.mode, result.map, result.winner) == ("hill.py", "crucible", "red")
    assert 30 < result.score["red"] <= 60
    (tmp_path / "hill.py").unlink()
    recording = ft.Recording("hill.ftrec")
    assert (recording.settings["mode"], recording.result["score"]) == ("hill.py", result.score)


def test_fractions_add_up_to_whole_points_and_a_contested_hill_pays_nobody(tmp_path):
    with ft.Scenario(mode=tmp_path / "hill.py") as scene:
        scene.place("red-1", scene.mode.hill)
        scene.run(3.75)
        assert scene.score == {"red": 3, "blue": 0}
        scene.run(0.25)
        assert scene.score == {"red": 4, "blue": 0}
        scene.place("blue-1", scene.mode.hill.raised(100))
        scene.run(3)
        assert scene.score == {"red": 4, "blue": 0}


def test_the_score_limit_ends_a_new_mode():
    result = ft.play("king.py", ft.Bot, mode="hill.py", size=1, minutes=5, score_limit=10)
    assert result.score == {"red": 10, "blue": 0}


def test_the_usual_teams_fight_in_a_new_mode_and_kills_score_nothing():
    result = ft.play(mode=ft.GameMode, size=2, minutes=1)
    assert sum(player.frags for player in result.players) > 0
    assert result.score == {"red": 0, "blue": 0}


def test_a_series_counts_the_winner_that_the_mode_names(tmp_path):
    name = mode_file(
        tmp_path, "def on_tick(self, seconds):", "    self.score('red', 9)", "    self.end('blue')"
    )
    series = ft.play_series(ft.Bot, ft.Bot, mode=name, maps=[YARD], size=1, seeds=1, jobs=1)
    assert [(each.side, each.lead, each.points) for each in series.matches] == [
        ("red", 9, 0),
        ("blue", -9, 1),
    ]


def test_a_modes_defaults_give_way_to_what_is_given(tmp_path):
    name = mode_file(tmp_path, "defaults = {'size': '3:0', 'minutes': 2, 'tick': 0.1}")
    settings = Settings().changed({"minutes": 20, "mode": name, "red_size": 2})
    assert (settings.red_size, settings.blue_size, settings.minutes, settings.tick) == (2, 0, 20, 0.1)
    assert settings.changed({"mode": name, "seed": 1}).minutes == 20


def test_single_players_join_two_teams_where_the_mode_allows_it():
    result = ft.play(mode=mode_with(further_sides=True), also=["stock"], size=2, minutes=0.01)
    assert [each.side for each in result.players] == ["red", "red", "blue", "blue", "green"]


def test_no_match_leaves_anything_for_the_next_and_an_edit_counts_at_once(tmp_path):
    lines = (
        "seen = []",
        "def on_start(self):",
        "    self.seen.append(1)",
        "    self.score('red', len(self.seen))",
    )
    name = mode_file(tmp_path, *lines)
    assert [ft.Scenario(mode=name, map=YARD).score["red"] for _ in range(2)] == [1, 1]
    mode_file(tmp_path, "free_for_all = True")
    assert Settings().changed({"mode": name}).red_size == 1


def test_a_map_and_teams_lie_beside_the_modes_file(tmp_path, monkeypatch):
    (tmp_path / "field.toml").write_text(YARD.read_text())
    traits = "    default_map, usual_teams = 'field.toml', ('king.py', 'stock')\n"
    (tmp_path / "hill.py").write_text(HILL + traits)
    monkeypatch.chdir(tmp_path.parent)
    result = ft.play(mode=f"{tmp_path.name}/hill.py", size=1, minutes=0.01)
    assert (result.map, result.teams) == ("field", {"red": "king.py", "blue": "stock"})


def test_pickled_settings_have_the_traits_without_the_file(tmp_path):
    name = mode_file(
        tmp_path, "own_spawns, reach, stages = True, 80.0, [{'at': 1}]", "def on_start(self): pass"
    )
    data = pickle.dumps(Settings().changed({"mode": name}))
    (tmp_path / name).unlink()
    code = (
        "import pickle, sys; t = pickle.load(sys.stdin.buffer).traits; print(t.own_spawns, t.reach, t.stages)"
    )
    said = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True, check=True).stdout
    assert said.decode().strip() == "True 80.0 ({'at': 1},)"


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (["def on_start(self:"], r"mine.py:4:\d+: not valid Python"),
        (["title = 'a'", "lives = 0"], "mine.py:5: lives cannot be 0. Give a whole number from 1 up"),
        (["equipment = ('minigun')"], "mine.py:4: equipment cannot be 'minigun'. Give a list"),
        (["equipment = ['minigum']"], "mine.py:4: unknown item 'minigum'. Did you mean 'minigun'"),
        (["pickups = ['guns']"], r"mine.py:4: pickups cannot be \['guns'\]. Give a list of weapon, ammo"),
        (["defaults = {'minuts': 2}"], "mine.py:4: unknown setting 'minuts'. Did you mean 'minutes'"),
        (["defaults = {'size': 99}"], "mine.py:4: size cannot be 99"),
        (["defaults = {'mode': 'mine.py'}"], "mine.py:4: a mode cannot choose the mode"),
        (["def on_kill(self, victim): pass"], r"mine.py:4: .* Write def on_kill\(self, victim, killer\):"),
        (["def on_start(self): yield"], "mine.py:4: on_start must be a plain method"),
        (["pass\nclass Other(ft.GameMode): pass"], "unclear which of Mine, Other is the mode"),
        (["@classmethod", "def fault_of(cls, level): return 'no moat'"], "the map has no moat"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(tmp_path, lines, complaint):
    with pytest.raises(ft.InputError, match=complaint):
        ft.Scenario(mode=mode_file(tmp_path, *lines), map=YARD)


@pytest.mark.parametrize(
    ("mode", "complaint"),
    [
        ("king.py", "king.py: the file has no mode"),
        ("absent.py", "absent.py: there is no such file"),
        ("hill.toml", "hill.toml is not a mode's file"),
        ("cft", "Did you mean 'ctf'"),
        (ft.Bot, "is not a mode"),
    ],
)
def test_what_is_no_mode_is_refused(mode, complaint):
    with pytest.raises(ft.InputError, match=complaint):
        Settings().changed({"mode": mode})


def test_a_failure_in_a_hook_that_another_led_to_is_named_once(tmp_path):
    lines = "def on_tick(self, seconds): self.players[0].kill()", "def on_kill(self, victim, killer): 1 / 0"
    with pytest.raises(ft.UserCodeError) as caught:
        ft.play(mode=mode_file(tmp_path, *lines), map=YARD, size=1)
    failure = "the mode mine.py failed at 0.25 s of game time: ZeroDivisionError: division by zero"
    assert (str(caught.value), caught.value.side) == (f"{tmp_path / 'mine.py'}:5: {failure}", None)


@pytest.mark.parametrize(
    ("world", "modes"),
    [
        ("openarena", "ctf, dom, tdm and dm"),
        ("gamebots://127.0.0.1:{}", "ctf, ddom, tdm and dm"),
        ("gamebots99://127.0.0.1:{}", "ctf, dom, tdm and dm"),
    ],
)
def test_a_real_game_says_which_modes_it_has(world, modes):
    with (
        socket.create_server(("127.0.0.1", 0)) as own,
        pytest.raises(
            ft.InputError, match=f"has no mode hill.py, only {modes}. Play it with `--world arena`"
        ),
    ):
        ft.play(mode="hill.py", world=world.format(own.getsockname()[1]))


def test_a_misspelt_hook_gets_a_warning(tmp_path):
    name = mode_file(tmp_path, "def on_killed(self, victim, killer): pass")
    result = ft.play(mode=name, map=YARD, size=1, minutes=0.01)
    assert result.warnings == [
        "mine.py:4: on_killed is not a hook, so it is not called. Did you mean on_kill?"
    ]


def test_released_teams_still_import_these_from_the_settings():
    from fireteam.game.settings import MODES, POINT_MODES, SIDES, other_side

    assert (MODES[:5], POINT_MODES) == (("ctf", "dom", "ddom", "tdm", "dm"), ("dom", "ddom"))
    assert (SIDES, other_side("red")) == (("red", "blue"), "blue")


def test_a_team_file_has_a_table_for_a_mode_in_a_file(tmp_path):
    (tmp_path / "go.lap").write_text('((DC life (drives ((go goToPublished("hill"))))))')
    (tmp_path / "team.toml").write_text('[modes."hill.py"]\nplans = ["go.lap"]\n')
    scene = ft.Scenario("team.toml", mode=tmp_path / "hill.py", map=YARD)
    assert scene.run(15, until=lambda: scene.score["red"])
    with pytest.raises(ft.InputError, match="the team does not play ctf"):
        ft.Scenario("team.toml", map=YARD)
