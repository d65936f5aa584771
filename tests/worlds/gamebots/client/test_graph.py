"""The navigation graph that the client makes of a handshake."""

import contextlib
import json
import math
from collections import defaultdict

import pytest
from support.scripted_gamebots import Script, nav

import fireteam as ft
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import LinkKind


@pytest.fixture
def server(monkeypatch):
    with contextlib.closing(Script(monkeypatch)) as script:
        yield script


def level_of(server, *navs):
    server.mode, server.navs = "dm", [line for lines in navs for line in lines]
    return server.open().briefing.level


@pytest.mark.parametrize(
    ("end", "link", "kind"),
    [
        ("300,0,0", "", LinkKind.WALK),
        ("300,0,0", "{Flags 256}", LinkKind.WALK),
        ("300,0,0", "{Flags 17}", LinkKind.WALK),
        ("300,0,40", "{Flags 9}", LinkKind.JUMP),
        ("100,0,-200", "{Flags 9}", LinkKind.DROP),
        ("300,0,110", "{Flags 9}", LinkKind.DOUBLE_JUMP),
        ("300,0,0", "{Flags 9} {ForceDoubleJump True}", LinkKind.DOUBLE_JUMP),
        ("300,0,0", "{Flags 9} {NeededJump 313.82,308.41,563.48}", LinkKind.DOUBLE_JUMP),
        ("300,0,0", "{Flags 9} {NeededJump 0,0,700}", None),
        ("300,0,400", "{Flags 9}", None),
        ("300,0,0", "{Flags 9} {OnlyTranslocator True}", None),
        ("300,0,0", "{CollisionH 30}", None),
        *(("300,0,0", f"{{Flags {1 | closed}}}", None) for closed in (2, 4, 64, 128, 512)),
    ],
)
def test_a_links_flags_and_hints_give_its_kind_and_it_leads_one_way(server, end, link, kind):
    level = level_of(server, nav("A", "0,0,0", links=[f"B {link}", "Unannounced"]), nav("B", end))
    assert [(each.kind, each.start) for each in level.graph.links] == [(kind, (0, 0, 0))] * (kind is not None)


@pytest.mark.parametrize("launch", ["{Flags 256}", "{Flags 32}"], ids=["forced", "special"])
def test_links_through_a_pad_a_teleporter_or_a_lift_become_one(server, launch):
    special = "{Flags 32}"
    level = level_of(
        server,
        nav("A", "0,0,0", links=["Pad", "In", f"Lift {special}"]),
        nav("Pad", "100,0,0", "{JumpPad True}", [f"B {launch}", "A"]),
        nav("In", "0,100,0", "{Teleporter True}", [f"Out {special}", "A"]),
        nav("Out", "0,5000,0", "{Teleporter True}", [f"In {special}", "C"]),
        nav("Lift", "-100,0,0", "{LiftCenter True}", [f"{end} {special}" for end in "ADE"]),
        nav("B", "900,0,500"),
        nav("C", "0,5100,0", links=["Out"]),
        nav("D", "-200,0,400", "{LiftExit True}"),
        nav("E", "-200,0,900", "{LiftExit True} {LiftJumpExit True}"),
    )
    assert set(level.graph.links) == {
        (LinkKind.PAD, (0, 0, 0), (900, 0, 500), (100, 0, 0)),
        (LinkKind.TELEPORT, (0, 0, 0), (0, 5100, 0), (0, 100, 0)),
        (LinkKind.TELEPORT, (0, 5100, 0), (0, 0, 0), (0, 5000, 0)),
        (LinkKind.LIFT, (0, 0, 0), (-200, 0, 400), (-100, 0, 0)),
    }


def test_a_place_is_tied_to_the_walk_that_it_is_on_and_not_to_a_node_behind_a_wall(server):
    level = level_of(
        server, nav("A", "0,0,0", links=["B"]), nav("B", "1000,0,0"), nav("Next door", "400,150,0")
    )
    assert level.anchor(Vec(400.0, 10.0, -30.0))[:2] == (0, True)
    assert level.can_walk((400, 10, 0), (1000, 0, 0)) is True
    assert level.can_walk((400, 10, 0), (400, 150, 0)) is None


