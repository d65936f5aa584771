"""`ft.learn_strategy`: a SHOP domain from recorded Domination matches."""

import itertools
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place, unknown
from fireteam.common.files import refuse_to_replace, write_file
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.modes.domination import Domination
from fireteam.game.settings import SIDES
from fireteam.game.world import PERSON
from fireteam.lab.jobs.digests import digest
from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.training.strategy.induction import Rules, agreement, induce
from fireteam.training.strategy.moments import NOWHERE, UNSEEN, Moments, find_moments, join
from fireteam.training.strategy.rules import Rule, follow
from fireteam.training.strategy.shop_domain import Evidence, describe, write_domain
from fireteam.training.strategy.tracks import read_tracks

MAX_RECORDINGS = 1000
MIN_MOMENTS = 20

_HELD_OUT = 0.25  # the last share of the moments, which is so mostly of whole matches
_SUFFIX = ".ftrec"

Named = str | os.PathLike[str]


@dataclass(frozen=True)
class LearnedStrategy:
    domain: str  # the text of the .shop file
    rules: list[str]  # in words, the first to apply first
    summary: str
    teams: dict[str, int]  # how many times each was watched
    moves: int  # of one player at one moment
    agreement: float  # the share of the held-out moves that the domain orders too
    baseline: float  # the same for sending each player to the nearest point that is not its side's

    def __str__(self) -> str:
        return "\n".join([self.summary, *(f"  {n}. {rule}" for n, rule in enumerate(self.rules, 1))])

    def as_dict(self) -> dict[str, Any]:
        """As `fireteam htn learn --json` prints it."""
        return dict(vars(self))


@checked
def learn_strategy(
    recordings: Iterable[Named], out: Named | None = None, *, team: str | None = None, force: bool = False
) -> LearnedStrategy:
    """Learn rules from where a team's players went, and write them to the .shop file `out`.

    `recordings` are files, or folders of .ftrec files. `team` is a team's name as they give it, or "red" or
    "blue", or "person" for whoever played from the browser; by default, the winner of each match. Only
    `force` replaces a file.
    """
    if out is not None and Path(out).suffix.lower() != ".shop":
        raise InputError("a domain plays as a team only from a .shop file", Place(str(out)), "Rename it")
    refuse_to_replace(None if out is None else Path(out), force=force)
    moments, teams, maps = _watch(_find_files(recordings), team)
    split = round(len(moments.times) * (1 - _HELD_OUT))
    seen, unseen = moments.part(slice(split)), moments.part(slice(split, None))
    rules = induce(seen)
    moves, agreed = int(moments.moves.sum()), agreement(rules, unseen)
    baseline = agreement((Rule(whose="wanted"),), unseen)
    watched = ", ".join(f"{name} ({count} match{'es' * (count > 1)})" for name, count in teams.items())
    summary = (
        f"Learned from {moves:,} moves of {watched} on {', '.join(maps)}. Of the last quarter, which was "
        f'held out, it explains {agreed:.0%}; "go to the nearest point not ours" explains {baseline:.0%}.'
    )
    domain = write_domain(rules, _evidence(rules, seen), summary)
    if out is not None:
        write_file(Path(out), domain, force=force)
    return LearnedStrategy(domain, list(map(describe, rules)), summary, dict(teams), moves, agreed, baseline)


def _find_files(recordings: Iterable[Named]) -> list[Path]:
    """A file that is given twice, or a copy, counts once: it might else be both learned from and held out."""
    files: list[Path] = []
    for path in map(Path, recordings):
        within = (each for each in path.rglob("*") if each.suffix.lower() == _SUFFIX)
        found = sorted(itertools.islice(within, MAX_RECORDINGS + 1)) if os.path.isdir(path) else [path]
        if not found:
            cure = (
                "Make some with `fireteam match --mode dom --record FILE`, or a tournament's `record = true`"
            )
            raise InputError(f"the folder has no {_SUFFIX} files", Place(str(path)), cure)
        files += found
    if not 0 < len(files) <= MAX_RECORDINGS:
        raise InputError("there are too few or too many recordings", cure=f"Give 1 to {MAX_RECORDINGS:,}")
    return list({digest(path) or path: path for path in files}.values())


def _watch(files: list[Path], team: str | None) -> tuple[Moments, Counter[str], list[str]]:
    """The moments of the chosen sides, with their teams and maps."""
    parts: list[tuple[tuple[str, str, str], Moments]] = []
    teams: Counter[str] = Counter()
    names: dict[str, None] = {}
    for path in files:
        archive = Archive(path)
        head = archive.head
        if GAME_MODES.get(mode := str(head.settings.get("mode"))) is not Domination:
            cure = "Give only recordings of Domination (--mode dom)"
            raise InputError(f"this is a match of {mode}", Place(str(path)), cure)
        names |= dict.fromkeys(head.teams.values())
        for side in _sides(archive, team):
            try:
                tracks = read_tracks(archive, side)
            except InputError as error:
                raise InputError(error.cause, error.place or Place(str(path)), error.cure) from None
            moments = find_moments(tracks, bool(head.settings.get("points_known", True)))
            people = [seat.driver == PERSON for seat in archive.roster if seat.side == side]
            if alone := _is_person(team) and any(people):  # teammates still take their share of the points
                moments = moments._replace(goals=np.where(people, moments.goals, UNSEEN))
            teams[PERSON if alone else head.teams[side]] += 1
            # A tournament's file names change with its teams' code, and the result should not.
            order = str(head.settings.get("seed")), head.map, side
            parts.append((order, moments))
    if _is_person(team) and not parts:
        raise InputError("no person plays in these recordings", cure="Play with `fireteam play --mode dom`")
    if team is not None and not parts:
        raise unknown("team", team, [*names, *SIDES])
    if not parts:
        raise InputError("no match has a winner to learn from", cure="Name a team with --team")
    parts.sort(key=lambda part: part[0])
    moments = join([moments for _, moments in parts])
    moments = moments.part(np.flatnonzero(moments.moves.any(axis=1)))
    if (count := len(moments.times)) < MIN_MOMENTS:
        cause = f"the recordings show {count} moments of decision, and learning takes {MIN_MOMENTS}"
        raise InputError(cause, cure="Record more matches, or longer ones")
    return moments, teams, sorted({name for (_, name, _), _ in parts})


def _is_person(team: str | None) -> bool:
    return team is not None and team.strip().casefold() == PERSON


def _sides(archive: Archive, team: str | None) -> Iterator[str]:
    last = next(archive.read_back(streams.FRAMES), None)
    scores = last.scores if last else {}
    people = {seat.side for seat in archive.roster if seat.driver == PERSON}
    for side, name in archive.head.teams.items():
        if team is None:
            if 2 * scores.get(side, 0) > sum(scores.values()):
                yield side
        elif team.strip().casefold() in (side, name.casefold()) or (_is_person(team) and side in people):
            yield side


def _evidence(rules: Rules, moments: Moments) -> list[Evidence]:
    stages = follow(rules, moments)
    applied = [moments.moves & (before != after) for before, after in itertools.pairwise(stages)]
    applied.append(moments.moves & (stages[-1] == NOWHERE))
    return [Evidence(int(each.sum()), int((stages[-1] == moments.goals)[each].sum())) for each in applied]
