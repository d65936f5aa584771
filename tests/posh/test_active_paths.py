"""What an untraced engine tells of its plans is what a traced one does."""

from hypothesis import given
from hypothesis import strategies as st

from fireteam.posh import Engine, Registry, Result, action, compile_plan, parse_plan

PLAN = """(
  (DC life (drives ((first both)) ((second steps))))
  (parallel both (a steps))
  (AP steps (b a))
)"""


@action
def a(results):
    return next(results, Result.RUNNING)


@action
def b(results):
    return next(results, Result.RUNNING)


@given(st.lists(st.sampled_from(Result), max_size=40))
def test_active_paths_are_those_of_the_trace(results):
    registry, decisions = Registry(), []
    registry.add(a, b)
    program = compile_plan(parse_plan(PLAN, "plan"), registry)
    quiet, traced = Engine(program, iter(results)), Engine(program, iter(results), trace=decisions.append)
    for _ in range(20):
        quiet.tick()
        traced.tick()
        assert quiet.active_paths() == [("plan", decisions[-1].path)]
    quiet.reset()
    assert quiet.active_paths() == [("plan", ())]
