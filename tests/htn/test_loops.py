"""Detecting loops, naming them when they are not detected, and unordered tasks that need not interleave."""

import random

import pytest
from support.random_domains import RandomDomain

from fireteam import htn
from fireteam.htn import limits

WALK = """(:operator (!walk ?a ?b) ((at ?a)) ((at ?a)) ((at ?b)))
  (:method (go) there ((at top)) () on ((at ?a) (stair ?a ?b)) ((!walk ?a ?b) (go)))"""
STAIRS = [
    ("at", "cellar"),
    ("stair", "cellar", "hall"),
    ("stair", "hall", "cellar"),
    ("stair", "hall", "top"),
]
# The only plans have (go) within itself as many times as the facts ask.
COUNT = """(:operator (!up) ((n ?n)) ((n ?n)) ((n (call + ?n 1))))
  (:operator (!check) ((n ?n) (want ?n)) () ())
  (:method (go) () ((climb) (!check))) (:method (climb) () ((climb) (!up))) (:method (climb) () ())"""


def plan(items, facts, dialect="jshop2", **options):
    return htn.parse_domain(f"(defdomain d ({items}))", "d", dialect).plan(facts, [("go",)], **options)


@pytest.mark.parametrize("dialect", ["jshop2", "shop3", "jshop1"])
@pytest.mark.parametrize("options", [{}, {"plans": None}, {"cheapest": True}])
def test_a_walk_in_a_circle_is_skipped(dialect, options):
    outcome = plan(WALK, STAIRS, dialect, detect_loops=True, **options)
    assert [each.steps for each in outcome.plans] == [[("!walk", "cellar", "hall"), ("!walk", "hall", "top")]]
    assert (outcome.limit, plan(WALK, STAIRS[:-1], dialect, detect_loops=True).status) == (None, "no plan")


def test_a_limit_names_the_loop_only_if_there_is_one():
    loop = "(go) comes up again in the same state, after (!walk cellar hall) (!walk hall cellar)"
    assert plan(WALK, STAIRS, max_nodes=50).limit_detail.endswith(loop)
    tower = [("at", 0), *(("stair", floor, floor + 1) for floor in range(99))]
    assert plan(WALK, tower, max_nodes=50).limit_detail == "the search used its 50 nodes"


def test_a_task_may_come_up_within_itself_where_a_plan_needs_it():
    assert plan(COUNT, [("n", 0), ("want", 5)], detect_loops=True).plan == [("!up",)] * 5 + [("!check",)]
    beyond = plan(COUNT, [("n", 0), ("want", limits.MAX_REPEATS + 1)], detect_loops=True)
    assert (beyond.status, "(climb) comes up within itself" in beyond.limit_detail) == ("depth limit", True)


def test_a_task_that_failed_by_a_cut_above_it_is_tried_again_elsewhere():
    items = """(:operator (!a) () () ((done))) (:operator (!never) ((never)) () ())
      (:operator (!end) () () ())
      (:method (go) () ((outer) (!never))) (:method (go) () ((inner) (!end)))
      (:method (outer) () ((inner) (!end))) (:method (outer) () ((!a))) (:method (inner) () ((outer)))"""
    assert plan(items, [], detect_loops=True, max_nodes=16).plan == [("!a",), ("!end",)]


def test_a_search_still_ends_when_it_has_to_forget(monkeypatch):
    monkeypatch.setattr(limits, "MAX_REMEMBERED", 2)
    assert plan(WALK, STAIRS, detect_loops=True).plan[-1] == ("!walk", "hall", "top")


def test_where_nothing_loops_detection_changes_no_first_plan():
    for seed in range(60):
        made = RandomDomain(random.Random(seed), portable=True)
        domain = htn.parse_domain(htn.format_term(("defdomain", "d", made.items)), "d", "jshop2")
        plain, watched = (domain.plan(made.facts, made.tasks, detect_loops=each) for each in (False, True))
        assert (watched.status, watched.plan) == (plain.status, plain.plan), seed


def test_jshop2_does_a_methods_unordered_tasks_one_after_another_if_it_can():
    items = """(:operator (!do ?x ?n) () () ()) (:operator (!fail) ((never)) () ())
      (:method (job ?x) () ((!do ?x 1) (!do ?x 2) (!do ?x 3) (!fail)))
      (:method (job ?x) () ((!do ?x 1) (!do ?x 2)))
      (:method (go) () (:unordered (job a) (job b) (job c) (job d) (job e) (job f)))"""
    assert plan(items, [], max_nodes=100).plan == [
        ("!do", name, part) for name in "abcdef" for part in (1, 2)
    ]


def test_jshop2_interleaves_them_if_it_must():
    items = """(:operator (!open) () () ((open))) (:operator (!enter) ((open)) () ())
      (:method (go) () (:unordered (!enter) (!open)))"""
    assert plan(items, []).plan == [("!open",), ("!enter",)]
