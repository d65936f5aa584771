"""The paper's training phase: play practice matches until every weapon has its samples."""

import contextlib
import math
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fireteam.bots.combat.weapons import Choice, choice_name
from fireteam.common.arguments import checked
from fireteam.common.errors import InputError
from fireteam.common.progress import Progress
from fireteam.game.rules import Rules
from fireteam.isolation.workers import run_all
from fireteam.lab.validation import workers_for
from fireteam.loading.lineup import TeamSource
from fireteam.match.match import Match
from fireteam.training.weapons.drill import Drill, Trainee, practise
from fireteam.training.weapons.sample_log import SampleLog
from fireteam.worlds.catalogue import capabilities_of

_ARENA_SHOTS, _REAL_GAME_SHOTS = 30_000, 3_000
MOST_SHOTS = 100_000  # of a fire mode, which keeps the file within what training reads
_MATCH_MINUTES = 4
_FIRST_ROUND = 16  # matches, which show how long each weapon takes over a sample
_GROWTH = 6  # a later round is at most this many times all before it, since the plan rests on those
_SPARE = 1.05  # factor on the time planned, so that a round seldom falls short
_PATIENCE = 3_000.0  # game seconds spent on a weapon without one sample, after which it is given up
_SKILLS = range(8)


class Collection(NamedTuple):
    wanted: int  # samples of each fire mode
    samples: dict[str, int]  # how many count towards that, by weapon or "weapon:secondary"
    matches: int  # played by this call


@checked
def collect_samples(
    out: str | os.PathLike[str],
    *,
    world: str = "arena",
    maps: Sequence[str] = (),
    opponent: TeamSource = "stock@5",
    skill: int | None = None,
    shots: int | None = None,
    hits: bool = False,
    primary: bool = False,
    seed: int = 1000,
    jobs: int | None = None,
    force: bool = False,
    on_progress: Progress | None = None,
) -> Collection:
    """Write `shots` samples of each fire mode to a CSV file, going on from what the file already has.

    `skill` is the shooter's; by default matches take each in turn. With `hits` only those count, though
    misses are still kept. `primary` leaves out second modes.
    """
    is_real = capabilities_of(world).real_game
    wanted = (_REAL_GAME_SHOTS if is_real else _ARENA_SHOTS) if shots is None else shots
    if not 1 <= wanted <= MOST_SHOTS:
        raise InputError(f"cannot collect {wanted} samples a weapon", cure=f"Ask for 1 to {MOST_SHOTS:,}")
    maps = maps or [""]
    skills = _SKILLS if skill is None else [skill]
    base = dict(world=world, mode="dm", minutes=_MATCH_MINUTES, spawn_protection=0, adrenaline=False)

    def settings(number: int) -> dict[str, Any]:
        name = maps[(number + number // len(_SKILLS)) % len(maps)]  # so that each map meets each skill
        return base | {"map": name, "red_skill": skills[number % len(skills)], "seed": seed + number}

    workers = workers_for(world, jobs)
    rules, names, enemy = _try_out(opponent, [settings(0) | {"map": name} for name in maps])
    log = SampleLog(Path(out), rules.name, enemy, names, skills, force=force)
    had = Counter(log.hits if hits else log.shots)
    planner = _Planner(rules, fire_modes(rules, primary), wanted, had)
    played = 0
    while seconds := planner.seconds_needed():
        count = math.ceil(sum(seconds.values()) / (60 * _MATCH_MINUTES))
        count = min(count, max(_FIRST_ROUND, _GROWTH * played))
        numbers = range(log.next_match, log.next_match + count)
        drills = [Drill(number, opponent, settings(number), seconds) for number in numbers]
        with contextlib.closing(run_all(practise, drills, workers)) as practices:
            for drill, practice in zip(drills, practices, strict=True):
                kept = []
                for shot in practice.shots:
                    if shot.choice in seconds and had[shot.choice] < wanted:
                        kept.append(shot)
                        had[shot.choice] += not hits or shot.damage > 0
                log.add(drill.number, practice.map, kept)
                planner.spend(practice.spent)
                played += 1
                if on_progress:
                    on_progress("samples", *planner.progress())
                if all(had[choice] >= wanted for choice in seconds):
                    break
    return Collection(wanted, {choice_name(choice): had[choice] for choice in planner.modes}, played)


def fire_modes(rules: Rules, primary: bool) -> list[Choice]:
    """Those that can fire on sight: not a shield, a zoom or a blow."""
    return [
        Choice(name, index == 1)
        for name, weapon in rules.weapons.items()
        if weapon.modes[0].kind != "melee"
        for index, mode in enumerate(weapon.modes[: 1 if primary else 2])
        if mode.damage
    ]


def _try_out(enemy: TeamSource, settings: list[dict[str, Any]]) -> tuple[Rules, list[str], str]:
    """Bad input shows before the file is touched. Gives the rules, the maps' names and the enemy's."""
    names = []
    for each in settings:
        with Match(Trainee, enemy, each) as match:
            try:
                match.world.drill(match.squads["red"].bots[0].id)
            except NotImplementedError:
                raise InputError(f"the world {match.settings.world} has no weapon practice") from None
            names.append(match.world.briefing.level.name)
    opponent = f"{match.entrants['blue'].name}@{match.settings.blue_skill}"
    return match.world.briefing.rules, names, opponent


class _Planner:
    """Shares out game time among the fire modes, by what each still needs and has yielded so far."""

    def __init__(self, rules: Rules, modes: list[Choice], wanted: int, had: Mapping[Choice, int]) -> None:
        self.modes, self._wanted, self._had, self._at_first = modes, wanted, had, Counter(had)
        self._spent = dict.fromkeys(modes, 0.0)
        # Until there is experience: a shot a tick at the most, and the enemy in sight half of the time.
        self._guess = {
            each: 2 * max(0.25, rules.weapons[each.weapon].modes[each.secondary].refire) for each in modes
        }

    def seconds_needed(self) -> dict[Choice, float]:
        needed = {}
        for choice, spent in self._spent.items():
            gained, short = self._had[choice] - self._at_first[choice], self._wanted - self._had[choice]
            if short > 0 and (gained or spent < _PATIENCE):
                pace = (spent + 20 * self._guess[choice]) / (gained + 20)
                needed[choice] = _SPARE * short * pace if gained or not spent else _PATIENCE / 2
        return needed

    def spend(self, seconds: Mapping[Choice, float]) -> None:
        for choice, spent in seconds.items():
            self._spent[choice] += spent

    def progress(self) -> tuple[int, int]:
        return sum(min(self._had[each], self._wanted) for each in self.modes), self._wanted * len(self.modes)
