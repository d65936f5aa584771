"""Read a tournament file. docs/reference/tournaments.md explains it to authors."""

import contextlib
import glob
import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from fireteam.common.errors import InputError, Place, choose
from fireteam.common.toml import TomlFile
from fireteam.game.settings import Settings
from fireteam.lab.results.rows import Entry, Tournament
from fireteam.lab.tournament.schedule import MAX_MATCHES, check_entry, locate_file, locate_map
from fireteam.lab.validation import check_settings
from fireteam.loading.lineup import SUFFIXES, split_skill
from fireteam.loading.weapon_settings import MODEL_SUFFIX

VERSION = 1
MAX_ENTRIES = 1000

_SETTINGS = ["size", *(each.name for each in msgspec.structs.fields(Settings))]
_WILDCARD = re.compile(r"[*?[]")


class _Variant(Struct, forbid_unknown_fields=True):
    team: str
    name: str = ""
    skill: int | None = None
    variables: dict[str, bool | int | float | str] = {}


class _Keys(Struct, forbid_unknown_fields=True):
    teams: list[str | _Variant]
    version: int = VERSION
    title: str = ""
    challenger: str = ""
    maps: Annotated[list[str], Meta(min_length=1)] | str | None = None
    map: str | None = None
    skills: Annotated[list[int], Meta(min_length=1)] | int | None = None
    skill: int | None = None
    matches: Annotated[int, Meta(ge=1, le=MAX_MATCHES)] = 1
    seed: Annotated[int, Meta(ge=0, le=2**62)] = 0
    record: bool = False


_PASSED_ON = [name for name in _SETTINGS if name not in _Keys.__struct_fields__]
_File: Any = msgspec.defstruct("_File", [(name, Any, None) for name in _PASSED_ON], bases=(_Keys,))


def read_tournament(path: Path) -> Tournament:
    file, folder = TomlFile(path), path.resolve().parent
    file.check_version("tournament file", VERSION)
    keys: _Keys = file.read(_File)
    settings = {name: value for name in _PASSED_ON if (value := getattr(keys, name)) is not None}
    mode = {"mode": settings["mode"]} if "mode" in settings else {}
    for name in mode | settings:
        if name not in ("size", "red_size", "blue_size") or settings[name]:  # one side may be empty
            with placing(file.place(name)):
                check_settings(mode | {name: settings[name]}, folder)
    with placing(file.place("size")):
        base = check_settings(settings, folder)
    maps, skills = _several(file, keys, "map", ""), _several(file, keys, "skill", base.red_skill)
    for name, place in maps:
        with placing(place):
            locate_map(name.replace("\\", "/"), folder, base)
    for key, name in base.files.items():
        with placing(file.place(key)):
            locate_file(name, folder)
    for skill, place in skills:
        with placing(place):
            base.changed({"skill": skill})
    entries = _entries(file, keys, path.resolve(), base)
    return Tournament(
        title=keys.title or path.stem,
        entries=entries,
        pairs=_pairs(file, keys, entries),
        maps=[name.replace("\\", "/") for name, _ in maps],
        skills=[skill for skill, _ in skills],
        seeds=range(keys.seed, keys.seed + keys.matches),
        settings=settings,
        record=keys.record,
        folder=folder,
    )


@contextlib.contextmanager
def placing(place: Place) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        cause = f"{error.place}: {error.cause}" if error.place else error.cause
        raise InputError(cause, place, error.cure) from None


def _several(file: TomlFile, keys: _Keys, key: str, default: Any) -> list[tuple[Any, Place]]:
    """The values of `maps` or `skills`, which may also be written as one `map` or `skill`."""
    one, many = getattr(keys, key), getattr(keys, f"{key}s")
    if one is not None and many is not None:
        raise InputError(f"both `{key}` and `{key}s` are given", file.place(key), f"Keep `{key}s`")
    if many is None:
        return [(default if one is None else one, file.place(key))]
    values = many if isinstance(many, list) else [many]
    places = [file.place(f"{key}s", index) for index in range(len(values))]
    if twice := [value for value, count in Counter(values).items() if count > 1]:
        raise InputError(f"the {key} {twice[0]} is given twice", places[values.index(twice[0])])
    return list(zip(values, places, strict=True))


