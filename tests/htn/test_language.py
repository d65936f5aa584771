"""Each form of the language, as a table of conditions and their answers."""

import pytest

from fireteam import htn

FACTS = "(p a) (p b) (p c) (q b) (q c) (q d) (w a 2) (w b 1) (w c 1) (l (a b c)) (g (on a b)) (exists a)"
AXIOMS = """
  (:- (same ?x ?x) nil)
  (:- (either ?x) ((p ?x)) ((q ?x)))
  (:- (both ?x) ((p ?x) (q ?x)))
  (:- (in ?x (?x . ?_rest)) ())
  (:- (in ?x (?y . ?rest)) ((in ?x ?rest)))
  (:- (glue nil ?l ?l) ())
  (:- (glue (?h . ?t) ?l (?h . ?r)) ((glue ?t ?l ?r)))
  (:- (count 0) ())
  (:- (count ?n) ((call > ?n 0) (assign ?m (call - ?n 1)) (count ?m)))
"""


def solve(items, tasks="(go)", dialect="jshop2", facts=FACTS, **options):
    text = f"(defdomain d ((:operator (!say ?x) () () ()) {items})) (defproblem p d ({facts}) ({tasks}))"
    (problem,) = htn.parse_problems(text)
    return htn.parse_domain(text, "d", dialect).plan(problem.facts, problem.tasks, **options)


def said(*arguments, **options):
    plans = solve(*arguments, plans=None, **options).plans
    return " | ".join(" ".join(htn.format_term(step[-1]) for step in plan.steps) for plan in plans)


@pytest.mark.parametrize(
    ("condition", "jshop2", "shop3"),
    [
        ("((p ?x))", "a | b | c", "a | b | c"),
        ("(P ?X)", "a | b | c", "a | b | c"),
        ("(and (p ?x) (q ?x))", "b | c", "c | b"),
        ("((or (p ?x) (q ?x)))", "a | b | c | b | c | d", "d | c | b | a"),
        ("((or))", "", ""),
        ("((or (same 1 1) (q ?x)) (p ?x) (not (w ?x 1)))", "a", "a"),
        ("((p ?x) (not (q ?x)))", "a", "a"),
        ("((p ?x) (imply (q ?x) (w ?x 2)))", "a | a", "a"),
        ("((forall (?y) ((p ?y)) ((w ?y ?n))) (assign ?x 1))", "1", "1"),
        ("((forall (?y) ((q ?y)) ((p ?y))))", "", ""),
        ("((q ?x) (exists (?n) (w ?x ?n) (call < ?n 2)))", "b | c", "b | c"),
        ("((exists ?x))", "a", "a"),
        ("(:first (p ?x))", "a", "c"),
        ("(:sort-by ?n ((w ?x ?n)))", "b | c | a", "b | c | a"),
        ("(:sort-by ?n > ((w ?x ?n)))", "a | b | c", "a | b | c"),
        ("(:sort-by (- ?n) #'> (w ?x ?n))", "b | c | a", "b | c | a"),
        ("((assign* ?x '(1 2)))", "1 | 2", "2 | 1"),
        ("((setof ?n (w ?y ?n) ?x))", "(2 1)", "(2 1)"),
        ("((bagof ?n (w ?y ?n) ?x))", "(2 1 1)", "(2 1 1)"),
        ("((setof ?y (none ?y) ?x))", "", ""),
        ("((enforce (both ?x)))", "b | c", "c | b"),
        ("((either ?x))", "a | b | c", "a | b | c"),
        ("((q ?x) (either ?x))", "b | c | d", "b | c | d"),
        ("((l (?h . ?x)))", "(b c)", "(b c)"),
        ("((g (on ?x ?y)))", "a", "a"),
        ("((g (on ?x ?x)))", "", ""),
        ("((l ?l) (in ?x ?l))", "a | b | c", "c | b | a"),
        ("((glue ?x ?y (a b)))", "nil | (a) | (a b)", "(a b) | (a) | nil"),
        ("((glue (a) ?t ?x) (same ?t (b)))", "(a b)", "(a b)"),
        ("((same ?x ?y) (q ?y))", "b | c | d", "b | c | d"),
        ("((same ?x (f ?x)))", "", ""),
        ("((count 1000) (assign ?x 1))", "1", "1"),
        ("((same ?g (and (p ?x) (not (q ?x)))) ?g)", "a", "a"),
        ("((same ?name w) (?name ?x 2))", "a", "a"),
        ("((w ?_ ?_) (assign ?x 1))", "", "1"),
        ("((w ?x 2.0))", "a", ""),
        ("((w a ?x) (assign ?x 3))", "2", ""),
        ("((assign ?x (call / 7 2)))", "3.5", "7/2"),
        ("((assign ?x (call + 0.1 0.2)))", "0.30000000000000004", "0.3"),
        ("((assign ?x (call + 0.1d0 0.2d0)))", "0.30000000000000004", "0.30000000000000004"),
        ("((p ?x) (eval (member '?x '(b))))", "b", "b"),
        ("((assign ?x (eval (or (and 1 nil) (if 0 (max 1 2) (error 1))))))", "2", "2"),
        ("((" + ") (".join(f"l ?v{number}" for number in range(150)) + ") (w ?x 2))", "a", "a"),
    ],
)
def test_a_condition_has_these_answers_in_this_order(condition, jshop2, shop3):
    items = f"{AXIOMS} (:method (go) {condition} ((!say ?x)))"
    assert (said(items), said(items, dialect="shop3")) == (jshop2, shop3)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("(- 10 1 2)", "7"),
        ("(- 5)", "-5"),
        ("(expt 2 -2)", "1/4"),
        ("(^ 2 3)", "8.0"),
        ("(list (floor 7 2) (ceiling 7/2) (round 2.5) (truncate -7 2) (mod -1 3))", "(3 4 2 -3 2)"),
        ("(list (= 1 1.0) (eql 1 1.0) (/= 1 2 1) (< 1 2 2) (<= 1 2 2))", "(t nil nil nil t)"),
        ("(list (car '(a b)) (cdr '(a b)) (car nil) (nth 5 '(a)) (second '(a b)))", "(a (b) nil nil b)"),
        ("(reverse (append '(a) (cons 'b nil)))", "(b a)"),
        ("(cons 'a 'b)", "(a . b)"),
        ("(member 2 '(1 2 3) :test #'equal)", "(2 3)"),
        ('(not (format t "~a" (print-current-state)))', "t"),
    ],
)
def test_an_expression_has_lisps_value(expression, value):
    assert said(f"(:method (go) ((assign ?x {expression})) ((!say ?x)))", dialect="shop3") == value


