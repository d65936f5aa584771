"""Several plans, parallels and channels."""

import random
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st
from support.random_plans import ACTIONS, SENSES, plan_tokens
from support.scripted_plans import play, tick

from fireteam.posh import Engine, Registry, Result, action, compile_plan, parse_plan, sense

CHANNELS = {"walk": "legs", "dodge": "legs", "shoot": "hands", "vault": ("legs", "hands"), "talk": ()}
CHANNELS |= {"a": "legs", "b": ("legs", "hands"), "e": "hands"}


def logging_action(name):
    @action(name=name, channel=CHANNELS[name])
    class Logged:
        def init(self, host):
            host.log.append(f"+{name}")

        def run(self, host):
            host.log.append(name)
            return host.result(name)

        def done(self, host):
            host.log.append(f"-{name}")

    return Logged


REGISTRY = Registry().add(
    *map(logging_action, CHANNELS),
    *(sense(name=name)(lambda host, name=name: host.sense(name)) for name in SENSES),
)


def start(*texts, **options):
    host = SimpleNamespace(log=[], true=set(), result=lambda name: None)
    host.sense = lambda name: name in host.true
    return Engine([compile_plan(parse_plan(text), REGISTRY) for text in texts], host, **options), host


def step(engine, host, true=""):
    host.true = set(true.split())
    host.log.clear()
    engine.tick()
    return " ".join(host.log)


def drives(*texts):
    return f"((DC life (drives {' '.join(f'(({text}))' for text in texts)})))"


def test_each_plan_has_its_own_current_action():
    engine, host = start(drives("d walk"), drives("d shoot"), drives("d talk"))
    assert step(engine, host) == "+walk walk +shoot shoot +talk talk"
    assert step(engine, host) == "walk shoot talk"
    assert engine.tick() == ["yield"] * 3


def test_a_higher_plan_takes_a_channel_and_the_lower_one_falls_back():
    decisions = []
    engine, host = start(
        drives("d (trigger (p)) dodge"), drives("hi walk", "lo talk"), trace=decisions.append
    )
    assert step(engine, host) == "+walk walk"
    assert step(engine, host, "p") == "-walk +dodge dodge +talk talk"
    assert decisions[-1].refusals[0].reason == "a higher branch has legs"
    assert step(engine, host) == "-talk -dodge +walk walk"


def test_an_action_with_two_channels_needs_both():
    engine, host = start(drives("d (trigger (p)) shoot"), drives("d vault"), drives("d walk"))
    assert step(engine, host) == "+vault vault"
    assert step(engine, host, "p") == "-vault +shoot shoot +walk walk"


def test_reset_ends_every_action_and_forgets_every_place():
    text = "((AD job ((goal (q)) (walk))) (C k (elements ((x (trigger (p)) job)))) (DC l (drives ((d k)))))"
    engine, host = start(text, drives("d shoot"))
    step(engine, host, "p")
    engine.reset()
    assert host.log[-2:] == ["-walk", "-shoot"]
    assert step(engine, host) == "+shoot shoot"


PARALLEL = """(
  (parallel both (walk fire)) (AP fire (talk shoot)) (AP seq (both vault))
  (DC life (drives ((hi (trigger (alarm)) flee)) ((lo seq)))))"""


def test_followers_of_a_parallel_start_over_while_its_leader_runs():
    assert play(PARALLEL, tick(results="talk:F shoot:O"), tick(), tick(results="walk:F")) == [
        "+walk walk:R +talk talk:F -talk +shoot shoot:O -shoot",
        "walk:R +talk talk:R",
        "walk:F -walk -talk +vault vault:R",
    ]


def test_another_drive_stops_every_branch_of_a_parallel():
    stories = play(PARALLEL, tick(results="talk:F"), tick(alarm=True), tick())
    assert stories[1:] == ["-walk -shoot +flee flee:R", "-flee +walk walk:R +talk talk:R"]


def test_a_parallel_gives_way_only_if_no_branch_acts():
    text = """((parallel both (k m)) (C k (elements ((x (trigger (p)) dodge))))
        (C m (elements ((x (trigger (q)) walk)))) (DC life (drives ((hi both)) ((lo talk)))))"""
    assert play(text, tick(), tick(), tick(q=True), tick(p=True, q=True), registry=REGISTRY) == [
        "+talk talk:R",
        "talk:R",
        "-talk +walk walk:R",
        "-walk +dodge dodge:R",
    ]


def test_a_follower_cannot_hang_the_tick():
    assert play(PARALLEL, tick(results="talk:F shoot:F"))[0].endswith("livelock")


@given(st.lists(plan_tokens(runnable=True), min_size=1, max_size=2), st.integers(0, 1000))
def test_any_plans_keep_the_life_cycle_and_the_channels_whether_traced_or_not(plans, seed):
    def run(trace):
        rng = random.Random(seed)
        clock = iter(range(1000))
        engine, host = start(*map(" ".join, plans), clock=clock.__next__, trace=trace, max_steps=20)
        host.result = lambda name: rng.choice([None, *Result])
        host.sense = lambda name: rng.random() < 0.6
        for _ in range(40):
            engine.tick()
            if rng.random() < 0.05:
                engine.reset()
        engine.reset()
        return host.log

    log = run(None)
    assert log == run(lambda decision: None)
    current = set()
    for entry in log:
        name = entry.lstrip("+-")
        assert (name in current) != entry.startswith("+")
        current = current - {name} if entry.startswith("-") else current | {name}
        assert current <= set(ACTIONS) and ("b" not in current or len(current) == 1)
    assert not current
