"""What the Watch view makes of a level's faces."""

import itertools

import msgspec
import pytest

import fireteam as ft
from fireteam.recording import streams
from fireteam.recording.archive import Archive

RULES = {"radius": 25, "half_height": 44, "eye_height": 38}


def box(low, high):
    faces = []
    for axis, (end, sign) in itertools.product(range(3), ((low, -1), (high, 1))):
        corners = []
        for u, v in ((low, low), (high, low), (high, high), (low, high))[::sign]:
            corner = [end[axis]] * 3
            corner[(axis + 1) % 3], corner[(axis + 2) % 3] = u[(axis + 1) % 3], v[(axis + 2) % 3]
            corners.append(corner)
        faces.append([corners, [sign * (each == axis) for each in range(3)], False, False])
    return faces


# A roofed room of 1000 by 1000 on a larger slab, with a pillar of 100 by 100 and a gallery of 200 by 1000.
HOUSE = {
    "faces": [
        *box((-3000, -3000, -50), (3000, 3000, 0)),
        *box((-20, -20, 600), (1020, 1020, 650)),
        *box((-20, 0, 0), (0, 1000, 600)),
        *box((1000, 0, 0), (1020, 1000, 600)),
        *box((-20, -20, 0), (1020, 0, 600)),
        *box((-20, 1000, 0), (1020, 1020, 600)),
        *box((400, 400, 0), (500, 500, 600)),
        *box((800, 0, 280), (1000, 1000, 300)),
    ],
    "nodes": [(100, 100, 44), (700, 900, 44), (900, 500, 344)],
    "links": [],
    "spots": [],
}


def of_site(page, level, rules, expression, given=None):
    script = f"""async ([level, rules, given]) => {{
      const {{DrawableLevel}} = await import("/static/watch/level/drawable.js");
      const {{facesToDraw}} = await import("/static/watch/level/faces.js");
      const {{areaOf, distance}} = await import("/static/watch/level/vectors.js");
      const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
      const site = new DrawableLevel(JSON.parse(level), JSON.parse(rules));
      return {expression};
    }}"""
    return page.evaluate(script, [*(msgspec.json.encode(each).decode() for each in (level, rules)), given])


def test_floors_end_at_walls_and_leave_out_the_roof(page, studio):
    page.goto(studio.link("watch"))
    found = of_site(
        page,
        HOUSE,
        RULES,
        """{
          area: sum(site.tiles.map((tile) => areaOf(tile.corners))),
          walls: sum(site.tiles.flatMap((tile) => tile.walls).map(([a, b]) => distance(a, b))),
          ledges: sum(site.tiles.flatMap((tile) => tile.ledges).map(([a, b]) => distance(a, b))),
          cuts: site.cuts,
          covered: [[900, Infinity], [900, site.cuts[0]], [700, Infinity]]
            .map(([x, cut]) => site.isCovered([x, 500, 44], cut)),
          sight: site.solid.sight([0.1, 450, 80], [800, 450, 80]),
          upward: sum(facesToDraw(site).filter((it) => it.normal[2] > 0).map((it) => areaOf(it.corners))),
          ceilings: facesToDraw(site).filter((it) => it.normal[2] < 0).map((it) => it.corners[0][2]),
        }""",
    )
    assert found["area"] == pytest.approx(1000 * 1000 - 100 * 100 + 200 * 1000)
    assert found["walls"] == pytest.approx(4000 + 400 + 1400, abs=20)
    assert found["ledges"] == pytest.approx(1000, abs=20)
    assert [88 < cut < 300 for cut in found["cuts"]] == [True]
    assert found["covered"] == [True, False, False]
    assert found["sight"] == pytest.approx(0.5, abs=0.001)
    assert found["upward"] == pytest.approx(found["area"])  # neither the roof nor the slab outside
    assert set(found["ceilings"]) == {280, 600}


@pytest.mark.parametrize(
    ("name", "mode"),
    [("ramparts", "ctf"), ("boilerworks", "ctf"), ("badlands", "ctf"), ("depot", "dom"), ("crucible", "tdm")],
)
def test_there_is_floor_wherever_bots_stand(page, studio, name, mode):
    path = studio.folder.root / "match.ftrec"
    ft.play("stock", "stock", map=name, mode=mode, size=3, minutes=0.3, record=path)
    archive = Archive(path)
    feet = [
        body.position for frame in archive.read(streams.FRAMES) for body in frame.players if body.on_ground
    ]
    page.goto(studio.link("watch"))
    heights = of_site(
        page,
        archive.level,
        archive.head.rules,
        "given.map((at) => at[2] - (site.floorUnder(at) ?? 1e6))",
        feet,
    )
    # The rest hang over an edge, or ride a lift.
    assert sum(40 < height < 90 for height in heights) > 0.95 * len(feet) > 200
