import csv
import json
import re
import shlex
import shutil

import msgspec
import pytest
from support.paths import DOCS
from support.scenes import YARD
from typer.testing import CliRunner

import fireteam as ft
from fireteam.cli.main import app
from fireteam.lab.report import results_csv
from fireteam.lab.report.write import write_report
from fireteam.lab.results.rows import Entry

HOSTILE = ["=1+1", "<script>alert(1)</script>", '"><img src=x>', "$\\frac{$", "_隊\x01", "@a,\n'b"]

TOURNAMENT = """
teams = [
    "stock@3",
    "my team/run away.py",
    { team = "posh", name = "mute", variables = { radio = false, late = 10.5 } },
]
maps = ["a yard.toml"]
skills = [4]
matches = 1
minutes = 0.5
size = "2:3"
friendly_fire = 0.5
weapons_stay = false
timeout_seconds = 600
"""
RUNNER = """
import fireteam as ft

class Runner(ft.Bot):
    def think(self):
        self.go_to(self.random.choice(self.level.spawns).position)
"""


@pytest.fixture(scope="module")
def tournament(tmp_path_factory):
    """The folder of a real one, and its rows."""
    folder = tmp_path_factory.mktemp("league")
    (folder / "my team").mkdir()
    (folder / "my team" / "run away.py").write_text(RUNNER)
    shutil.copy(YARD, folder / "a yard.toml")
    (folder / "league.toml").write_text(TOURNAMENT)
    return folder, list(ft.run_tournament(folder / "league.toml", folder / "out", jobs=1))


@pytest.fixture
def make(tournament):
    """Rows with a real match's figures, and any names and score."""
    real = tournament[1][0]

    def make(red, blue, score, seed=0, **changes):
        """`score` may also be the side that forfeits, or None for an error."""
        if isinstance(score, tuple):
            winner = None if score[0] == score[1] else "red" if score[0] > score[1] else "blue"
            score = dict(zip(("red", "blue"), score, strict=True))
            changes = {"result": msgspec.structs.replace(real.result, score=score, winner=winner)} | changes
        else:
            changes |= {
                "result": None,
                "figures": None,
                "blamed": score,
                "status": "forfeit" if score else "error",
            }
        return msgspec.structs.replace(
            real, red=Entry(red, red), blue=Entry(blue, blue), seed=seed, **changes
        )

    return make


def lines(folder):
    with (folder / "results.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def page(folder):
    return (folder / "report.html").read_text(encoding="utf-8")


def both_sides(make, team, opponent, scores):
    return [
        row
        for seed, (as_red, as_blue) in enumerate(scores)
        for row in (make(team, opponent, as_red, seed), make(opponent, team, as_blue[::-1], seed))
    ]


def test_each_command_plays_its_match_again(tournament, monkeypatch):
    folder, _ = tournament
    monkeypatch.chdir(folder)
    assert len({line["digest"] for line in lines(folder / "out")}) == 6
    for line in lines(folder / "out"):
        program, *words = shlex.split(line["command"])
        again = json.loads(CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False).stdout)
        assert (program, again["digest"], line["repeatable"]) == ("fireteam", line["digest"], "yes")
        assert again["score"] == {"red": int(line["red_score"]), "blue": int(line["blue_score"])}


def test_a_match_of_a_real_game_is_marked_and_needs_neither_game_nor_map(tmp_path, make):
    settings = {"world": "openarena", "map": "gone.bsp"}
    row = make("a", "b", (1, 0), settings=settings, map="gone.bsp")
    row = msgspec.structs.replace(row, result=msgspec.structs.replace(row.result, digest=None))
    write_report(tmp_path, "", [row, make("b", "a", "red", settings=settings)])
    assert [(line["repeatable"], line["command"]) for line in lines(tmp_path)] == [("no", "")] * 2
    assert (page(tmp_path).count("cannot be repeated"), "A command plays" in page(tmp_path)) == (2, False)
    assert 'alt="Movement as red"' in page(tmp_path)


@pytest.mark.parametrize(
    ("scores", "sentence"),
    [
        (
            [((0, 4), (0, 4)), ((0, 5), (1, 6)), ((0, 6), (0, 6))],
            "b won 6, drew 0 and lost 0 against a, with a mean lead of +5.0 (+2.5 to +7.5). "
            "So b outscores a (p = 0.013).",
        ),
        ([((3, 0), (0, 1)), ((2, 0), (0, 3)), ((1, 0), (1, 1))], "That could be chance (p = 0.53)."),
        ([((0, 0), (1, 1))] * 3, "Neither outscored the other."),
        ([((9, 0), (9, 0))], "That is too few matches for a test."),
    ],
)
def test_the_page_opens_with_the_answer(tmp_path, make, scores, sentence):
    write_report(tmp_path, "", both_sides(make, "a", "b", scores))
    assert f"{sentence}</p>" in page(tmp_path)


