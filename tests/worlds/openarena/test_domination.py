"""A commander in the real game."""

import pytest

import fireteam as ft

pytestmark = pytest.mark.usefixtures("game")


def test_a_commanded_team_takes_points_and_scores_against_the_game_s_own_bots():
    result = ft.play("htn-dynamic", "native@1", world="openarena", mode="dom", size="2:1", minutes=0.5)
    assert sum(player.points_taken for player in result.players if player.side == "red") >= 2
    assert result.score["red"] > 5
    assert result.commanders["red"].share_under_orders > 0.9
