"""Build one agent's running tree from a program. Tracing is built in here, or left out."""

from functools import partial

from fireteam.common.errors import Finding
from fireteam.posh.compile.program import Act, Block, Element, Option
from fireteam.posh.run.agent import Agent
from fireteam.posh.run.branch import Branch
from fireteam.posh.run.composites import Adopt, Classic, Parallel, Pattern
from fireteam.posh.run.nodes import Action, Broken, Node
from fireteam.posh.run.selectors import Candidate, Competence, Drives, Periodic
from fireteam.posh.run.steps import link_step
from fireteam.posh.run.triggers import Probe, link_goal_test
from fireteam.posh.syntax.structure import is_classic


def link_drives(root: Block, branch: Branch) -> Drives:
    agent = branch.agent
    drives = [Candidate(option, _drive(option, branch)) for option in root.options]
    gates = {index: each.node.due for index, each in enumerate(drives) if isinstance(each.node, Periodic)}
    return Drives(drives, link_step(root, gates, agent), branch)


def link_goal(block: Block, agent: Agent) -> Probe | None:
    """An empty goal never holds."""
    return link_goal_test(block, agent) if block.goal else None


def _drive(option: Option, branch: Branch) -> Node:
    agent = branch.agent
    period = option.source.period.milliseconds if option.source.period else 0
    if not period:
        return _link(option.body, branch, agent)
    agent.needs_clock = True
    gate = Periodic(period, agent)
    gate.body = _link(option.body, branch, gate)
    return gate


def _link(element: Element, branch: Branch, pace: Agent | Periodic) -> Node:
    if isinstance(element, Finding):
        return Broken(element)
    if isinstance(element, Act):
        return Action(element, branch)
    agent = branch.agent
    node: Node
    match element.source.kind:
        case "parallel":
            return Parallel(element, branch, partial(_link, pace=pace))
        case "adopt":
            return Adopt(link_goal_test(element, agent), _link(element.members[0], branch, pace))
        case "pattern" if element.members:  # an empty one has nothing ready, like an empty competence
            node = Pattern([_link(member, branch, pace) for member in element.members])
        case _:
            choices = [Candidate(option, _link(option.body, branch, pace)) for option in element.options]
            node = Competence(choices, link_step(element, {}, agent), branch, pace)
    if not is_classic(element.source):
        return node
    agent.needs_clock = True
    return Classic(element, link_goal(element, agent), node, agent, pace)
