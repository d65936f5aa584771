"""A live match: its plans and variables, its pace, and its process."""

import json
import os
import queue
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

import fireteam as ft
from fireteam.match.match import Match
from fireteam.recording.archive import Archive
from fireteam.recording.recorder import Recorder
from fireteam.running.live.controller import Controller
from fireteam.running.live.messages import MatchRequest, Pace, Pause, SetVariable, Status, Step
from fireteam.running.live.plan_reloader import PlanReloader
from fireteam.running.live.process import LiveMatch
from fireteam.studio.run.matches import matches_of

pytestmark = pytest.mark.usefixtures("compiled")

PLAN = """(
  vars($keen=1)
  (DC life (drives
    ((attack (trigger (($keen 0 >))) go_to_base("enemy")))
    ((rest DoNothing))
  ))
)
"""
DUEL = {"size": 1, "minutes": 0.1}


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def plan(tmp_path):
    (path := tmp_path / "plan.lap").write_text(PLAN)
    return path


def drive_after_a_tick(match):
    match.tick()
    return match.squads["red"].bots[0].engine.active_paths()[0][1][0]


def test_a_saved_plan_is_taken_up_and_recorded(plan, tmp_path):
    with Match(plan, "stock", DUEL) as match, Recorder(match, tmp_path / "a.ftrec"):
        keeper = PlanReloader(match.sides["red"])
        assert (keeper.look(), drive_after_a_tick(match)) == ([], "attack")
        plan.write_text(PLAN.replace("attack", "charge"))
        assert [notice.good for notice in keeper.look()] == [True]
        assert (keeper.look(), drive_after_a_tick(match)) == ([], "charge")
    plans = ft.Recording(tmp_path / "a.ftrec").table("plans")
    texts = [text for text, number in zip(plans["text"], plans["plan"], strict=True) if number == 0]
    assert texts == [PLAN, PLAN.replace("attack", "charge")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "plan.lap"),
        (PLAN[:60], "plan.lap"),
        (PLAN.replace("go_to_base", "go_to_bse"), "go_to_bse"),
        (PLAN.replace('"enemy"', '"nobody"'), "nobody"),
        (PLAN.replace("vars($keen=1)", ""), "$keen"),
    ],
)
def test_an_invalid_plan_never_replaces_a_good_one(plan, tmp_path, text, cause):
    with Match(plan, "stock", DUEL) as match, Recorder(match, tmp_path / "a.ftrec"):
        keeper = PlanReloader(match.sides["red"])
        match.tick()
        plan.write_text(text)
        [notice] = keeper.look()
        assert not notice.good and cause in notice.text
        assert (keeper.look(), drive_after_a_tick(match)) == ([], "attack")
        assert keeper.set_variable("keen", "0").good
        assert drive_after_a_tick(match) == "rest"
    assert ft.Recording(tmp_path / "a.ftrec").table("plans")["text"][3] == PLAN


def test_a_variable_outlasts_a_save_until_its_plan_drops_it(plan):
    with Match(plan, "stock", DUEL, {"red.keen": "0"}) as match:
        keeper = PlanReloader(match.sides["red"])
        assert not keeper.set_variable("keen", "very").good
        assert not keeper.set_variable("kean", "1").good
        plan.write_text(PLAN + "; saved\n")
        assert keeper.look()[0].good
        assert drive_after_a_tick(match) == "rest"
        assert keeper.programs[1].variables["combos"] is False  # as a lone plan's support has it
        plan.write_text(PLAN.replace("keen", "bold"))
        assert keeper.look()[0].good
        assert drive_after_a_tick(match) == "attack"


def test_a_variable_that_was_set_gives_way_to_a_new_default_and_is_never_kept_silently(plan):
    with Match(plan, "stock", DUEL, {"red.keen": "5"}) as match:
        keeper = PlanReloader(match.sides["red"])

        def save(text):
            plan.write_text(text)
            [notice] = keeper.look()
            return keeper.variables()[0]["keen"], notice.text.partition("; ")[2]

        assert keeper.set_variable("Keen", "0").good
        assert save(PLAN + ";") == (0, "keen stays 0, as set in the studio")
        assert save(PLAN.replace("keen=1", "keen=2")) == (5, "keen is 5, as the team was started")
        assert keeper.set_variable("keen", None).good
        assert keeper.variables()[0] == {"keen": 2}
        assert keeper.set_variable("keen", "0").good
        assert save(PLAN.replace("keen=1", "keen=3")) == (3, "")


