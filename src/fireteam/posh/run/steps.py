"""Write out the step of a selector (the drives, or a competence) as a single Python function.

It reads the triggers in order, and steps each option whose trigger holds until an answer stands. What an
answer means is left to `selectors`, but for the commonest case: an action that ran last runs on.
This plan:

    ((DC life (drives ((mend (trigger ((armed) (health 50 <))) heal)))))

becomes the following, with a `while` for each option:

    def written(self):
        try:
            context = self.context; branch = self.branch; outcome = UNREADY
            while True:                                     # mend; no loop, but a block to break out of
                if not _5(context): break                   # (armed); a trace would note the refusal here
                value = _7(context)                         # (health 50 <)
                if not value < _8: break
                if branch.running is _9:                    # the path to heal
                    answer = _10(context)
                    if answer is None or answer is RUNNING: branch.path = _9; return RUNNING
                    if answer is RUNNING_ONCE: branch.path = _9; return answer
                    choice = self.choices[0]; choice.node.end(answer)
                else:                                       # all that there is, for other kinds of option
                    choice = self.choices[0]; step = choice.step
                    answer = step() if choice.rests_through < self.agent.turn else None
                    if answer is RUNNING or answer is RUNNING_ONCE: return answer
                if self.stands(choice, answer): return answer
                break
            return outcome
        except Exception as error:
            explain(error, locals()); raise                 # the line that raised tells which call failed
"""

from collections.abc import Callable, Mapping
from typing import Any

from fireteam.posh.compile.program import Act, Block, walk
from fireteam.posh.run.agent import Agent
from fireteam.posh.run.nodes import FAILED, RUNNING, RUNNING_ONCE, UNREADY, Status
from fireteam.posh.run.triggers import Probe, Writer, shared
from fireteam.posh.syntax.structure import is_classic

Step = Callable[[Any], Status]  # takes the selector


def link_step(block: Block, gates: Mapping[int, Probe], agent: Agent) -> Step:
    """`gates` say, for the options that have a period, whether it has passed."""
    if step := shared(block, "step", agent):
        return step
    writer = Writer(agent, "self", RUNNING=RUNNING, RUNNING_ONCE=RUNNING_ONCE, FAILED=FAILED, UNREADY=UNREADY)
    is_competence = block.source.kind == "competence"
    is_plain = not gates and _is_plain(block)
    writer.write(0, "context = self.context; branch = self.branch; outcome = UNREADY")
    if is_competence and not is_plain:
        writer.write(0, "if (held := self.resume()) is not None:")
        writer.write(1, "step = held.step; answer = step()")
        writer.write(1, "if self.stands(held, answer): return answer")
        writer.write(1, "outcome = FAILED")
    for index, option in enumerate(block.options):
        writer.write(0, "while True:")
        if index in gates:
            writer.gate(gates[index], option, 1)
        writer.trigger(option, 1)
        depth = 1
        if is_plain and isinstance(option.body, Act) and agent.events is None:
            _run_on(writer, option.body, index)
            writer.write(1, "else:")
            depth = 2
        writer.write(depth, f"choice = self.choices[{index}]; step = choice.step")
        writer.write(depth, "answer = step() if choice.rests_through < self.agent.turn else None")
        if is_plain:
            writer.write(depth, "if answer is RUNNING or answer is RUNNING_ONCE: return answer")
        writer.write(1, "if self.stands(choice, answer): return answer")
        if is_competence:
            writer.write(1, "if answer is FAILED: outcome = FAILED")
        writer.write(1, "break")
    return writer.finish("outcome", block, "step")


def _is_plain(block: Block) -> bool:
    """Whether the selector has nothing to remember: it counts no tries, and nothing below keeps a place."""
    below = (each.source for each in walk(block) if isinstance(each, Block) and each is not block)
    return not any(option.source.retries > 0 for option in block.options) and not any(
        source.kind in ("pattern", "adopt") or is_classic(source) for source in below
    )


def _run_on(writer: Writer, act: Act, index: int) -> None:
    """What is left of `Action.step` for an action that is under way."""
    path, primitive = writer.name(act.path), act.use.primitive
    is_free, ends_tick = "", f"branch.path = {path}"
    if primitive.channels:
        is_free = " and not (mask := branch.current.mask) & branch.blocked"
        ends_tick += "; branch.used |= mask"
    is_function = not (isinstance(primitive.code, type) or primitive.is_generator)
    writer.write(1, f"if branch.running is {path}{is_free}:")
    writer.write(2, f"answer = {writer.call(act.use) if is_function else 'branch.current.run()'}", act.use)
    writer.write(2, f"if answer is None or answer is RUNNING: {ends_tick}; return RUNNING")
    if is_function:
        writer.write(2, f"if answer is RUNNING_ONCE: {ends_tick}; return answer")
    writer.write(2, f"choice = self.choices[{index}]; choice.node.end(answer)")
