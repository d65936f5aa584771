"""Read a rubric. docs/reference/grading.md explains it to teachers."""

import os
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from fireteam.common.errors import InputError, Place, choose
from fireteam.common.toml import TomlFile
from fireteam.game.settings import SIDES, Settings
from fireteam.lab.grading.measures import MEASURES
from fireteam.lab.jobs.digests import relative
from fireteam.lab.jobs.job import is_path
from fireteam.lab.results.rows import Entry
from fireteam.lab.tournament.file import placing
from fireteam.lab.tournament.schedule import check_entry, locate_file, locate_map
from fireteam.loading.lineup import NATIVE, SUFFIXES, split_skill
from fireteam.running.scenario import DEFAULTS as SCENARIO_DEFAULTS

VERSION = 1
MAX_ITEMS = 100
MAX_SEEDS = 100
MAX_STUDENTS = 2000

# Grades have to be repeatable, so there is no real game.
_BARRED = ("world", "realtime", "port", "demo", "log_wire", "further_skills")
_SETTINGS = ["size", "skill", *(name for name in Settings.__struct_fields__ if name not in _BARRED)]
_MAY_BE_FILES = ("mode", "map", "rules")

_Name = Annotated[str, Meta(min_length=1, max_length=200)]
_WithSettings: Any = msgspec.defstruct(
    "_WithSettings", [(name, Any, None) for name in _SETTINGS], kw_only=True, forbid_unknown_fields=True
)


class _Item(_WithSettings, kw_only=True):  # type: ignore[misc,call-arg]
    name: _Name
    points: Annotated[float, Meta(ge=0, le=1_000_000)] = 1.0
    hint: str = ""
    scenario: str = ""
    measure: str = ""
    at_least: float | None = None
    at_most: float | None = None
    opponent: str = ""
    seeds: Annotated[int, Meta(ge=1, le=MAX_SEEDS)] = 1


class _File(_WithSettings, kw_only=True):  # type: ignore[misc,call-arg]
    items: Annotated[list[_Item], Meta(min_length=1, max_length=MAX_ITEMS)]
    version: int = VERSION
    title: str = ""
    submissions: Annotated[str, Meta(min_length=1)] = "submissions"
    file: _Name = "bot.py"
    students: Annotated[list[_Name], Meta(max_length=MAX_STUDENTS)] = []  # noqa: RUF012


class Item(NamedTuple):
    name: str
    points: float
    hint: str
    scenario: str  # "FILE.py:FUNCTION", or "" for whole matches
    measure: str  # one of `MEASURES`; for a scenario, any words for the number that it returns
    at_least: float | None
    at_most: float | None
    opponent: Entry  # with no source, its bots do nothing
    seeds: range
    sides: tuple[str, ...]  # on which the student plays
    settings: dict[str, Any]  # as a worker takes them
    checked: Settings  # the same, with files named from the current folder
    place: Place

    @property
    def has_threshold(self) -> bool:
        return self.at_least is not None or self.at_most is not None

    @property
    def files(self) -> list[str]:
        """Those that it names, but for the map."""
        named = (self.settings.get(key, "") for key in _MAY_BE_FILES if key != "map")
        return list(filter(is_path, [*named, self.opponent.source, self.scenario.rpartition(":")[0]]))


class Rubric(NamedTuple):
    title: str
    folder: Path  # to which files are relative
    submissions: Path
    file: str  # that each student hands in
    students: list[str]
    items: list[Item]

    @property
    def out_of(self) -> float:
        return round(sum(item.points for item in self.items), 6)


def read_rubric(path: Path) -> Rubric:
    file, folder = TomlFile(path), path.resolve().parent
    file.check_version("rubric", VERSION)
    keys = file.read(_File)
    if Path(keys.file).suffix.lower() not in SUFFIXES or set(keys.file) & set("/\\"):
        cure = f"Give the name of a {', '.join(SUFFIXES)} file, with no folder"
        raise InputError(f"students cannot hand in {keys.file!r}", file.place("file"), cure)
    students = [name.strip() for name in keys.students]
    counts = Counter(students)
    for index, name in reversed(list(enumerate(students))):
        if counts[name] > 1 or not name:
            cause = f"the student {name!r} is listed twice" if name else "a student has no name"
            raise InputError(cause, file.place("students", index))
    items = [_item(file, keys, index, folder) for index in range(len(keys.items))]
    with placing(file.place("submissions")):
        submissions = folder / _as_path(keys.submissions)
    return Rubric(keys.title or path.stem, folder, submissions, keys.file, students, items)