def _entries(file: TomlFile, keys: _Keys, path: Path, base: Settings) -> list[Entry]:
    """A team that is listed twice, as by two patterns, is entered once unless it has two names."""
    found: dict[tuple[str, ...], tuple[_Variant, Place]] = {}
    for index, given in enumerate(keys.teams):
        place = file.place("teams", index)
        with placing(place):
            for each in _expand(_Variant(given) if isinstance(given, str) else given, path, base):
                identity = (each.name, each.team, str(each.skill), repr(sorted(each.variables.items())))
                found.setdefault(identity, (each, place))
                if len(found) > MAX_ENTRIES:
                    raise InputError(f"a tournament has at most {MAX_ENTRIES:,} teams")
    short = _shortest_endings([each.team for each, _ in found.values()])
    entries: dict[str, Entry] = {}
    for each, place in found.values():
        label = short[each.team] + ("" if each.skill is None else f"@{each.skill}")
        values = (f"{name}={str(value).lower()}" for name, value in each.variables.items())
        name = each.name or " ".join([label, *values])
        if name in entries:
            raise InputError(f"two teams are named {name!r}", place, "Give one another `name`")
        entries[name] = Entry(name, each.team, each.variables, each.skill)
    if len(entries) < 2:
        cure = 'For a team against itself, enter it again as { team = "...", name = "..." }'
        raise InputError("a tournament needs two different teams", file.place("teams"), cure)
    return list(entries.values())


def _expand(variant: _Variant, path: Path, base: Settings) -> Iterator[_Variant]:
    """One for each file that a pattern matches, with "@K" taken off and the team's name as it is spelt."""
    text, skill = split_skill(variant.team.strip().replace("\\", "/"))
    if skill is not None and variant.skill is not None:
        raise InputError("the skill is given twice", cure="Leave out `skill`, or the @")
    if skill is not None and not re.fullmatch("[0-9]{1,3}", skill):
        raise InputError(f"a skill cannot be {skill!r}", cure="Expected a whole number")
    own_skill = variant.skill if skill is None else int(skill)
    is_pattern = _WILDCARD.search(text) and not os.path.isfile(path.parent / text)
    sources = _matches(text, path) if is_pattern else [text]
    if variant.name and len(sources) > 1:
        raise InputError(f"{len(sources)} teams cannot share one name", cure="Leave out `name`")
    for source in sources:
        found = check_entry(Entry("", source, skill=own_skill), path.parent, base)
        team = Path(os.path.normpath(source)).as_posix() if isinstance(found, Path) else found
        yield _Variant(team, variant.name, own_skill, variant.variables)


def _matches(pattern: str, path: Path) -> list[str]:
    names = glob.glob(pattern, root_dir=path.parent, recursive=True)
    files = [name for name in sorted(names) if (path.parent / name).is_file() and path.parent / name != path]
    # Unless the pattern asks for models, they are some team's data.
    models = (MODEL_SUFFIX,) if pattern.lower().endswith(MODEL_SUFFIX) else ()
    if teams := [name for name in files if name.lower().endswith((*SUFFIXES, *models))]:
        return teams
    raise InputError(f"no team file matches {pattern}", cure="Patterns are relative to the tournament file")


def _shortest_endings(sources: list[str]) -> dict[str, str]:
    """Thirty files called team.py become alice/team.py, bob/team.py and so on."""
    parts = {source: PurePosixPath(source).parts for source in sources}
    endings = Counter(each[start:] for each in parts.values() for start in range(len(each)))
    names = {}
    for source, each in parts.items():
        start = max((start for start in range(len(each)) if endings[each[start:]] == 1), default=0)
        names[source] = str(PurePosixPath(*each[start:]))
    return names


def _pairs(file: TomlFile, keys: _Keys, entries: list[Entry]) -> list[tuple[str, str]]:
    if not keys.challenger:
        return []
    names = [entry.name for entry in entries]
    written = [] if keys.challenger in names else [each for each in entries if each.team == keys.challenger]
    wanted = written[0].name if len(written) == 1 else keys.challenger
    challenger = choose("entry", wanted, names, file.place("challenger"))
    return [(challenger, name) for name in names if name != challenger]
