"""The nodes that keep a place: patterns, adopts, classic goals and time-outs, and parallels."""

from collections.abc import Callable

from fireteam.posh.compile.program import Block, Element
from fireteam.posh.run.agent import Agent
from fireteam.posh.run.branch import Branch
from fireteam.posh.run.nodes import (
    FAILED,
    FINISHED,
    RUNNING,
    RUNNING_ONCE,
    SATISFIED,
    UNREADY,
    Node,
    Pass,
    Status,
)
from fireteam.posh.run.selectors import Competence, Periodic
from fireteam.posh.run.triggers import Probe


class Pattern(Node):
    """Runs its members one after another."""

    def __init__(self, members: list[Node]) -> None:
        super().__init__()
        self._members = members
        self._index = 0

    def step(self) -> Status:
        begun = self.live
        while True:
            member = self._members[self._index]
            status = member.step()
            if member.live or status is RUNNING:
                self.live = True
                return status
            if status is FAILED or status is UNREADY:
                self.reset()
                return FAILED if begun else status
            self._index = (self._index + 1) % len(self._members)
            self.live = self._index > 0
            if status is not SATISFIED:
                return status
            if not self.live:
                return FINISHED if begun else SATISFIED

    def inner(self) -> Node:
        return self._members[self._index]

    def reset(self) -> None:
        super().reset()
        self._index = 0


class Adopt(Node):
    """Repeats its body until the exit holds. It outlasts failures and other drives."""

    def __init__(self, exit_holds: Probe, body: Node) -> None:
        super().__init__()
        self._exit_holds = exit_holds
        self._body = body

    def step(self) -> Status:
        begun = self.live
        if not self._hidden() and self._exit_holds():
            self.reset()
            return FINISHED if begun else SATISFIED
        status = self._body.step()
        if isinstance(status, Pass):
            return UNREADY
        self.live = True
        return status

    def _hidden(self) -> bool:
        """Whether a live adopt further down hides this one's exit."""
        node: Node | None = self._body
        while node is not None and node.live:
            if isinstance(node, Adopt):
                return True
            node = node.inner()
        return False

    def inner(self) -> Node:
        return self._body

    def interrupt(self) -> None:
        self._body.interrupt()


class Classic(Node):
    """A classic competence or pattern. It outlasts other drives, until its goal holds or its time is out."""

    def __init__(
        self, block: Block, goal_holds: Probe | None, body: Node, agent: Agent, pace: Agent | Periodic
    ) -> None:
        super().__init__()
        timeout = block.source.timeout
        self._timeout = timeout.milliseconds if timeout else 0  # ms; 0 is none
        self._block = block
        self._goal_holds = goal_holds
        self._body = body
        self._agent = agent
        self._began_at = 0  # ms
        self._pace = pace
        self._seen_in = -1  # a turn of `pace`

    def step(self) -> Status:
        agent = self._agent
        # Time that ran out while other drives had control is no failure: the element starts anew.
        expired = self.live and 0 < self._timeout <= agent.now - self._began_at
        if expired and self._pace.turn - self._seen_in > 1:
            self._end()
        self._seen_in = self._pace.turn
        begun = self.live
        if self._goal_holds is not None and self._goal_holds():
            self._end()
            return FINISHED if begun else SATISFIED
        if not begun:
            self._began_at = agent.now
        elif expired:
            self._end()
            agent.refuse(self._block.path, self._block.source.place, "timed out")
            return FAILED
        status = self._body.step()
        gave_way = status is FAILED or isinstance(status, Pass)
        self.live = self._body.live or (not gave_way and (status is RUNNING or self._goal_holds is not None))
        return status

    def _end(self) -> None:
        self.reset()
        if isinstance(self._body, Competence):
            self._body.renew()

    def inner(self) -> Node:
        return self._body

    def interrupt(self) -> None:
        """Keep the place."""


class Parallel(Node):
    """Runs each member as a branch of its own. The first one leads: the parallel ends when it does."""

    def __init__(self, block: Block, outer: Branch, link: Callable[[Element, Branch], Node]) -> None:
        super().__init__()
        self._outer = outer
        self._fork = outer.fork(len(block.members), self._reset_followers)
        self._members = [link(*pair) for pair in zip(block.members, self._fork.branches, strict=True)]
        steps = [member.step for member in self._members]
        self._leader, *self._followers = zip(steps, self._fork.branches, strict=True)

    def step(self) -> Status:
        outer = self._outer
        step, branch = self._leader
        branch.blocked, branch.used, branch.path = outer.blocked, 0, ()
        status = step()
        self.live = self._members[0].live
        used, path = branch.used, outer.path or branch.path
        if status is not FINISHED and status is not SATISFIED:
            for step, branch in self._followers:
                branch.blocked, branch.used, branch.path = outer.blocked | used, 0, ()
                answer = step()
                if (answer is RUNNING or self._follow(step, answer)) and status is not RUNNING_ONCE:
                    status = RUNNING
                if branch.used:
                    used |= branch.used
                if not path:
                    path = branch.path
        outer.used |= used
        outer.path = path
        if status is FINISHED and not self.live and outer.current is self._fork:
            outer.stop()
        return status

    def _follow(self, step: Callable[[], Status], status: Status) -> bool:
        """Go on with a follower's tick, as if it were a drive. Says whether it has an action under way."""
        agent = self._outer.agent
        while status is FINISHED:
            agent.steps_left -= 1
            if agent.steps_left <= 0:
                return True
            status = step()
        return status is RUNNING or status is RUNNING_ONCE

    def _reset_followers(self) -> None:
        for member in self._members[1:]:
            member.reset()

    def inner(self) -> Node:
        return self._members[0]