def _item(file: TomlFile, top: _File, index: int, folder: Path) -> Item:
    keys = top.items[index]

    def at(*key: str) -> Place:
        return file.place("items", index, *key)

    given = {name: (value, file.place(name)) for name, value in _settings_in(top).items()}
    for name, value in _settings_in(keys).items():
        given.pop(name, None)  # so that it comes last, and an item's `size` replaces the file's `red_size`
        given[name] = value, at(name)
    defaults = {"isolation": "process"} | (SCENARIO_DEFAULTS if keys.scenario else {})
    settings, checked = _settings(defaults, given, folder, at())
    with placing(at("scenario")):
        scenario = keys.scenario and _scenario(keys.scenario, folder)
    with placing(at("opponent")):
        opponent = _opponent(
            keys.opponent or ("" if scenario or not checked.blue_size else "stock"), folder, checked
        )
    measure = keys.measure if scenario else _measure(keys, at("measure"))
    _check_thresholds(
        keys, None if scenario else measure, at("at_most" if keys.at_least is None else "at_least")
    )
    is_even = (checked.red_size, checked.red_skill) == (checked.blue_size, checked.blue_skill)
    return Item(
        name=keys.name,
        points=keys.points,
        hint=keys.hint,
        scenario=scenario,
        measure=measure,
        at_least=keys.at_least,
        at_most=keys.at_most,
        opponent=opponent,
        seeds=range(checked.seed, checked.seed + keys.seeds),
        sides=SIDES if is_even and not scenario else SIDES[:1],
        settings=settings,
        checked=checked,
        place=at(),
    )


def _settings_in(table: Struct) -> dict[str, Any]:
    return {name: value for name in _SETTINGS if (value := getattr(table, name)) is not None}


def _settings(
    defaults: dict[str, Any], given: dict[str, tuple[Any, Place]], folder: Path, item: Place
) -> tuple[dict[str, Any], Settings]:
    """The mode goes first, since it has defaults of its own and limits on the rest."""
    settings, from_here, base = dict(defaults), dict(defaults), Settings()
    for name in sorted(given, key=lambda name: name != "mode"):
        value, place = given[name]
        settings[name] = from_here[name] = value
        with placing(place):
            if name in _MAY_BE_FILES and isinstance(value, str) and is_path(value := _as_path(value)):
                settings[name], from_here[name] = value, str(folder / value)
                if name != "map":
                    settings[name] = locate_file(value, folder)
            alone = base.changed({name: from_here[name]} | ({"red_size": 1} if name == "blue_size" else {}))
            if name == "mode":
                base = alone
            elif name == "map":
                locate_map(alone.map, folder, alone)
            elif not alone.red_size:
                raise InputError("the student's side would have no bots", cure="Red is the student's side")
    with placing(item):
        return settings, Settings().changed(from_here)


def _as_path(name: str) -> str:
    if "\0" in name:
        raise InputError(f"{name!r} is not a file's name")
    return name.replace("\\", "/")


def _scenario(text: str, folder: Path) -> str:
    name, _, function = (part.strip() for part in _as_path(text).rpartition(":"))
    if not (name.lower().endswith(".py") and function.isidentifier()):
        cure = 'Name a file and a function in it, as in "scenarios.py:reaches_the_door"'
        raise InputError(f"a scenario cannot be {text!r}", cure=cure)
    return f"{locate_file(name, folder)}:{function}"


def _opponent(text: str, folder: Path, settings: Settings) -> Entry:
    if not text:
        return Entry("", "")
    if not settings.blue_size:
        raise InputError("the opponent would have no bots", cure="Leave it out, or change `size`")
    source, skill = split_skill(_as_path(text).strip())
    level = None if skill is None else settings.changed({"blue_skill": skill}).blue_skill
    found = check_entry(Entry("", source, skill=level), folder, settings)
    if found == NATIVE:
        raise InputError("the arena has no native bots", cure="Choose stock")
    source = found if isinstance(found, str) else relative(folder / source, folder)
    return Entry(os.path.basename(text), source, skill=level)


def _measure(keys: _Item, place: Place) -> str:
    if not keys.measure:
        cure = f"Give a `scenario`, or else one of these as the `measure`: {', '.join(MEASURES)}"
        raise InputError("the item tests nothing", place, cure)
    return choose("measure", keys.measure, MEASURES, place)


def _check_thresholds(keys: _Item, measure: str | None, place: Place) -> None:
    if measure and keys.at_least is None and keys.at_most is None:
        raise InputError("the item has no threshold", place, "Give `at_least`, `at_most` or both")
    low, high = MEASURES[measure].bounds if measure else (None, None)
    lows, highs = (
        [each for each in two if each is not None] for two in ((low, keys.at_least), (high, keys.at_most))
    )
    if lows and highs and max(lows) > min(highs):
        raise InputError(
            f"no {keys.measure or 'number'} is both at least {max(lows):g} and at most {min(highs):g}", place
        )
