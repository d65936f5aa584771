"""Plans recorded from SHOP3, JSHOP2 and JSHOP 1 themselves."""

import functools
import json
import math
import re

import pytest

from fireteam import htn
from fireteam.htn.syntax.problems import pick_problem
from fireteam.htn.syntax.reader import read_forms

FUNCTIONS = {
    "CheckNull": lambda value, result: result if value == () else 0,
    "MyFunc": lambda *numbers: sum(numbers),
    "MyComparator": lambda a, b: -1 if int(a) % 2 else int(b) % 2,
}
# What the reference does here is a bug of its own; docs/reference/htn.md lists each.
BUGS = {
    ("probes/axiom-first", "shop3"),
    ("probes/axiom-else-nested", "shop3"),
    ("probes/backquote", "shop3"),
    ("probes/forall-effect", "jshop2"),
    ("probes/unordered-in-method", "jshop2"),
    ("probes/unordered-interleave", "jshop2"),
    ("probes/operator-backtrack", "jshop1"),
}
# The reference takes a keyword that it lacks for a predicate, and fails. Every dialect here has them all.
LACKING = {("probes/setof", "jshop2")} | {
    (f"probes/{name}", "jshop1") for name in ("or-order", "division", "imply", "setof", "assign-bound")
}


@pytest.fixture(scope="module")
def corpus(shared):
    folder = shared / "data" / "htn"
    domain = functools.cache(lambda file, dialect: htn.load_domain(folder / file, dialect, FUNCTIONS))
    problems = functools.cache(lambda file: htn.load_problems(folder / file))

    def agrees(case, dialect, answer):
        problem = pick_problem(problems(case["problem"]), case["problem_name"])
        plan = functools.partial(domain(case["domain"], dialect).plan, problem.facts, problem.tasks)
        try:
            outcome = plan()
        except htn.InputError:
            return answer["status"] == "error"
        if outcome.status != "plan" or answer["status"] != "plan":
            return outcome.status == answer["status"]
        printed = " ".join(map(htn.format_term, outcome.plans[0].written))
        return (
            same(read_forms(printed, "ours"), read_forms(" ".join(answer["plan"]), "theirs"))
            and math.isclose(outcome.cost, answer["cost"], abs_tol=1e-4)
            and ("plan_count" not in answer or len(plan(plans=None).plans) == answer["plan_count"])
        )

    return json.loads((folder / "index.json").read_text(encoding="utf-8")), agrees, domain


def same(ours, theirs):
    if isinstance(theirs, tuple):
        return isinstance(ours, tuple) and len(ours) == len(theirs) and all(map(same, ours, theirs))
    if isinstance(theirs, str):
        return ours == theirs or (bool(re.fullmatch(r"var\d+|\?x\d+", theirs)) and str(ours).startswith("?"))
    return not isinstance(ours, str | tuple) and math.isclose(ours, theirs, rel_tol=1e-5)


def test_plans_costs_and_counts_are_the_recorded_ones_but_for_the_references_bugs(corpus):
    cases, agrees, _ = corpus
    runs = [
        (case, dialect, answer)
        for case in cases
        for dialect, answer in case["expected"].items()
        if dialect == case["dialect"] or answer["status"] != "error"  # we read what another planner rejects
    ]
    assert len(runs) > 200
    assert {(case["id"], dialect) for case, dialect, answer in runs if not agrees(case, dialect, answer)} == (
        BUGS | LACKING
    )


def test_the_guessed_dialect_gives_the_recorded_plan_of_every_real_case(corpus):
    cases, agrees, domain = corpus
    real = [case for case in cases if case["origin"] != "probe"]
    guessed_otherwise = [case for case in real if domain(case["domain"], None).dialect != case["dialect"]]
    assert len(guessed_otherwise) < len(real) / 10
    for case in guessed_otherwise:
        answer = {
            key: value for key, value in case["expected"][case["dialect"]].items() if key != "plan_count"
        }
        assert agrees(case, None, answer), case["id"]
