"""HDDL: its forms, its mistakes, and its plans against trying every object."""

import itertools
import random
import re

import pytest
from support.paths import SAMPLES
from support.random_hddl import RandomHddl

from fireteam import htn
from fireteam.htn.checker import check_problems

SAMPLE = (SAMPLES / "domain-2020.hddl").read_text(encoding="utf-8")
DELIVERY = [
    "(drive van-1 depot mill)",
    "(load box van-1 mill)",
    "(drive van-1 mill farm)",
    "(unload box van-1 farm)",
]


def solve(text, **options):
    (problem,) = htn.parse_problems(text, "d")
    return htn.parse_domain(text, "d").plan(problem.facts, problem.tasks, **options)


def steps(outcome):
    return list(map(htn.format_term, outcome.plan))


def small(items, network=":subtasks (go)", rest=""):
    return f"""(define (domain d) (:types cup jug - vessel lid) (:predicates (full ?v - vessel) (hot))
      (:task go) (:action use :parameters (?x)) {items})
      (define (problem p) (:objects mug bowl - cup urn - jug top - lid) (:htn {network}) {rest})"""


def test_the_sample_is_solved_for_its_goal_and_its_tree_holds_only_what_was_written():
    outcome = solve(SAMPLE)
    assert (steps(outcome), outcome.cost) == (DELIVERY, 4)
    assert [(node.task[0], node.branch) for node in outcome.tree.nodes if node.depth < 2] == [
        ("deliver", "by-van"),
        ("reach", "via"),
        ("load", ""),
        ("reach", "via"),
        ("unload", ""),
    ]


def test_facts_without_objects_take_their_types_from_the_predicates():
    facts = [("at", "box", "mill"), ("in", "letter", "van"), ("at", "van", "mill"), ("road", "mill", "farm")]
    outcome = htn.parse_domain(SAMPLE).plan(
        facts, [("deliver", "box", "farm"), (":goal", ("at", "van", "farm"))]
    )
    assert steps(outcome) == ["(load box van mill)", "(drive van mill farm)", "(unload box van farm)"]


@pytest.mark.parametrize(
    ("parameters", "more", "used"),
    [
        ("?x - vessel", "", "mug bowl urn"),
        ("?x", "", "mug bowl urn top"),
        ("?x -jug", "", "urn"),
        ("?x - (either jug lid)", "", "urn top"),
        ("?x - vessel", ":constraints (sortof ?x - cup)", "mug bowl"),
        ("?x - vessel", ":precondition (not (full ?x))", "bowl"),
        ("?x - cup ?y", ":precondition (and (= ?y ?x) (full ?y))", "mug"),
        ("?x - vessel", ":precondition (or (full ?x) (not (hot)))", "mug bowl urn"),
        ("?x - vessel", ":precondition (imply (full ?x) (hot))", "bowl"),
        ("?x - cup", ":precondition (forall (?x - jug) (full ?x))", "mug bowl"),
        ("?x - cup", ":precondition (forall (?y - cup) (full ?y))", ""),
        ("?x - cup", ":precondition (exists (?y - cup) (and (full ?y) (not (= ?x ?y))))", "bowl"),
    ],
)
def test_a_parameter_takes_each_object_that_fits(parameters, more, used):
    method = f"(:method m :parameters ({parameters}) :task (go) :subtasks (use ?x) {more})"
    outcome = solve(small(method, rest="(:init (full mug) (full urn))"), plans=None)
    assert sorted(plan.steps[0][1] for plan in outcome.plans) == sorted(used.split())


def test_effects_may_be_conditional_and_actions_may_have_costs():
    action = """(:functions (total-cost) - number) (:action swap :effect (and (increase (total-cost) 2.5)
      (forall (?c - cup) (and (when (full ?c) (not (full ?c))) (when (not (full ?c)) (full ?c))))))"""
    rest = "(:init (full mug) (= (total-cost) 0)) (:goal (and (full bowl) (not (full mug)) (not (full urn))))"
    outcome = solve(
        small(action, ":ordered-tasks (and (swap) (use top))", f"{rest} (:metric minimize (total-cost))")
    )
    assert (steps(outcome), outcome.cost) == (["(swap)", "(use top)"], 2.5)


def test_an_order_that_no_nesting_can_write_gives_each_of_its_sequences():
    names, pairs = ("mug", "bowl", "urn", "top"), (("mug", "urn"), ("bowl", "urn"), ("bowl", "top"))
    tasks, order = (
        " ".join(f"({each} (use {each}))" for each in names),
        " ".join(f"(< {a} {b})" for a, b in pairs),
    )
    outcome = solve(small("", f":subtasks (and {tasks}) :ordering (and {order})"), plans=None)
    wanted = [
        row for row in itertools.permutations(names) if all(row.index(a) < row.index(b) for a, b in pairs)
    ]
    assert sorted(tuple(step[1] for step in plan.steps) for plan in outcome.plans) == sorted(wanted)


def test_shops_keywords_are_plain_names():
    items = """(:predicates (call ?x) (assign))
      (:action eval :parameters (?x) :precondition (call ?x) :effect (assign))"""
    assert steps(solve(small(items, ":subtasks (eval top)", "(:init (call top)) (:goal (assign))"))) == [
        "(eval top)"
    ]


def test_a_long_goal_is_tested_to_its_end_and_the_failure_names_the_part():
    goal = f"(:init (hot)) (:goal (and {'(hot) ' * 300}\n(full urn)))"
    failure = solve(small("", ":subtasks (use mug)", goal)).failure
    assert [(place.line, text) for place, text in failure.reasons] == [(4, "(full urn) does not hold")]


