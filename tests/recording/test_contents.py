"""A recording agrees with the match that it was made of."""

import math
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.paths import DOCS
from support.scenes import YARD

import fireteam as ft
from fireteam.geometry.brushes import Box, prism, wedge
from fireteam.levels.quake.install import find_game
from fireteam.match.match import Match
from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.capture.faces import _sides
from fireteam.recording.recorder import Recorder

DUEL = {"map": YARD, "size": 3, "minutes": 1}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "match.ftrec"
    return ft.play(record=path, decisions=True, **DUEL), ft.Recording(path), Archive(path)


def rows(recording, name, *times):
    table = recording.table(name, *times)
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def assert_tables_agree(recording, result):
    assert recording.result == result.as_dict()
    assert recording.seconds == result.game_seconds
    assert {row["side"]: row["score"] for row in rows(recording, "scores", recording.seconds)} == result.score
    deaths = Counter(recording.table("kills")["victim"])
    assert deaths == +Counter({player.name: player.deaths for player in result.players})
    assert set(recording.table("positions")["player"]) == {player.name for player in result.players}


@pytest.mark.parametrize(
    "settings",
    [
        DUEL,
        {"mode": "dom", "size": 2, "minutes": 0.7, "points_known": False},
        {"mode": "ddom", "size": 2, "minutes": 0.5, "tick": 0.1},
        {"mode": "dm", "also": ["stock", "stock"], "minutes": 0.5},
    ],
)
def test_recording_changes_nothing_and_agrees_with_the_result(file, settings):
    digest = ft.play(**settings).digest
    for decisions in (False, True):
        result = ft.play(record=file, decisions=decisions, **settings)
        assert result.digest == digest
        assert_tables_agree(ft.Recording(file), result)


def test_openarena_is_recorded(file):
    try:
        find_game()
    except ft.InputError as error:
        pytest.skip(str(error))
    result = ft.play("posh", "native", world="openarena", size=2, minutes=0.5, record=file, decisions=True)
    recording = ft.Recording(file)
    assert_tables_agree(recording, result)
    assert set(recording.table("decisions")["player"]) == {"red-1", "red-2"}
    assert any(face.floor for face in Archive(file).level.faces)


def test_shots_and_flag_events_add_up_to_the_tallies(played):
    result, recording, archive = played
    shots = Counter(recording.table("shots")["player"])
    taken = Counter(row["player"] for row in rows(recording, "flag_events") if row["change"] == "taken")
    assert [(shots[each.name], taken[each.name]) for each in result.players] == [
        (each.shots, each.flags_taken) for each in result.players
    ]
    assert taken
    assert len(archive.marks()) == len(rows(recording, "kills")) + len(rows(recording, "flag_events"))


def test_a_seek_finds_what_the_bots_had_at_that_time(played):
    archive = played[2]
    with Match(None, None, DUEL) as match:
        while match.world.time < 21:
            now, living = match.world.time, set(match.world.percepts())
            match.tick()
            moment = archive.moment(now + 0.1)
            assert (moment.frame.time, set(moment.minds), set(moment.beliefs)) == (now, living, living)
            for body in moment.frame.players:
                bot = next(bot for squad in match.squads.values() for bot in squad.bots if bot.id == body.id)
                mind = moment.minds[bot.id]
                assert math.dist(body.position, bot.position) < 1
                assert (body.health, mind.role, mind.ammo) == (bot.health, bot.role, bot.me.ammo)
                assert mind.destination == (bot.destination and tuple(map(round, bot.destination)))
                assert mind.target == (bot.target and bot.target.id)
                seen = {contact.id for contact in moment.beliefs[bot.id].contacts if contact.visible}
                assert seen == {look.id for look in bot.percept.players}


def test_each_step_points_at_its_place_in_the_plan_and_leads_to_the_active_path(played):
    archive = played[2]
    lines = [plan.text.splitlines() for plan in archive.plans(0, 0)]
    minds = {(mind.time, mind.player): mind for mind in archive.read(streams.MINDS)}
    kinds = set()
    for trace in archive.read(streams.TRACES):
        running = [step.path for step in trace.steps if step.outcome.startswith("running")]
        assert minds[trace.time, trace.player].paths[trace.plan] == (running[0] if running else ())
        for step in trace.steps:
            kinds.add(step.kind)
            name = re.search(r"[\w$]+", step.text)[0] if step.kind == "read" else step.path[-1]
            assert lines[trace.plan][step.line - 1][step.column - 1 :].lstrip("(").startswith(name)
    assert kinds == {"read", "refused", "ran"}


