"""The studio's colours, which `studio/static/watch/colors.js` also has."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.ImageColor import getrgb

GROUND, PANEL, WALL = "#0b0e14", "#11151d", "#b4c6de"
WHITE, NEUTRAL, ACCENT, SPARK = "#f4f7fc", "#a0abbd", "#ffb340", "#ffe9b8"
HEIGHTS = "#1a2335", "#273650", "#3a4e69", "#566e86"
HEATS = "#4a2a8a", "#b5367a", "#f8763c", "#fdd663", "#fffbd8"
SIDES = {
    "red": "#ff5f66",
    "blue": "#55a4ff",
    "green": "#45cf7c",
    "gold": "#f5d142",
    "purple": "#b286ff",
    "orange": "#ff9640",
    "cyan": "#52e3f2",
    "pink": "#ff9bd2",
    "lime": "#bdf04f",
    "brown": "#c29468",
    "teal": "#2fb8a6",
    "navy": "#7d86f0",
    "olive": "#adb052",
    "maroon": "#d1548a",
    "silver": "#d3d9e3",
    "coral": "#ffab94",
}
ITEMS = {"weapon": "#f2c98f", "health": "#56d69a", "armor": "#6fd3e6", "powerup": "#d79bff"}
DEVICES = {"lift": "#f5d142", "pad": "#52e3f2", "teleport": "#d79bff", "hazard": "#ff6a3d"}


def of_side(side: str | None) -> str:
    return SIDES.get(side or "", NEUTRAL)


def of_health(health: int) -> str:
    return "#56d69a" if health > 60 else "#f0cb5a" if health > 30 else "#ff7a80"


def of_heat(shares: NDArray[Any]) -> list[str]:
    """The coldest is nearly clear."""
    shades = zip(ramp(HEATS, shares).astype(np.uint8), shares.tolist(), strict=True)
    return [faded(f"#{bytes(shade).hex()}", min(0.18 + 2 * share, 0.75)) for shade, share in shades]


def faded(color: str, opacity: float) -> str:
    return f"{color}{round(255 * min(max(opacity, 0.0), 1.0)):02x}"


def ramp(stops: Sequence[str], shares: NDArray[Any]) -> NDArray[np.float32]:
    """Red, green and blue along a new last axis, for shares from 0 to 1."""
    parts, at = np.array([getrgb(stop) for stop in stops]).T, np.linspace(0, 1, len(stops))
    return np.stack([np.interp(shares, at, part) for part in parts], axis=-1, dtype=np.float32)
