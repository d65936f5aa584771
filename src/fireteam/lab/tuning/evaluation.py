"""Play sets of values against the opponents, as small tournaments that share one folder and one pool."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec

from fireteam.common.errors import InputError, Place, UserCodeError
from fireteam.game.modes.lookup import is_mode_file
from fireteam.lab.jobs.pools import Pool
from fireteam.lab.results.rows import Entry, Row
from fireteam.lab.series import Played
from fireteam.lab.tournament.preflight import check
from fireteam.lab.tournament.runner import Run
from fireteam.lab.tournament.schedule import Schedule
from fireteam.lab.tournament.store import Store, StoredRows
from fireteam.lab.tuning.ranges import Values, overlay
from fireteam.match.command_line import spelt

TUNED = "the tuned team"  # its name in the outline, whose other entries are the opponents


class Evaluation(NamedTuple):
    """What came of one set of values."""

    matches: list[Played]  # by seed, map and opponent, and in pairs of sides
    failure: UserCodeError | None  # if the team forfeited any


class Evaluator:
    def __init__(
        self, outline: Schedule, store: Store, pool: Pool, on_match: Callable[[int], object]
    ) -> None:
        self._outline, self._store, self._pool, self._on_match = outline, store, pool, on_match
        self.played = 0  # in this run; the rest were stored already
        self._done = 0  # in the evaluations so far, stored or not
        self._preflight = check(pool, outline, outline, forfeit_broken=True)
        for name, outcome in self._preflight.broken.items():
            raise InputError(f"{outcome.traceback}{name} cannot be loaded: {outcome.message}")

    def play(self, candidates: Sequence[Values], seeds: range) -> list[Evaluation]:
        """An evaluation for each. No values at all stand for the defaults."""
        team = self._outline.entries[TUNED]
        entries = [
            Entry(_label(team, values), team.source, overlay(team.variables, values), team.skill)
            for values in candidates
        ]
        schedule = self._schedule(entries, seeds)
        run = Run(schedule, self._store, True, self._show, self._count)
        run.play(self._pool, self._preflight)
        if run.files_changed:
            raise _edited(None)
        self._done += len(schedule)
        rows = list(StoredRows(self._store.folder, schedule))
        return [_evaluate(entry.name, rows) for entry in entries]

    def _schedule(self, entries: list[Entry], seeds: range) -> Schedule:
        outline = self._outline
        opponents = [entry for name, entry in outline.entries.items() if name != TUNED]
        pairs = [(entry.name, other.name) for entry in entries for other in opponents]
        changes = {"entries": opponents + entries, "pairs": pairs, "seeds": seeds}
        schedule = Schedule(msgspec.structs.replace(outline.tournament, **changes))
        for name in outline.files():
            if schedule.digest(name) != outline.digest(name):
                raise _edited(Place(name))
        return schedule

    def _count(self, _: Row) -> None:
        self.played += 1

    def _show(self, _stage: str, done: int, _total: int) -> None:
        self._on_match(self._done + done)


def _label(team: Entry, values: Values) -> str:
    listed = ", ".join(f"{name}={spelt(value)}" for name, value in values.items())
    return f"{team.team} with {listed or 'its defaults'}"


def _edited(place: Place | None) -> InputError:
    cause = "a team or a map was edited during the search, so its trials cannot be compared"
    return InputError(cause, place, "Run it again, on a copy if you mean to go on editing")


def _evaluate(name: str, rows: list[Row]) -> Evaluation:
    matches, failure = [], None
    for row in rows:
        sides = {row.red.name: "red", row.blue.name: "blue"}
        if name not in sides:
            continue
        if row.result:
            matches.append(Played(sides[name], row.skill, row.result))
        elif row.blamed is None:
            if row.traceback and is_mode_file(row.settings.get("mode", "")):  # it would only fail again
                raise UserCodeError(row.message, row.traceback)
            cure = "Run it again; with --out, it goes on from here"
            raise InputError(f"a match failed through no team's fault ({row.message})", cure=cure)
        else:
            whose = f"{row.entry(row.blamed).name} was {row.blamed}, on {row.map} with seed {row.seed}"
            error = UserCodeError(f"{row.message} ({whose})", row.traceback, row.blamed)
            if row.blamed != sides[name]:
                raise error
            failure = failure or error
    return Evaluation(matches, failure)
