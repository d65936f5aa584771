"""Heat maps of movement and deaths, over the floor plan that came with the results."""

import base64
import io
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from matplotlib import colormaps, image
from numpy.typing import NDArray

from fireteam.game.settings import SIDES
from fireteam.lab.report.page import Picture
from fireteam.match.floor_plan import SHADES
from fireteam.match.metrics import HEAT_CELL, Figures, heat_shape, unpack

_GROUND = "#141a25"
_MARKS = {"red": "#ff5252", "blue": "#4d9fff"}
_PALETTES = {"movement": ("viridis", 0.3), "deaths": ("inferno", 0.4)}  # and where on it the least count lies
_HOTTEST = 98  # the percentile of the cells in use that gets the last colour


class MapHeat:
    """All that happened on one map."""

    def __init__(self, figures: Figures) -> None:
        self.floor, self.marks = figures.floor, dict(figures.marks)
        self.teams: dict[str, None] = {}
        shape = heat_shape(self.floor)
        self._counts = defaultdict[tuple[str, str, str], NDArray[np.int64]](lambda: np.zeros(shape, np.int64))
        shades = self.floor.shades()
        grey = 62 + 60 * (shades.astype(float) - 1) / (SHADES - 1)
        self._floor_picture = _png(np.dstack([grey, grey + 6, grey + 18, 255 * (shades > 0)]))

    def add(self, figures: Figures, side: str, team: str) -> None:
        if figures.floor == self.floor:  # a live server may have changed its map under the same name
            self.teams[team] = None
            self.marks |= figures.marks
            self._counts["movement", side, team] += unpack(figures.heat[side].movement, self.floor)
            self._counts["deaths", side, team] += unpack(figures.heat[side].deaths, self.floor)

    def pictures(self, teams: Iterable[str]) -> list[Picture]:
        pictures, teams = [], list(teams)
        for kind in _PALETTES:
            for side in SIDES:
                counts = np.sum([self._counts[kind, side, team] for team in teams], axis=0)
                what = "Movement" if kind == "movement" else f"{counts.sum():,} deaths"
                pictures.append(Picture(self._draw(counts, kind).encode(), "svg+xml", f"{what} as {side}"))
        return pictures

    def _draw(self, counts: NDArray[np.int64], kind: str) -> str:
        floor, (palette, least) = self.floor, _PALETTES[kind]
        hottest = np.percentile(counts[counts > 0], _HOTTEST) if counts.any() else 1
        warmth = np.sqrt(np.minimum(counts / hottest, 1)).round(1)  # few colours make a small file
        colours = colormaps[palette](least + (1 - least) * warmth) * 255
        colours[..., 3] = (counts > 0) * np.minimum(90 + 330 * warmth, 240)
        rows, columns = (HEAT_CELL * length for length in counts.shape)
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {floor.columns} {floor.rows}">',
            f'<rect width="100%" height="100%" fill="{_GROUND}"/>',
            f'<image width="{floor.columns}" height="{floor.rows}" style="image-rendering:pixelated" '
            f'href="{self._floor_picture}"/>',
            f'<image y="{floor.rows - rows}" width="{columns}" height="{rows}" href="{_png(colours)}"/>',
        ]
        for name, (x, y) in self.marks.items():
            parts.append(
                f'<circle cx="{(x - floor.left) / floor.cell:.1f}" '
                f'cy="{floor.rows - (y - floor.bottom) / floor.cell:.1f}" r="1.9" '
                f'fill="{_MARKS.get(name, "none")}" stroke="#fff" stroke-width=".6"/>'
            )
        return "".join(parts) + "</svg>"


def _png(colours: NDArray[np.float64]) -> str:
    buffer = io.BytesIO()
    pixels = (colours * (colours[..., 3:] > 0)).astype(np.uint8)
    image.imsave(buffer, pixels[::-1].copy(), format="png", metadata={"Software": None})  # type: ignore[dict-item]
    return f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"
