"""Bots that talk, print and fail; live matches; and the command."""

import contextlib
import enum
import errno
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam.bots.plans.library import shooter_registry
from fireteam.cli.main import main
from fireteam.game.settings import Settings
from fireteam.match.match import Match
from fireteam.posh import compile_plan, parse_plan
from fireteam.recording.archive import Archive
from fireteam.recording.capture.plain import as_value
from fireteam.recording.recorder import Recorder
from fireteam.running.serving import hosted_recording
from fireteam.running.serving.hosting import HostedMatch

SHORT = {"map": YARD, "size": 2, "minutes": 0.2}


def doing(act):
    return type("Doer", (ft.Bot,), {"think": act})


class Awkward:
    def __repr__(self):
        raise RuntimeError


def test_messages_are_bounded_text(file):
    def talk(bot):
        if bot.time == 1 and bot.number == 0:
            bot.say("<b>hello</b>", to=bot.teammates[0])
            for message in ({"go": [1, 2]}, "x" * 10_000, Awkward(), "half \ud800", *range(100)):
                bot.say(message)
            bot.role = ["not", "text"]

    ft.play(doing(talk), ft.Bot, record=file, **SHORT)
    radio = ft.Recording(file).table("radio")
    assert (set(radio["player"]), radio["to"][:2], set(radio["time"])) == ({"red-1"}, ["red-2", None], {1})
    assert radio["text"][:3] == ["<b>hello</b>", "{'go': [1, 2]}", "x" * 199 + "…"]
    assert "Awkward" in radio["text"][3]
    assert (radio["text"][4], radio["text"][32:]) == ("half ?", ["… and 73 more"])
    mind = Archive(file).moment(1).minds[0]
    assert (mind.role, mind.reports) == ("['not', 'text']", ("position",))


def test_any_value_of_a_sense_becomes_a_plain_one():
    given = [np.float64(1.5), np.float32(2), np.int8(3), np.True_, 2**70, enum.Enum("E", "RED").RED, (1, "a")]
    plain = [1.5, 2.0, 3, True, str(2**70), "'RED", "(1, 'a')"]
    assert [(type(each), each) for each in map(as_value, given)] == [(type(each), each) for each in plain]


def test_prints_go_to_each_bots_log_and_still_come_out(file, capsys):
    def chat(bot):
        if bot.time == 2:
            print("I am", bot.name)
            print("y" * 5_000, file=sys.stderr)

    before = sys.stdout, sys.stderr
    ft.play(doing(chat), ft.Bot, record=file, on_tick=lambda *_: print("tick"), **SHORT)
    log, (out, err) = ft.Recording(file).table("log"), capsys.readouterr()
    assert log["player"] == ["red-1", "red-1", "red-2", "red-2"]
    assert (log["text"][::2], log["text"][1]) == (["I am red-1", "I am red-2"], "y" * 1_989 + "…")
    assert ("I am red-2\n" in out, err.count("y"), (sys.stdout, sys.stderr)) == (True, 10_000, before)


def test_orders_stand_until_death_and_the_route_leads_to_the_destination(file):
    def raid(bot):
        if bot.time == 1:
            bot.go_to(bot.enemy_flag)
            bot.shoot((0, 0, 50))
        elif bot.time == 3:
            bot.respawn()

    ft.play(doing(raid), ft.Bot, record=file, map="ramparts", size=1, minutes=0.2)
    archive = Archive(file)
    first, later, reborn = (archive.moment(time).minds[0] for time in (1, 2.75, 11))
    assert {"move", "shoot at (0, 0, 50)"} <= set(first.orders)
    assert "shoot at (0, 0, 50)" in later.standing
    assert later.route[-1] == later.destination == archive.level.bases["blue"]
    assert later.route == first.route[-len(later.route) :] != first.route
    assert (reborn.standing, reborn.route) == ((), ())


@pytest.mark.parametrize(("error", "raised"), [(KeyError, ft.UserCodeError), (KeyboardInterrupt,) * 2])
def test_a_failure_or_ctrl_c_leaves_all_that_came_before(file, error, raised):
    def fail(bot):
        if bot.time == 7:
            print("last words")
            raise error

    with pytest.raises(raised):
        ft.play(doing(fail), record=file, **SHORT)
    recording, ending = ft.Recording(file), Archive(file).ending
    assert (recording.seconds, recording.result, recording.table("log")["text"]) == (
        6.75,
        None,
        ["last words"],
    )
    assert (
        ("red-1 failed at 7.00 s" in ending.trouble)
        == ("raise error" in ending.traceback)
        == (error is KeyError)
    )


