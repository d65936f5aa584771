"""The interface that a host uses."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from fireteam import htn

TRAVEL = """(defdomain travel (
  (:operator (!walk ?from ?to) ((at ?from) (road ?from ?to ?km)) ((at ?from)) ((at ?to)) ?km)
  (:operator (!!note ?place) () () ((seen ?place)) 0)
  (:method (reach ?goal)
    there ((at ?goal)) ()
    onward ((at ?here) (road ?here ?next ?km) (not (seen ?next)))
    ((!!note ?here) (!walk ?here ?next) (reach ?goal)))))"""
MAP = [("at", "a"), ("road", "a", "c", 9), ("road", "a", "b", 1), ("road", "b", "c", 2.5)]


@pytest.fixture(scope="module", params=["jshop2", "shop3"])
def travel(request):
    return htn.parse_domain(TRAVEL, "travel.shop", request.param)


def test_first_several_all_and_cheapest(travel):
    def costs(**options):
        return [plan.cost for plan in travel.plan(MAP, [("reach", "c")], **options).plans]

    assert (costs(), costs(plans=2), costs(plans=None), costs(cheapest=True)) == (
        [9],
        [9, 3.5],
        [9, 3.5],
        [3.5],
    )


def test_one_domain_serves_many_states_and_keeps_nothing(travel):
    for _ in range(2):
        assert travel.plan(iter(MAP), iter([("REACH", "B")])).plan == [("!!note", "a"), ("!walk", "a", "b")]
        there = travel.plan([["At", "b"]], [("reach", "b")])
        assert (there.status, there.plan, there.cost) == ("plan", [], 0)


def test_the_tree_as_text_and_json(travel):
    tree = travel.plan(MAP, [("reach", "c")]).tree
    assert tree.as_text() == "(reach c) by onward\n  1. (!!note a)\n  2. (!walk a c)\n  (reach c) by there\n"
    assert json.loads(json.dumps(tree.as_json()))[2] == {
        "task": "(!walk a c)",
        "depth": 1,
        "parent": 0,
        "branch": "",
        "step": 1,
    }


def test_a_users_text_stays_text_in_svg(travel):
    name = "</text><script>&\x01"
    picture = ElementTree.fromstring(travel.plan([("at", name)], [("reach", name)]).tree.as_svg())
    assert [each.tag.partition("}")[2] for each in picture] == ["rect", "text"]
    assert picture[1].text == "(reach </text><script>&\ufffd) by there"


def test_no_plan_names_the_deepest_task_and_the_goal_that_stopped_it(travel):
    outcome = travel.plan(MAP, [("reach", "z")])
    assert (outcome.status, outcome.plan, outcome.cost, outcome.tree) == ("no plan", [], None, None)
    assert str(outcome.failure).splitlines() == [
        "deepest failure: (reach z)",
        "  within (reach z)",
        "  within (reach z)",
        "  travel.shop:5:12: in branch there, (at z) does not hold",
        "  travel.shop:6:24: in branch onward, (road c ?next ?km) does not hold",
    ]


def test_a_failures_depth_counts_the_tasks_on_the_way_to_it(travel):
    assert travel.plan([("at", "a")], [("reach", "z")]).failure.depth == 1
    assert travel.plan([("at", "a")], [("reach", "a"), ("reach", "z")]).failure.depth == 2


@pytest.mark.parametrize(
    ("item", "reason"),
    [
        ("(:method (go b) () ())", "the head does not match"),
        ("(:method (go ?x) (:first (p ?x) (imply (p ?x) (q ?x))) ())", "(imply (p a) (q a)) does not hold"),
        ("(:method (go ?x) (:sort-by ?n (and (p ?x) (q ?n))) ())", "(q ?n) does not hold"),
        ("(:method (go ?x) ((not (p ?x))) ())", "(not (p a)) does not hold"),
        ("(:method (go ?x) () ((og)))", "unknown task 'og'"),
        ("(:method (go) () ())", "'go' is given 1 argument, but takes 0"),
    ],
)
def test_each_kind_of_failure_has_its_reason(item, reason):
    failure = htn.parse_domain(f"(defdomain d ({item}))").plan([("p", "a")], [("go", "a")]).failure
    assert reason in failure.reasons[0].text


@pytest.mark.parametrize(
    ("limit", "status"),
    [({"max_nodes": 3}, "node limit"), ({"max_depth": 3}, "depth limit"), ({"max_seconds": 0}, "time limit")],
)
def test_a_limit_says_which_it_was(travel, limit, status):
    outcome = travel.plan(MAP, [("reach", "c")], **limit)
    assert (outcome.status, outcome.limit) == (status, status)


def test_limits_allow_exactly_what_they_say_and_keep_the_plans_found(travel):
    assert travel.plan(MAP, [("reach", "c")], max_nodes=4, max_depth=4).status == "plan"
    outcome = travel.plan(MAP, [("reach", "c")], plans=None, max_depth=4)
    assert (outcome.status, len(outcome.plans), outcome.limit) == ("plan", 1, "depth limit")


@pytest.mark.parametrize("dialect", ["jshop2", "shop3"])
def test_registered_functions_get_and_give_plain_values(dialect):
    text = """(defdomain d ((:operator (!say ?x ?y) () () ())
      (:method (go) (:sort-by ?x Longer ((p ?x) (call odd ?x))) ((!say ?x (call pair 0.1 nil))))))"""
    functions = {
        "odd": lambda x: len(x) % 2 == 1,
        "longer": lambda a, b: len(a) > len(b),
        "PAIR": lambda *x: [*x],
    }
    outcome = htn.parse_domain(text, "d", dialect, functions).plan(
        [("p", "a"), ("p", "bbb"), ("p", "cccc")], [("go",)]
    )
    assert outcome.plan == [("!say", "bbb", (0.1, ()))]


def test_a_registered_functions_exception_keeps_its_traceback():
    domain = htn.parse_domain(
        "(defdomain d ((:method (go) ((call f 0)) ())))", "d", None, {"f": lambda x: 1 / x}
    )
    with pytest.raises(htn.UserCodeError, match=r"d:1:30: \(f 0\): ZeroDivisionError") as caught:
        domain.plan([], [("go",)])
    assert __file__ in caught.value.user_traceback


def test_the_library_stands_alone_and_ignores_the_hash_seed():
    script = f"""
import sys
from fireteam import htn
assert not {{"numpy", "numba", "scipy", "typer", "fireteam.game"}} & set(sys.modules)
facts = [("at", "a")] + [("road", a, b, 1) for a in "abcde" for b in "edcba" if a != b]
for dialect in ("shop3", "jshop2"):
    domain = htn.parse_domain({TRAVEL!r}, "d", dialect)
    outcome = domain.plan(facts, [("reach", "c")], plans=None, max_nodes=60)
    print(outcome.nodes, outcome.plans)"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert b"!walk" in first
