"""`--dry-run`: check a tournament, count its matches, and guess its time from a few short ones."""

import functools
import math
import os
import random
import statistics
from collections.abc import Iterator
from pathlib import Path

import msgspec

from fireteam.lab.jobs.pools import Pool, run_jobs
from fireteam.lab.tournament.preflight import check
from fireteam.lab.tournament.reports import replay_notice
from fireteam.lab.tournament.runner import Source, open_pool, prepare
from fireteam.lab.tournament.schedule import Fixture, Schedule
from fireteam.lab.tournament.store import Store
from fireteam.worlds.catalogue import capabilities_of

_SAMPLES = 6  # matches
_SAMPLE_MINUTES = 1.0  # of game time


class Forecast(msgspec.Struct, frozen=True):
    teams: list[str]
    matches: int
    to_play: int
    workers: int
    seconds: float | None  # if every match runs to its time limit; None if no sample ended
    notice: str | None = None  # of results that another version of Fireteam stored


def forecast(
    tournament: Source,
    out: str | os.PathLike[str] | None,
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    forfeit_broken: bool = False,
    replay_forfeits: bool = False,
    force: bool = False,
) -> Forecast:
    """Nothing is stored."""
    schedule, owner = prepare(tournament, jobs, cluster)
    with Store(Path(out or os.devnull)) as store:
        if not force:
            store.check_owner(owner)
        pending = functools.partial(store.pending, schedule, replay_forfeits)
        to_play, notice = sum(1 for _ in pending()), replay_notice(store, schedule)
        if not to_play:
            return Forecast(list(schedule.entries), len(schedule), 0, 0, 0.0)
        # Under a name of its own, lest it replace the files of a run that is using the cluster.
        with open_pool(schedule, store.folder / f"dry run {os.getpid()}", jobs, cluster) as pool:
            broken = check(pool, schedule, pending(), forfeit_broken).broken.keys()

            def playable() -> Iterator[Fixture]:
                return (each for each in pending() if not broken & {each.red.name, each.blue.name})

            count, workers = sum(1 for _ in playable()), max(1, pool.width())
            if capabilities_of(schedule.base.world).remote or schedule.base.realtime:
                lengths = [schedule.base.seconds]
            else:
                chosen = set(random.Random(0).sample(range(count), min(count, _SAMPLES)))
                lengths = _time(pool, schedule, [each for n, each in enumerate(playable()) if n in chosen])
    seconds = math.ceil(count / workers) * statistics.fmean(lengths) if lengths else None if count else 0.0
    return Forecast(list(schedule.entries), len(schedule), to_play, workers, seconds, notice)


def _time(pool: Pool, schedule: Schedule, fixtures: list[Fixture]) -> list[float]:
    """The real seconds that each would take in full."""
    minutes = min(schedule.base.minutes, _SAMPLE_MINUTES)
    jobs, short = map(schedule.job, fixtures), {"minutes": minutes}
    samples = [(None, msgspec.structs.replace(job, settings=job.settings | short)) for job in jobs]
    lengths = []
    for _, _, outcome in run_jobs(pool, samples):
        if (result := outcome.result) and result.game_seconds:
            lengths.append(outcome.seconds * schedule.base.seconds / result.game_seconds)
    return lengths
