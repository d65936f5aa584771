"""An untraced engine takes short cuts, and must still make the calls that a traced one does."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st
from support.random_plans import ACTIONS, SENSES, plan_tokens

from fireteam.posh import Engine, Registry, Result, UserCodeError, action, compile_plan, parse_plan, sense

RESULTS = [None] * 5 + [*Result]


class Host:
    """Its answers depend on every call so far, and tend to stay as they were."""

    def __init__(self, seed):
        self.random, self.log, self.answers, self.time = random.Random(seed), [], {}, 0.0

    def answer(self, name, answers):
        self.log.append(name)
        if name not in self.answers or self.random.random() < 0.25:
            self.answers[name] = self.random.choice(answers)
        if self.random.random() < 0.002:
            raise KeyError(name)
        return "no result" if self.random.random() < 0.002 else self.answers[name]


def function(name):
    return lambda host: host.answer(name, RESULTS)


def generator(name):
    def steps(host):
        try:
            yield host.answer(name, RESULTS)
            yield host.answer(f"{name} again", RESULTS)
        finally:
            host.log.append(f"-{name}")

    return steps


def with_init(name):
    class WithInit:
        def init(self, host):
            host.log.append(f"+{name}")

        def run(self, host):
            return host.answer(name, RESULTS)

    return WithInit


def with_done(name):
    class WithDone(with_init(name)):
        def done(self, host):
            host.log.append(f"-{name}")

    return WithDone


def calls(programs, seed, trace):
    host = Host(seed)
    engine = Engine(programs, host, clock=lambda: host.time, trace=trace, max_steps=8)
    for _ in range(60):
        host.time += 0.5
        try:
            host.log.append((engine.tick(), engine.active_paths()))
        except UserCodeError as error:
            host.log.append(str(error))
        if host.random.random() < 0.03:
            engine.reset()
    return host.log.copy()


KINDS = st.sampled_from([function, function, generator, with_init, with_done])
CHANNELS = st.sampled_from([(), "legs", "hands", ("legs", "hands")])


@settings(max_examples=150)
@given(
    st.lists(plan_tokens(runnable=True), min_size=1, max_size=3),
    st.lists(st.tuples(KINDS, CHANNELS), min_size=len(ACTIONS), max_size=len(ACTIONS)),
    st.integers(0, 1000),
)
def test_tracing_changes_no_call_and_no_error(plans, kinds, seed):
    registry = Registry()
    for name in SENSES:
        registry.add(sense(name=name)(lambda host, name=name: host.answer(name, [True, True, False])))
    for name, (kind, channel) in zip(ACTIONS, kinds, strict=True):
        registry.add(action(name=name, channel=channel)(kind(name)))
    programs = [compile_plan(parse_plan(" ".join(tokens)), registry) for tokens in plans]
    traced = calls(programs, seed, lambda decision: None)
    assert calls(programs, seed, None) == traced
    assert calls(programs, seed, None) == traced  # with the code that the first has left to share
