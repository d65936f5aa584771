"""Decisions per second of the POSH engine beside the same tree in py_trees.

    python benchmarks/posh_engine.py PLAN.lap [--seconds S] [--rounds N]

Any plan of drives and competences whose triggers compare senses with literals will do. Both sides call the
same senses, which are table look-ups, over the same random worlds; actions are always RUNNING.
"""

import argparse
import operator
import random
import statistics
import time
from importlib.metadata import version
from types import SimpleNamespace

import py_trees

from fireteam import posh

WORLDS = 1024
COMPARE = {
    None: lambda value, _: bool(value),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
SUCCESS, FAILURE, RUNNING = (py_trees.common.Status[name] for name in ("SUCCESS", "FAILURE", "RUNNING"))


def named_values(call):
    """The values of a call's arguments, in the order of their names."""
    return [argument.value for argument in sorted(call.arguments, key=lambda argument: argument.key)]


def make_sense(name, arity):
    return [
        lambda agent: agent.world[name],
        lambda agent, a: agent.world[name][a],
        lambda agent, a, b: agent.world[name][a][b],
    ][arity]


def make_action(name, arity):
    def act0(agent):
        agent.action = name

    def act1(agent, a):
        agent.action = (name, a)

    def act2(agent, a, b):
        agent.action = (name, a, b)

    return [act0, act1, act2][arity]


def make_primitives(plan):
    """A function for each primitive that the plan names, with the plan's own parameter names."""
    choices = [choice for part in plan.parts for choice in part.choices]
    senses = [(test.call, make_sense, posh.sense) for choice in choices for test in choice.trigger]
    actions = [(c.call, make_action, posh.action) for c in choices if c.call.name not in plan.definitions]
    functions = {}
    for call, make, mark in senses + actions:
        function = make(call.name, len(call.arguments))
        parameters = ("agent", *sorted(argument.key[1:] for argument in call.arguments))
        function.__code__ = function.__code__.replace(co_varnames=parameters)
        functions[call.name] = mark(name=call.name)(function)
    return functions


def make_worlds(plan, rng):
    """Random tables. A sense with two arguments is true of one value of the first for each of the second."""
    tests = [test for part in plan.parts for choice in part.choices for test in choice.trigger]
    worlds = [{} for _ in range(WORLDS)]
    for name in sorted({test.call.name for test in tests}):
        own = [test for test in tests if test.call.name == name]
        columns = [sorted(set(column)) for column in zip(*(named_values(t.call) for t in own), strict=True)]
        words = sorted({test.operand for test in own if isinstance(test.operand, str)})
        numbers = [test.operand for test in own if type(test.operand) in (int, float)]

        def draw(name=name, words=words, numbers=numbers):
            if words or numbers:
                return rng.choice(words) if words else rng.uniform(0, 1.5 * max(numbers))
            return name.endswith("Succeed") or rng.random() < 0.3

        for world in worlds:
            if len(columns) == 2:
                # A value that the plan barely mentions is a slip, which no world has.
                mentions = [named_values(test.call)[0] for test in own]
                common = [first for first in columns[0] if mentions.count(first) > 2] or columns[0]
                true = {second: rng.choice(common) for second in columns[1]}
                world[name] = {first: {key: true[key] == first for key in true} for first in columns[0]}
            else:
                world[name] = {value: draw() for value in columns[0]} if columns else draw()
    return worlds


class Condition(py_trees.behaviour.Behaviour):
    def __init__(self, test, function, agent):
        super().__init__(test.call.name)
        self.function, self.arguments = function, (agent, *named_values(test.call))
        self.compare, self.operand = COMPARE[test.operator], test.operand

    def update(self):
        return SUCCESS if self.compare(self.function(*self.arguments), self.operand) else FAILURE


class Act(py_trees.behaviour.Behaviour):
    def __init__(self, call, function, agent):
        super().__init__(call.name)
        self.function, self.arguments = function, (agent, *named_values(call))

    def update(self):
        self.function(*self.arguments)
        return RUNNING


def behaviour_tree(plan, definition, functions, agent):
    """A selector of sequences, without memory. A choice with no trigger gets no sequence around it."""
    children = []
    for choice in definition.choices:
        if callee := plan.definitions.get(choice.call.name):
            node = behaviour_tree(plan, callee, functions, agent)
        else:
            node = Act(choice.call, functions[choice.call.name], agent)
        if tests := [Condition(test, functions[test.call.name], agent) for test in choice.trigger]:
            node = py_trees.composites.Sequence(choice.name, memory=False, children=[*tests, node])
        children.append(node)
    return py_trees.composites.Selector(definition.name, memory=False, children=children)


def rate(tick, agent, worlds, seconds):
    """Decisions per second of CPU time."""
    start, decisions = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        for agent.world in worlds:
            tick()
        decisions += len(worlds)
    return decisions / spent


def actions(tick, agent, worlds):
    taken = []
    for agent.world in worlds:
        agent.action = None
        tick()
        taken.append(agent.action)
    return taken


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("plan")
    parser.add_argument("--seconds", type=float, default=0.5, help="CPU seconds a side in each round")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()

    plan = posh.load_plan(options.plan)
    functions = make_primitives(plan)
    worlds = make_worlds(plan, random.Random(1))
    agent = SimpleNamespace()
    engine = posh.Engine(posh.compile_plan(plan, posh.Registry().add(*functions.values())), agent)
    tree = behaviour_tree(plan, plan.collection, functions, agent)

    ours, theirs = (actions(tick, agent, worlds) for tick in (engine.tick, tree.tick_once))
    if ours != theirs:
        raise SystemExit("the two sides choose different actions, so their speeds cannot be compared")
    print(
        f"{len(list(tree.iterate()))} nodes; the same action in all {WORLDS} worlds, {len(set(ours))} kinds"
    )

    rounds = [
        [rate(tick, agent, worlds, options.seconds) for tick in (engine.tick, tree.tick_once)]
        for _ in range(options.rounds)
    ]
    ratios = sorted(ours / theirs for ours, theirs in rounds)
    for side, name in enumerate(("fireteam.posh", f"py_trees {version('py_trees')}")):
        print(f"{name:<16}{statistics.median(rates[side] for rates in rounds):>10,.0f} decisions a second")
    print(f"ratio {statistics.median(ratios):.1f} (from {ratios[0]:.1f} to {ratios[-1]:.1f})")


if __name__ == "__main__":
    main()
