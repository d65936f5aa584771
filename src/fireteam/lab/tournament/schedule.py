"""A tournament's matches, each with a key that changes whenever its result could."""

import hashlib
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from fireteam.common.errors import InputError, Place, choose
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.modes.lookup import is_mode_file
from fireteam.game.settings import Settings
from fireteam.lab.jobs.digests import digest, fingerprint, own_version, relative
from fireteam.lab.jobs.job import Job, is_path
from fireteam.lab.results.rows import Entry, Tournament
from fireteam.lab.validation import check_settings, refuse_repeats
from fireteam.levels.loading.lookup import files_of, find_map
from fireteam.loading.contents import Contents, lies_in, own_files
from fireteam.loading.lineup import identify
from fireteam.worlds.catalogue import capabilities_of

MAX_MATCHES = 10_000_000


class Fixture(NamedTuple):
    key: str
    red: Entry
    blue: Entry
    map: str
    skill: int
    seed: int


class _Part(NamedTuple):
    """A team; or a map, with the files that the settings name."""

    source: str  # as a worker finds it
    files: list[str]
    key: str


def check_entry(entry: Entry, folder: Path, base: Settings) -> Path | str:
    """The team's file, or the name of one of ours."""
    is_file = is_path(entry.source)
    found = identify(str(folder / entry.team) if is_file else entry.team, base.mode)
    if entry.skill is not None:
        base.changed({"skill": entry.skill})
    return (folder / entry.source).resolve() if is_file else found.name


def locate_map(name: str, folder: Path, base: Settings) -> tuple[list[Path], str]:
    """The user's files that the map consists of, and a hash of it."""
    if not name or capabilities_of(base.world).remote:
        return [], name
    found = find_map(str(folder / name) if is_path(name) else name)
    if isinstance(found, Path):
        if not digest(found):
            raise InputError("there is no such file", Place(name), "Check the path")
        files = files_of(found)
        key = digest(found) if len(files) == 1 else fingerprint(*map(digest, files))
    else:
        sources = [each for each in (found.bsp, found.aas) if each]
        files = [each.path for each in sources]
        key = fingerprint(*(hashlib.sha256(each.read()).hexdigest() for each in sources))
    return files if is_path(name) else [], key


def locate_file(name: str, folder: Path) -> str:
    """A file that a setting names, as a worker finds it."""
    if not digest(path := folder / name.replace("\\", "/")):
        raise InputError("there is no such file", Place(name), "Check the path")
    return relative(path, folder)


