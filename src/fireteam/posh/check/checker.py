"""Find everything that is wrong or suspect in plans, all at once."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from fireteam.common.arguments import checked
from fireteam.common.errors import Finding, Place
from fireteam.common.files import read_text
from fireteam.common.findings import Problems
from fireteam.posh.check.reach import Reach
from fireteam.posh.compile.compiler import Compiler
from fireteam.posh.compile.program import Act, Block, Element, Option, Program, walk
from fireteam.posh.compile.variables import share_out
from fireteam.posh.limits import MAX_BYTES
from fireteam.posh.registry import Registry
from fireteam.posh.syntax.parser import parse_leniently
from fireteam.posh.syntax.structure import check_expansion, check_finished, is_classic, repeats
from fireteam.posh.syntax.tree import NEVER, Call, Choice, Definition, Plan


def check_files(
    paths: Sequence[str | os.PathLike[str]],
    load_registry: Callable[[], Registry] | None,
    variables: Mapping[str, object] | None = None,
) -> list[Finding]:
    """The problems of plans that run side by side, highest first. Without a registry, those of syntax."""
    problems = Problems()
    sound: list[Plan] = []
    damaged: list[Plan] = []
    for path in paths:
        own = Problems()
        if plan := parse_leniently(read_text(Path(path), MAX_BYTES), str(path), own):
            (damaged if own.errors() else sound).append(plan)
        problems.add(own.in_order())
    if load_registry is not None and (sound or damaged):
        registry = load_registry()
        problems.add(check_plans(sound, registry, variables if len(sound) == len(paths) else None))
        for plan in damaged:
            # Parts of it may be missing, so warnings about its shape would mislead.
            own = Problems()
            if check_expansion(plan, own):
                Compiler(plan, registry, own).compile({})
            problems.add(own.errors())
    return problems.in_order()


@checked
def check_plans(
    plans: Sequence[Plan], registry: Registry, variables: Mapping[str, object] | None = None
) -> list[Finding]:
    """The problems of plans that run side by side. Each takes those of `variables` that it declares."""
    problems = Problems()
    programs = []
    for plan, overrides in zip(plans, share_out(variables or {}, plans), strict=True):
        if check_expansion(plan, problems):
            compiler = Compiler(plan, registry, problems)
            programs.append(compiler.compile(overrides))
            _check_definitions(plan, compiler.reached, problems)
            _check_choices(programs[-1], problems)
    _check_channels([program.root for program in programs], problems)
    for program in programs:
        for element in walk(program.root):
            if isinstance(element, Block) and element.source.kind == "parallel":
                _check_channels(element.members, problems)
    return problems.in_order()


def _check_definitions(plan: Plan, reached: set[str], problems: Problems) -> None:
    check_finished(plan, problems)
    firsts: dict[Definition, Definition] = {}
    for name, definition in plan.definitions.items():
        if name not in reached:
            problems.warn(definition.place, f"{name!r} is never used", "Call it or remove it")
        first = firsts.setdefault(_essence(definition), definition)
        if first is not definition and definition.callees:
            cause = f"{name!r} is identical to {first.name!r} on line {first.place.line}"
            problems.warn(definition.place, cause, "Keep one, or make them differ")
    for part in plan.parts:
        for later, earlier in repeats(part.choices):
            cause = f"the name {later.name!r} is already used on line {earlier.place.line}"
            problems.warn(later.place, cause, "Rename one, so that traces tell them apart")
        if part.kind == "competence":
            _check_neighbours(part, problems)


def _essence(definition: Definition) -> Definition:
    """The definition without what has no effect."""
    choices = tuple(
        replace(choice, name="", call=_sorted(choice.call), remark=None, grouped=False)
        for choice in definition.choices
    )
    calls = tuple(map(_sorted, definition.calls))
    return replace(definition, name="", remark=None, choices=choices, calls=calls)


def _sorted(call: Call) -> Call:
    return replace(call, arguments=tuple(sorted(call.arguments, key=lambda argument: argument.key)))


def _check_neighbours(competence: Definition, problems: Problems) -> None:
    for first, second in pairwise(competence.choices):
        if not first.trigger or first.retries != -1 or second.retries != -1:
            continue
        if str(_sorted(first.call)) != str(_sorted(second.call)):
            continue
        if second.trigger:
            cause = f"{first.name!r} and {second.name!r} in {competence.name!r} both call {first.call}"
            problems.warn(first.place, cause, "Merge their triggers with (or ...)")
        else:
            cause = (
                f"the trigger of {first.name!r} in {competence.name!r} is pointless: "
                f"the default after it, {second.name!r}, also calls {first.call}"
            )
            problems.warn(first.place, cause, "Remove the choice, or change its call")


def _check_choices(program: Program, problems: Problems) -> None:
    """A definition may be used with several arguments. Only what is wrong with every use is reported."""
    reach = Reach()
    sure: dict[int, bool] = {}  # by id: whether an element always has something to do
    faults: dict[Place, list[dict[Place, tuple[str, str]]]] = defaultdict(list)
    for element in reversed(list(walk(program.root))):
        if isinstance(element, Block):
            found, sure[id(element)] = _examine(element, sure, reach)
            faults[element.source.place].append(found)
        else:
            sure[id(element)] = True
    for first, *others in faults.values():
        for place, (cause, cure) in first.items():
            if all(place in other for other in others):
                problems.warn(place, cause, cure)


def _examine(block: Block, sure: dict[int, bool], reach: Reach) -> tuple[dict[Place, tuple[str, str]], bool]:
    """The faults in a block's choices, and whether it always has something to do."""
    source = block.source
    found = {}
    hiders: list[Option] = []
    for option in block.options:
        if reason := _why_unreachable(option, hiders, reach):
            cause = f"{option.source.name!r} in {source.name!r} is unreachable: {reason[0]}"
            found[option.source.place] = cause, reason[1]
        if _unlimited(option.source) and sure[id(option.body)]:
            hiders.append(option)
    if not (block.options or block.members):
        return found, False
    if not block.options:
        return found, source.kind != "adopt" and sure[id(block.members[0])] and not is_classic(source)
    # A classic competence ends by running out of choices, and a plan may well have idle ticks.
    if source.kind == "competence" and not is_classic(source):
        triggers = [option.trigger for option in block.options if _unlimited(option.source)]
        sound = not any(isinstance(test, Finding) for trigger in triggers for test in trigger)
        if sound and () not in triggers and reach.possible((), triggers):
            cure = "End it with a choice that has no trigger"
            found[source.place] = f"{source.name!r} has no default choice", cure
    return found, not is_classic(source) and not reach.possible((), [option.trigger for option in hiders])


