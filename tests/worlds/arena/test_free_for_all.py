import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam.match.match import Match


def test_each_player_is_a_side_with_its_own_skill_and_score():
    with Match("stock@1", "stock@4", {"mode": "dm", "minutes": 2}, also=["stock@7", "stock"]) as match:
        result = match.play()
        skills = {seat.side: seat.skill for seat in match.world.briefing.roster}
        leads = {side: squad.bots[0] for side, squad in match.squads.items()}
    assert skills == {"red": 1, "blue": 4, "green": 7, "gold": 5}
    assert all(player.deaths > 0 for player in result.players)
    assert result.score[result.winner] == max(result.score.values())
    scores = leads["red"].percept.scores
    assert leads["red"].lead == scores["red"] - max(scores["blue"], scores["green"], scores["gold"])


def test_a_shared_first_place_is_a_draw():
    assert ft.play(ft.Bot, ft.Bot, also=[ft.Bot], mode="dm", map=YARD, minutes=0.02).winner is None


def test_a_plan_can_play_a_further_side(tmp_path):
    (tmp_path / "a.lap").write_text("((DC life (drives ((roam go_to_map_part)))))")
    result = ft.play(also=[tmp_path / "a.lap"], mode="dm", minutes=0.5)
    assert result.teams["green"] == "a.lap"
    assert result.players[2].shots


def test_skills_alone_add_stock_players():
    assert list(ft.play(mode="dm", further_skills="3:5", minutes=0.02).teams.values()) == ["stock"] * 4


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"mode": "ctf", "also": ["stock"]}, "ctf has two sides"),
        ({"mode": "dm", "also": ["stock"] * 15}, "at most 16 players"),
        ({"mode": "dm", "also": ["stock@9"]}, "at most 7"),
        ({"mode": "dm", "size": 3}, "--also"),
    ],
)
def test_what_cannot_be_a_free_for_all_is_refused(options, complaint):
    with pytest.raises(ft.InputError, match=complaint):
        ft.play(**options)
