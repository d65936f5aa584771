"""Where the level lies in a picture, and strokes on it. Lengths are in points, 960 to its width."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFont

from fireteam.recording.head import Level, Rules
from fireteam.recording.picture.colors import GROUND

POINTS = 960
BAR = 40  # the height of the score's
_MARGIN = 22
_BEYOND = 4  # body radii by which floor may reach past the graph
_LEAST_HEIGHT = 220
_FINEST = 3000  # pixels across, beyond which no smoothing is needed

Spot = tuple[float, float]


class Viewport:
    """The whole level, with its long side across, turned as in the studio."""

    def __init__(self, level: Level, rules: Rules, width: int) -> None:
        places = np.array([*level.nodes, *(spot.position for spot in level.spots)] or [(0, 0, 0)], float)
        reach = max(_BEYOND * rules.radius, 1.0)
        low, high = places.min(axis=0)[:2] - reach, places.max(axis=0)[:2] + reach
        down, across = sorted((high - low).tolist())
        self.scale: float = (POINTS - 2 * _MARGIN) / across  # points to a unit
        self.height = BAR + max(down * self.scale + 2 * _MARGIN, _LEAST_HEIGHT)
        is_turned = high[1] - low[1] > high[0] - low[0]
        self._axes = self.scale * np.array([[0, 1], [1, 0]] if is_turned else [[1, 0], [0, -1]])
        self._origin = np.array([POINTS, self.height + BAR]) / 2 - (low + high) / 2 @ self._axes
        self.size = width // 2 * 2, round(self.height * width / POINTS / 2) * 2  # video needs even sides
        self.smoothing = 2 if 2 * width <= _FINEST else 1  # it is drawn larger, and reduced
        self.density = self.smoothing * self.size[0] / POINTS  # pixels to a point, while drawing

    def at(self, position: Sequence[float]) -> Spot:
        x, y = self.all_at(position).tolist()
        return x, y

    def all_at(self, positions: ArrayLike) -> NDArray[Any]:
        spots: NDArray[Any] = np.asarray(positions, float)[..., :2] @ self._axes + self._origin
        return spots

    def under(self, pixels: NDArray[Any]) -> NDArray[Any]:
        """The world's x and y."""
        places: NDArray[Any] = (pixels / self.density - self._origin) @ np.linalg.inv(self._axes)
        return places


class Canvas:
    """Colours are `#rrggbb`, or `#rrggbbaa` to blend."""

    def __init__(self, image: Image.Image, density: float) -> None:
        self.image, self._density, self._draw = image, density, ImageDraw.Draw(image, "RGBA")

    def line(self, spots: Sequence[Spot], color: str, width: float) -> None:
        if len(spots) > 1:
            self._draw.line(self._pixels(spots), color, max(round(width * self._density), 1))

    def polygon(self, spots: Sequence[Spot], fill: str, rim: str = "", width: float = 1.0) -> None:
        self._draw.polygon(self._pixels(spots), fill)
        if rim:
            self.line([*spots, spots[0]], rim, width)

    def circle(self, centre: Spot, radius: float, fill: str = "", rim: str = "", width: float = 1.0) -> None:
        (x, y), radius = centre, min(radius, 4 * POINTS)
        box = self._pixels([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.ellipse(box, fill or None, rim or None, max(round(width * self._density), 1))

    def box(self, corner: Spot, width: float, height: float, fill: str, radius: float = 0.0) -> None:
        x, y = corner
        box = self._pixels([corner, (x + width, y + height)])
        self._draw.rounded_rectangle(box, round(radius * self._density), fill)

    def text(
        self, text: str, spot: Spot, color: str, size: float, align: float = 0.5, rim: bool = True
    ) -> float:
        """Gives its width. `align` is 0 for text that starts at the spot, and 1 for text that ends there."""
        sprite = _lettering(text, color, max(round(size * self._density), 1), rim)
        [(x, y)] = self._pixels([spot])
        self.image.paste(sprite, (round(x - align * sprite.width), round(y - sprite.height / 2)), sprite)
        return sprite.width / self._density

    def _pixels(self, spots: Sequence[Spot]) -> list[Spot]:
        """A bot may draw anywhere, and Pillow takes time for what lies outside too."""
        far = 8.0 * POINTS
        return [
            (min(max(x, -far), far) * self._density, min(max(y, -far), far) * self._density) for x, y in spots
        ]


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


@functools.lru_cache(maxsize=512)
def _lettering(text: str, color: str, pixels: int, has_rim: bool) -> Image.Image:
    font, rim = _font(pixels), math.ceil(pixels / 8)
    size = math.ceil(font.getlength(text)) + 2 * rim, 2 * pixels
    sprite = Image.new("RGBA", size, f"{GROUND if has_rim else color}00")
    ImageDraw.Draw(sprite).text(
        (rim, pixels), text, color, font, "lm", stroke_width=rim * has_rim, stroke_fill=f"{GROUND}d0"
    )
    return sprite


@functools.cache
def _font(pixels: int) -> ImageFont.FreeTypeFont:
    """The one that comes with matplotlib, so that a picture is the same on every machine."""
    import matplotlib

    return ImageFont.truetype(f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans-Bold.ttf", pixels)
