"""The account of a match, against its scoreboard and against scenes that are set up."""

import json

import pytest
from support.scenes import YARD
from typer.testing import CliRunner

import fireteam as ft
from fireteam.cli.main import app


def total(result, side, count):
    return sum(getattr(player, count) for player in result.players if player.side == side)


@pytest.mark.parametrize("seed", range(3))
def test_it_adds_up_to_the_scoreboard_and_leaves_play_alone(seed):
    result = ft.play("stock", "rush", minutes=3, seed=seed, account=True)
    assert result.digest == ft.play("stock", "rush", minutes=3, seed=seed).digest
    for side, account in result.accounts.items():
        sums = {topic: sum(amounts.values()) for topic, amounts in account.items()}
        assert sums["runs"] == total(result, side, "flags_taken")
        assert account["runs"].get("captured", 0) == result.score[side]
        assert sums["won at"] == sums["won with"] == total(result, side, "frags")
        assert sums["lost with"] + sums.get("deaths", 0) == total(result, side, "deaths")


def test_a_point_is_owned_from_when_it_is_taken():
    with ft.Scenario(mode="dom") as scene:
        scene._match.keep_accounts()
        scene.run(3)
        scene.place("blue-1", scene.level.points["point2"])
        scene.run(10)
        accounts = scene._match.result().accounts
    assert accounts["blue"]["held"] == {"point2": pytest.approx(10, abs=1)} and "held" not in accounts["red"]


@pytest.mark.parametrize(
    ("share", "where"), [(0.1, "at the enemy's end"), (0.5, "in the middle"), (0.9, "at its own end")]
)
def test_a_run_ends_where_its_carrier_dies(share, where):
    class Quitter(ft.Bot):
        def think(self):
            if self.time == 1:
                self.respawn()

    with ft.Scenario(Quitter, map=YARD) as scene:
        scene._match.keep_accounts()
        start, end = scene.level.bases["blue"], scene.level.bases["red"]
        scene.place("red-1", start)
        scene.run(0.5)
        scene.place("red-1", start + (end - start) * share + (300, 0, 0))
        scene.run(1)
        assert scene._match.result().accounts["red"]["runs"] == {f"killed {where}": 1}


def test_a_series_follows_each_team_across_sides_and_blames_the_loser():
    series = ft.play_series(ft.Bot, "rush", map=YARD, size=1, minutes=1, seeds=1, jobs=1, account=True)
    table = {each.name: each.texts for each in series.account.figures}
    assert table["score"] == table["captured"] == ("0.0", f"{-series.mean_lead.value:.1f}")
    assert float(table["with the flag"][1]) == pytest.approx(440, rel=0.1)
    assert any(reason.startswith("Bot took the flag less often: 0.0") for reason in series.account.reasons)
    assert not any(reason.startswith("rush") for reason in series.account.reasons)


def test_without_an_account_it_says_how_to_keep_one():
    result = ft.play(minutes=0.01)
    assert "accounts" not in result.as_dict()
    with pytest.raises(ft.InputError, match="account=True"):
        ft.side_by_side(result)


@pytest.mark.parametrize("command", ["match", "compare posh stock --max-matches 2 --jobs 1"])
def test_commands_print_it(command):
    words = [*command.split(), "--minutes", "0.2", "--account"]
    assert "Speed in units a second" in CliRunner().invoke(app, words).stdout
    assert len(json.loads(CliRunner().invoke(app, [*words, "--json"]).stdout)["account"]["sums"]) == 2


def test_a_report_has_it_with_names_as_text(desk):
    path = desk.tournament('[{ team = "rush", name = "<b>" }, "stock"]')
    ft.run_tournament(path, desk.out, jobs=1)
    page = (desk.out / "report.html").read_text(encoding="utf-8")
    assert (
        "Speed in units a second" in page
        and "&lt;b&gt;" in page.partition(" beside ")[0][-40:] + page.partition(" beside ")[2][:40]
    )
