"""Whole matches through our client against our server."""

import json
import random
import select
import socket
import subprocess
import sys
from unittest import mock

import pytest
from support.contract_pilot import Pilot
from support.served_arena import served_arena, truth

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.game.orders import Move
from fireteam.game.settings import PASSWORD_VARIABLE, Settings
from fireteam.match.match import Match
from fireteam.physics.movement import LinkKind, Motion
from fireteam.worlds.catalogue import open_world
from fireteam.worlds.gamebots.client.connection.address import parse_address


def test_posh_captures_a_flag_with_no_control_connection_and_counts_as_the_server_does():
    with (
        served_arena(control=False, mode="ctf", map="ramparts") as address,
        Match("posh", "stock", {"world": address, "size": "3:1", "minutes": 10}) as match,
    ):
        while not (match.world.over or match.world.scores["red"]):
            match.tick()
        result, (arena, seats) = match.result(), truth(address)
        assert result.score == dict(arena.scores)
        assert result.score["red"] == 1
        for player in result.players:
            true = arena.tallies()[seats[player.name]]
            for figure in ("frags", "deaths", "flags_taken", "flags_captured"):
                assert getattr(player, figure) == getattr(true, figure)
            assert (player.shots, player.hits) == pytest.approx((true.shots, true.hits), rel=0.15, abs=3)


def test_teams_play_domination_on_a_chart_of_our_ut99_server_and_count_as_it_does():
    with (
        served_arena(protocol="ut99", mode="dom", map="depot") as address,
        Match("htn-dynamic", "dom-improved", {"world": address, "mode": "dom", "size": 2}) as match,
    ):
        arena, seats = truth(address)
        chart, level, before = match.world.briefing.level, arena.briefing.level, dict(arena.scores)
        assert [chart.points[name].distance(at) < 0.1 for name, at in level.points.items()] == [True] * 3
        for spawn in level.spawns:
            for point in level.points.values():
                way = level.distance(spawn.position, point)
                assert chart.distance(spawn.position, point) == pytest.approx(way, rel=0.2)
        while min(match.world.scores.values()) < 2 and match.world.time < 120:
            match.tick()
        result = match.result()
        assert min(result.score.values()) >= 2
        assert result.score == pytest.approx(
            {side: arena.scores[side] - before[side] for side in before}, abs=1
        )
        for player in result.players:
            assert player.deaths == arena.tallies()[seats[player.name]].deaths


@pytest.mark.parametrize(("mode", "map", "kinds"), [("tdm", "crucible", 5), ("ctf", "boilerworks", 3)])
def test_every_kind_of_link_is_followed(mode, map, kinds):
    with served_arena(control=False, options="&guests=0", mode=mode, map=map) as address:
        world = open_world(Settings().changed({"world": address, "mode": mode, "size": 1}))
        pilot, (arena, seats), dice = Pilot(world), truth(address), random.Random(0)
        by_kind = [[link for link in pilot.level.graph.links if link.kind is kind] for kind in LinkKind]
        assert len([links for links in by_kind if links]) >= kinds
        for link in [dice.choice(links) for links in by_kind if links for _ in range(2)]:
            arena.cheats().place(seats["red-1"], link.start)
            pilot.wait(0.5)
            pilot.order(pilot.red, Move((link,)))
            pilot.until(lambda: pilot.me(pilot.red).motion not in (Motion.MOVING, Motion.WAITING), 30)
            assert pilot.me(pilot.red).motion == Motion.ARRIVED, link
        world.close()


def test_traces_give_the_sight_that_the_arena_has():
    with (
        served_arena(mode="dm") as address,
        Match("stock", "stock", {"world": address, "mode": "dm"}) as match,
    ):
        level, arena = match.world.briefing.level, truth(address)[0].briefing.level
        pairs = list(zip(level.graph.nodes[:60:3], level.graph.nodes[::-4], strict=False))
        assert {level.can_see(*pair) for pair in pairs} == {None}
        match.tick()
        match.tick()
        seen = [level.can_see(*pair) for pair in pairs]
        assert seen == [arena.can_see(*pair) for pair in pairs]
        assert set(seen) == {True, False}


