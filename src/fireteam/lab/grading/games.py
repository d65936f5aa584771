"""The jobs that a rubric asks for, each with a key that changes whenever its result could."""

from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from fireteam.common.errors import InputError, Place
from fireteam.game.settings import other_side
from fireteam.lab.grading.rubric import Item, Rubric
from fireteam.lab.grading.submissions import Submission
from fireteam.lab.jobs.digests import digest, fingerprint, own_version, relative
from fireteam.lab.jobs.job import Job, is_path
from fireteam.lab.results.rows import Entry
from fireteam.lab.tournament.file import placing
from fireteam.lab.tournament.schedule import locate_map
from fireteam.loading.contents import Contents, own_files

_IDLE = Entry("", "")


class Game(NamedTuple):
    """Items that differ only in what they ask of the result have the same keys, and so share their games."""

    key: str
    job: Job
    side: str  # the student's


class _Part(NamedTuple):
    """A submission, or the teacher's side of an item."""

    files: list[str]
    readable: list[str]  # for its team, in a sandbox
    key: str


class Games:
    """It takes each file as it was when first seen."""

    def __init__(self, rubric: Rubric, submissions: list[Submission]) -> None:
        self._rubric, self._folder = rubric, rubric.folder
        self._digests: dict[str, str] = {}
        self._items = {item.place: self._survey_item(item) for item in rubric.items}
        self._students = {
            each.student: self._survey(each.team, each.own) for each in submissions if each.team
        }

    def digest(self, name: str) -> str:
        if name not in self._digests:
            self._digests[name] = digest(self._folder / name)
        return self._digests[name]

    def trial(self, item: Item) -> Job:
        """One tick with no student, which shows whether the teacher's files load."""
        part = self._items[item.place]
        return Job(
            task="open",
            red=_IDLE,
            blue=item.opponent,
            settings=item.settings | {"seed": item.seeds[0]},
            scenario=item.scenario,
            readable=_if_sandboxed(item, {"blue": part.readable}),
        )

    def loading(self, submission: Submission, item: Item) -> Game:
        """The student's team alone. Only the mode and the limits bear on that."""
        student = self._students[submission.student]
        names = ("mode", "isolation", "timeout_seconds", "memory_mb")
        settings = {name: item.settings[name] for name in names if name in item.settings} | {"seed": 0}
        job = Job(
            task="load",
            red=self._entry(submission),
            blue=_IDLE,
            settings=settings,
            files=student.files,
            readable=_if_sandboxed(item, {"red": student.readable}),
        )
        return Game(fingerprint(own_version(), student.key, repr(settings)), job, "red")

    def of(self, submission: Submission, item: Item) -> list[Game]:
        student, teacher = self._students[submission.student], self._items[item.place]
        entry, games = self._entry(submission), []
        for seed in item.seeds:
            for side in item.sides:
                red, blue = (entry, item.opponent) if side == "red" else (item.opponent, entry)
                job = structs.replace(
                    self.trial(item),
                    task="play",
                    red=red,
                    blue=blue,
                    settings=item.settings | {"seed": seed},
                    files=student.files + teacher.files,
                    readable=_if_sandboxed(
                        item, {side: student.readable, other_side(side): teacher.readable}
                    ),
                    record=True,
                )
                games.append(Game(fingerprint(student.key, teacher.key, side, str(seed)), job, side))
        return games

    def _entry(self, submission: Submission) -> Entry:
        assert submission.team
        return Entry("student", relative(submission.team, self._folder))

    def _survey(self, team: Path, own: list[Path]) -> _Part:
        files = self._names(Contents(team, self._folder).files)
        key = fingerprint(relative(team, self._folder), *files, *map(self.digest, files))
        return _Part(files, self._names(set(own)), key)

    def _survey_item(self, item: Item) -> _Part:
        folder, checked = self._folder, item.checked
        with placing(item.place):
            map_files, map_key = locate_map(checked.map or checked.traits.default_map, folder, checked)
        paths = {*map_files, *(path for name in item.files for path in Contents(folder / name, folder).files)}
        for path in sorted(paths):
            refuse_among(self._rubric, path)
        opponent = folder / item.opponent.source
        readable = own_files(opponent, set(), folder) if is_path(item.opponent.source) else []
        files, settings = self._names(paths), [each for each in item.settings.items() if each[0] != "seed"]
        words = own_version(), map_key, item.scenario, item.opponent.team, repr(settings)
        return _Part(files, self._names(set(readable)), fingerprint(*words, *files, *map(self.digest, files)))

    def _names(self, paths: set[Path]) -> list[str]:
        return sorted(relative(path, self._folder) for path in paths)


def _if_sandboxed(item: Item, readable: dict[str, list[str]]) -> dict[str, list[str]]:
    """A job that says what a team may read puts that team in a sandbox."""
    return readable if item.checked.isolation == "sandbox" else {}


def refuse_among(rubric: Rubric, path: Path) -> None:
    """Whatever lies in the folder of submissions passes for some student's, who may then read it."""
    if path.resolve().is_relative_to(rubric.submissions.resolve()):
        cure = f"Keep only the students' work in {rubric.submissions}"
        raise InputError("this is among the submissions", Place(str(path)), cure)
