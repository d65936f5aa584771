"""The results in a tournament's folder. SQLite keeps them whole through a kill or a full disk."""

import contextlib
import json
import os
import re
import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import msgspec

from fireteam.common.errors import InputError, Place
from fireteam.common.files import write_file
from fireteam.common.packed import inflate
from fireteam.common.release import other_version
from fireteam.lab.jobs.digests import relative
from fireteam.lab.jobs.job import Job, Outcome
from fireteam.lab.results.rows import Row, check_row
from fireteam.lab.tournament.schedule import Fixture, Schedule
from fireteam.loading.contents import RESULTS

VERSION = 2
FILE = RESULTS
MAX_ROW = 64_000_000  # bytes of one result, unpacked

_REPORTS = ("results.csv", "report.html")
_VERSION_1 = """
BEGIN;
CREATE TABLE owner (name TEXT NOT NULL);
CREATE TABLE results (
    key TEXT PRIMARY KEY, status TEXT NOT NULL, recording TEXT NOT NULL,
    reads TEXT NOT NULL,  -- JSON: the digest of each file that a team read and the key does not cover
    row BLOB NOT NULL     -- JSON, packed by zlib
);
PRAGMA user_version = 1;
COMMIT;
"""
# Which rows made up the tournament, under each version of Fireteam that has run it.
_VERSION_2 = """
BEGIN;
CREATE TABLE runs (number INTEGER PRIMARY KEY, fireteam TEXT NOT NULL, title TEXT NOT NULL);
CREATE TABLE listed (
    run INTEGER NOT NULL, key TEXT NOT NULL, red TEXT NOT NULL, blue TEXT NOT NULL, map TEXT NOT NULL
);
PRAGMA user_version = 2;
COMMIT;
"""
_STORED = "listed JOIN results USING (key)"
_RECORDING = re.compile(r"[0-9a-f]{32}\.ftrec")  # as a runner names one; any other is the user's

T = TypeVar("T")


class Listed(NamedTuple):
    """A match of a run, with the names that it had then."""

    key: str
    red: str
    blue: str
    map: str


class StoredRun(NamedTuple):
    number: int
    fireteam: str  # a hash of its code, or "" if that is not known
    title: str


