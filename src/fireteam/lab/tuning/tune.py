"""`ft.tune`: search for good values of a team's variables, and test them on other seeds."""

import contextlib
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, choose, install_extra
from fireteam.common.progress import Progress
from fireteam.game.settings import Settings
from fireteam.isolation.workers import count_workers
from fireteam.lab.results.rows import Entry, Tournament
from fireteam.lab.series import Series
from fireteam.lab.tournament.runner import open_pool
from fireteam.lab.tournament.schedule import Schedule
from fireteam.lab.tournament.store import claim
from fireteam.lab.tuning.evaluation import TUNED, Evaluator
from fireteam.lab.tuning.ranges import Values, overlay, read_ranges
from fireteam.lab.tuning.result import GOALS, Trial, Tuning
from fireteam.loading.lineup import identify, split_skill
from fireteam.match.command_line import match_command

MAX_COUNT = 10_000  # of trials or seeds. The search's seeds begin this far past the test's
MIN_TEST_SEEDS = 6  # fewer could all favour one side by chance more often than one time in twenty

Named = str | os.PathLike[str]


@checked
def tune(
    team: Named,
    opponents: Sequence[Named],
    vary: Mapping[str, object],
    *,
    maps: Sequence[Named] | None = None,
    trials: int = 32,
    seeds: int = 3,
    test_seeds: int = 20,
    goal: str = "lead",
    variables: Values | None = None,
    out: Named | None = None,
    force: bool = False,
    jobs: int | None = None,
    on_progress: Progress | None = None,
    **settings: Any,
) -> Tuning:
    """Try `trials` sets of values, each on `seeds` seeds from both sides, against each opponent on each map.

    `vary` gives each variable a tuple (low, high[, step]), a list of choices, text as `--vary` takes it, or
    None. `variables` replace the team's defaults. `goal` is "lead" or "points". The folder `out` keeps the
    matches, so that the same call resumes where it stopped. `on_progress` gets the stage, "search" or "test",
    the matches done, and the most that there can be. Other keywords are match settings; `seed` is the first
    test seed.
    """
    try:
        from fireteam.lab.tuning.search import FINAL_BLOCKS, FINALISTS, Search
    except ModuleNotFoundError:
        raise InputError("tuning needs Optuna", cure=install_extra("tune", "optuna")) from None
    _check_counts(trials=(trials, 2), seeds=(seeds, 1), test_seeds=(test_seeds, MIN_TEST_SEEDS))
    count_workers(jobs)
    goal, fixed, base = choose("goal", goal, GOALS), dict(variables or {}), Settings().changed(settings)
    outline = _outline(team, opponents, maps or [base.map], fixed, base)
    ranges, defaults = read_ranges(identify(team, base.mode), vary, fixed, base)
    stage, owner = "search", f"the tuning of {outline.entries[TUNED].team}"
    total = len(outline) * ((trials + FINALISTS * FINAL_BLOCKS) * seeds + 2 * test_seeds)
    with contextlib.ExitStack() as held:
        folder = Path(out or held.enter_context(tempfile.TemporaryDirectory(prefix="fireteam-tune-")))
        store = held.enter_context(claim(folder, owner, force))
        pool = held.enter_context(open_pool(outline, folder, jobs, None))
        evaluator = Evaluator(
            outline, store, pool, lambda done: on_progress and on_progress(stage, done, total)
        )
        store.set_owner(owner)
        block = range(base.seed + MAX_COUNT, base.seed + MAX_COUNT + seeds)
        found = Search(evaluator, ranges, defaults, GOALS[goal].score, block).run(trials)
        stage, best = "test", found[0].values
        tuned, untuned = evaluator.play([best, {}], range(base.seed, base.seed + test_seeds))
    if failure := tuned.failure or untuned.failure:
        raise failure
    new, old = Series(tuned.matches), Series(untuned.matches)
    return Tuning(
        team=outline.entries[TUNED].team,
        goal=goal,
        values=best,
        defaults=defaults,
        tuned=new,
        untuned=old,
        trials=[Trial(each.values, None if each.failure else each.score, len(each.scores)) for each in found],
        played=evaluator.played,
        command=_command(outline.tournament, overlay(fixed, best)),
        warnings=[f"a trial failed: {each.failure}" for each in found if each.failure] + _warnings(new, old),
    )


def _check_counts(**counts: tuple[int, int]) -> None:
    for name, (count, least) in counts.items():
        if not least <= count <= MAX_COUNT:
            cause = f"the number of {name.replace('_', ' ')} cannot be {count}"
            raise InputError(cause, cure=f"Give from {least} to {MAX_COUNT:,}")


def _outline(
    team: Named, opponents: Sequence[Named], maps: Sequence[Named], fixed: Values, base: Settings
) -> Schedule:
    """The team as it stands against each opponent, on one seed."""
    if base.red_size != base.blue_size or base.red_skill != base.blue_skill:
        cause = "the teams swap sides, so both sides need one size and one skill"
        raise InputError(cause, cure="For a team with a skill of its own, write TEAM@K")
    if base.seed > 2**62:
        raise InputError(f"seed cannot be {base.seed}", cure="Give a smaller one")
    if not opponents:
        raise InputError("there is no opponent", cure="Name at least one")
    others = [_entry(each, base) for each in opponents]
    if len({each.name for each in others}) < len(others):
        raise InputError("an opponent is given twice")
    usual = Settings().changed({"mode": base.mode})
    changed = {
        name: value
        for name, value in msgspec.structs.asdict(base).items()
        if value != getattr(Settings() if name == "mode" else usual, name)
        and name not in ("map", "seed", "red_skill", "blue_skill")
    }
    tournament = Tournament(
        title="tuning",
        entries=[*others, msgspec.structs.replace(_entry(team, base), name=TUNED, variables=fixed)],
        pairs=[(TUNED, each.name) for each in others],
        maps=[os.fspath(each) for each in maps],
        skills=[base.red_skill],
        settings=changed,
    )
    return Schedule(tournament)


def _entry(team: Named, base: Settings) -> Entry:
    identify(team, base.mode)
    source, skill = split_skill(name := os.fspath(team))
    return Entry(name, source, skill=None if skill is None else base.changed({"skill": skill}).red_skill)


def _warnings(tuned: Series, untuned: Series) -> list[str]:
    digests = [[match.result.digest for match in each.matches] for each in (tuned, untuned)]
    same = digests[0] == digests[1] and None not in digests[0]
    return ["the tuned values changed nothing in any test match"] * same + tuned.warnings[:1]


def _command(tournament: Tournament, values: Values) -> str:
    opponent, *_, team = tournament.entries
    settings = {"map": tournament.maps[0], "skill": tournament.skills[0], **tournament.settings}
    settings["size"] = settings.pop("red_size", None)
    settings.pop("blue_size", None)
    variables = {f"red.{name}": value for name, value in values.items()}
    return match_command(team.team, opponent.team, settings, variables)
