"""A new mode takes one class and one line of the catalogue. The five that ship are tested in the arena."""

import pytest

import fireteam as ft
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.modes.mode import GameMode


class Hill(GameMode):
    """Hold the hill alone to score."""

    def on_start(self):
        self.hill = self.level.spots[0].position

    def on_tick(self, seconds):
        sides = {p.side for p in self.players if p.alive and p.position.distance(self.hill) < 300}
        if len(sides) == 1:
            self.score(sides.pop(), seconds)


class King(ft.Bot):
    def think(self):
        self.go_to(self.level.spots[0].position)


class Idle(ft.Bot):
    def think(self):
        pass


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    monkeypatch.setitem(GAME_MODES, "hill", Hill)


def test_a_new_mode_is_played_and_its_recording_opens_without_it(tmp_path, monkeypatch):
    result = ft.play(King, Idle, mode="hill", size=1, minutes=1, record=tmp_path / "hill.ftrec")
    assert (result.mode, result.map) == ("hill", "crucible")
    assert 30 < result.score["red"] <= 60
    assert result.score["blue"] == 0
    monkeypatch.delitem(GAME_MODES, "hill")
    recording = ft.Recording(tmp_path / "hill.ftrec")
    assert (recording.settings["mode"], recording.result["score"]) == ("hill", result.score)


def test_fractions_add_up_to_whole_points_and_a_contested_hill_pays_nobody():
    with ft.Scenario(Idle, Idle, mode="hill", size=1) as scene:
        hill = scene.red[0].level.spots[0].position
        scene.place("red-1", hill)
        scene.run(3.75)
        assert scene.score == {"red": 3, "blue": 0}
        scene.run(0.25)
        assert scene.score == {"red": 4, "blue": 0}
        scene.place("blue-1", hill.raised(100))
        scene.run(3)
        assert scene.score == {"red": 4, "blue": 0}


def test_the_score_limit_ends_a_new_mode():
    result = ft.play(King, Idle, mode="hill", size=1, minutes=5, score_limit=10)
    assert result.score == {"red": 10, "blue": 0}


def test_the_usual_teams_fight_in_a_new_mode_and_kills_score_nothing(monkeypatch):
    monkeypatch.setitem(GAME_MODES, "bare", GameMode)
    result = ft.play(mode="bare", size=2, minutes=1)
    assert sum(player.frags for player in result.players) > 0
    assert result.score == {"red": 0, "blue": 0}


def test_a_real_game_refuses_a_mode_that_it_lacks():
    with pytest.raises(ft.InputError, match="does not play the mode hill in OpenArena"):
        ft.play(Idle, Idle, mode="hill", world="openarena")


def test_released_teams_still_import_these_from_the_settings():
    from fireteam.game.settings import MODES, POINT_MODES, SIDES, other_side

    assert (MODES, POINT_MODES) == (("ctf", "dom", "ddom", "tdm", "dm"), ("dom", "ddom"))
    assert (SIDES, other_side("red")) == (("red", "blue"), "blue")