def test_a_forfeit_is_a_loss_and_a_win_and_an_error_is_neither(tmp_path, make):
    rows = both_sides(make, "a", "b", [((2, 0), (1, 1))])
    rows += [
        make("a", "b", "red", 1, traceback="ZeroDivisionError"),
        make("b", "a", None, 1, message="stalled"),
    ]
    first, second = write_report(tmp_path, "", rows)
    assert (*first[:4], first.forfeits, *second[:4], second.forfeits) == ("a", 1, 1, 1, 1, "b", 1, 1, 1, 0)
    assert first.lead.value == 1  # of the pair that was played
    assert [(line["status"], line["winner"], line["red_score"]) for line in lines(tmp_path)[2:]] == [
        ("forfeit", "blue", ""),
        ("error", "", ""),
    ]
    assert all(text in page(tmp_path) for text in ("a forfeited 1 match", "ZeroDivisionError", "stalled"))
    assert "1 ended in a forfeit, 1 by a. This leaves out 1 match that failed through nobody" in page(
        tmp_path
    )


def test_a_team_that_forfeits_whenever_it_is_losing_gains_nothing(tmp_path, make):
    rows = both_sides(make, "quitter", "honest", [((5, 0), (4, 0)), ((6, 0), (4, 0))])
    for seed in range(2, 22):
        rows += [make("quitter", "honest", "red", seed), make("honest", "quitter", "blue", seed)]
    first, second = write_report(tmp_path, "", rows)
    assert (*first[:4], *second[:4]) == ("honest", 40, 0, 4, "quitter", 4, 0, 40)
    assert first.rating.low > 0 and second.win_rate.high < 0.5
    assert "counting forfeits. So honest beats quitter (p &lt; 0.001)" in page(tmp_path)


def test_one_match_without_a_shot_is_not_put_to_a_test(tmp_path, make):
    row = make("a", "b", (0, 0), figures=None)
    players = [
        msgspec.structs.replace(each, shots=0, hits=0, stuck_seconds=3.0) for each in row.result.players
    ]
    row = msgspec.structs.replace(row, result=msgspec.structs.replace(row.result, players=players))
    write_report(tmp_path, "", [row])
    assert "3.0 s <small>10.0% of its time" in page(tmp_path)
    assert page(tmp_path).count("too few to test") == 2  # the teams, and the sides
    assert not re.search(r"could be chance|[ >+-](nan|inf)\b", page(tmp_path))


def test_a_tie_at_the_top_has_no_leader_and_a_field_is_told_from_a_round_robin(tmp_path, make):
    field = [row for other in "bc" for row in both_sides(make, "a", other, [((1, 1), (0, 0))] * 2)]
    write_report(tmp_path, "", field)
    assert "a shares the best rating." in page(tmp_path)
    assert "Not every team met every other" in page(tmp_path)
    write_report(tmp_path, "", [*field, *both_sides(make, "b", "c", [((1, 0), (1, 0))])])
    assert "b heads the table. It won 0, drew 4 and lost 0 against a" in page(tmp_path)
    assert "Not every team met every other" not in page(tmp_path)


def test_a_report_is_written_with_no_match_or_none_that_ended(tmp_path, make):
    for rows in ([], [make("a", "b", None)]):
        assert len(write_report(tmp_path, "", rows)) == 2 * len(rows)
        assert "No match was played to its end" in page(tmp_path)
    write_report(tmp_path, "", [make("a", "b", "red")])
    assert "b won 1, drew 0 and lost 0 against a" in page(tmp_path)
    assert not re.search(r"[ >+-](nan|inf)\b", page(tmp_path))


def test_a_field_in_two_parts_has_no_single_leader(tmp_path, make):
    standings = write_report(tmp_path, "", [make("a", "b", (1, 0)), make("c", "d", (0, 1))])
    assert [(place.group, place.team) for place in standings] == [(1, "a"), (1, "b"), (2, "d"), (2, "c")]
    assert "2 groups that never met" in page(tmp_path)


@pytest.fixture
def hostile(tmp_path, make):
    rows = [make(name, "plain", (1, 0), map=name) for name in HOSTILE]
    rows.append(make(HOSTILE[1], HOSTILE[0], "red", message=HOSTILE[0], traceback=f"{HOSTILE[1]}\udc80"))
    write_report(tmp_path, HOSTILE[1], rows)
    return tmp_path


def test_no_cell_of_the_csv_is_a_formula(hostile):
    assert [line["red"].removeprefix("'") for line in lines(hostile)[:-1]] == HOSTILE
    assert not [cell for line in lines(hostile) for cell in line.values() if cell.startswith(("=", "@"))]


def test_in_a_browser_names_stay_text_and_the_page_is_whole_by_itself(hostile):
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        tab, asked = driver.chromium.launch(executable_path=chromium).new_page(), []
        tab.on("request", lambda request: asked.append(request.url))
        tab.goto((hostile / "report.html").as_uri(), timeout=120_000)
        assert (tab.title(), tab.locator("script").count()) == (HOSTILE[1], 0)
        assert set(tab.locator("#standings .name").all_text_contents()) == {*HOSTILE, "plain"}
        assert tab.evaluate("document.images.length > 20 && [...document.images].every(i => i.naturalWidth)")
        assert tab.evaluate("[...document.links].every(a => document.getElementById(a.hash.slice(1)))")
        assert len([url for url in asked if not url.startswith("data:")]) == 1


def test_the_manual_lists_every_column():
    manual = (DOCS / "reference/tournaments.md").read_text(encoding="utf-8")
    assert {re.sub("^blue_", "red_", column) for column in results_csv.COLUMNS} <= set(
        re.findall(r"`(\w+)`", manual)
    )
