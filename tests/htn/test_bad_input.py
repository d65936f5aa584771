"""Errors have places, runaways meet limits, and no text becomes code."""

import re

import pytest
from support.generated_code import watch_compiling

from fireteam import htn
from fireteam.htn import limits
from fireteam.htn.compile import source


def plan(items, dialect="jshop2", facts=(), **options):
    domain = htn.parse_domain(f"(defdomain d (\n{items}))", "d", dialect)
    return domain.plan(facts, [("go",)], **options)


@pytest.mark.parametrize(
    ("items", "message"),
    [
        ("(:method (go) () ()\n(:method (b) () ())", "d:2:1: this :method is never closed"),
        ("(:method (go) () ()))", "d:2:23: this ')' closes nothing"),
        ("(:method (go) () ())) (:method (b) () ()", "d:2:23: this :method is outside the domain's list"),
        ('(:method (go) "x () ())', 'd:2:15: this " is never closed'),
        ("#| (:method", "d:2:1: this #| comment is never closed"),
        ("(:method (go) ')", "d:2:15: nothing follows this '"),
        ("(:metod (go) () ())", "d:2:1: unknown domain item ':metod'. Did you mean ':method'?"),
        ("(:method)", "d:2:1: this :method has no head"),
        ("(:method (go) ((p)))", "d:2:15: each branch needs a precondition and a task list"),
        ("(:method (!go) () ())", "d:2:1: a method's name cannot begin with '!'"),
        ("(:operator (go) () () ())", "d:2:12: an operator's name must begin with '!'"),
        ("(:operator (!go) ())", "d:2:1: malformed operator"),
        ("(:operator (!go) () () () cheap)", "d:2:1: the cost cheap is not a usable number"),
        ("(:op (!go) :adds ())", "d:2:1: unknown key ':adds'. Did you mean ':add'?"),
        ("(:method (go) ((forall (p))) ())", "d:2:16: malformed forall"),
        ("(:method (go) ((p . a b)) ())", "d:2:16: misplaced dot"),
        ("(:method (go) () ((a) 3))", "expected a task, found 3"),
        ("(:method (go) ((p 1/0)) ())", "d:2:19: 1/0 is not a usable number"),
        (f"(:method (go) ((p {'9' * 5000})) ())", "is not a usable number"),
        ("(:method (go) ((p \u20131)) ())", "d:2:19: the en dash in"),
        ("(" * 100, "nested deeper than the limit of 64"),
        ("'" * 5000, "nested deeper than the limit of 64"),
        (f"(:method (go) ({'(p) ' * 201}) ())", "more than the limit of 200 goals"),
        ("(:method (go) ((call sqtr 4)) ())", "d:2:16: unknown function 'sqtr'. Did you mean 'sqrt'?"),
        ("(:method (go) ((call sqrt 4 5)) ())", "d:2:16: 'sqrt' cannot take 2 arguments"),
        ("(:method (go) ((call + 1 ?x)) ())", "d:2:16: cannot compute (+ 1 ?x): it takes numbers only"),
        ("(:method (go) ((call / 1 0)) ())", "division by zero"),
        ("(:method (go) ((call expt 9 (expt 9 9))) ())", "the result is too large"),
        ("(:method (go) ((call * 1e38 1e38)) ())", "the result is too large"),
        ('(:method (go) ((enforce (p) "No p")) ())', "d:2:16: enforce failed: (p) No p"),
        ("(:method (go) (:sort-by 'a ()) ())", "cannot sort by a"),
        ("(:method (go) (?goal) ())", "expected a list, found ?goal"),
        ("(:method (go) () ((og)))", "d:2:19: unknown task 'og'"),
        ("(:method (go) () ((go 1)))", "d:2:19: the task 'go' is given 1 argument, but takes 0 on line 2"),
        ("(:op (!add ?x) :add ?x) (:method (go) () ((!add (a))))", "expected (NAME ARGUMENT ...), found a"),
        (
            "(:op (!a) :add ((:protection (p)))) (:method (go) () ((!a)))",
            "cannot protect (p), which is false",
        ),
    ],
    ids=lambda value: value[:40],
)
def test_an_error_says_where_and_why(items, message):
    with pytest.raises(htn.InputError, match=re.escape(message)):
        plan(items, "shop3")


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ("((at a)) Zo\u00eb ((go))", "'zo\u00eb' stands outside the lists"),
        ("\x1b[32m((at a))\x1b[0m ((go))", "\\x1b[32m"),
        ("((at a))", "it has 1 list,"),
        ("((at a)) (go) (go)", "it has 3 lists,"),
    ],
)
def test_a_malformed_problem_says_what_is_wrong(lists, message):
    with pytest.raises(htn.InputError, match=f"p:1:1: malformed problem: .*{re.escape(message)}"):
        htn.parse_problems(f"(defproblem p d {lists})", "p")


@pytest.mark.parametrize("fact", ["at", (), (1, 2), ("at", object()), ("at", float("nan")), ("at", 10**400)])
def test_a_hosts_bad_fact_is_refused(fact):
    with pytest.raises(htn.InputError):
        plan("", facts=[fact])