def test_a_process_that_dies_leaves_its_whole_chunks(file):
    code = "import os, sys, fireteam as ft\nft.play(map=sys.argv[1], size=1, record=sys.argv[2], "
    code += "on_tick=lambda time, _: time > 12 and os._exit(9))"
    assert subprocess.run([sys.executable, "-c", code, YARD, file], check=False).returncode == 9
    assert 7 <= ft.Recording(file).seconds <= 12


def test_a_full_disk_is_named_and_leaves_a_cut_file(file):
    class Filling:
        def __init__(self, real):
            self.real, self.room = real, 100

        def write(self, data):
            if not self.room:
                raise OSError(errno.ENOSPC, "No space left on device")
            room, self.room = self.room, 0
            return self.real.write(data[:room])

        def __getattr__(self, name):
            return getattr(self.real, name)

    failure = pytest.raises(ft.InputError, match="No space left")
    with Match(None, None, SHORT) as match, failure, Recorder(match, file) as recorder:
        while match.world.time < 6:
            match.tick()
        recorder._writer._file = Filling(recorder._writer._file)
        match.play()
    assert ft.Recording(file).seconds == 5


def test_a_live_match_is_followed_and_takes_up_a_new_plan(file):
    text = '(vars($side="enemy")\n (DC life (drives\n  ((go go_to_base($side))))))'
    program = compile_plan(
        replace(parse_plan(text, "new.lap"), text=text), shooter_registry(), {"side": "our"}
    )
    with Match(None, None, SHORT) as match, Recorder(match, file, decisions=True, flush_seconds=0):
        archive = Archive(file)
        assert archive.moment(0) is None
        while match.world.time < 4:
            if (now := match.world.time) == 2:
                match.squads["red"].bots[0].take_up([program])
            match.tick()
            assert (archive.refresh(), archive.seconds, archive.ending) == (True, now, None)
    assert (archive.refresh(), archive.ending.trouble) == (True, "the match was stopped")
    assert [len(archive.plans(*when)) for when in ((0, 1.75), (0, 2), (2, 3), (1, 3))] == [3, 1, 3, 0]
    (plan,), moment = archive.plans(0, 3), archive.moment(3)
    assert (plan.name, plan.text, plan.variables) == ("new.lap", text, {"side": "our"})
    assert [(step.kind, step.line) for step in moment.traces[0][0].steps[:1]] == [("ran", 3)]


def test_a_name_that_is_learnt_in_mid_match_is_used(file):
    with Match(None, None, SHORT) as match, Recorder(match, file):
        match.tick()
        *others, last = match.world.briefing.roster
        match.world.briefing = match.world.briefing._replace(roster=(*others, last._replace(name="Guest")))
        match.tick()
    recording = ft.Recording(file)
    assert recording.players[-1]["name"] == "Guest"
    assert recording.table("positions")["player"].count("Guest") == 2


@pytest.fixture
def fireteam(monkeypatch, capsys):
    def run(*arguments):
        command = ["fireteam", "match", "--map", YARD, "--size", 1, "--minutes", 0.1, *arguments]
        monkeypatch.setattr(sys, "argv", list(map(str, command)))
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, *capsys.readouterr()

    return run


def test_the_command_records_and_replaces_only_by_force(fireteam, file):
    status, out, _ = fireteam("--record", file, "--json")
    assert (status, ft.Recording(file).result) == (0, json.loads(out))
    before = file.read_bytes()
    assert "pass --force" in fireteam("--record", file)[2]
    assert fireteam("--record", file, "--force", "--red", "nobody")[0] == 2
    assert file.read_bytes() == before
    assert fireteam("--record", file, "--force", "--decisions")[0] == 0
    assert ft.Recording(file).table("decisions")["time"]


def test_the_command_refuses_what_cannot_be_recorded(fireteam, file, tmp_path):
    for arguments, message in [
        (["--decisions"], "only in a recording"),
        (["--record", file, "--trace", file], "two outputs"),
        (["--record", tmp_path, "--force"], "cannot write the file"),
    ]:
        status, _, err = fireteam(*arguments)
        assert (status, message in err) == (2, True)


def test_a_side_without_bots_is_not_named_after_a_team(tmp_path):
    ft.play("stock", "loners", size="1:0", minutes=0.02, record=tmp_path / "a.ftrec")
    assert ft.Recording(tmp_path / "a.ftrec").teams == {"red": "stock", "blue": "blue"}


def test_a_hosted_match_names_the_sides_that_are_left_to_clients(tmp_path):
    with contextlib.closing(HostedMatch(Settings(red_size=0, blue_size=0), {}, {})) as match:
        hosted_recording.record(match, tmp_path / "a.ftrec")
        match.step()
    assert ft.Recording(tmp_path / "a.ftrec").teams == {"red": "red", "blue": "blue"}
