"""A picture of a match from above."""

import math

import numpy as np
from numpy.typing import NDArray

from fireteam.geometry.vec import Triple
from fireteam.match.floor_plan import SHADES, floor_plan
from fireteam.match.match import Match

Frame = NDArray[np.uint8]
_Colour = tuple[int, int, int]

PIXELS = 512  # along each side, on every map, since a video's frames must be alike

_GROUND, _WHITE, _SHOT = (20, 26, 37), (240, 240, 240), (255, 210, 90)
_SIDES = {"red": (255, 82, 82), "blue": (77, 159, 255)}
_OTHERS = (110, 210, 130)


def draw(match: Match) -> Frame:
    view, canvas = match.world.overview(), _Canvas(match)
    for each in view.markers:
        canvas.circle(each.position, max(each.radius / canvas.scale, 6), _colour(each.side), thickness=2)
    for point in view.points.values():
        if point.position:
            canvas.circle(point.position, 11, _colour(point.owner), thickness=3)
    for player in view.players:
        (x, y, z), nose = player.position, 6 * canvas.scale
        canvas.circle(player.position, 5, _colour(player.side))
        canvas.circle((x + nose * math.cos(player.yaw), y + nose * math.sin(player.yaw), z), 2, _WHITE)
    for flag in view.flags.values():
        if flag.position:
            canvas.circle(flag.position, 10, _colour(flag.side), thickness=3)
    for missile in view.missiles:
        canvas.circle(missile.position, 2, _SHOT)
    return canvas.pixels[::-1].copy()


def _colour(side: str | None) -> _Colour:
    return _SIDES.get(side, _OTHERS) if side else _WHITE


class _Canvas:
    """It begins with the floor, lighter where it is higher. Its rows go from the bottom."""

    def __init__(self, match: Match) -> None:
        plan = floor_plan(match.world.briefing.level)
        cells = max(plan.columns, plan.rows)
        self.scale = plan.cell * cells / PIXELS  # units in a pixel
        across, up = (cells - plan.columns) // 2, (cells - plan.rows) // 2
        self._left, self._bottom = plan.left - across * plan.cell, plan.bottom - up * plan.cell
        shades = np.zeros((cells, cells), np.uint8)
        shades[up : up + plan.rows, across : across + plan.columns] = plan.shades()
        greys = ((grey, grey + 6, grey + 18) for grey in np.linspace(62, 122, SHADES))
        cell_at = np.arange(PIXELS) * cells // PIXELS
        self.pixels: Frame = np.array([_GROUND, *greys], np.uint8)[shades][cell_at][:, cell_at]

    def circle(self, centre: Triple, radius: float, colour: _Colour, thickness: float = math.inf) -> None:
        """In pixels. With a thickness, it is a ring."""
        x, y = (centre[0] - self._left) / self.scale, (centre[1] - self._bottom) / self.scale
        rows, columns = (
            slice(*np.clip([at - radius, at + radius + 1], 0, PIXELS).astype(int)) for at in (y, x)
        )
        up, across = np.ogrid[rows, columns]
        distance = np.hypot(up - y, across - x)
        self.pixels[rows, columns][(distance <= radius) & (distance > radius - thickness)] = colour