@pytest.mark.parametrize("dialect", ["jshop2", "shop3"])
@pytest.mark.parametrize(
    ("items", "status"),
    [
        ("(:method (go) () ((go)))", "depth limit"),
        ("(:method (go) () ((go) (go))) (:method (go) () ((go)))", "depth limit"),
        ("(:method (go) () ((:unordered (go) (go))))", "size limit"),
        ("(:- (p) ((p))) (:method (go) ((p)) ())", "depth limit"),
        ("(:- (p ?x) ((not (p ?y)))) (:method (go) ((p a)) ())", "depth limit"),
        ("(:method (go) () ((go2 a))) (:method (go2 ?x) () ((go2 (s ?x))))", "size limit"),
        ("(:method (go) () ((go2 a))) (:method (go2 ?x) () ((go2 (?x ?x))))", "size limit"),
        ("(:method (go) () ((go2 nil))) (:method (go2 ?x) () ((go2 (a . ?x))))", "size limit"),
        ("(:method (go) () ((go2 (a)))) (:method (go2 ?x) () ((go2 (call append '?x '?x))))", "size limit"),
        ("(:- (n (s ?x)) ((n ?x))) (:method (go) ((n ?x) (never)) ())", "size limit"),
    ],
)
def test_endless_recursion_meets_a_limit(items, status, dialect, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DEPTH", 8_000)
    monkeypatch.setattr(limits, "MAX_READY", 500)
    if dialect == "shop3" and "(n ?x)" in items:
        items = items.replace("((n ?x) (never))", "(:first (n ?x) (never))")
    assert plan(items, dialect, [("n", 0)]).status == status


@pytest.mark.parametrize(
    ("limit", "items"),
    [
        ("MAX_OBJECTS", "(:method (go) (:sort-by ?n (p ?n)) ((go)))"),
        (
            "MAX_LIST_ITEMS",
            "(:method (go) ((setof ?n (p ?n) ?l)) ((on ?l))) (:method (on ?l) () ((on (call reverse ?l))))",
        ),
    ],
)
def test_a_recursion_that_holds_much_at_each_level_stops_early(limit, items, monkeypatch):
    monkeypatch.setattr(limits, limit, 20_000)
    outcome = plan(items, facts=[("p", number) for number in range(100)], max_depth=2_000)
    assert outcome.status == "size limit"


def test_a_node_limit_also_ends_a_runaway_precondition():
    goals = " ".join(f"(p ?v{number})" for number in range(30))
    outcome = plan(f"(:method (go) ({goals} (never)) ())", facts=[("p", 1), ("p", 2)], max_nodes=50)
    assert (outcome.status, outcome.nodes) == ("node limit", 50)


def test_a_plan_far_deeper_than_pythons_stack_has_a_tree():
    outcome = plan("(:method (go) () ((n 3000))) (:method (n ?n) ((call > ?n 0)) ((n (call - ?n 1))) () ())")
    assert outcome.tree.as_text().splitlines()[-1].strip() == "[3001] (n 0)"
    assert outcome.tree.as_svg().count("<text") == len(outcome.tree.as_json()) == 3002


@pytest.mark.parametrize(
    ("opening", "core", "closing"),
    [
        ("(not (p ?x) ", "(q)", ")"),
        ("(or (q) (q ?x) ", "(p ?y)", ")"),
        ("(forall (?x) (p ?x) ", "(p 1)", ")"),
        ("(imply (p 1) ", "(p ?x)", ")"),
        ("(eval ", "1", ")"),
    ],
)
@pytest.mark.parametrize("dialect", ["jshop2", "shop3"])
def test_the_deepest_nesting_allowed_compiles(opening, core, closing, dialect):
    outcome = plan(f"(:method (go) {opening * 58}{core}{closing * 58} ())", dialect, [("p", 1), ("q",)])
    assert outcome.status == "plan"


@pytest.mark.parametrize("value", ["(or nil " * 55 + "1" + ")" * 55, "'" + "(" * 54 + "?y" + " . ?y)" * 54])
def test_the_deepest_terms_allowed_compile(value):
    assert plan(f"(:method (go) ((p ?y) (assign ?x {value})) ())", "shop3", [("p", ())]).status == "plan"


def test_a_long_chain_of_axioms_compiles_and_runs():
    axioms = " ".join(f"(:- (p{number} ?x) ((p{number + 1} ?x)))" for number in range(600))
    assert plan(f"{axioms} (:method (go) ((p0 ?x)) ())", facts=[("p600", "a")]).status == "plan"


@pytest.mark.parametrize("dialect", ["jshop2", "shop3"])
def test_no_text_from_a_file_reaches_the_generated_source(dialect, monkeypatch):
    written = watch_compiling(source, monkeypatch)
    outcome = plan(
        """(:operator (!zqa ?zqb) ((zqc ?zqb (zqd . ?zqe))) ((forall (?zqf) (zqg ?zqf) ((zqg ?zqf))))
             ((:protection (zqc ?zqb (zqd)))) (call + 7771 7772.5))
           (:- (zqh ?zqi) zqj ((zqg ?zqi)) zqk ((call zql "zqm") (zqh |zqn'); import os|)))
           (:method (go) zqo (:sort-by 7773 ((zqh ?zqp) (assign ?zqq '(zqg ?zqp)) ?zqq))
             ((!zqa ?zqr) (!zqa zqs)))""",
        dialect,
        [("zqg", "zqt"), ("zqc", "zqu", ("zqd",))],
    )
    assert outcome.failure.task == ("!zqa", "zqs")
    assert len(written) > 5
    assert not re.search(r"""zq|777|import|["'#]""", "\n".join(written))


@pytest.mark.parametrize("name", ["__import__", "exec", "open", "#."])
def test_pythons_own_functions_are_out_of_reach(name):
    with pytest.raises(htn.InputError, match="unknown function"):
        plan(f"(:method (go) ((eval {'#.(+ 1 2)' if name == '#.' else f'({name} 1)'})) ())", "shop3")