class Store:
    def __init__(self, folder: Path) -> None:
        """A folder with no results reads as empty, and is left as it is."""
        self.folder = folder
        path = folder / FILE if os.path.exists(folder / FILE) else ":memory:"
        with self._explaining():
            self._db = sqlite3.connect(path, timeout=60, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise other_version("folder of results", version, VERSION, Place(str(self.folder)))
        self._db.execute("PRAGMA cache_size = -256")  # KiB
        if not version:
            self._db.executescript(_VERSION_1)
        self.lists_runs = version == VERSION  # it is migrated only when a run is first listed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def check_owner(self, owner: Path | str) -> None:
        """`owner` is the tournament's file, which may have moved along with the folder, or else its title."""
        if not self.may_be_owned_by(owner):
            cure = "Choose another folder, or pass --force to take it over: no stored result is lost"
            cause = f"the folder belongs to another tournament, {self.owners()[0]}"
            raise InputError(cause, Place(str(self.folder)), cure)

    def may_be_owned_by(self, owner: Path | str) -> bool:
        known = self.owners()
        return not known or not set(known).isdisjoint(self._names(owner))

    def owners(self) -> list[str]:
        """The tournament's title, or else its file's whole path and that from this folder."""
        return [name for (name,) in self._select(tuple[str], "name FROM owner ORDER BY rowid")]

    def set_owner(self, owner: Path | str) -> None:
        with self._explaining(), self._db:
            self._db.execute("DELETE FROM owner")
            self._db.executemany("INSERT INTO owner VALUES (?)", [(name,) for name in self._names(owner)])

    def _names(self, owner: Path | str) -> list[str]:
        return [owner] if isinstance(owner, str) else [str(owner), relative(owner, self.folder.resolve())]

    def keep(self, key: str, row: Row, job: Job, outcome: Outcome) -> Row:
        """With the job's recording. Gives the row as it is stored."""
        if outcome.recording:
            row = msgspec.structs.replace(row, recording=f"recordings/{key}.ftrec")
            write_file(self.folder / row.recording, outcome.recording)
        self.put(key, row, {name: digest for name, digest in outcome.files.items() if name not in job.files})
        return row

    def put(self, key: str, row: Row, reads: Mapping[str, str]) -> None:
        values = (key, row.status, row.recording, json.dumps(reads), zlib.compress(msgspec.json.encode(row)))
        with self._explaining(), self._db:
            self._db.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)", values)

    def status(self, fixture: Fixture, schedule: Schedule) -> str | None:
        return self.status_of(fixture.key, schedule.digest, schedule.tournament.record)

    def status_of(self, key: str, digest_of: Callable[[str], str], needs_recording: bool) -> str | None:
        """Of the stored result, if there is one that still holds."""
        query = "status, recording, reads FROM results WHERE key = ?"
        for status, recording, reads in self._select(tuple[str, str, str], query, key):
            with self._decoding():
                files = msgspec.convert(json.loads(reads), dict[str, str])
            unrecorded = needs_recording and not os.path.isfile(self.folder / recording)
            changed = any(digest_of(name) != digest for name, digest in files.items())
            if not changed and not (status == "ok" and unrecorded):
                return status
        return None

    def pending(self, schedule: Schedule, forfeits: bool = False) -> Iterator[Fixture]:
        settled = ("ok",) if forfeits else ("ok", "forfeit")
        return (each for each in schedule if self.status(each, schedule) not in settled)

    def row(self, key: str) -> Row:
        found = self._select(tuple[bytes], "row FROM results WHERE key = ?", key)
        with self._decoding():
            [(packed,)] = found
            return check_row(msgspec.json.decode(inflate(packed, MAX_ROW), type=Row))

    def keys(self) -> list[str]:
        """In the order in which their rows were stored."""
        return [key for (key,) in self._select(tuple[str], "key FROM results ORDER BY rowid")]

    def runs(self) -> list[StoredRun]:
        """Those with any result, the oldest first."""
        query = f"* FROM runs WHERE number IN (SELECT run FROM {_STORED}) ORDER BY number"
        return self._select(StoredRun, query) if self.lists_runs else []

    def listed(self, run: int) -> list[Listed]:
        """Those that have a result."""
        query = f"key, red, blue, map FROM {_STORED} WHERE run = ? ORDER BY listed.rowid"
        return self._select(Listed, query, run)

    def list_run(self, fireteam: str, title: str, matches: Iterable[Listed]) -> None:
        """In place of any earlier run of that version of Fireteam."""
        with self._explaining():
            if not self.lists_runs:
                self._db.executescript(_VERSION_2)
                self.lists_runs = True
            with self._db:
                earlier = "SELECT number FROM runs WHERE fireteam = ?"
                self._db.execute(f"DELETE FROM listed WHERE run IN ({earlier})", [fireteam])
                self._db.execute("DELETE FROM runs WHERE fireteam = ?", [fireteam])
                number = self._db.execute("INSERT INTO runs VALUES (NULL, ?, ?)", [fireteam, title]).lastrowid
                self._db.executemany(
                    "INSERT INTO listed VALUES (?, ?, ?, ?, ?)", ((number, *it) for it in matches)
                )

    def clear_recordings(self) -> None:
        """Those that no stored row refers to."""
        wanted = {name for (name,) in self._select(tuple[str], "recording FROM results")}
        for path in self.folder.glob("recordings/*.ftrec"):
            if _RECORDING.fullmatch(path.name) and f"recordings/{path.name}" not in wanted:
                with contextlib.suppress(OSError):
                    path.unlink()

    def _select(self, shape: type[T], query: str, *values: object) -> list[T]:
        """SQLite has no checksums, and any column may hold any type."""
        with self._explaining():
            rows = self._db.execute(f"SELECT {query}", values)
            return [msgspec.convert(each, shape) for each in rows]

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        place = Place(str(self.folder / FILE))
        try:
            yield
        except sqlite3.OperationalError as error:
            cure = "Those stored so far are safe. Check the free space and your rights, then run it again"
            raise InputError(f"cannot use the results ({error})", place, cure) from None
        except (sqlite3.DatabaseError, msgspec.ValidationError, UnicodeDecodeError) as error:
            raise self._damage(error) from None
        except MemoryError:  # also what SQLite says of a damaged row that claims gigabytes
            cure = "If the machine has memory to spare, the file is damaged: restore it"
            raise InputError("there is not enough memory to read the results", place, cure) from None

    @contextlib.contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise self._damage(error) from None

    def _damage(self, error: Exception | str) -> InputError:
        cure = "Restore the file, or choose another folder"
        return InputError(f"the results are damaged ({error})", Place(str(self.folder / FILE)), cure)


@contextlib.contextmanager
def claim(folder: Path, owner: Path | str, force: bool) -> Iterator[Store]:
    """The store, for this runner alone. The system frees the lock however the runner ends."""
    place = Place(str(folder))
    if not force and not os.path.exists(folder / FILE):
        for name in filter(lambda name: os.path.exists(folder / name), _REPORTS):
            raise InputError(f"the folder has a {name} already", place, "Choose another, or pass --force")
    with contextlib.ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(contextlib.closing(sqlite3.connect(folder / ".lock", timeout=0.5)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            (folder / FILE).touch()
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                cure = "Wait for it or stop it, or choose another folder"
                raise InputError("another runner is using the folder", place, cure) from None
            reason = getattr(error, "strerror", error)
            raise InputError(f"cannot write in the folder ({reason})", place, "Choose another") from None
        store = held.enter_context(Store(folder))
        if not force:
            store.check_owner(owner)
        yield store


class StoredRows:
    """Each pass reads them from disk, in the schedule's order. They go by today's names, which no key has."""

    def __init__(self, folder: Path, schedule: Schedule) -> None:
        self._folder, self._schedule = folder.absolute(), schedule

    def __iter__(self) -> Iterator[Row]:
        with Store(self._folder) as store:
            for fixture in self._schedule:
                if store.status(fixture, self._schedule):
                    yield labelled(store.row(fixture.key), fixture, self._schedule)

    def __len__(self) -> int:
        return self.count().total()

    def count(self) -> Counter[str]:
        """By status."""
        with Store(self._folder) as store:
            return Counter(filter(None, (store.status(each, self._schedule) for each in self._schedule)))


def labelled(row: Row, fixture: Fixture, schedule: Schedule) -> Row:
    teams = {"red": fixture.red.name, "blue": fixture.blue.name}
    return msgspec.structs.replace(
        row,
        red=fixture.red,
        blue=fixture.blue,
        map=fixture.map or row.map,
        settings=schedule.settings(fixture),
        result=row.result and msgspec.structs.replace(row.result, teams=teams),
    )