def test_readings_have_the_values_of_their_senses(played):
    recording = played[1]
    health = {(row["time"], row["player"]): row["health"] for row in rows(recording, "positions")}
    readings = [row for row in rows(recording, "decisions") if row["text"].startswith("(health ")]
    assert len({row["value"] for row in readings}) > 1
    assert all(row["value"] == health[row["time"], row["player"]] for row in readings)


def test_a_commanders_plans_and_tasks_are_kept(file):
    with (
        Match("htn-dynamic", None, {"mode": "dom", "size": 2, "minutes": 0.5}) as match,
        Recorder(match, file),
    ):
        result = match.play()
        last = match.commanders["red"].record.trace[-1]
    archive, recording = Archive(file), ft.Recording(file)
    assert len(rows(recording, "replans")) == result.commanders["red"].replans
    kept = archive.replan("red", 30)
    assert (kept.name, kept.time, len(kept.facts)) == (last.name, last.time, len(last.facts))
    assert [task.task for task in kept.tree] == [node["task"] for node in last.outcome.tree.as_json()]
    assert archive.replan("blue", 30) is None
    first = rows(recording, "replans")[0]["steps"]
    tasks = {row["player"]: row["task"] for row in rows(recording, "intentions", 0, 0)}
    assert tasks["red-1"] in first
    assert tasks["blue-1"] is None


def test_the_level_can_be_drawn(played):
    level, rules = played[2].level, played[2].head.rules
    assert {face.corners[0][2] for face in level.faces if face.floor} >= {0, 110, 400}
    assert all(face.corners[0][2] < 900 for face in level.faces if face.floor)
    assert sorted(device.kind for device in level.devices) == ["lift", "pad"]
    assert [rules.items[spot.type] for spot in level.spots][:3] == ["health", "health", "weapon"]
    assert set(level.regions) == {"red", "blue", "middle"}


def test_a_level_without_terrain_has_a_graph_and_no_faces(file, monkeypatch):
    with Match(ft.Bot, ft.Bot, DUEL) as match:
        assert match.world.briefing.level.regions  # worked out once for the process, so with the terrain
        monkeypatch.setitem(vars(match.world.briefing.level), "terrain", None)
        with Recorder(match, file):
            match.tick()
    level = Archive(file).level
    assert (level.faces, bool(level.links)) == ([], True)


def volume(brush):
    """By the divergence theorem, which holds only for a closed surface that is wound the right way."""
    total = 0.0
    for _, (a, *rest) in _sides([*brush.bounds.low, *brush.bounds.high], brush.planes):
        for b, c in zip(rest, rest[1:], strict=False):  # noqa: RUF007
            total += sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3)) / 6
    return total


@given(st.integers(3, 12), st.floats(0, 6), st.integers(0, 1), st.sampled_from([-1, 1]))
def test_faces_enclose_their_brush(corners, turn, axis, sign):
    angles = [turn + 2 * math.pi * number / corners for number in range(corners)]
    column = prism([(50 + 100 * math.cos(angle), 100 * math.sin(angle)) for angle in angles], 10, 40)
    assert volume(column) == pytest.approx(30 * corners * 5_000 * math.sin(2 * math.pi / corners), rel=2e-3)
    assert volume(wedge(Box((10, 20, 30), (110, 220, 80)), axis, sign)) == pytest.approx(500_000)


def test_a_plain_recording_says_that_it_has_no_decisions(file):
    ft.play(record=file, map=YARD, minutes=0.02)
    with pytest.raises(ft.InputError, match=r"holds no decisions\. Record the match with --decisions"):
        ft.Recording(file).table("decisions")
    with pytest.raises(ft.InputError, match="Did you mean 'kills'"):
        ft.Recording(file).table("kils")


def test_pandas_takes_every_table_and_the_manual_lists_its_columns(played):
    pandas = pytest.importorskip("pandas")
    recording = played[1]
    page = (DOCS / "reference/recordings.md").read_text(encoding="utf-8")
    for name in recording.tables:
        time, *columns = pandas.DataFrame(recording.table(name, 0, 5)).columns
        assert time == "time"
        assert f"| `{name}` | `{' '.join(columns)}` |" in page


def test_the_manuals_example_runs(tmp_path, monkeypatch, capsys):
    pytest.importorskip("pandas")
    page = (DOCS / "reference/recordings.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "assault_rifle" in capsys.readouterr().out
