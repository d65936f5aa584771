"""What a bot draws on the map."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from fireteam.bots.bot import Bot
from fireteam.geometry.places import FAR, as_number, as_point
from fireteam.recording.capture.plain import as_text, xyz
from fireteam.recording.records import DRAWING_SECONDS, Drawing

MAX_DRAWINGS = 200  # that one bot shows at once
MAX_PLACES = 2_000  # in all of them

_COLOR = "#ffb340"
_HEAT_RADIUS = 5  # body radii


@dataclass
class _Shown:
    drawing: Drawing  # its latest record
    seconds: float
    end: float | None = None  # known once it has been recorded


class DrawingWatch:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._shown: list[_Shown] = []  # the oldest first
        self._places = 0

    def draw(
        self, kind: str, places: Any, label: object, color: Any, radius: object, seconds: object
    ) -> None:
        """Past the limits, the oldest drawings make way."""
        if not 0 <= (reach := as_number(radius, "radius")) < FAR:
            raise ValueError(f"radius must be a distance, not {radius!r}")
        if not (lasting := as_number(seconds, "seconds")) >= 0:
            raise ValueError(f"seconds must be 0 or more, not {seconds!r}")
        places = places.items() if kind == "heat" and isinstance(places, Mapping) else places
        if len(given := list(itertools.islice(places, MAX_PLACES + 1))) > MAX_PLACES:
            raise ValueError(f"it has over {MAX_PLACES:,} places")
        values = []
        if kind == "heat":
            finite = [(place, value) for place, value in given if math.isfinite(value)]
            given, values = [place for place, _ in finite], [float(f"{value:.4g}") for _, value in finite]
            reach = reach or _HEAT_RADIUS * self._bot.rules.movement.radius
        points = [xyz(as_point(place)) for place in given]
        new = Drawing(0.0, self._bot.id, 0.0, kind, points, values, as_text(label), _as_hex(color), reach)
        if kind == "heat":
            self._keep([each for each in self._shown if each.drawing.kind != kind])
        self._shown.append(_Shown(new, lasting))
        self._places += len(points)
        while len(self._shown) > MAX_DRAWINGS or self._places > MAX_PLACES:
            self._places -= len(self._shown.pop(0).drawing.places)

    def take(self, now: float) -> list[Drawing]:
        """Those that are new, and those that outlast their latest record."""
        taken = []
        for each in self._shown:
            if each.end is None or each.drawing.until <= now < each.end:
                each.end = each.end or now + each.seconds
                each.drawing = replace(each.drawing, time=now, until=min(each.end, now + DRAWING_SECONDS))
                taken.append(each.drawing)
        self._keep([each for each in self._shown if each.end and each.end > now])
        return taken

    def _keep(self, shown: list[_Shown]) -> None:
        self._shown, self._places = shown, sum(len(each.drawing.places) for each in shown)


def _as_hex(color: str) -> str:
    from PIL.ImageColor import getrgb  # only now, since most bots draw nothing

    return "#{:02x}{:02x}{:02x}".format(*(min(part, 255) for part in getrgb(color or _COLOR)))
