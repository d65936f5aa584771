"""Optuna's TPE proposes values, and the best few meet again on fresh seeds.

Nothing of the search is stored but its matches. It is seeded, so a second run asks for the same ones.
"""

import math
import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

from fireteam.common.errors import InputError, UserCodeError
from fireteam.lab.series import Played
from fireteam.lab.tuning.evaluation import Evaluator
from fireteam.lab.tuning.ranges import Range, Span, Values

BATCH = 4  # trials played at once; fixed, so that the answer does not depend on the number of cores
RANDOM_TRIALS = 8  # before the sampler's model takes over
FINALISTS = 4
FINAL_BLOCKS = 2  # of seeds, for each finalist


@dataclass
class Candidate:
    values: Values
    scores: list[float] = field(default_factory=list)  # one for each match
    blocks: int = 0  # of seeds, which it has played
    failure: UserCodeError | None = None

    @property
    def score(self) -> float:
        return -math.inf if self.failure else statistics.fmean(self.scores)


class Search:
    """Every candidate begins on the same block of seeds. One that is proposed again plays the next."""

    def __init__(
        self,
        evaluator: Evaluator,
        ranges: Mapping[str, Range],
        defaults: Values,
        score: Callable[[Played], float],
        block: range,
    ) -> None:
        self._evaluator, self._ranges, self._score, self._block = evaluator, ranges, score, block
        self._defaults = {name: defaults.get(name) for name in ranges}
        self._candidates: dict[tuple[object, ...], Candidate] = {}

    def run(self, trials: int) -> list[Candidate]:
        """All that were tried but the defaults: the finalists, best first, and then the rest."""
        usual = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        try:
            self._explore(trials)
        finally:
            optuna.logging.set_verbosity(usual)
        found = _ranked([each for each in self._candidates.values() if each.values != self._defaults])
        if not found:
            raise InputError("the search tried nothing but the defaults", cure="Raise the number of trials")
        finalists = [each for each in found[:FINALISTS] if not each.failure]
        if len(finalists) > 1:
            # The best of many noisy scores is mostly the luckiest.
            self._play(finalists, max(each.blocks for each in finalists), FINAL_BLOCKS)
        found = _ranked(found[:FINALISTS]) + found[FINALISTS:]
        if failure := found[0].failure:
            raise failure
        return found

    def _explore(self, trials: int) -> None:
        seed = self._block.start % 2**32
        sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=RANDOM_TRIALS, multivariate=True)
        study = optuna.create_study(direction="maximize", sampler=sampler)
        space = {name: _distribution(each) for name, each in self._ranges.items()}
        start = {name: each.find(self._defaults[name]) for name, each in self._ranges.items()}
        study.enqueue_trial({name: index for name, index in start.items() if index is not None})
        for done in range(0, trials, BATCH):
            asked = [study.ask(space) for _ in range(min(BATCH, trials - done))]
            candidates = [self._candidate(trial.params) for trial in asked]
            waiting = [each for each in candidates if not each.failure]
            while waiting:
                block = min(each.blocks for each in waiting)
                due = list({id(each): each for each in waiting if each.blocks == block}.values())
                self._play(due, block, 1)
                for each in due:
                    waiting.remove(each)
            for trial, candidate in zip(asked, candidates, strict=True):
                study.tell(trial, candidate.score)

    def _candidate(self, indices: Mapping[str, int]) -> Candidate:
        values = {name: each.at(indices[name]) for name, each in self._ranges.items()}
        return self._candidates.setdefault(tuple(values.values()), Candidate(values))

    def _play(self, candidates: list[Candidate], first: int, blocks: int) -> None:
        start, size = self._block.start, len(self._block)
        seeds = range(start + first * size, start + (first + blocks) * size)
        evaluations = self._evaluator.play([each.values for each in candidates], seeds)
        for candidate, evaluation in zip(candidates, evaluations, strict=True):
            candidate.scores += map(self._score, evaluation.matches)
            candidate.blocks, candidate.failure = first + blocks, candidate.failure or evaluation.failure


def _ranked(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each.score)


def _distribution(values: Range) -> BaseDistribution:
    """Of the index of a value."""
    if isinstance(values, Span):
        return IntDistribution(0, values.steps)
    return CategoricalDistribution(range(len(values.values)))