class Schedule:
    """It takes each file as it was when first seen."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.folder = tournament, tournament.folder.resolve()
        has_users = any(is_path(entry.source) for entry in tournament.entries)
        self._settings = ({"isolation": "process"} if has_users else {}) | tournament.settings
        self.base = check_settings(self._settings, self.folder)
        self.entries = {entry.name: entry for entry in tournament.entries}
        self.surroundings: set[Path] = set()  # in which a team may look for more files
        self._digests: dict[str, str] = {}
        self._check_grid()
        found = {entry.name: check_entry(entry, self.folder, self.base) for entry in tournament.entries}
        self._sandboxes = self._survey_sandboxes(found) if self.base.isolation == "sandbox" else {}
        self.readable = {
            name: [relative(path, self.folder) for path in paths] for name, paths in self._sandboxes.items()
        }
        self._teams: dict[str, _Part] = {}
        for entry in tournament.entries:
            self._teams[entry.name] = self._survey_team(entry, found[entry.name])
        self._named = {key: locate_file(name, self.folder) for key, name in self.base.files.items()}
        self._mode_files = self._survey_mode()
        self._maps = {name: self._survey_map(name) for name in tournament.maps}
        twins = Counter(part.key for part in self._maps.values())
        if same := [name for name, part in self._maps.items() if twins[part.key] > 1]:
            raise InputError(f"{same[0]} and {same[1]} are the same map", cure="Leave one out")
        self._rules = {skill: self._rules_at(skill) for skill in tournament.skills}

    def __len__(self) -> int:
        each, teams = self.tournament, len(self.entries)
        pairs = len(each.pairs) or teams * (teams - 1) // 2
        return 2 * pairs * len(each.maps) * len(each.skills) * len(each.seeds)

    def __iter__(self) -> Iterator[Fixture]:
        """Seed by seed, so that a tournament cut short is a smaller fair one."""
        each = self.tournament
        for seed in each.seeds:
            for map, skill in itertools.product(each.maps, each.skills):
                setting = (self._rules[skill], self._maps[map].key, str(seed))
                for pair in each.pairs or itertools.combinations(self.entries, 2):
                    for red, blue in (pair, pair[::-1]):
                        key = fingerprint(*setting, self._teams[red].key, self._teams[blue].key)
                        yield Fixture(key, self.entries[red], self.entries[blue], map, skill, int(seed))

    def settings(self, fixture: Fixture) -> dict[str, Any]:
        return {"skill": fixture.skill, **self._settings, "map": fixture.map, "seed": fixture.seed}

    def job(self, fixture: Fixture) -> Job:
        red, blue = self._teams[fixture.red.name], self._teams[fixture.blue.name]
        map, names = self._maps[fixture.map], {"red": fixture.red.name, "blue": fixture.blue.name}
        return Job(
            task="play",
            red=msgspec.structs.replace(fixture.red, source=red.source),
            blue=msgspec.structs.replace(fixture.blue, source=blue.source),
            settings=self.settings(fixture) | self._named | {"map": map.source},
            files=red.files + blue.files + map.files,
            readable={side: self.readable[name] for side, name in names.items() if name in self.readable},
            record=self.tournament.record,
        )

    def loading(self, fixture: Fixture) -> Job:
        """The job of loading red's team alone."""
        files = self._teams[fixture.red.name].files
        return msgspec.structs.replace(self.job(fixture), task="load", files=files, record=False)

    def files(self) -> list[str]:
        return sorted({name for part in (*self._teams.values(), *self._maps.values()) for name in part.files})

    def leads_out(self, path: Path) -> bool:
        """Whether it is a link out of a sandbox. A copy in its place would show the team what it leads to."""
        return any(
            any(map(path.is_relative_to, places)) and not lies_in(path, places)
            for places in self._sandboxes.values()
        )

    def digest(self, name: str) -> str:
        if name not in self._digests:
            self._digests[name] = digest(self.folder / name)
        return self._digests[name]

    def _check_grid(self) -> None:
        each = self.tournament
        if not 0 < len(self) <= MAX_MATCHES:
            cure = f"Give two teams, a map, a skill and a seed at least, and at most {MAX_MATCHES:,} matches"
            raise InputError(f"the tournament has {len(self):,} matches", cure=cure)
        try:
            msgspec.json.encode([list(each.entries), list(each.maps), each.settings])
        except (TypeError, ValueError) as error:
            cure = "Use plain numbers and text, and file names in UTF-8"
            raise InputError(f"the tournament cannot be stored ({error})", cure=cure) from None
        refuse_repeats(
            name=[entry.name for entry in each.entries],
            pair=[frozenset(pair) for pair in each.pairs],
            map=each.maps,
            skill=each.skills,
            seed=() if isinstance(each.seeds, range) else each.seeds,
        )
        for pair in each.pairs:
            if len({choose("entry", name, self.entries) for name in pair}) < 2:
                raise InputError(f"{pair[0]} is paired with itself", cure="Enter it under a second name")
        if len(each.skills) > 1:
            for pair in each.pairs or itertools.combinations(self.entries, 2):
                if all(self.entries[name].skill is not None for name in pair):
                    cause = f"{pair[0]} and {pair[1]} have skills of their own, so each of `skills` would"
                    raise InputError(f"{cause} repeat their matches", cure="Give one skill, or drop an @")

    def _survey_team(self, entry: Entry, found: Path | str) -> _Part:
        files = []
        if isinstance(found, Path):
            contents = Contents(found, self.folder)
            sandbox = self._sandboxes.get(entry.name)
            own = (path for path in contents.files if sandbox is None or lies_in(path, sandbox))
            files = sorted(relative(path, self.folder) for path in own)
            self.surroundings |= {found.parent, *contents.mentioned}
            found = relative(found, self.folder)
        variables = repr(sorted(entry.variables.items()))
        key = fingerprint(found, str(entry.skill), variables, *files, *map(self.digest, files))
        if any(key == other.key for other in self._teams.values()):
            key = fingerprint(key, entry.name)
        return _Part(found, files, key)

    def _survey_mode(self) -> list[str]:
        """A user's mode, with what it imports and its own map."""
        if (mode := self.base.mode) in GAME_MODES:
            return []
        if not is_mode_file(mode):
            raise InputError(f"{mode} is a class, and workers load a mode from a file", cure="Give its path")
        contents = Contents(Path(mode), self.folder)
        self.surroundings |= {Path(mode).parent, *contents.mentioned}
        own_map = self.base.traits.default_map if "" in self.tournament.maps else ""
        paths = [*contents.files, *locate_map(own_map, self.folder, self.base)[0]]
        return [relative(path, self.folder) for path in paths]

    def _survey_sandboxes(self, teams: Mapping[str, Path | str]) -> dict[str, list[Path]]:
        """What each user's team may read, by its name."""
        files = {name: found for name, found in teams.items() if isinstance(found, Path)}
        return {name: own_files(file, set(files.values()), self.folder) for name, file in files.items()}

    def _survey_map(self, name: str) -> _Part:
        paths, key = locate_map(name, self.folder, self.base)
        files = [relative(path, self.folder) for path in paths]
        for file in files:
            self.digest(file)
        source = relative(self.folder / name, self.folder) if files else name
        named = sorted({*self._named.values(), *self._mode_files})
        return _Part(source, files + named, fingerprint(key, *map(self.digest, named)))

    def _rules_at(self, skill: int) -> str:
        settings = check_settings({"skill": skill, **self._settings}, self.folder)
        settings = msgspec.structs.replace(settings, **self._named)  # so that the folder can be moved
        return fingerprint(own_version(), str(skill), repr(settings))
