"""Matches on the real server: seats, scores, tallies, demos, real time and people."""

import contextlib
import re
import socket
import struct
from collections import Counter

import pytest

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.game.events import Kill
from fireteam.game.orders import Shoot
from fireteam.game.settings import SIDES
from fireteam.levels.quake.game_maps import find_files
from fireteam.match.match import Match
from fireteam.worlds.openarena.protocol import fields
from fireteam.worlds.openarena.protocol.client import Controls
from fireteam.worlds.openarena.protocol.decoder import Decoder
from fireteam.worlds.openarena.server import lockstep
from fireteam.worlds.openarena.server.session import Connection

pytestmark = pytest.mark.usefixtures("game")


def match(red="stock", blue="native", **settings):
    return Match(red, blue, {"world": "openarena", "mode": "tdm"} | settings)


def log_of(world):
    return (world.server.folder / "games.log").read_text()


def ask(world, request, reply):
    """The numbers in the server's answer to our first bot."""
    connection, answers = next(iter(world._pilots.values()))._connection, []
    connection.on_command = answers.append
    connection.command(request)
    world.step({})
    return [int(word) for word in next(each for each in answers if each.startswith(reply)).split()[1:]]


@pytest.fixture(scope="module")
def fight(game, tmp_path_factory):
    demo = tmp_path_factory.mktemp("demo") / "fight.dm_71"
    with match(size=3, minutes=1.5, seed=1, demo=demo) as played:
        result = played.play()
        log = log_of(played.world)
    return result, log, demo


def test_the_sides_alternate_in_the_servers_slots_and_the_seed_says_who_begins(fight):
    names = dict(re.findall(r"ClientUserinfoChanged: (\d+) n\\([\w-]+)", fight[1]))
    assert [names[str(slot)] for slot in range(6)] == [
        f"{side}-{n}" for n in (1, 2, 3) for side in SIDES[::-1]
    ]
    assert len(set(re.findall(r"ClientUserinfoChanged: (\d+) n\\blue.*\\skill\\ *5", fight[1]))) == 3


def test_the_result_is_what_the_log_says(fight):
    result, log, _ = fight
    kills = re.findall(r"Kill: .*: (\S+) killed (\S+) by", log)
    frags = Counter(killer for killer, victim in kills if killer[:3] != victim[:3])
    deaths = Counter(victim for _, victim in kills)
    assert len(kills) > 10
    assert all((each.frags, each.deaths) == (frags[each.name], deaths[each.name]) for each in result.players)
    points = dict(re.findall(r"PlayerScore: .*: (\S+) now has (-?\d+)", log))
    for side in SIDES:
        assert result.score[side] == sum(int(points[name]) for name in points if name.startswith(side))
    assert result.game_seconds == 90
    assert all(0 < each.hits < each.shots for each in result.players)


def test_a_demo_holds_the_whole_match_as_one_bot_saw_it(fight):
    data, decoder, times, at = fight[2].read_bytes(), Decoder(), [], 0
    while (header := struct.unpack_from("<ii", data, at)) != (-1, -1):
        assert decoder.decode(header[0], data[at + 8 : at + 8 + header[1]])
        assert decoder.inbox.has_gamestate if at == 0 else decoder.inbox.has_snapshot
        times.append(decoder.inbox.time)
        at += 8 + header[1]
    assert at + 8 == len(data)
    assert times[-1] - times[1] >= 90_000
    assert decoder.inbox.state[fields.CLIENT] == 1


def test_our_count_of_shots_and_hits_agrees_with_the_games_own():
    with match(size=3, minutes=1.5, spawn_protection=0) as played:  # the game counts hits that do no harm
        played.play()
        world = played.world
        for _ in range(4):
            world.step({id: [Shoot()] for id in world.percepts()})
        shots, hits = ask(world, "acc", "accs")[:2]  # of the machine gun
        tracker = world.trackers[0]
        assert shots > 30
        assert tracker.shots["machinegun"] == pytest.approx(shots, rel=0.03, abs=2)
        assert tracker.hits["machinegun"] == pytest.approx(hits, rel=0.05, abs=3)
        board, tallies = ask(world, "score", "scores")[4:], world.tallies()
        percents = dict(zip(board[::15], board[6::15], strict=True))
        natives = [seat.id for seat in world.briefing.roster if seat.driver == "native"]
        gaps = [100 * tallies[id].hits / tallies[id].shots - percents[id] for id in natives]
        assert abs(sum(gaps) / len(gaps)) < 5


