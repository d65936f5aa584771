"""One picture of a match: the ground, what moves on it, and the score."""

import itertools
import math
from pathlib import PureWindowsPath

import numpy as np
from PIL import Image

from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.picture import colors
from fireteam.recording.picture.canvas import BAR, POINTS, Canvas, Spot, Viewport, shortened
from fireteam.recording.picture.colors import ACCENT, GROUND, NEUTRAL, SPARK, WHITE, faded
from fireteam.recording.picture.floors import floor_heights
from fireteam.recording.picture.ground import draw_ground
from fireteam.recording.picture.scene import EVENT_SECONDS, Scene, scene_at
from fireteam.recording.records import Body, Damage, Drawing, FlagEvent, Frame, Kill, PointEvent, Shot
from fireteam.recording.times import clock

_TRAIL_SECONDS = 1.5
_GLOW_SECONDS = 0.3  # of a shot or a wound
_BODY = 7.0  # its radius, in points
_SHAPES: dict[str, list[Spot]] = {  # of items. Ammunition and adrenaline would be clutter at this size
    "weapon": [(0, -4), (4, 0), (0, 4), (-4, 0)],
    "armor": [(-3, -3), (0, -4), (3, -3), (3, 1), (0, 4), (-3, 1)],
    "powerup": [(0, -6), (1.6, -1.6), (6, 0), (1.6, 1.6), (0, 6), (-1.6, 1.6), (-6, 0), (-1.6, -1.6)],
    "health": [
        *((-1, -3), (1, -3), (1, -1), (3, -1), (3, 1), (1, 1)),
        *((1, 3), (-1, 3), (-1, 1), (-3, 1), (-3, -1), (-1, -1)),
    ],
}


