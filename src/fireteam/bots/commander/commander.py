"""Plan for a team now and then, and hand each bot its steps of the plan."""

import math
from collections.abc import Container, Sequence
from typing import NamedTuple

from fireteam.bots.bot import Bot
from fireteam.bots.commander.duties import Duties
from fireteam.bots.commander.record import Decision, Record
from fireteam.bots.commander.state import TeamState
from fireteam.bots.commander.vocabulary import Atom, Vocabulary
from fireteam.common.blame import blame
from fireteam.common.errors import InputError
from fireteam.htn import Domain, format_term


class Strategy(NamedTuple):
    domain: Domain
    task: Atom
    vocabulary: Vocabulary
    interval: float  # game seconds between plans, at the most
    replan_on: tuple[str, ...]  # predicates, a change in whose facts calls for a plan at once
    max_nodes: int  # for one plan; a limit of time would keep matches from repeating


class Commander:
    """It plans at the end of a tick, so its orders take as long to arrive as the radio does."""

    def __init__(self, strategy: Strategy, bots: Sequence[Bot]) -> None:
        self.strategy, self.team, self.record = strategy, TeamState(bots), Record()
        self.duties = {bot.name: Duties(bot, self.team, strategy.vocabulary, self.record) for bot in bots}
        self._planned_at = -math.inf
        self._watched: list[Atom] = []

    def command(self, living_ids: Container[int]) -> None:
        team = self.team
        living = [bot for bot in team.bots.values() if bot.id in living_ids]
        if not living:
            self._watched = []  # so that their return counts as a change
            return
        seconds = living[0].time - team.time
        self.record.seconds += seconds * len(living)
        self.record.seconds_under_orders += seconds * sum(self.duties[bot.name].obeyed for bot in living)
        team.hear_from(living)
        if reason := self._reason():
            self.replan(reason)

    def replan(self, reason: str) -> None:
        team, record, strategy = self.team, self.record, self.strategy
        facts = self._atoms(list(strategy.vocabulary.facts))
        try:
            outcome = strategy.domain.plan(facts, [strategy.task], max_nodes=strategy.max_nodes)
        except InputError as error:
            cause = f"{error.cause} (planning for {team.side} at {team.time:.2f} s of game time)"
            raise InputError(cause, error.place, error.cure) from None
        record.replans += 1
        name = f"{team.side}-plan-{record.replans}"
        decision = Decision(name, team.time, reason, facts, strategy.task, strategy.domain.name, outcome)
        record.trace.append(decision)
        orders = outcome.plans[0].orders if outcome.plans else []
        if outcome.status != "plan":
            record.no_plan += outcome.status == "no plan"
            record.over_budget += outcome.status != "no plan"
            record.last_failure = decision
        elif not orders:
            record.last_failure = f"{name} gave no orders"
        self._hand_out(orders)
        team.outcomes.clear()
        self._planned_at, self._watched = team.time, self._atoms(strategy.replan_on)

    def _reason(self) -> str:
        if not self.record.replans:
            return "the match began"
        watched = self._atoms(self.strategy.replan_on)
        if watched != self._watched:
            if new := [atom for atom in watched if atom not in self._watched]:
                return f"{format_term(new[0])} became true"
            if gone := [atom for atom in self._watched if atom not in watched]:
                return f"{format_term(gone[0])} became false"
        due = self.team.time >= self._planned_at + self.strategy.interval - 1e-6
        return "the interval was up" if due else ""

    def _atoms(self, names: Sequence[str]) -> list[Atom]:
        try:
            return self.strategy.vocabulary.atoms(self.team, names)
        except (Exception, SystemExit) as error:
            team = self.team
            raise blame(f"a fact of {team.side} failed at {team.time:.2f} s of game time", error) from error

    def _hand_out(self, plan: list[Atom]) -> None:
        """A bot that the plan leaves out goes back to deciding for itself."""
        steps: dict[str, list[Atom]] = {name: [] for name in self.duties}
        for step in plan:
            if step[1] in steps:
                steps[step[1]].append(step)
            else:
                self.record.orders += 1
                self.record.orders_failed += 1
                self.record.last_failure = f"{format_term(step)} failed: it names no bot of the team"
        for name, duties in self.duties.items():
            duties.assign(steps[name])