def test_every_save_is_answered_and_refused_plans_are_tried_again_together(plan, tmp_path):
    code, other = tmp_path / "primitives.py", tmp_path / "other.lap"
    action = "from fireteam import posh\n\n@posh.action\ndef {}(bot):\n    pass\n"
    code.write_text(action.format("doze"))
    for path in (plan, other):
        path.write_text("((DC life (drives ((nap doze)))))")
    (tmp_path / "team.toml").write_text('plans = ["plan.lap", "other.lap"]')
    with Match(tmp_path / "team.toml", "stock", DUEL) as match:
        keeper = PlanReloader(match.sides["red"])
        for path in (plan, other):
            path.write_text("((DC life (drives ((bed sleep)))))")
        assert [notice.good for notice in keeper.look()] == [False, False]
        assert all("sleep" in why for why in keeper.refusals().values())
        code.write_text(action.format("sleep"))
        [notice] = keeper.look()
        assert notice.text == "Red has taken up the saved plan.lap and other.lap and primitives.py"
        assert (drive_after_a_tick(match), set(keeper.refusals().values())) == ("bed", {""})
        plan.write_text(plan.read_text())
        assert ([notice.good for notice in keeper.look()], keeper.look()) == ([True], [])


def test_primitives_that_change_the_current_folder_hide_no_later_save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (plan := Path("team/plan.lap")).parent.mkdir()
    plan.write_text(PLAN)
    plan.with_suffix(".py").write_text("import os; os.chdir(os.path.dirname(__file__))")
    with Match(plan, "stock", DUEL) as match:
        keeper = PlanReloader(match.sides["red"])
        for drive in ("charge", "storm"):
            (tmp_path / plan).write_text(PLAN.replace("attack", drive))
            assert ([notice.good for notice in keeper.look()], drive_after_a_tick(match)) == ([True], drive)


def test_a_save_finds_the_primitives_of_a_team_file_and_survives_broken_ones(plan, tmp_path):
    code = "from fireteam import posh\n\n@posh.action\ndef {}(bot):\n    pass\n"
    (tmp_path / "own.py").write_text(code.format("doze"))
    (tmp_path / "team.toml").write_text('plans = ["plan.lap"]\nprimitives = ["own.py"]\n')
    with Match(tmp_path / "team.toml", "stock", DUEL) as match:
        keeper = PlanReloader(match.sides["red"])
        (tmp_path / "own.py").write_text("1 / 0")
        plan.write_text("((DC life (drives ((nap doze)))))")
        assert not keeper.look()[0].good
        (tmp_path / "own.py").write_text(code.format("sleep"))
        plan.write_text("((DC life (drives ((nap sleep)))))")
        assert keeper.look()[0].good
        assert drive_after_a_tick(match) == "nap"


