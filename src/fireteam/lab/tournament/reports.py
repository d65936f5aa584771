"""`ft.report`: a folder's reports from its stored rows alone, whichever version of Fireteam stored them."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place
from fireteam.lab.jobs.digests import own_version
from fireteam.lab.results.rows import Row
from fireteam.lab.tournament.file import read_tournament
from fireteam.lab.tournament.schedule import Schedule
from fireteam.lab.tournament.store import FILE, Listed, Store

if TYPE_CHECKING:
    from fireteam.lab.results.standings import Standings

_OF_ONE_MATCH = ("map", "skill", "seed")


class Report(NamedTuple):
    standings: "Standings"
    matches: int
    results: Path  # the CSV file
    page: Path
    earlier: "Sequence[Report]" = ()  # of the runs under earlier versions of Fireteam, the oldest first


class _Run(NamedTuple):
    title: str
    matches: list[Listed]


@checked
def report(folder: str | os.PathLike[str]) -> Report:
    """Write `results.csv` and `report.html` again in a tournament's folder. It plays nothing.

    It needs neither the tournament's file nor its teams. The results of each earlier version of Fireteam go
    to `results-1.csv` and `report-1.html`, and so on.
    """
    if not (Path(folder) / FILE).is_file():
        raise InputError(
            f"there is no {FILE} here", Place(str(folder)), "Give the --out folder of a tournament"
        )
    with Store(Path(folder)) as store:
        runs = [_Run(each.title, store.listed(each.number)) for each in store.runs()] or [_deduce(store)]
        earlier = [_write(store, run, f"-{number}") for number, run in enumerate(runs[:-1], 1)]
        return _write(store, runs[-1], "")._replace(earlier=earlier)


def find_row(folder: Path, red: str, blue: str, map: str, skill: int, seed: int) -> tuple[Row, Path | None]:
    """A match of `report.html`, with the folder of the tournament's file, if it had one."""
    with Store(folder) as store:
        runs, owners = store.runs(), store.owners()
        listed = store.listed(runs[-1].number) if runs else _deduce(store).matches
        homes = [(folder / name).parent.resolve() for name in reversed(owners) if len(owners) > 1]
        for row in _rows(
            store, [it for it in listed if (it.red, it.blue) == (red, blue) and it.map in ("", map)]
        ):
            if (row.map, row.skill, row.seed) == (map, skill, seed):
                return row, next(filter(Path.is_dir, homes), None)
    cure = "Write the report again with `fireteam report`"
    raise InputError("the stored results do not have this match", Place(str(folder / FILE)), cure)


def begin_run(store: Store, schedule: Schedule) -> str | None:
    """List its matches. If Fireteam has changed, first write the earlier results out, and say so."""
    if not store.lists_runs and store.keys():
        store.list_run("", *_deduce(store))
    runs, notice = store.runs(), None
    if runs and runs[-1].fireteam != own_version():
        others = [each for each in runs if each.fireteam != own_version()]
        for number, run in enumerate(others, 1):
            kept = _write(store, _Run(run.title, store.listed(run.number)), f"-{number}")
        notice = (
            f"{replay_notice(store, schedule)} The earlier results stay in {kept.results} and {kept.page}."
        )
    matches = (Listed(each.key, each.red.name, each.blue.name, each.map) for each in schedule)
    store.list_run(own_version(), schedule.tournament.title, matches)
    return notice


def replay_notice(store: Store, schedule: Schedule) -> str | None:
    """If the latest results are of another version of Fireteam."""
    runs = store.runs()
    is_older = runs[-1].fireteam != own_version() if runs else not store.lists_runs and store.keys()
    if not is_older:
        return None
    stored = len(store.listed(runs[-1].number) if runs else _deduce(store).matches)
    return (
        f"The folder's {stored:,} results are from another version of Fireteam, which may play differently, "
        f"so {sum(1 for _ in store.pending(schedule)):,} matches will be played again."
    )


def _write(store: Store, run: _Run, suffix: str) -> Report:
    from fireteam.lab.report.write import write_report  # only now, since it loads scipy

    folder, standings = store.folder, write_report(store.folder, run.title, _rows(store, run.matches), suffix)
    return Report(
        standings, len(run.matches), folder / f"results{suffix}.csv", folder / f"report{suffix}.html"
    )


def _rows(store: Store, matches: list[Listed]) -> Iterator[Row]:
    for key, red, blue, map in matches:
        row = store.row(key)
        entries = {"red": structs.replace(row.red, name=red), "blue": structs.replace(row.blue, name=blue)}
        yield structs.replace(row, map=map or row.map, **entries)


def _deduce(store: Store) -> _Run:
    """Version 1 lists no runs. Take each match's latest row, among those with the latest settings."""
    keys = store.keys()
    latest: dict[tuple[int, str, int, str, str], str] = {}
    for key in reversed(keys):
        row = store.row(key)
        settings = {name: value for name, value in row.settings.items() if name not in _OF_ONE_MATCH}
        if key == keys[-1]:
            wanted = settings
        if settings == wanted:
            latest.setdefault((row.seed, row.map, row.skill, row.red.name, row.blue.name), key)
    title, order = _describe(store)
    order += [name for _, map, _, red, blue in reversed(latest) for name in (map, red, blue)]
    places = {name: place for place, name in enumerate(dict.fromkeys(order))}

    def as_scheduled(match: tuple[int, str, int, str, str]) -> tuple[object, ...]:
        seed, map, skill, red, blue = match
        return seed, places[map], skill, sorted((places[red], places[blue])), places[red]

    return _Run(
        title, [Listed(latest[each], each[3], each[4], "") for each in sorted(latest, key=as_scheduled)]
    )


def _describe(store: Store) -> tuple[str, list[str]]:
    """The title, and the maps' and teams' names in order, as far as the tournament's file still tells."""
    owners = store.owners()
    if len(owners) < 2:
        return next(iter(owners), store.folder.resolve().name), []
    for path in (store.folder / owners[1], Path(owners[0])):
        with contextlib.suppress(InputError):
            found = read_tournament(path)
            return found.title, [*found.maps, *(entry.name for entry in found.entries)]
    return Path(owners[0]).stem, []