@pytest.mark.parametrize("partial", [False, True])
def test_all_plans_are_those_of_trying_every_object(partial):
    rich = 0
    for seed in range(40):
        made = RandomHddl(random.Random(seed), partial=partial)
        outcome = solve(made.text(), plans=None, max_nodes=1_000)
        if not outcome.limit:
            wanted = made.plans()
            assert {tuple(plan.steps) for plan in outcome.plans} == wanted, made.text()
            first = solve(made.text())
            assert tuple(first.plan) in wanted if wanted else first.status == "no plan", made.text()
            rich += len(wanted) > 1
    assert rich > 10, "the random problems have become too dull to show much"


def test_with_recursion_a_plan_is_found_if_and_only_if_there_is_one():
    statuses = []
    for seed in range(80):
        made = RandomHddl(random.Random(seed), recursive=True)
        statuses.append(solve(made.text(), max_nodes=1_000).status)
        assert (statuses[-1] == "plan") == made.has_plan(4), made.text()
    assert min(statuses.count("plan"), statuses.count("no plan")) > 10


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "(road ?from ?to))\n",
            "(raod ?from ?to))\n",
            "d:21:38: unknown predicate 'raod'. Did you mean 'road'?",
        ),
        ("(and (at ?x ?p) (at", "(and (at ?x) (at", "the predicate 'at' is given 1 argument, but takes 2"),
        ("(reach ?v ?near)", "(reach ?v ?naer)", "unknown variable ?naer. Did you mean '?near'?"),
        ("(reach ?v ?near)", "(raech ?v ?near)", "unknown task 'raech'. Did you mean 'reach'?"),
        ("?v - van ?near", "?v - vann ?near", "unknown type 'vann'. Did you mean 'van'?"),
        ("?v - van ?near", "?v van ?near", "the parameter van is not a variable"),
        ("(< t3 t4)", "(< t3 t5)", "unknown label 't5'"),
        ("(< t3 t4)", "(< t3 t1)", "the ordering has a cycle"),
        ("(t4 (", "(t1 (", "the label 't1' comes twice"),
        (":ordered-subtasks", ":orderd-subtasks", "Did you mean ':ordered-subtasks'?"),
        ("(and (in ?x ?v) (at ?v ?p))", "(in ?x ?v) (at ?v ?p)", "(at ?v ?p) stands where a key should"),
        ("(:action load", "(:action unload", "the task 'unload' is already defined on line 23"),
        ("    :task (Deliver ?x ?to)\n", "", "the method 'by-van' has no :task"),
        (":subtasks ())", ":subtasks ()", "d:14:3: this :method is never closed"),
        ("(in ?x ?v)))\n", "(increase (fuel ?v) 1)))\n", "only (increase (total-cost) NUMBER) is supported"),
        ("(in ?x ?v)))\n", "(when (in ?x ?v) (increase (total-cost) 1))))\n", "a cost cannot stand within"),
        ("(in ?x ?v)))\n", "(not (increase (total-cost) 1))))\n", "cannot compute (increase (total-cost) 1)"),
        ("(:predicates", "(:predicates (type:cup ?c ?d)", "a predicate's name cannot begin with 'type:'"),
        ("(at box mill)", "(at box mil)", "d:35:10: unknown object 'mil'. Did you mean 'mill'?"),
        (
            "(Deliver box ?to)",
            "(Deliver mill ?to)",
            "'deliver' needs something of type parcel where it is given mill",
        ),
        ("(:goal (at box farm))", "(:goal (at box ?p))", "unknown variable ?p"),
        ("(:goal", "(:gaol", "unknown part of a problem ':gaol'. Did you mean ':goal'?"),
        ("(:htn :parameters (?to - place) :subtasks (Deliver box ?to))", "", "the problem has no tasks"),
    ],
)
def test_an_error_says_where_and_why(old, new, message):
    assert SAMPLE.count(old) == 1
    with pytest.raises(htn.InputError, match=re.escape(message)):
        solve(SAMPLE.replace(old, new))


def test_the_checker_lists_every_slip_of_the_domain_and_the_problem():
    items = """(:task idle) (:method m :parameters (?l - lid) :task (go)
      :precondition (and (full ?l) (cold)) :subtasks (stir))"""
    text = small(items, rest="\n(:init (full pot))")
    findings = check_problems(htn.parse_domain(text, "d"), htn.parse_problems(text, "d"))
    assert [(each.place.line, each.severity, each.cause) for each in findings] == [
        (2, "warning", "the task 'idle' has no method"),
        (3, "warning", "'full' needs something of type vessel where it is given ?l"),
        (3, "error", "unknown predicate 'cold'"),
        (3, "error", "unknown task 'stir'"),
        (5, "error", "unknown object 'pot'"),
    ]


def test_every_domain_of_the_competition_is_read_without_an_error(shared):
    folders = sorted((shared / "data" / "hddl").glob("*/*/"))
    assert len(folders) == 33
    for folder in folders:
        domain, problems = htn.load_domain(folder / "domain.hddl"), htn.load_problems(folder / "problem.hddl")
        assert [each for each in check_problems(domain, problems) if each.severity == "error"] == []
        assert domain.plan(problems[0].facts, problems[0].tasks, max_nodes=30).status != "no plan", (
            folder.name
        )
