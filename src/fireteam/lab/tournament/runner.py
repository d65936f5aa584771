"""`ft.run_tournament`: play the matches that a folder lacks, storing each as it arrives."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place, install_extra
from fireteam.common.progress import Progress
from fireteam.game.settings import SIDES
from fireteam.isolation.workers import count_workers
from fireteam.lab.jobs.job import Job, Outcome
from fireteam.lab.jobs.pools import LocalPool, Pool, run_jobs
from fireteam.lab.results.rows import Row, Tournament
from fireteam.lab.tournament.file import read_tournament
from fireteam.lab.tournament.preflight import Preflight, check
from fireteam.lab.tournament.reports import begin_run
from fireteam.lab.tournament.schedule import Fixture, Schedule
from fireteam.lab.tournament.store import Store, StoredRows, claim, labelled
from fireteam.lab.validation import workers_for
from fireteam.worlds.catalogue import capabilities_of

if TYPE_CHECKING:
    from fireteam.lab.results.standings import Standings

Source = str | os.PathLike[str] | Tournament
OnResult = Callable[[Row], object]

_PASSES = 3  # through the schedule, if files keep changing under it


@dataclass(frozen=True)
class Results:
    """Iterate over it for the rows, which are read from disk one at a time."""

    folder: Path
    rows: StoredRows
    played: int  # in this run; the rest were stored already
    standings: "Standings | None"  # None with no report

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


@checked
def run_tournament(
    tournament: Source,
    out: str | os.PathLike[str],
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    forfeit_broken: bool = False,
    replay_forfeits: bool = False,
    force: bool = False,
    report: bool = True,
    on_progress: Progress | None = None,
    on_result: OnResult | None = None,
) -> Results:
    """Play the matches of a tournament file that the folder `out` lacks, then write its report there.

    They run on `jobs` processes (by default, one for each core), or on the Dask scheduler at `cluster`.
    With `forfeit_broken`, a team that cannot be loaded forfeits its matches instead of being an error.
    `replay_forfeits` gives the stored forfeits another try.
    `force` takes over a folder of another tournament.
    `on_result` gets each new row.
    """
    schedule, owner = prepare(tournament, jobs, cluster)
    _refuse_visible(schedule, Path(out))
    with claim(Path(out), owner, force) as store:
        run = Run(schedule, store, replay_forfeits, on_progress, on_result)
        try:
            for _ in range(_PASSES):
                if not next(run.pending(), None):
                    _begin(store, run.schedule)
                else:
                    with open_pool(run.schedule, store.folder, jobs, cluster) as pool:
                        preflight = check(pool, run.schedule, run.pending(), forfeit_broken)
                        store.set_owner(owner)
                        _begin(store, run.schedule)
                        run.play(pool, preflight)
                if not run.files_changed:
                    break
                run.reschedule()
            store.set_owner(owner)
            store.clear_recordings()
        except (KeyboardInterrupt, InputError):
            if run.played:
                with contextlib.suppress(InputError):  # the disk may be full
                    run.results(report)
            raise
        return run.results(report)


def _begin(store: Store, schedule: Schedule) -> None:
    if notice := begin_run(store, schedule):
        print(notice, file=sys.stderr, flush=True)


def _refuse_visible(schedule: Schedule, out: Path) -> None:
    for name, paths in schedule.readable.items():
        if any(out.resolve().is_relative_to((schedule.folder / path).resolve()) for path in paths):
            raise InputError(f"{name} could read the results here", Place(str(out)), "Choose another folder")


def prepare(tournament: Source, jobs: int | None, cluster: str | None) -> tuple[Schedule, Path | str]:
    """The schedule, and what tells this tournament's folder from another's."""
    if jobs is not None and cluster is not None:
        raise InputError("a cluster has its own number of workers", cure="Leave out --jobs or --cluster")
    if cluster is not None and not cluster.strip():
        raise InputError("the cluster's address is empty", cure="Give the one that `dask scheduler` prints")
    count_workers(jobs)
    if isinstance(tournament, Tournament):
        return Schedule(tournament), tournament.title
    return Schedule(read_tournament(Path(tournament))), Path(tournament).resolve()


def open_pool(
    schedule: Schedule, out: Path, jobs: int | None, cluster: str | None
) -> contextlib.closing[Pool]:
    if cluster is None:
        return contextlib.closing(LocalPool(schedule.folder, workers_for(schedule.base.world, jobs)))
    if capabilities_of(schedule.base.world).remote:
        raise InputError("a GameBots server plays one match at a time", cure="Leave out --cluster")
    try:
        from fireteam.lab.tournament.cluster import ClusterPool
    except ModuleNotFoundError:
        raise InputError("--cluster needs Dask", cure=install_extra("cluster", "distributed")) from None
    return contextlib.closing(ClusterPool(cluster, schedule, out))


class Run:
    """Plays what a store lacks of one schedule."""

    def __init__(
        self,
        schedule: Schedule,
        store: Store,
        replay_forfeits: bool,
        on_progress: Progress | None,
        on_result: OnResult | None,
    ) -> None:
        self._replay_forfeits = replay_forfeits
        self.schedule, self._store = schedule, store
        self._on_progress = on_progress or (lambda *_: None)
        self._on_result = on_result or (lambda _: None)
        self.played = 0
        self.files_changed = False  # since the schedule was made

    def pending(self) -> Iterator[Fixture]:
        return self._store.pending(self.schedule, self._replay_forfeits)

    def reschedule(self) -> None:
        self.schedule, self.files_changed = Schedule(self.schedule.tournament), False

    def play(self, pool: Pool, preflight: Preflight) -> None:
        total = len(self.schedule)
        done = total - sum(1 for _ in self.pending())
        self._on_progress("matches", done, total)
        for fixture, job, outcome in self._outcomes(pool, preflight.broken):
            row = self._keep(fixture, job, outcome, preflight.map_names.get(fixture.map, ""))
            done, self.played = done + 1, self.played + 1
            self._on_result(row)
            self._on_progress("matches", done, total)

    def _outcomes(self, pool: Pool, broken: dict[str, Outcome]) -> Iterator[tuple[Fixture, Job, Outcome]]:
        """A team that does not load is not tried again for each of its matches."""

        def absent(fixture: Fixture) -> list[tuple[str, Outcome]]:
            names = zip(SIDES, (fixture.red.name, fixture.blue.name), strict=True)
            return [(side, broken[name]) for side, name in names if name in broken]

        for fixture in filter(absent, self.pending()) if broken else ():
            side, outcome = absent(fixture)[0]
            outcome = msgspec.structs.replace(outcome, blamed=outcome.blamed and side)
            yield fixture, self.schedule.job(fixture), outcome
        jobs = ((each, self.schedule.job(each)) for each in self.pending() if not absent(each))
        yield from run_jobs(pool, jobs)

    def _keep(self, fixture: Fixture, job: Job, outcome: Outcome, map_name: str) -> Row:
        if changed := outcome.changed_file(self.schedule.digest):
            message = f"the worker's {changed} was not the one that the tournament began with"
            outcome, self.files_changed = Outcome(status="error", message=message), True
        row = labelled(outcome.as_row(job, map_name, fixture.skill), fixture, self.schedule)
        return self._store.keep(fixture.key, row, job, outcome)

    def results(self, report: bool) -> Results:
        folder, standings = self._store.folder, None
        rows = StoredRows(folder, self.schedule)
        if report:
            from fireteam.lab.report.write import write_report  # only now, since it loads scipy

            standings = write_report(folder, self.schedule.tournament.title, rows)
        return Results(folder, rows, self.played, standings)
