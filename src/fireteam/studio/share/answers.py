"""What the studio's server would answer about a stretch of a recording. `static/share/stored.js` reads it."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import asdict, replace

from fireteam.common.progress import Progress
from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.head import Ending
from fireteam.studio.watch import excerpts
from fireteam.studio.why.firings import all_firings
from fireteam.studio.why.moments import describe_moment, navigation_of
from fireteam.studio.why.plans import describe_plan

SPAN_SECONDS = 5  # as a page asks for them
MOMENTS_SECONDS = 20

Answers = Iterator[tuple[str, object]]  # each with its key


def for_watching(archive: Archive, start: float, end: float, plans: bool) -> Answers:
    """What a spectator sees. The events before `start` are kept, since the scoreboard counts them."""
    progress, ending = excerpts.progress(archive, 0.0), archive.ending
    if ending is None or end < archive.seconds:
        ending = Ending(None, "")
    elif not plans:
        ending = replace(ending, traceback="")
    highlights = [each for each in progress.highlights if each.time <= end]
    progress = replace(progress, edition=0, end=end, growing=False, ending=ending, highlights=highlights)
    excerpt = {"start": start, "cut": end < archive.seconds, "plans": plans}
    yield "opening", excerpts.opening(archive) | {"progress": progress, "excerpt": excerpt}
    for number in range(int(start // SPAN_SECONDS), int(end // SPAN_SECONDS) + 1):
        first, last = max(number * SPAN_SECONDS, start), min((number + 1) * SPAN_SECONDS, end)
        yield f"span {number * SPAN_SECONDS}", replace(excerpts.span(archive, first, last), edition=0)
    yield "radio", list(archive.read(streams.RADIO, start, end))
    for player in (None, *(seat.id for seat in archive.roster)):
        yield f"heat {'all' if player is None else player}", excerpts.heat(archive, player, start, end)


def for_asking_why(archive: Archive, start: float, end: float, on_progress: Progress) -> Answers:
    start = next((frame.time for frame in archive.read_back(streams.FRAMES, start)), start)
    players = [seat.id for seat in archive.roster]
    yield "log", [asdict(each) for each in archive.read(streams.LOG, start, end)]
    changes = archive.read(streams.PLANS, end=end)
    yield "plans", [(it.time, it.players, [describe_plan(plan) for plan in it.plans]) for it in changes]
    for player in players:
        yield f"navigation {player}", navigation_of(archive, player, start, end)
        yield f"firings {player}", all_firings(archive, player, start, end)
    times = [frame.time for frame in archive.read(streams.FRAMES, start, end)]
    done = 0
    # A bot's moments lie together, since those that follow each other differ little and so pack well.
    for number, group in itertools.groupby(times, lambda time: int(time // MOMENTS_SECONDS)):
        moments = defaultdict(list)
        for moment in filter(None, map(archive.moment, group)):
            for player in players:
                moments[player].append(describe_moment(archive, moment, player))
            on_progress("ticks", done := done + 1, len(times))
        yield from (
            (f"moments {player} {number * MOMENTS_SECONDS}", each) for player, each in moments.items()
        )
