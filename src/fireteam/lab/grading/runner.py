"""`ft.grade`: play the games that a folder lacks, then write the gradebook and the students' pages."""

import contextlib
import itertools
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place, UserCodeError
from fireteam.common.files import refuse_to_replace
from fireteam.common.progress import Progress
from fireteam.isolation.workers import count_workers
from fireteam.lab.grading import pages
from fireteam.lab.grading.games import Game, Games, refuse_among
from fireteam.lab.grading.marks import Grade, Played, Status, failed, fault_in, mark
from fireteam.lab.grading.rubric import Item, Rubric, read_rubric
from fireteam.lab.grading.submissions import Submission, find_submissions
from fireteam.lab.jobs.digests import relative
from fireteam.lab.jobs.job import Outcome
from fireteam.lab.jobs.pools import LocalPool, Pool, run_jobs
from fireteam.lab.results.rows import Row
from fireteam.lab.tournament.store import FILE, Store, claim

_STORE = "played"  # the folder of results, from which the pages are made


@dataclass(frozen=True)
class Gradebook:
    """Every student's grade."""

    grades: list[Grade]  # in the order of the students' names
    out_of: float
    played: int  # scenarios and matches in this run; the rest were stored already
    faults: list[str]  # why items could not be graded, for the teacher; one for each such item
    path: Path  # of the CSV file


@checked
def grade(
    rubric: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    submissions: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    replay_forfeits: bool = False,
    force: bool = False,
    on_progress: Progress | None = None,
) -> Gradebook:
    """Grade submissions against a rubric, and write a gradebook and a folder for each student into `out`.

    It plays only what `out` lacks, on `jobs` processes (by default, one for each core).
    `submissions` replaces the folder that the rubric names.
    `replay_forfeits` gives code that failed or ran out of time another try.
    `force` takes over a folder of another rubric.
    """
    workers, path, out = count_workers(jobs), Path(rubric), Path(out)
    found = read_rubric(path)
    if submissions is not None:
        found = found._replace(submissions=Path(submissions))
    refuse_among(found, path)
    refuse_among(found, out)
    handed_in = find_submissions(found)
    games = Games(found, handed_in)
    with _claimed(out, path.resolve(), force) as store:
        run = _Run(found, games, store, on_progress or (lambda *_: None))
        with contextlib.closing(LocalPool(found.folder, workers)) as pool:
            run.play(pool, [each for each in handed_in if each.team], replay_forfeits)
        names = pages.folder_names(each.student for each in handed_in)
        grades = [run.grade(each, out / pages.STUDENTS / names[each.student]) for each in handed_in]
        pages.write_gradebook(out, found, grades)
        store.clear_recordings()
    return Gradebook(grades, found.out_of, run.played, list(run.faults.values()), out / pages.GRADEBOOK)


@contextlib.contextmanager
def _claimed(out: Path, rubric: Path, force: bool) -> Iterator[Store]:
    if not os.path.exists(out / _STORE / FILE):
        refuse_to_replace(out / pages.GRADEBOOK, out / pages.STUDENTS, force=force)
    with claim(out / _STORE, rubric, force=True) as store:
        if not force and not store.may_be_owned_by(rubric):
            cause = f"the folder belongs to another rubric, {store.owners()[0]}"
            raise InputError(cause, Place(str(out)), "Choose another folder, or pass --force to take it over")
        store.set_owner(rubric)
        yield store