def _unlimited(choice: Choice) -> bool:
    return choice.retries == -1 and not (choice.period and choice.period.milliseconds)


def _why_unreachable(option: Option, hiders: list[Option], reach: Reach) -> tuple[str, str] | None:
    source = option.source
    if source.retries == 0 or source.retries < -1:
        return f"it has {source.retries} tries", "Give it a positive number, or none"
    if source.period and source.period.milliseconds == NEVER:
        return "its period never comes", "Give it a rate above 0"
    if reach.possible(option.trigger, [hider.trigger for hider in hiders]):
        return None
    if not reach.possible(option.trigger, []):
        return "its trigger can never hold", "Mend the trigger"
    hider = next((each for each in hiders if not reach.possible(option.trigger, [each.trigger])), None)
    who = f"{hider.source.name!r} on line {hider.source.place.line}" if hider else "one above it"
    return f"{who} is ready whenever it is, so it runs only if that fails", "Move it up, or remove it"


def _check_channels(branches: Iterable[Element], problems: Problems) -> None:
    """Warn once for each channel that a branch shares with a higher one."""
    holders: dict[str, Call] = {}
    for branch in branches:
        own: dict[str, Call] = {}
        for use in (element.use for element in walk(branch) if isinstance(element, Act)):
            for channel in use.primitive.channels:
                own.setdefault(channel, use.call)
        for channel, call in own.items():
            if holder := holders.get(channel):
                cause = f"channel clash: {call.name} needs {channel!r}, and yields to {holder.name}"
                problems.warn(call.place, f"{cause} at {holder.place}", "Keep each channel to one branch")
        holders = own | holders