KINDS = {
    "PlayerStart": "PlayerStart",
    "xDomPoint": "DomPoint",
    "LiftCenter": "LiftCenter",
    "LiftExit": "LiftExit",
}
KINDS |= {
    "UTJumppad": "JumpPad",
    "Teleporter": "Teleporter",
    "AIMarker": "AIMarker",
    "InventorySpot": "InvSpot",
}


def serve_real_map(server, path):
    """The data has no flags and one way of each link, so all are taken for walks both ways."""
    data, links = json.loads(path.read_text()), defaultdict(set)
    for start, end in data["links"]:
        links[start].add(end)
        links[end].add(start)
    server.mode, server.navs = {"CTF": "ctf", "DOM": "ddom", "DM": "tdm"}[path.name.split("-")[0]], []
    for name, *place in data["navpoints"]:
        kind = "".join(f"{{{key} True}}" for prefix, key in KINDS.items() if name.startswith(prefix))
        server.navs += nav(name, ",".join(f"{part:.2f}" for part in place), kind, sorted(links[name]))
    return data


def test_every_real_maps_points_load_with_their_links_and_objectives(server, shared):
    paths = sorted((shared / "data/gamebots/maps").glob("*.json"))
    assert len(paths) == 24
    for path in paths:
        data = serve_real_map(server, path)
        with contextlib.closing(server.open()) as world:
            level = world.briefing.level
        places = {
            name: Vec(*(round(x, 2) for x in place))
            for name, *place in data["navpoints"]
            if "LiftCenter" not in name
        }
        assert level.graph.nodes == list(places.values())
        joined = {(link.start, link.end) for link in level.graph.links}
        assert joined >= {(places[a], places[b]) for a, b in data["links"] if a in places and b in places}
        assert (len(level.bases), len(level.points)) == (
            2 * (server.mode == "ctf"),
            2 * (server.mode == "ddom"),
        )


def test_citadel_has_its_real_items_and_a_way_between_its_flags(server, shared):
    serve_real_map(server, shared / "data/gamebots/maps/CTF-Citadel.json")
    items = json.loads((shared / "data/gamebots/CTF-Citadel-observed.json").read_text())["items"]
    items = [item for item in items if not item["Dropped"]]
    server.items = [
        f"INV {{Id {item['Id']}}} {{NavPointId M.{item['NavPointId'].split('.')[1]}}} {{Type {item['Type']}}}"
        for item in items
    ]
    level = server.open().briefing.level
    assert len(level.spots) == len([item for item in items if "Redeemer" not in item["Type"]]) > 55
    assert level.bases == {"red": (-237.16, 3367.19, -1788), "blue": (-322.55, -4833.05, -1788)}
    assert 8200 < level.distance(*level.bases.values()) < math.inf


@pytest.mark.parametrize(
    ("name", "teams"),
    [
        ("CTF-Citadel", ("posh", "loners")),
        ("CTF-FaceClassic", ("stock", "posh")),
        ("DOM-Core", ("htn-dynamic", "dom-improved")),
        ("DM-TrainingDay", ("stock", "stock")),
    ],
)
def test_shipped_teams_set_off_on_a_real_map_with_no_geometry(server, shared, name, teams):
    data = serve_real_map(server, shared / f"data/gamebots/maps/{name}.json")
    ends = [end for link in data["links"] for end in link]
    start = ",".join(
        map(str, next(p for n, *p in data["navpoints"] if n == max(sorted(set(ends)), key=ends.count)))
    )
    server.on_command = lambda peer, _: peer.me.update(Location=start)
    ft.play(*teams, world=server.address(), mode=server.mode, size=2, minutes=0.2)
    assert [any(line.startswith("MOVE") for line in peer.heard) for peer in server.peers] == [True] * 4
