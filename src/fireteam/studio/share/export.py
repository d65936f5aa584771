"""`ft.export`."""

import os
from pathlib import Path

from msgspec import Struct

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place, choose
from fireteam.common.files import refuse_to_replace, write_file
from fireteam.common.progress import Progress
from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.reader import Recording
from fireteam.recording.times import as_seconds, clock

MAX_WIDTH = 3_840  # pixels
LEAST_WIDTH = 240
CLIP_SECONDS = 20  # that a clip takes to watch, unless it is given an end
KINDS = {".html": "text/html", ".mp4": "video/mp4", ".gif": "image/gif", ".png": "image/png"}


class ExportOptions(Struct, kw_only=True):
    start: float | str = 0.0
    end: float | str | None = None
    bot: str | None = None
    plans: bool = False
    width: int = 960
    speed: float = 1.0


@checked
def export(
    recording: Recording | str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    start: float | str = 0.0,
    end: float | str | None = None,
    bot: str | None = None,
    plans: bool = False,
    width: int = 960,
    speed: float = 1.0,
    force: bool = False,
    on_progress: Progress | None = None,
) -> Path:
    """Write a recording as a page, a clip or a picture, as `out` ends in .html, .mp4, .gif or .png.

    Times are game seconds, or text such as "1:30". `bot` names a player to single out.
    `plans` adds the Why panel to a page, and with it the text of plans and lines of Python.
    `width`, in pixels, is for clips and pictures, and `speed` for clips.
    """
    path = Path(out)
    if (kind := path.suffix.lower()) not in KINDS:
        raise InputError(
            "this cannot be exported to", Place(str(out)), "End its name in .html, .mp4, .gif or .png"
        )
    refuse_to_replace(path, force=force)
    archive = recording._archive if isinstance(recording, Recording) else Archive(recording)
    options = ExportOptions(start=start, end=end, bot=bot, plans=plans, width=width, speed=speed)
    write_file(path, render(archive, kind, options, on_progress), force=force)
    return path


def render(archive: Archive, kind: str, options: ExportOptions, on_progress: Progress | None = None) -> bytes:
    _check(kind, options)
    start, end = _span(archive, kind, options)
    ids = {seat.name: seat.id for seat in archive.roster}
    bot = choose("bot", options.bot, ids) if options.bot else None
    tell = on_progress or (lambda *_: None)
    if kind == ".html":
        from fireteam.studio.share.page import as_page

        return as_page(archive, start, end, bot, options.plans, tell)
    from fireteam.recording.picture import encoding  # only now, since it loads scipy

    encode = {".png": encoding.as_png, ".gif": encoding.as_gif, ".mp4": encoding.as_mp4}[kind]
    return encode(
        encoding.Excerpt(archive, start, end, ids.get(bot or ""), int(options.width), options.speed, tell)
    )


def _check(kind: str, options: ExportOptions) -> None:
    for name, least, most in (("width", LEAST_WIDTH, MAX_WIDTH), ("speed", 0.05, 100)):
        if not least <= (value := getattr(options, name)) <= most:
            raise InputError(f"{name} cannot be {value!r}", cure=f"Give a number from {least:,} to {most:,}")
    if options.plans and kind != ".html":
        raise InputError("only a page can show plans", cure="Export to .html, or leave them out")


def _span(archive: Archive, kind: str, options: ExportOptions) -> tuple[float, float]:
    place, last = Place(archive.path.name), archive.seconds
    if not next(archive.read(streams.FRAMES), None):
        raise InputError("the recording was cut off before its first tick", place, "Record it again")
    if (start := as_seconds(options.start, "start")) > last:
        raise InputError(
            f"the recording ends at {clock(last)}, before {clock(start)}", place, "Choose an earlier start"
        )
    usual = {".html": last, ".png": start}.get(kind, start + CLIP_SECONDS * options.speed)
    end = usual if options.end is None else as_seconds(options.end, "end")
    if end < start:
        raise InputError(f"the end, {options.end}, is before the start, {options.start}", cure="Swap them")
    return start, min(end, last)