class Painter:
    def __init__(self, archive: Archive, viewport: Viewport, bot: int | None) -> None:
        """`bot` is ringed, and has its route and its drawings shown."""
        self._archive, self._viewport, self._at, self._bot = archive, viewport, viewport.at, bot
        self._level, self._rules = archive.level, archive.head.rules
        self._seats = {seat.id: seat for seat in archive.roster}
        self._heights = floor_heights(self._level, self._rules, viewport)
        self._ground = draw_ground(self._level, self._rules, viewport, self._heights)

    def paint(self, time: float, paths_since: float | None = None) -> Image.Image:
        scene = scene_at(self._archive, time, time - _TRAIL_SECONDS if paths_since is None else paths_since)
        frame, canvas = scene.frame, Canvas(self._ground.copy(), self._viewport.density)
        self._draw_places(canvas, frame)
        self._draw_items(canvas, frame)
        self._draw_intentions(canvas, scene)
        self._draw_trails(canvas, scene, fading=paths_since is None)
        self._draw_fire(canvas, scene)
        self._draw_names(canvas, frame)
        for body in sorted(frame.players, key=lambda body: body.position[2]):
            self._draw_body(canvas, body)
        self._draw_flags(canvas, frame)
        self._draw_bar(canvas, scene)
        return canvas.image.reduce(self._viewport.smoothing)

    def _color(self, player: int | None) -> str:
        return colors.of_side(self._seats[player].side if player in self._seats else None)

    def _name(self, player: int | None) -> str:
        return shortened(self._seats[player].name, 16) if player in self._seats else "somebody"

    def _draw_places(self, canvas: Canvas, frame: Frame) -> None:
        for side, base in self._level.bases.items() if frame.flags else ():
            color = colors.of_side(side)
            canvas.circle(self._at(base), 14, faded(color, 0.2), faded(color, 0.9), 1.5)
        for point in frame.points:
            if point.position:
                (x, y), color = self._at(point.position), colors.of_side(point.owner)
                canvas.circle((x, y), 16, faded(color, 0.25), color, 1.5)
                canvas.circle((x, y), 5, color)
                canvas.text(shortened(point.name, 24), (x, y + 26), WHITE, 11)
        bodies = {body.id: body.position for body in frame.players}
        for marker in frame.markers:
            x, y = self._at(
                marker.position if marker.player is None else bodies.get(marker.player, marker.position)
            )
            color = colors.of_side(marker.side) if marker.side else "#f0cb5a"
            radius = max(marker.radius * self._viewport.scale, 7 if marker.player is None else 14)
            canvas.circle((x, y), radius, faded(color, 0.2), color, 1.6)
            done = "" if marker.progress is None else f" {marker.progress:.0%}"
            canvas.text(shortened(marker.label, 24) + done, (x, y + radius + 11), WHITE, 11)

    def _draw_items(self, canvas: Canvas, frame: Frame) -> None:
        items = [(it.type, it.position) for it in self._level.spots if it.id not in frame.empty_spots]
        for type, position in (*items, *((it.type, it.position) for it in frame.loose_items)):
            if (category := self._rules.items.get(type, "")) in _SHAPES:
                x, y = self._at(position)
                shape = [(x + dx, y + dy) for dx, dy in _SHAPES[category]]
                canvas.polygon(shape, faded(colors.ITEMS[category], 0.8))

    def _draw_intentions(self, canvas: Canvas, scene: Scene) -> None:
        if not (body := next((each for each in scene.frame.players if each.id == self._bot), None)):
            return
        for drawing in self._archive.drawings(body.id, scene.tick):
            (self._draw_heat if drawing.kind == "heat" else self._draw_shape)(canvas, drawing)
        for mind in self._archive.read(streams.MINDS, scene.tick, scene.tick):
            if mind.player == body.id and mind.destination:
                canvas.line([*map(self._at, (body.position, *mind.route))], faded(ACCENT, 0.8), 1.6)
                canvas.circle(self._at(mind.destination), 4, "", ACCENT, 1.6)

    def _draw_heat(self, canvas: Canvas, heat: Drawing) -> None:
        if not heat.values:
            return
        low, high = min(heat.values), max(heat.values)
        with np.errstate(all="ignore"):  # the values may all be equal, or too far apart for a float
            shares = np.nan_to_num((np.array(heat.values) - low) / (high - low), nan=0.5)
        shades = colors.of_heat(shares)
        for at in np.argsort(shares).tolist():
            canvas.circle(self._at(heat.places[at]), max(heat.radius * self._viewport.scale, 2), shades[at])
        y = self._viewport.height - 12
        for x, shade in enumerate(colors.of_heat(np.linspace(0, 1, 48))):
            canvas.box((14 + 2 * x, y - 3), 2, 6, shade)
        canvas.text(f"{shortened(heat.label, 60)} {low:g} to {high:g}".strip(), (118, y), WHITE, 11, 0)

    def _draw_shape(self, canvas: Canvas, drawing: Drawing) -> None:
        spots, color = [*map(self._at, drawing.places)], drawing.color
        radius = max(drawing.radius * self._viewport.scale, 4) if drawing.kind == "point" else 0
        canvas.line(spots, color, 1.8)
        for x, y in spots[-1:]:
            if radius:
                canvas.circle((x, y), radius, faded(color, 0.14 if drawing.radius else 1), color, 1.8)
            canvas.text(shortened(drawing.label, 60), (x, y + radius + 10), color, 11)

    def _draw_trails(self, canvas: Canvas, scene: Scene, fading: bool) -> None:
        for player, path in scene.trails:
            spots, color = [*map(self._at, path)], self._color(player)
            if fading:
                for count, stretch in enumerate(itertools.pairwise(spots), 1):
                    canvas.line(stretch, faded(color, 0.6 * count / len(spots)), 3)
            elif self._bot in (None, player):
                canvas.line(spots, faded(color, 0.65), 1.6)

    def _draw_fire(self, canvas: Canvas, scene: Scene) -> None:
        frame = scene.frame
        bodies = {body.id: body.position for body in frame.players}
        for event in scene.events:
            glow = 1 - (frame.time - event.time) / (EVENT_SECONDS if type(event) is Kill else _GLOW_SECONDS)
            if glow <= 0:
                continue
            if type(event) is Shot and event.end:
                start, end = self._at(event.start), self._at(event.end)
                canvas.line([start, end], faded(self._color(event.player), 0.8 * glow), 1)
                canvas.circle(end, 1 + 1.5 * glow, faded(SPARK, glow))
            elif type(event) is Damage and event.victim in bodies:
                canvas.circle(self._at(bodies[event.victim]), _BODY + 4, faded(WHITE, 0.4 * glow))
            elif type(event) is Kill and event.position:
                (x, y), color = self._at(event.position), self._color(event.victim)
                for slant in (-5, 5):
                    canvas.line(
                        [(x - 5, y - slant), (x + 5, y + slant)], faded(color, min(2 * glow, 0.9)), 2.4
                    )
                if glow > 0.85:
                    canvas.circle((x, y), 8 + 150 * (1 - glow), "", faded(color, 6 * (glow - 0.85)), 2)
        for missile in frame.missiles:
            tail = [at - 0.12 * speed for at, speed in zip(missile.position, missile.velocity, strict=True)]
            canvas.line(
                [self._at(tail), self._at(missile.position)], faded(self._color(missile.owner), 0.6), 2
            )
            canvas.circle(self._at(missile.position), 2.2, SPARK)

    def _draw_body(self, canvas: Canvas, body: Body) -> None:
        """One that is under a floor is hollow."""
        (x, y), color = self._at(body.position), self._color(body.id)
        ahead = self._at((body.position[0] + math.cos(body.yaw), body.position[1] + math.sin(body.yaw)))
        facing = math.atan2(ahead[1] - y, ahead[0] - x)
        rim = [(1.75, 0.0), *((1.0, angle) for angle in np.linspace(0.95, math.tau - 0.95, 16).tolist())]

        def outline(radius: float) -> list[Spot]:
            return [
                (x + radius * far * math.cos(facing + by), y + radius * far * math.sin(facing + by))
                for far, by in rim
            ]

        row, column = (round(part * self._viewport.density) for part in (y, x))
        floor = self._heights[row : row + 1, column : column + 1]
        is_covered = bool((floor > body.position[2] + self._rules.half_height).any())
        canvas.polygon(outline(_BODY + 1.6), GROUND)
        canvas.polygon(outline(_BODY), color if is_covered else WHITE)
        canvas.polygon(outline(_BODY - (2 if is_covered else 1)), GROUND if is_covered else color)
        if body.id == self._bot:
            canvas.circle((x, y), _BODY + 7, "", ACCENT, 2)

    def _draw_names(self, canvas: Canvas, frame: Frame) -> None:
        """In a crowd, the carriers and the chosen bot keep theirs."""
        taken: list[Spot] = []
        for body in sorted(frame.players, key=lambda body: (body.id != self._bot, not body.has_flag)):
            x, y = self._at(body.position)
            if any(abs(x - other_x) < 42 and abs(y - other_y) < 17 for other_x, other_y in taken):
                continue
            taken.append((x, y))
            if body.health:
                canvas.box((x - 12, y + 13), 24, 3.5, GROUND)
                canvas.box(
                    (x - 11.5, y + 13.5),
                    23 * min(max(body.health, 0) / 100, 1),
                    2.5,
                    colors.of_health(body.health),
                )
            canvas.text(self._name(body.id), (x, y + 24), self._color(body.id), 10.5)

    def _draw_flags(self, canvas: Canvas, frame: Frame) -> None:
        bodies: dict[int | None, Body] = {body.id: body for body in frame.players}
        for flag in frame.flags:
            if not (position := bodies[flag.holder].position if flag.holder in bodies else flag.position):
                continue
            (x, y), color = self._at(position), colors.of_side(flag.side)
            if flag.state != "home":
                pulse = frame.time * 0.9 % 1
                canvas.circle((x, y), 12 + 18 * pulse, "", faded(color, 1 - pulse), 2)
            x, y = (x + 3, y - 2) if flag.state == "taken" else (x - 3, y + 7)
            cloth = [(x, y - 21), (x + 16, y - 15), (x, y - 9)]
            canvas.line([(x, y), *cloth], GROUND, 4)
            canvas.polygon(cloth, color)
            canvas.line([(x, y), *cloth], WHITE, 1.3)

    def _draw_bar(self, canvas: Canvas, scene: Scene) -> None:
        """In a free-for-all it shows the two leaders."""
        head, scores, y = self._archive.head, scene.frame.scores, BAR / 2
        sides = list(head.teams)
        sides = sides if len(sides) <= 2 else sorted(sides, key=lambda side: -scores.get(side, 0))
        canvas.box((0, 0), POINTS, BAR, colors.PANEL)
        width = canvas.text(clock(scene.frame.time), (14, y), WHITE, 15, 0, rim=False)
        canvas.text(shortened(PureWindowsPath(head.map).stem, 22), (22 + width, y), NEUTRAL, 13, 0, rim=False)
        for way, side in zip((-1, 1), sides, strict=False):
            x, name = POINTS / 2 + way * 28, shortened(PureWindowsPath(head.teams[side]).name, 14)
            canvas.box((x - 25, y - 14), 50, 28, colors.of_side(side), 6)
            canvas.text(str(scores.get(side, 0)), (x, y), GROUND, 17, rim=False)
            canvas.text(name, (x + way * 34, y), WHITE, 14, (1 - way) / 2, rim=False)
        news: list[Kill | FlagEvent | PointEvent] = [
            each for each in scene.events if isinstance(each, FlagEvent | PointEvent)
        ]
        for event in (news or [each for each in scene.events if isinstance(each, Kill)])[-1:]:
            player = event.killer if isinstance(event, Kill) else event.player
            canvas.text(
                shortened(self._tell(event), 36), (POINTS - 14, y), self._color(player), 13, 1, rim=False
            )

    def _tell(self, event: Kill | FlagEvent | PointEvent) -> str:
        if isinstance(event, PointEvent):
            return f"{event.side if event.player is None else self._name(event.player)} won {event.point}"
        if isinstance(event, Kill):
            victim = self._name(event.victim)
            return (
                f"{victim} died"
                if event.killer in (None, event.victim)
                else f"{self._name(event.killer)} killed {victim}"
            )
        if event.player is None:
            return f"{event.side} flag {event.change}"
        return f"{self._name(event.player)} {event.change.replace('taken', 'took')} the {event.side} flag"
