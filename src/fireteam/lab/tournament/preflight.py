"""Try each map and load each team before any match starts. Workers do it, since a team may crash or hang."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from fireteam.common.errors import InputError
from fireteam.lab.jobs.job import Job, Outcome
from fireteam.lab.jobs.pools import Pool, run_jobs
from fireteam.lab.results.rows import Entry
from fireteam.lab.tournament.schedule import Fixture, Schedule
from fireteam.loading.lineup import NATIVE
from fireteam.worlds.catalogue import capabilities_of

_STAND_IN = Entry("stock", "stock")


class Preflight(NamedTuple):
    map_names: dict[str, str]  # as the world calls each
    broken: dict[str, Outcome]  # by the entry's name


def check(pool: Pool, schedule: Schedule, fixtures: Iterable[Fixture], forfeit_broken: bool) -> Preflight:
    """Only what these fixtures need. A bad map is raised, and so are bad teams unless they may forfeit."""
    maps: dict[str, Fixture] = {}
    teams: dict[str, Fixture] = {}
    for fixture in fixtures:
        maps.setdefault(fixture.map, fixture)
        teams.setdefault(fixture.red.name, fixture)
        if fixture.blue.name not in teams:
            teams[fixture.blue.name] = fixture._replace(red=fixture.blue, blue=fixture.red)
    map_names = {name: _open(pool, schedule, fixture) for name, fixture in maps.items()}
    loads = ((name, schedule.loading(fixture)) for name, fixture in teams.items())
    outcomes = {name: outcome for name, _, outcome in run_jobs(pool, loads)}
    broken = {name: _sideless(outcomes[name]) for name in teams if outcomes[name].status != "ok"}
    if broken and not forfeit_broken:
        raise _complaint(broken)
    return Preflight(map_names, broken)


def _open(pool: Pool, schedule: Schedule, fixture: Fixture) -> str:
    """One map at a time, so that the first alone compiles the kernels and the rest find them cached."""
    if capabilities_of(schedule.base.world).remote:
        return fixture.map
    natives = (each for each in schedule.entries.values() if each.source.casefold() == NATIVE)
    job = schedule.job(fixture)
    settings = job.settings | {"timeout_seconds": None}
    trial = Job(task="open", red=_STAND_IN, blue=next(natives, _STAND_IN), settings=settings)
    [(_, _, outcome)] = run_jobs(pool, [(None, trial)])
    if outcome.result is None:
        raise InputError(f"{outcome.traceback}{outcome.message}")
    return outcome.result.map


def _sideless(outcome: Outcome) -> Outcome:
    """Every team is tried as red."""
    return msgspec.structs.replace(outcome, message=re.sub("^red ", "while loading, it ", outcome.message))


def _complaint(broken: dict[str, Outcome]) -> InputError:
    lines = [f"{len(broken)} of the teams cannot be loaded, so no match was started"]
    for name, outcome in broken.items():
        lines += [f"  {name}: {outcome.message}", *(f"    {each}" for each in outcome.traceback.splitlines())]
    lines.append("Mend them, or pass --forfeit-broken to go on and let them forfeit")
    return InputError("\n".join(lines))
