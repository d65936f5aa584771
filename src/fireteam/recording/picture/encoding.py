"""Pictures and clips as the bytes of their files: PNG and GIF by Pillow, and MP4 by FFmpeg through PyAV."""

import io
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from fireteam.common.errors import InputError, install_extra
from fireteam.common.progress import Progress
from fireteam.recording.archive import Archive
from fireteam.recording.picture.canvas import Viewport
from fireteam.recording.picture.painter import Painter

MAX_CLIP_SECONDS = 3_600  # that it takes to watch
MAX_GIF_PIXELS = 400_000_000  # in all its frames, which are held in memory

_GIF_RATE, _MP4_RATE = 20, 30  # frames a second
_PALETTE_FRAMES = 6


class Excerpt(NamedTuple):
    """What to draw."""

    archive: Archive
    start: float
    end: float
    bot: int | None
    width: int
    speed: float
    on_progress: Progress

    @property
    def viewport(self) -> Viewport:
        return Viewport(self.archive.level, self.archive.head.rules, self.width)

    def times(self, rate: int) -> list[float]:
        if (seconds := (self.end - self.start) / self.speed) > MAX_CLIP_SECONDS:
            cause = f"the clip would last over the limit of {MAX_CLIP_SECONDS:,} seconds"
            raise InputError(cause, cure="Choose an earlier end or a higher speed")
        return [self.start + number * self.speed / rate for number in range(int(seconds * rate + 1e-6) + 1)]

    def frames(self, painter: Painter, times: list[float]) -> Iterator[Image.Image]:
        for done, time in enumerate(times):
            self.on_progress("frames", done, len(times))
            yield painter.paint(time)


def as_png(excerpt: Excerpt) -> bytes:
    """The last moment, with the paths since the first."""
    painter, file = Painter(excerpt.archive, excerpt.viewport, excerpt.bot), io.BytesIO()
    painter.paint(excerpt.end, excerpt.start if excerpt.start < excerpt.end else None).save(file, "png")
    return file.getvalue()


def as_gif(excerpt: Excerpt) -> bytes:
    times, viewport = excerpt.times(_GIF_RATE), excerpt.viewport
    if len(times) > (most := MAX_GIF_PIXELS // (viewport.size[0] * viewport.size[1])):
        cause = f"a GIF of this size can last {most // _GIF_RATE} seconds"
        raise InputError(cause, cure="Choose an earlier end, a higher speed or a smaller width, or use .mp4")
    painter, file = Painter(excerpt.archive, viewport, excerpt.bot), io.BytesIO()
    # With one palette and no dithering, what stands still is stored only once.
    palette = _palette([painter.paint(time) for time in times[:: len(times) // _PALETTE_FRAMES + 1]])
    frames = (
        each.quantize(palette=palette, dither=Image.Dither.NONE) for each in excerpt.frames(painter, times)
    )
    next(frames).save(file, "gif", save_all=True, append_images=frames, duration=1000 // _GIF_RATE, loop=0)
    return file.getvalue()


def _palette(frames: list[Image.Image]) -> Image.Image:
    """Some go by area, for smooth floors. The rest span all the colours, so that small things get theirs."""
    pixels = np.concatenate([np.asarray(frame) for frame in frames])
    by_area = Image.fromarray(pixels[::2, ::2]).quantize(110)
    distinct = [color for _, color in Image.fromarray(pixels).getcolors(2**24) or ()]
    by_kind = Image.fromarray(np.array([distinct], np.uint8)).quantize(144, Image.Quantize.MAXCOVERAGE)
    by_area.putpalette([*(by_area.getpalette() or ())[: 3 * 110], *(by_kind.getpalette() or ())[: 3 * 144]])
    return by_area


def as_mp4(excerpt: Excerpt) -> bytes:
    try:
        import av
    except ImportError:
        raise InputError("an MP4 needs PyAV", cure=install_extra("video", "av")) from None
    times, viewport, file = excerpt.times(_MP4_RATE), excerpt.viewport, io.BytesIO()
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("h264", _MP4_RATE, {"crf": "20", "preset": "veryfast"})
        stream.width, stream.height = viewport.size
        stream.pix_fmt = "yuv420p"  # which every player shows
        for frame in excerpt.frames(Painter(excerpt.archive, viewport, excerpt.bot), times):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.asarray(frame), format="rgb24")))
        container.mux(stream.encode())
    return file.getvalue()
