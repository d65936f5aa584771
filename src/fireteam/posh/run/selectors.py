"""The nodes that choose: the drive collection and competences."""

import sys
from collections.abc import Callable
from types import MethodType

from fireteam.posh.compile.program import Option
from fireteam.posh.run.agent import Agent
from fireteam.posh.run.branch import Branch
from fireteam.posh.run.nodes import FAILED, RUNNING, SATISFIED, UNREADY, Node, Pass, Status
from fireteam.posh.run.steps import Step
from fireteam.posh.syntax.tree import NEVER

_SPENT = sys.maxsize  # a tick that never comes


class Candidate:
    """A drive or a choice, as one agent runs it."""

    __slots__ = ("node", "option", "rests_through", "step", "tries")

    def __init__(self, option: Option, node: Node) -> None:
        self.option = option
        self.node = node
        self.step = node.step
        self.renew()

    def renew(self) -> None:
        self.tries = self.option.source.retries  # that are left; -1 is no limit
        # The last tick that it sits out.
        self.rests_through = -1 if self.tries > 0 or self.tries == -1 else _SPENT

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


class Selector(Node):
    """Its `step` is written out by `steps`, and asks it whether each answer stands."""

    __slots__ = ("agent", "branch", "choices", "context", "step")
    step: Callable[[], Status]

    def __init__(self, choices: list[Candidate], step: Step, branch: Branch) -> None:
        super().__init__()
        self.choices = choices
        self.branch, self.agent, self.context = branch, branch.agent, branch.agent.context
        self.step = MethodType(step, self)

    def stands(self, choice: Candidate, answer: Status | None) -> bool:
        """Whether the choice's answer is the selector's too. It is None from one that is sitting out."""
        raise NotImplementedError


class Drives(Selector):
    """Every step goes to the first drive that is ready and does something."""

    __slots__ = ("_last",)

    def __init__(self, choices: list[Candidate], step: Step, branch: Branch) -> None:
        super().__init__(choices, step, branch)
        self._last: Node | None = None

    def stands(self, choice: Candidate, answer: Status | None) -> bool:
        if answer is None or answer is FAILED or answer is UNREADY or answer is SATISFIED:
            choice.gave_way(answer, self.agent)
            return False
        last = self._last
        if last is not choice.node:
            if last is not None and last.live:
                last.interrupt()
            self._last = choice.node
        return True

    def reset(self) -> None:
        for drive in self.choices:
            drive.node.reset()


class Competence(Selector):
    """Picks its first ready choice afresh on every step, unless a choice is live."""

    __slots__ = ("_counted", "_held", "_pace", "_seen_in")

    def __init__(self, choices: list[Candidate], step: Step, branch: Branch, pace: Agent | Periodic) -> None:
        super().__init__(choices, step, branch)
        self._held: Candidate | None = None
        self._counted = any(choice.tries > 0 for choice in choices)
        self._pace = pace  # counts the turns in which the competence could have been reached
        self._seen_in = -1

    def resume(self) -> Candidate | None:
        """Begin a step. Returns the live choice, which goes first whatever its trigger says."""
        if self._counted:
            if self._pace.turn - self._seen_in > 1:
                self.renew()
            self._seen_in = self._pace.turn
        return self._held

    def stands(self, choice: Candidate, answer: Status | None) -> bool:
        if answer is not None:
            if choice.node.live:
                self.live, self._held = True, choice
                return True
            self.live, self._held = False, None
            if answer is RUNNING:
                return True
            if choice.tries > 0 and not isinstance(answer, Pass):
                choice.tries -= 1
                if not choice.tries:
                    choice.rests_through = _SPENT
        if answer is None or answer is FAILED or answer is UNREADY or answer is SATISFIED:
            choice.gave_way(answer, self.agent)
            return False
        return True

    def renew(self) -> None:
        """Give the choices all their tries again."""
        for choice in self.choices:
            if choice.option.source.retries > 0:
                choice.renew()

    def inner(self) -> Node | None:
        return self._held.node if self._held else None

    def reset(self) -> None:
        super().reset()
        self._held = None