@pytest.mark.parametrize(
    ("operator", "cost"),
    [
        ("(:operator (!o ?x) ((p ?x)) ((r ?x)))", 1),
        ("(:operator (!o ?x) ((p ?x)) ((r ?x)) 2.5)", 2.5),
        ("(:operator (!o ?x) ((w ?x ?n)) ((p ?x)) ((r ?x)) (* 2 ?n))", 4),
        ("(:op (!o ?x) :add ((r ?x)) :cost 3 :delete ((p ?x)))", 3),
        ("(:operator (!o ?x) () ((forall (?y) (p ?y) ((p ?y)))) ((forall (?y) (p ?y) ((r ?y)))))", 1),
    ],
)
def test_each_form_of_operator_changes_the_state_and_has_its_cost(operator, cost):
    outcome = solve(f"{operator} (:method (go) ((r a) (not (p a))) ())", "(!o a) (go)")
    assert (outcome.plan, outcome.cost) == ([("!o", "a")], cost)


def test_branches_are_if_and_else_but_methods_are_alternatives():
    assert said("(:method (go) ((p a)) ((!say 1)) () ((!say 2))) (:method (go) () ((!say 3)))") == "1 | 3"


def test_a_backquoted_task_list_computes_what_follows_a_comma():
    assert said("(:method (go) ((w a ?n)) `((!say ,(* ?n 2))))", dialect="shop3") == "4"