def test_a_pause_takes_single_steps_and_no_time_of_a_teams(tmp_path, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("fireteam.isolation.stopwatch.perf_counter", lambda: clock[0])
    monkeypatch.setattr("fireteam.isolation.watchdog.perf_counter", lambda: clock[0])
    commands, status, seen = queue.Queue(), Status(speed=0), []
    commands.put(Pause(True))

    def report():
        clock[0] += 1000
        if status.phase == "paused" and status.time not in seen:
            seen.append(status.time)
            assert ft.Recording(tmp_path / "a.ftrec").seconds == status.time - 0.25
            commands.put(Step() if len(seen) < 3 else Pause(False))

    settings = DUEL | {"timeout_seconds": 5}
    with Match("stock", "stock", settings) as match, Recorder(match, tmp_path / "a.ftrec") as recorder:
        result = match.play(Controller(match, recorder, commands, status, report))
    assert seen == [0.25, 0.5, 0.75]
    assert result.game_seconds == 6


def test_a_team_in_its_own_process_takes_up_saves_and_variables(plan, tmp_path, apart):
    settings = DUEL | {"isolation": apart, "minutes": 1}
    match = LiveMatch(
        MatchRequest(folder=str(tmp_path), record="a.ftrec", red="plan.lap", settings=settings, speed=0.1)
    )
    try:
        until(lambda: match.status.phase != "starting")
        plan.write_text(PLAN.replace("attack", "charge"))
        until(lambda: match.status.notices)
        match.tell(SetVariable("red", "keen", "0"))
        until(lambda: match.status.variables["red"][0]["keen"] == 0)
        match.tell(Pace(0))
        until(match.ended.is_set)
    finally:
        match.stop()
    assert (match.status.phase, [each.good for each in match.status.notices]) == ("finished", [True, True])
    assert PLAN.replace("attack", "charge") in ft.Recording(tmp_path / "a.ftrec").table("plans")["text"]


def test_neither_a_closed_tab_nor_one_that_never_reads_stalls_a_match(studio, client):
    order = {"settings": {"size": 2, "minutes": 0.5}, "speed": 0.01}
    file = client.post("/api/run/start", json=order).json()["file"]
    match = matches_of(studio.app).find(file).match
    address = f"{studio.url.replace('http', 'ws')}api/run/attend?file={file}"
    with connect(address, proxy=None, max_queue=1, close_timeout=0.1, open_timeout=60):
        with connect(address, proxy=None, open_timeout=60) as tab:
            tab.send('{"type": "pause", "paused": true}')
            until(lambda: match.status.phase == "paused")
            tab.send('{"type": "pace", "speed": 0}')
            until(lambda: match.status.speed == 0)
            assert match.status.phase == "paused" and match.status.time < 30
        until(match.ended.is_set)
    assert match.outcome.digest == ft.play(size=2, minutes=0.5).digest
    assert ft.Recording(studio.folder.file(file)).result["digest"] == match.outcome.digest


def command(folder, *arguments):
    browser = f"{sys.executable} -c pass %s"
    return subprocess.Popen(
        [sys.executable, "-c", "from fireteam.cli.main import main; main()", "match", "--watch", *arguments],
        cwd=folder,
        env=os.environ | {"BROWSER": browser},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_watch_prints_its_address_and_its_result(tmp_path):
    (tmp_path / "talker.py").write_text(
        "import fireteam as ft\n\nclass Talker(ft.Bot):\n    def think(self):\n        print('hello')\n"
    )
    process = command(tmp_path, "--red", "talker.py", "--minutes", "0.02", "--size", "1", "--json")
    out, err = process.communicate(timeout=200)
    assert process.returncode == 0, err
    assert "#/watch?file=recordings" in err and "hello" in err
    [recorded] = tmp_path.glob("recordings/*.ftrec")
    assert json.loads(out) == ft.Recording(recorded).result


def test_watch_serves_until_the_last_tab_has_closed_whatever_its_view(tmp_path):
    process = command(tmp_path, "--size", "1", "--record", "a.ftrec")
    try:
        url = next(line for line in process.stderr if line.startswith("Watch it at")).split()[-1]
        url = url.partition("#")[0]
        with connect(f"{url.replace('http', 'ws')}api/tab", proxy=None, open_timeout=60):
            httpx.post(f"{url}api/run/end", json={"file": "a.ftrec"}, trust_env=False, timeout=60)
            assert any("stays open" in line for line in process.stderr)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    finally:
        process.kill()


def test_watch_refuses_bad_input_as_a_plain_match_does(tmp_path):
    process = command(tmp_path, "--red", "stok")
    out, err = process.communicate(timeout=200)
    assert (process.returncode, out) == (2, "")
    assert err.startswith("error: unknown team 'stok'")


def test_a_match_does_not_outlive_a_killed_studio(tmp_path):
    process = command(tmp_path, "--size", "1", "--record", "a.ftrec")
    try:
        next(line for line in process.stderr if line.startswith("Watch it at"))
    finally:
        process.kill()
    process.communicate(timeout=60)  # the pipes close only when the last process that holds them has gone
    assert Archive(tmp_path / "a.ftrec").ending.trouble == "the match was stopped"
