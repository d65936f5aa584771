"""The nodes that choose: the drive collection and competences."""

import sys

from fireteam.posh.compile.program import Option
from fireteam.posh.run.agent import Agent
from fireteam.posh.run.nodes import FAILED, RUNNING, SATISFIED, UNREADY, Node, Pass, Status
from fireteam.posh.run.triggers import NONE_READY, Search
from fireteam.posh.syntax.tree import NEVER

_SPENT = sys.maxsize  # a tick that never comes


class Candidate:
    """A drive or a choice, as one agent runs it."""

    __slots__ = ("node", "option", "rests_through", "tries")

    def __init__(self, option: Option, node: Node) -> None:
        self.option = option
        self.node = node
        self.renew()

    def renew(self) -> None:
        self.tries = self.option.source.retries  # that are left; -1 is no limit
        self.rests_through = (
            -1 if self.tries > 0 or self.tries == -1 else _SPENT
        )  # the last tick that it sits out

    def gave_way(self, status: Status | None, agent: Agent) -> None:
        """Note that it failed, did nothing, or (None) is sitting out."""
        if status is FAILED and self.rests_through < agent.turn:
            self.rests_through = agent.turn
        if agent.events is not None:
            resting = "no tries left" if self.rests_through == _SPENT else "failed earlier in this tick"
            reason = resting if status is None else status.value.lower()
            agent.refuse(self.option.path, self.option.source.place, reason)


class Periodic(Node):
    """Gives a drive one tick in each period. Waiting for the next does not lose its place."""

    def __init__(self, period: int, agent: Agent) -> None:
        super().__init__()
        self.body = Node()  # set by the linker, since the nodes below need this one to count their turns
        self.turn = 0  # ticks in which it was due
        self._period = period  # ms
        self._agent = agent
        self._fired_at: int | None = None  # ms
        self._fired_in = self._asked_in = -1  # ticks

    def _waiting(self) -> bool:
        return self._fired_at is not None and self._agent.now - self._fired_at < self._period

    def due(self) -> bool:
        tick = self._agent.turn
        if self._period == NEVER or (self._waiting() and not (self._fired_in == tick and self.live)):
            return False
        self.turn += self._asked_in != tick
        self._asked_in = tick
        return True

    def step(self) -> Status:
        status = self.body.step()
        self.live = self.body.live
        if not isinstance(status, Pass):
            self._fired_at, self._fired_in = self._agent.now, self._agent.turn
        return status

    def inner(self) -> Node:
        return self.body

    def interrupt(self) -> None:
        if not self._waiting():
            super().interrupt()

    def reset(self) -> None:
        super().reset()
        self.turn += 1  # as if a turn were missed, which renews the tries below


class Drives:
    """Every step goes to the first drive that is ready and does something."""

    __slots__ = ("_agent", "_drives", "_last", "_search")

    def __init__(self, drives: list[Candidate], search: Search, agent: Agent) -> None:
        self._drives = drives
        self._search = search
        self._agent = agent
        self._last: Node | None = None

    def step(self) -> Status:
        agent, search = self._agent, self._search
        index = search(0)
        while index != NONE_READY:
            drive = self._drives[index]
            node = drive.node
            status = node.step() if drive.rests_through < agent.turn else None
            if status is None or status is FAILED or status is UNREADY or status is SATISFIED:
                drive.gave_way(status, agent)
                index = search(index + 1)
                continue
            last = self._last
            if last is not node:
                if last is not None and last.live:
                    last.interrupt()
                self._last = node
            return status
        return UNREADY

    def reset(self) -> None:
        for drive in self._drives:
            drive.node.reset()


class Competence(Node):
    """Picks its first ready choice afresh on every step, unless a choice is live."""

    __slots__ = ("_agent", "_choices", "_counted", "_held", "_pace", "_search", "_seen_in")

    def __init__(
        self, choices: list[Candidate], search: Search, agent: Agent, pace: Agent | Periodic
    ) -> None:
        super().__init__()
        self._choices = choices
        self._search = search
        self._agent = agent
        self._held: Candidate | None = None
        self._counted = any(choice.tries > 0 for choice in choices)
        self._pace = pace  # counts the turns in which the competence could have been reached
        self._seen_in = -1

    def step(self) -> Status:
        if self._counted:
            self._renew_after_absence()
        outcome: Status = UNREADY
        if (held := self._held) is not None:
            status = self._settle(held, held.node.step())
            if status is not None:
                return status
            outcome = FAILED
        search = self._search
        index = search(0)
        while index != NONE_READY:
            choice = self._choices[index]
            if choice.rests_through >= self._agent.turn:
                choice.gave_way(None, self._agent)
            else:
                node = choice.node
                answer = node.step()
                if answer is RUNNING and not node.live:
                    return answer
                status = self._settle(choice, answer)
                if status is not None:
                    return status
                if answer is FAILED:
                    outcome = FAILED
            index = search(index + 1)
        return outcome

    def _settle(self, choice: Candidate, status: Status) -> Status | None:
        """What the competence answers after its choice did, or None if the next choice gets a turn."""
        self.live = choice.node.live
        self._held = choice if self.live else None
        if self.live or status is RUNNING:
            return status
        if choice.tries > 0 and not isinstance(status, Pass):
            choice.tries -= 1
            if not choice.tries:
                choice.rests_through = _SPENT
        if status is FAILED or status is UNREADY or status is SATISFIED:
            choice.gave_way(status, self._agent)
            return None
        return status

    def _renew_after_absence(self) -> None:
        if self._pace.turn - self._seen_in > 1:
            self.renew()
        self._seen_in = self._pace.turn

    def renew(self) -> None:
        """Give the choices all their tries again."""
        for choice in self._choices:
            if choice.option.source.retries > 0:
                choice.renew()

    def inner(self) -> Node | None:
        return self._held.node if self._held else None

    def reset(self) -> None:
        super().reset()
        self._held = None