def test_unordered_tasks_interleave_in_the_dialects_order():
    items = "(:method (two ?a ?b) () ((!say ?a) (!say ?b)))"
    tasks = "(:unordered (two a b) (two c d)) (!say e)"
    java, lisp = (said(items, tasks, dialect).split(" | ") for dialect in ("jshop2", "shop3"))
    assert (java[0], lisp[0]) == ("a b c d e", "a c b d e")
    assert sorted(java) == sorted(lisp)
    assert len(set(java)) == 6


@pytest.mark.parametrize("dialect", ["jshop2", "shop3"])
def test_an_immediate_task_lets_nothing_slip_in(dialect):
    plans = said("", "(:unordered ((!say a) (:immediate !say b)) (!say c))", dialect)
    assert plans == "a b c | c a b"


@pytest.mark.parametrize("dialect", ["jshop2", "shop3"])
def test_protections_are_counted(dialect):
    items = """(:operator (!hold) () () ((:protection (p a)))) (:operator (!free) () ((:protection (p a))) ())
               (:operator (!drop) () ((p a)) ())"""
    assert solve(items, "(!hold) (!hold) (!free) (!free) (!drop)", dialect).status == "plan"
    refused = solve(items, "(!hold) (!hold) (!free) (!drop)", dialect)
    assert refused.failure.reasons[0].text == "it would undo the protected (p a)"


def test_shop3_protects_what_an_axiom_proves():
    items = (
        f"{AXIOMS} (:operator (!hold) () () ((:protection (both b)))) (:operator (!drop ?x) () ((p ?x)) ())"
    )
    assert [solve(items, f"(!hold) (!drop {x})", "shop3").status for x in "ab"] == ["plan", "no plan"]


def test_bindings_reach_later_tasks_in_shop3_only():
    items = "(:operator (!pick ?x) ((p ?x)) () ())"
    assert said(items, "(!pick ?x) (!say ?x)", "shop3") == "c c"
    assert said(items, "(!pick ?x) (!say ?x)") == "a ?x | b ?x | c ?x"


def test_jshop1_spells_lists_and_adds_in_front():
    items = """(:operator (!add ?facts) () () ?facts)
               (:method (go (list ?h . ?t)) () ((!add (list (p ?h) (p z))) (show)))
               (:method (show) (:first (p ?x)) ((!say ? x)))"""
    assert said(items, "(go (list x y))", "jshop1") == "((p x) (p z)) x"


@pytest.mark.parametrize(
    ("name", "text", "dialect"),
    [
        ("a.shop", "(defdomain d ())", "jshop2"),
        ("a.lisp", "(defdomain d ())", "shop3"),
        ("a.shp", "(defdomain d ())", "jshop1"),
        ("a.shop", "(in-package :shop) (defdomain d ())", "shop3"),
        ("a.shop", "(defdomain d ((:operator (!a) () ())))", "shop3"),
        ("a.shop", "(defdomain d ((:- (a) ((call equal 1 1)))))", "jshop1"),
        ("a.lisp", "; Dialect: JSHOP2\r\n(defdomain d ((:- (a) ((eval 1)))))", "jshop2"),
    ],
)
def test_the_dialect_is_guessed(name, text, dialect):
    assert htn.parse_domain(text, name).dialect == dialect


def test_definitions_are_found_within_other_lisp(tmp_path):
    path = tmp_path / "wild.lisp"
    text = r"""(in-package :shop-user) #| a #| nested |# (comment |#
        (defun setup (x) (format t "(~a;" #\( #(1 2))
          (let ((y 1)) (shop:defdomain (d :redefine-ok t) ((:op (!a ?x)) #+nil (:broken)))))
        (defun again (state) (make-problem 'p0 state '(!a 0)))
        (make-problem 'p1 'd '((f 1)) '(:task !a 1))
        (defproblem p2 nil ((!a 2)))
        (defproblem p3 d () ((!a 3)) () ((!a 4)))
        (find-plans 'p1 :which :all)"""
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    domain = htn.load_domain(path)
    plans = {each.name: domain.plan(each.facts, each.tasks).plan for each in htn.load_problems(path)}
    assert plans == {"p1": [("!a", 1)], "p2": [("!a", 2)], "p3": [("!a", 3)], "p3-2": [("!a", 4)]}