def test_a_running_bot_feels_the_walls_and_finds_cover():
    class Scout(ft.Bot):
        felt, cover = (), None

        def think(self):
            self.go_to(self.enemy_flag.base)
            if self.me.velocity.length > 300:
                self.felt += (self.tactics.feel(5000, yaw=1.5),)
            self.cover = self.cover or self.tactics.cover(self.enemy_flag.base)

    with (
        served_arena(mode="ctf", map="boilerworks") as address,
        Match(Scout, "stock", {"world": address, "size": "1:0"}) as match,
    ):
        for _ in range(20):
            match.tick()
        (scout,), arena = match.squads["red"].bots, truth(address)[0].briefing.level
        assert len(scout.felt) > 10
        assert all(ray and ray.hit for ray in scout.felt[2:])
        assert not arena.can_see(scout.enemy_flag.base, scout.cover)


@pytest.mark.parametrize("mode", ["ctf", "ddom", "tdm", "dm"])
def test_our_servers_control_port_is_found_wherever_it_is(mode):
    with served_arena(mode=mode) as address, socket.create_server(("127.0.0.1", 0)) as decoy:
        plain = parse_address(address.partition("?")[0])._replace(control=decoy.getsockname()[1])
        with mock.patch("fireteam.worlds.gamebots.client.world.parse_address", return_value=plain):
            result = ft.play("stock", "native", world=address, mode=mode, size=1, minutes=0.02)
        assert select.select([decoy], [], [], 0)[0] == []
    assert [player.name for player in result.players] == ["red-1", "blue-1"]


def test_the_control_port_of_another_server_on_the_same_map_is_refused():
    with served_arena() as address, served_arena() as other:
        crossed = f"{address.partition('?')[0]}?{other.partition('?')[2]}"
        with pytest.raises(InputError, match="another server's"):
            ft.play(world=crossed)


def test_the_score_that_ends_the_servers_match_reaches_a_client_with_no_control_connection():
    with served_arena(control=False, mode="ctf", score_limit=1) as address:
        world = open_world(Settings().changed({"world": address, "size": "1:0"}))
        for _ in range(8):
            world.step({})
        arena, seats = truth(address)
        arena.cheats().place_flag("blue", seats["red-1"])
        arena.cheats().place(seats["red-1"], arena.briefing.level.bases["red"])
        world.step({})
        assert (world.over, world.scores["red"]) == (True, 1)
        world.close()


def test_a_free_for_all_with_natives_leaves_the_server_empty():
    with served_arena(mode="dm") as address:
        result = ft.play("stock", "native", also=["native@3"], world=address, mode="dm", minutes=0.7)
        assert [player.side for player in result.players] == list(result.score) == ["red", "blue", "green"]
        assert (
            sum(player.deaths for player in result.players)
            >= sum(player.frags for player in result.players)
            > 0
        )
        assert truth(address)[1] == {}


def test_the_map_is_changed_and_the_game_can_stand_still_while_the_teams_think():
    with served_arena(options="&pause=true", mode="ctf", map="ramparts") as address:
        result = ft.play(world=address, map="boilerworks", size=1, minutes=0.05)
    assert (result.map, result.game_seconds) == ("CTF-boilerworks", 3)


def test_the_command_plays_by_the_clock_records_and_keeps_the_password_to_itself(tmp_path, monkeypatch):
    monkeypatch.setenv(PASSWORD_VARIABLE, "open-sesame")
    record, log = tmp_path / "match.ftr", tmp_path / "wire.txt"
    with ft.serve(port=0, control_port=0, mode="ctf", map="ramparts", password="open-sesame") as server:
        address = f"gamebots://127.0.0.1:{server.port}?control={server.control_port}&speed=4"
        command = [sys.executable, "-m", "fireteam", "match", "--world", address, "--size", "1", "--json"]
        command += ["--minutes", "0.2", "--record", record, "--log-wire", log]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert (result["map"], result["game_seconds"], result["digest"]) == ("CTF-ramparts", 12, None)
    assert [player["name"] for player in result["players"]] == ["red-1", "blue-1"]
    assert " red-1 > MOVE " in log.read_text()
    assert record.stat().st_size > 0
    assert "sesame" not in done.stdout + done.stderr + log.read_text()
