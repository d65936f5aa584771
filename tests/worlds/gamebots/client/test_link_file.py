"""Links that a user adds to a server's graph, or removes from it."""

import contextlib
import math

import pytest
from support.paths import SAMPLES
from support.scripted_gamebots import Script

from fireteam.common.errors import InputError
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import LinkKind

START, SPOT, LEDGE = Vec(0, 0, 0), Vec(500, 0, 0), Vec(250, -200, 40)


@pytest.fixture
def server(monkeypatch):
    with contextlib.closing(Script(monkeypatch)) as script:
        yield script


def edited(server, folder, text):
    (path := folder / "links.toml").write_text(text)
    return server.open(options=f"&links={path}").briefing.level


def test_routes_take_the_added_links_and_not_the_removed_ones(server):
    assert server.open().briefing.level.distance(START, SPOT) == 500
    level = server.open(options=f"&links={SAMPLES / 'links-v1.toml'}").briefing.level
    assert level.distance(START, SPOT) == 1500  # round by both points
    back = level.routes().links(level.anchor(SPOT).node, level.anchor(START).node)
    ways = [(link.kind, link.end) for link in map(level.graph.links.__getitem__, back)]
    assert ways == [(LinkKind.JUMP, LEDGE), (LinkKind.WALK, START)]


def test_a_link_is_removed_one_way_unless_both_are_asked_for(server, tmp_path):
    rows = 'remove_links = [{ from = "playerstart0", to = [490, 20, 0] }]'
    level = edited(server, tmp_path, f"[maps.m]\n{rows}")
    assert (level.distance(START, SPOT), level.distance(SPOT, START)) == (math.inf, 500)


def test_a_file_for_other_maps_changes_nothing_and_says_so(server, tmp_path, capsys):
    level = edited(server, tmp_path, '[maps.Other]\nremove_links = [{ from = "A", to = "B" }]')
    assert level.distance(START, SPOT) == 500
    assert "has no links for CTF-M" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ('add_links = [{ from = "PlayerStrat0", to = [0, 0, 0] }]', "Did you mean 'PlayerStart0'"),
        ('add_links = [{ from = "PlayerStart0", to = [0, 0, 9] }]', "ends where it starts"),
        ('add_links = [{ from = "PlayerStart0", to = [0, 0, 900], kind = "jump" }]', "no jump gets"),
        ('add_links = [{ from = "PlayerStart0", to = [0, 900, 0], kind = "fly" }]', "unknown kind"),
        ('add_links = [{ from = "PlayerStart0", to = [0, 900] }]', "length 3"),
        ('remove_links = [{ from = "PlayerStart0", to = "xBlueFlagBase0" }]', "no link runs"),
        ('remove_links = [{ from = "PlayerStart0", to = [0, -300, 0] }]', "300 units away"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(server, tmp_path, row, complaint):
    with pytest.raises(InputError, match=rf"links\.toml:2:.*{complaint}"):
        edited(server, tmp_path, f"[maps.CTF-M]\n{row}")
    assert not server.bots


def test_a_file_that_cannot_be_read_is_refused_before_connecting(server, tmp_path):
    with pytest.raises(InputError, match="version 2"):
        edited(server, tmp_path, "version = 2\n[maps]")
    with pytest.raises(InputError, match="cannot read the file"):
        server.open(options=f"&links={tmp_path / 'none.toml'}")
    assert server.connections == 0
