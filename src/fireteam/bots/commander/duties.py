"""One bot's orders, and the carrying out of them."""

from collections.abc import Generator, Sequence

from fireteam.bots.bot import Bot
from fireteam.bots.commander.orders import assign
from fireteam.bots.commander.record import Record
from fireteam.bots.commander.state import CannotObey, TeamState
from fireteam.bots.commander.vocabulary import Atom, Vocabulary
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.htn import format_term


class Duties:
    def __init__(self, bot: Bot, team: TeamState, vocabulary: Vocabulary, record: Record) -> None:
        self._bot, self._team, self._vocabulary, self._record = bot, team, vocabulary, record
        self._plans_obey = isinstance(bot, PlanBot) and vocabulary.orders["!assign"].code is assign
        self.obeyed = False  # on the bot's last tick
        self._steps: list[Atom] = []  # of the plan; the first is under way
        self._running: Generator[object, None, object] | None = None
        self._described: tuple[list[Atom], tuple[str, ...]] = self._steps, ()

    def assign(self, steps: Sequence[Atom]) -> None:
        """An order that is given again goes on from where it was."""
        changed = self._steps[:1] != list(steps[:1])
        self._steps = list(steps)
        if changed:
            self._begin()

    def describe(self) -> tuple[str, ...]:
        """The steps that are left. The first is under way."""
        if self._described[0] is not self._steps:
            self._described = self._steps, tuple(map(format_term, self._steps))
        return self._described[1]

    def act(self) -> None:
        """In place of the bot's `think`."""
        if self._plans_obey and self._steps and self._steps[0][0] == "!assign":
            self.obeyed = self._advance()
            self._bot.think()
            return
        self.obeyed = bool(self._steps) and bool(self._bot.react() or self._advance())
        if not self.obeyed:
            self._bot.think()

    def _advance(self) -> bool:
        """Work on the first order that takes time. False if none is left."""
        while self._steps:
            try:
                outcome = self._work()
            except CannotObey as error:
                self._end(str(error))
            except StopIteration as stop:
                self._end("it returned False" if stop.value is False else None)
            else:
                if self._running:
                    return True
                self._end("it returned False" if outcome is False else None)
        return False

    def _work(self) -> object:
        if self._running is None:
            name, _, *arguments = self._steps[0]
            outcome = self._vocabulary.orders[name].code(self._bot, self._team, *arguments)
            if not isinstance(outcome, Generator):
                return outcome
            self._running = outcome
        return next(self._running)

    def _end(self, failure: str | None) -> None:
        """The steps after a failed one were planned on its success, so they go with it."""
        step = self._steps[0]
        self._team.outcomes.append((self._bot.name, step[0][1:], failure is None))
        if failure is None:
            self._record.orders_done += 1
        else:
            self._record.orders_failed += 1
            self._record.last_failure = f"{format_term(step)} failed: {failure}"
        self._steps = self._steps[1:] if failure is None else []
        self._begin()

    def _begin(self) -> None:
        team, name = self._team, self._bot.name
        if self._running:
            self._running.close()
        self._running = None
        team.headings.pop(name, None)
        team.orders.pop(name, None)
        if self._steps:
            team.orders[name] = (self._steps[0][0][1:], *self._steps[0][2:])
            self._record.orders += 1