def test_a_duel_ends_at_its_score_limit_and_needs_no_bot_of_ours():
    result = ft.play("native@5", "native@1", world="openarena", mode="dm", score_limit=2, minutes=20)
    assert max(result.score.values()) == 2
    assert result.game_seconds < 1200


def test_a_score_that_the_log_does_not_bear_out_is_an_error():
    with match(mode="ctf", size=1, minutes=0.05) as played:
        with (played.world.server.folder / "games.log").open("a") as log:
            log.write("  0:01 CTF: 0 2 1: red-1 captured the BLUE flag!\n" * 20)
        with pytest.raises(InputError, match=r"reports a score of 0:0, but its games.log gives \d+:0"):
            played.play()


def test_a_series_runs_a_server_in_each_worker():
    series = ft.play_series("stock", "native@1", world="openarena", mode="dm", seeds=1, minutes=0.2, jobs=2)
    assert [played.result.game_seconds for played in series.matches] == [12, 12]


def test_a_map_file_plays_whatever_its_name(tmp_path):
    files, path = find_files("aggressor"), tmp_path / "my map; quit +.bsp"
    path.write_bytes(files.bsp.read())
    path.with_suffix(".aas").write_bytes(files.aas.read())
    with match(map=path, size=1, minutes=0.1) as played:
        assert played.play().game_seconds == 6
        assert "mapname\\my_map__quit__\\" in log_of(played.world)


def test_without_lock_step_a_match_runs_in_real_time_and_says_so(monkeypatch, capsys):
    monkeypatch.setattr(lockstep, "is_possible", lambda: False)
    with match(size=1, minutes=0.02) as played:
        assert played.play().game_seconds >= 1.2
        assert played.world.briefing.settings.realtime
    assert "runs in real time" in capsys.readouterr().err


def test_a_person_takes_a_seat_and_is_shown_and_tallied_and_cannot_cheat():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    person = Connection(port, 50, {"name": "a visitor"}, with_entities=False)
    with match(size="1:0", realtime=True, port=port) as played, contextlib.closing(person.socket):
        world, told = played.world, []

        def until(done):
            while not done():
                assert world.time < 60
                person.send(
                    person.packet(Controls(), person.inbox.time + 50)
                    if person.connected
                    else person.greeting()
                )
                world.step({})
                told.extend(event for percept in world.percepts().values() for event in percept.events)
                person.listen(1 << 31)

        until(lambda: person.inbox.active)
        person.command("team", "blue")
        until(lambda: person.inbox.state[fields.TEAM] == 2)
        seat = next(seat for seat in world.briefing.roster if seat.name == "blue-person-1")
        until(lambda: seat.id in [player.id for player in world.overview().players])
        answers = []
        person.on_command = answers.append
        person.command("give", "all")
        until(lambda: any("Cheats are not enabled" in answer for answer in answers))
        shown = world.overview().players[-1]
        assert (shown.side, shown.weapons) == ("blue", ("gauntlet", "machinegun"))
        assert shown.position.flat() == (person.inbox.state[fields.X], person.inbox.state[fields.Y], 0)
        with pytest.raises(InputError, match="cheats, which are off"):
            world.drill(0)
        person.command("kill")
        until(lambda: Kill(seat.id, seat.id, "suicide") in told)
        assert world.tallies()[seat.id].deaths == 1
        assert world.trackers[0].state[list(fields.PLAYER).index("speed")] == 320


def test_strafe_jumping_beats_the_games_run_speed_and_gets_the_flag_home():
    speeds = []

    class Jumper(ft.Bot):
        def think(self):
            self.go_to(self.our_flag.base if self.me.has_flag else self.enemy_flag.base)
            ft.strafe_jump(self)
            speeds.append(self.me.velocity.flat().length / self.rules.movement.run_speed)

    with match(Jumper, mode="ctf", map="oasago1", size="1:0", minutes=0.7) as played:
        assert played.play().score["red"] >= 1
    assert sum(speed > 1.2 for speed in speeds) > len(speeds) / 5