class _Run:
    def __init__(self, rubric: Rubric, games: Games, store: Store, on_progress: Progress) -> None:
        self._rubric, self._games, self._store, self._on_progress = rubric, games, store, on_progress
        self.played = 0
        self.faults: dict[Place, str] = {}

    def play(self, pool: Pool, submissions: list[Submission], replay_forfeits: bool) -> None:
        """Each team is first loaded alone, so that one which hangs there costs its time only once."""
        settled = ("ok",) if replay_forfeits else ("ok", "forfeit")

        def status(game: Game) -> str | None:
            found = self._store.status_of(game.key, self._games.digest, game.job.record)
            return found if found in settled else None

        wanted = [
            (item, loading, [game for game in self._games.of(each, item) if not status(game)])
            for each in submissions
            for item in self._rubric.items
            if status(loading := self._games.loading(each, item)) != "forfeit"
        ]
        for item in {item.place: item for item, _, lacking in wanted if lacking}.values():
            self._try(pool, item)
        self._run(pool, "submissions", (loading for _, loading, _ in wanted if not status(loading)))
        loaded = (lacking for _, loading, lacking in wanted if status(loading) == "ok")
        self.played = self._run(pool, "games", itertools.chain.from_iterable(loaded))

    def _try(self, pool: Pool, item: Item) -> None:
        """One item at a time, so that only the first compiles kernels or builds a map's graph."""
        [(_, _, outcome)] = run_jobs(pool, [(None, self._games.trial(item))])
        if outcome.traceback:
            raise UserCodeError(f"{item.place}: {outcome.message}", outcome.traceback)
        if outcome.status != "ok":
            raise InputError(outcome.message, item.place)

    def _run(self, pool: Pool, stage: str, games: Iterable[Game]) -> int:
        distinct = {game.key: game for game in games}.values()
        outcomes = run_jobs(pool, ((game, game.job) for game in distinct))
        for done, (game, _, outcome) in enumerate(outcomes, 1):
            self._keep(game, outcome)
            self._on_progress(stage, done, len(distinct))
        return len(distinct)

    def _keep(self, game: Game, outcome: Outcome) -> None:
        if changed := outcome.changed_file(self._games.digest):
            outcome = Outcome(status="error", message=f"{changed} changed during the run")
        elif outcome.status != "ok" and outcome.blamed != game.side:
            # The recording would hold the traceback, which quotes the teacher's files.
            outcome = structs.replace(outcome, status="error", blamed=None, recording=b"")
        row = outcome.as_row(game.job, outcome.result.map if outcome.result else "", skill=0)
        self._store.keep(game.key, structs.replace(row, figures=None), game.job, outcome)

    def _loading(self, submission: Submission, item: Item) -> Row:
        return self._store.row(self._games.loading(submission, item).key)

    def grade(self, submission: Submission, folder: Path) -> Grade:
        """It also writes the student's folder."""
        marks, games, broken = [], list[list[Played]](), None
        for item in self._rubric.items:
            games.append([])
            if not submission.team:
                marks.append(failed(item, "there was nothing to grade"))
            elif (loading := self._loading(submission, item)).status == "forfeit":
                marks.append(failed(item, "the submission could not be loaded"))
                broken = self._as_seen_by(submission, loading)
            else:
                rows = [Played("red", loading)] if loading.status == "error" else self._rows(submission, item)
                games[-1] = [Played(side, self._as_seen_by(submission, row)) for side, row in rows]
                marks.append(mark(item, games[-1]))
                for fault in filter(None, (fault_in(item, row) for _, row in rows)):
                    self.faults.setdefault(
                        item.place, f"{item.place}: while grading {submission.student!r}:\n{fault}"
                    )
        notes = submission.notes.copy()
        status: Status = "graded" if submission.team else "unusable" if submission.own else "missing"
        total: float | None = round(sum(each.points for each in marks), 6)
        if broken:
            status = "broken"
            notes.append(f"It could not be loaded: {re.sub('^red ', 'it ', broken.message)}")
        if ungraded := [str(number) for number, each in enumerate(marks, 1) if each.passed is None]:
            status, total = "incomplete", None
            notes.append(f"These items could not be graded: {', '.join(ungraded)}.")
        grade = Grade(submission.student, status, total, marks, " ".join(notes), folder / pages.PAGE)
        pages.write_student(self._rubric, grade, games, broken, self._store.folder)
        return grade

    def _rows(self, submission: Submission, item: Item) -> list[Played]:
        return [Played(game.side, self._store.row(game.key)) for game in self._games.of(submission, item)]

    def _as_seen_by(self, submission: Submission, row: Row) -> Row:
        """With files named from the student's own folder."""
        assert submission.team
        home = submission.team.parent
        prefixes = (os.path.join(each, "") for each in (home, Path(relative(home, self._rubric.folder))))
        strip = re.compile("|".join(map(re.escape, prefixes))).sub
        return structs.replace(row, message=strip("", row.message), traceback=strip("", row.traceback))
