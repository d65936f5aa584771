"""Draw a map from above."""

import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from fireteam.common.errors import choose
from fireteam.common.files import write_file
from fireteam.geometry.vec import Vec
from fireteam.levels.generate.floor import Floor
from fireteam.levels.generate.prover import Prover
from fireteam.levels.level import Map
from fireteam.physics.movement import LinkKind

SIDE_COLOURS = {"red": "#d62828", "blue": "#1d6fe0", "middle": "#2a9d3f", None: "#777777"}
_LINK_COLOURS = ("#00000038", "#f08c00", "#9c36b5", "#e64980", "#0ca678", "#f2c200", "#15aabf")
_ITEM_MARKS = {
    "weapon": ("^", "#111111"),
    "ammo": (".", "#8a5a2b"),
    "health": ("P", "#12b886"),
    "armor": ("s", "#f59f00"),
    "powerup": ("D", "#ae3ec9"),
    "adrenaline": (".", "#e64980"),
}
_INCHES = 15.0  # of the picture's longer side


def draw_floor(map: Map) -> Axes:
    """The floors that bots can reach, lighter where they are higher. North is +y."""
    layout, level = map
    floor = Floor(layout, Prover(layout.stage))
    start, routes = level.anchor(level.spawns[0].position).node, level.routes()
    anchors = (level.anchor(Vec(*cell)) for cell in floor.cells.tolist())
    reached = [anchor.walkable and routes.distance(start, anchor.node) < np.inf for anchor in anchors]
    cells = floor.cells[reached]
    low, size = cells.min(axis=0), np.ptp(cells, axis=0) + floor.spacing
    columns, rows = ((cells - low)[:, :2] / floor.spacing).round().astype(int).T
    heights = np.full((rows.max() + 1, columns.max() + 1), np.nan)
    np.fmax.at(heights, (rows, columns), cells[:, 2] - layout.stage.movement.half_height)
    inches = size[:2] * _INCHES / size[:2].max()
    axes = Figure(figsize=(inches[0] + 3.5, inches[1] + 1), layout="constrained").add_subplot()
    left, bottom = low[:2] - floor.spacing / 2
    lowest, span = np.nanmin(heights), max(size[2], 200.0)
    extent = (left, left + size[0], bottom, bottom + size[1])
    axes.imshow(heights, "gray", origin="lower", extent=extent, vmin=lowest - 1.6 * span, vmax=lowest + span)
    axes.set(title=layout.name, facecolor="#23262d")
    return axes


def draw_map(map: Map, categories: Mapping[str, str]) -> Axes:
    """The floor with its graph, regions and items. `categories` gives the category of each type of item."""
    axes, level = draw_floor(map), map.level
    for kind, colour in zip(LinkKind, _LINK_COLOURS, strict=True):
        lines = [(it.start[:2], it.via[:2], it.end[:2]) for it in level.graph.links if it.kind == kind]
        if lines:
            width, name = 0.3 if kind == LinkKind.WALK else 0.8, kind.name.lower().replace("_", " ")
            axes.add_collection(LineCollection(lines, colors=colour, linewidths=width, label=name))
    _scatter(axes, level.graph.nodes, s=5, color=SIDE_COLOURS[None], label="node in no region")
    for name, nodes in level.regions.items():
        members = [level.graph.nodes[node] for node in nodes]
        _scatter(axes, members, s=14, color=SIDE_COLOURS[name], label=f"{name} region")
    for category, (marker, colour) in _ITEM_MARKS.items():
        spots = [spot for spot in level.spots if categories[spot.type] == category]
        places = [spot.position for spot in spots]
        _scatter(axes, places, s=80, marker=marker, color=colour, edgecolors="white", label=category)
    names = defaultdict(list)  # items one above another share a label
    for spot in level.spots:
        if categories[spot.type] in ("weapon", "armor", "powerup"):
            names[spot.position.x, spot.position.y].append(spot.type)
    for place, stack in names.items():
        axes.annotate("\n".join(stack), place, (5, 5), textcoords="offset points", fontsize=7)
    spawns = [spawn.position for spawn in level.spawns]
    colours = [SIDE_COLOURS[spawn.side] for spawn in level.spawns]
    _scatter(axes, spawns, s=130, facecolors="none", edgecolors=colours, label="spawn")
    for side, base in level.bases.items():
        colour = SIDE_COLOURS[side]
        _scatter(axes, [base], s=420, marker="*", color=colour, edgecolors="white", label=f"{side} flag")
    points = list(level.points.values())
    _scatter(axes, points, s=420, marker="h", color="gold", edgecolors="black", label="point")
    for name, point in level.points.items():
        axes.annotate(name, point[:2], (12, 12), textcoords="offset points")
    _scatter(axes, [mark.position for mark in level.marks], s=90, marker="X", color="#e8590c", label="mark")
    for mark in level.marks:
        label = str(mark.values.get("name", mark.kind))
        axes.annotate(label, mark.position[:2], (6, -10), textcoords="offset points", fontsize=7)
    axes.figure.legend(loc="outside right upper")
    return axes


def save(axes: Axes, path: Path, *, force: bool) -> None:
    buffer = io.BytesIO()
    kind = choose("picture format", path.suffix.lstrip("."), ("png", "svg", "pdf"))
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.savefig(buffer, format=kind, dpi=100)
    write_file(path, buffer.getvalue(), force=force)


def _scatter(axes: Axes, points: Sequence[Vec], **style: object) -> None:
    if points:
        axes.scatter([point.x for point in points], [point.y for point in points], zorder=3, **style)  # type: ignore[arg-type]
