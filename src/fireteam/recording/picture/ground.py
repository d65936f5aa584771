"""What stands still: floors shaded by height, their edges, and lifts, pads and hazards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from PIL.ImageColor import getrgb
from scipy import ndimage

from fireteam.recording.head import Device, Level, Rules
from fireteam.recording.picture import colors
from fireteam.recording.picture.canvas import POINTS, Canvas, Viewport

_LEAST_RANGE = 8  # half heights of a body that the shades span, so that a flat level is of a middle one
_TINT = 0.26  # share of the width over which a side's colour spreads from its base


def draw_ground(level: Level, rules: Rules, viewport: Viewport, heights: NDArray[np.float32]) -> Image.Image:
    is_floor, density = np.isfinite(heights), viewport.density
    low, high = (heights[is_floor].min(), heights[is_floor].max()) if is_floor.any() else (0.0, 0.0)
    span = max(high - low, _LEAST_RANGE * rules.half_height, 1.0)
    filled = np.where(is_floor, heights, low - span)
    image = Image.new("RGB", heights.shape[::-1], colors.GROUND)
    image.paste("#151b27", _mask(ndimage.maximum_filter(is_floor, round(12 * density))))
    shades = colors.ramp(colors.HEIGHTS, 0.5 + (filled - (low + high) / 2) / span)
    image.paste(Image.fromarray(shades.astype(np.uint8)), _mask(is_floor))
    for side, base in level.bases.items():
        x, y = viewport.at(base)
        rows, columns = np.ogrid[: heights.shape[0], : heights.shape[1]]
        nearness = 1 - np.hypot(columns / density - x, rows / density - y) / (_TINT * POINTS)
        image.paste(getrgb(colors.of_side(side)), _mask(0.26 * is_floor * nearness.clip(0) ** 1.6))
    shaded = ndimage.maximum_filter(filled, round(7 * density)) - filled > 1.5 * rules.half_height
    shadow = _mask(0.45 * shaded).filter(ImageFilter.GaussianBlur(1.5 * density))
    image.paste("#04060a", _mask(np.asarray(shadow) / 255 * shaded * is_floor))
    drop = filled - ndimage.minimum_filter(filled, 2 * max(round(0.6 * density), 1) + 1)
    at_the_rim = ndimage.minimum_filter(is_floor, 2 * max(round(0.9 * density), 1) + 1) != is_floor
    image.paste(colors.WALL, _mask(np.maximum(0.7 * at_the_rim, 0.4 * (drop > rules.half_height))))
    for device in level.devices:
        if device.kind != "hazard" or device.high[2] >= low - 2 * rules.half_height:  # else it is a pit's
            _draw_device(Canvas(image, density), viewport, device)
    return image


def _mask(opacities: NDArray[Any]) -> Image.Image:
    return Image.fromarray((255.0 * opacities).astype(np.uint8))


def _draw_device(canvas: Canvas, viewport: Viewport, device: Device) -> None:
    color = colors.DEVICES.get(device.kind, colors.NEUTRAL)
    (left, top), (right, bottom) = viewport.at(device.low), viewport.at(device.high)
    fill, rim = colors.faded(color, 0.16), colors.faded(color, 0.25 if device.kind == "hazard" else 0.6)
    if device.target:
        canvas.circle(((left + right) / 2, (top + bottom) / 2), max(abs(right - left) / 2, 4), fill, rim, 1.2)
    else:
        canvas.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], fill, rim)
