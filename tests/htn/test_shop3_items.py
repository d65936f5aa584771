"""What only SHOP3 has: PDDL-style items, included domains, and slips that it never looks at."""

import pytest

from fireteam import htn

TAPS = """(:requirements :typing) (:types tap hose - outlet) (:constants garden - hose)
  (:predicates (open ?o - outlet)) (:functions (water ?o - outlet) (used))
  (:action turn :parameters (?o - outlet) :precondition (and (not (open ?o)) (>= (water ?o) 2))
    :effect (and (open ?o) (decrease (water ?o) 2) (increase (used) (* 2 (water ?o)))))
  (:action close-taps :parameters () :effect (forall (?t - tap) (when (open ?t) (not (open ?t)))) :cost 3)
  (:derived (dry ?o - outlet) (= (water ?o) 0))"""
METHODS = """(:op (!say ?o ?d ?n))
  (:pddl-method (go) more (and (outlet ?o) (not (open ?o)) (not (= ?o bath))) (:ordered (!turn ?o) (go)))
  (:pddl-method (go) (forall (?h - hose) (open ?h)) (:ordered (!close-taps) (tell)))
  (:method (tell) ((open ?o) (dry ?d) (fluent-value (used) ?n)) ((!say ?o ?d ?n)))"""
FACTS = [("tap", "sink"), ("tap", "bath"), ("=", ("used",), 0)]
FACTS += [("=", ("water", name), litres) for name, litres in (("sink", 2), ("garden", 5), ("bath", 9))]


def check(domain):
    outcome = domain.plan(FACTS, [("go",)])
    assert sorted(outcome.plan[:2]) == [("!turn", "garden"), ("!turn", "sink")]
    assert (outcome.plan[2:], outcome.cost) == ([("!close-taps",), ("!say", "garden", "sink", 14)], 6)
    assert (domain.dialect, htn.check_domain(domain)) == ("shop3", [])


def test_actions_with_types_quantifiers_and_numbers():
    domain = htn.parse_domain(f"(defdomain (taps :type pddl-domain) ({TAPS} {METHODS}))")
    check(domain)
    with pytest.raises(htn.InputError, match=r"enforce failed: \(outlet moon\)"):
        domain.plan(FACTS, [("!turn", "moon")])


def test_an_included_domain_is_sought_beside_the_file(tmp_path):
    include = '(:include taps #.(asdf:system-relative-pathname "house" "plans/taps.pddl"))'
    (path := tmp_path / "d.lisp").write_text(f"(defdomain d ({include} {METHODS}))")
    with pytest.raises(htn.InputError, match=r"d\.lisp:1:15: there is no taps\.pddl beside this file"):
        htn.load_domain(path)
    (tmp_path / "taps.pddl").write_text(f"(define (domain taps) {TAPS})")
    check(htn.load_domain(path))
    path.write_text('(defdomain d ((:include d "d.lisp")))')
    with pytest.raises(htn.InputError, match="one that includes itself"):
        htn.load_domain(path)


def test_a_slip_in_a_later_branch_stops_only_a_search_that_gets_there():
    items = """(:op (!a)) (:method (go) ((p)) ((!a)) (!a))
      (:method (run) ((p)) ((!a)) ((forall (q))) ((!a)))"""
    domain = htn.parse_domain(f"(defdomain d ({items}))", "d")
    assert domain.plan([("p",)], [("go",), ("run",)]).plan == [("!a",), ("!a",)]
    assert [(each.severity, each.cause) for each in htn.check_domain(domain)] == [
        ("warning", "(!a) is taken for the precondition of a branch with no tasks"),
        ("error", "malformed forall"),
    ]
    with pytest.raises(htn.InputError, match="d:2:36: malformed forall"):
        domain.plan([], [("run",)])


@pytest.mark.parametrize("expression", ["(setf *rate* 3)", "(incf *rate*)", "(* *rate* 3)"])
def test_a_lisp_variable_is_refused_with_the_cure(expression):
    domain = htn.parse_domain(f"(defdomain d ((:method (go) ((eval {expression})) ())))")
    with pytest.raises(htn.InputError, match="Keep the value in a fact"):
        domain.plan([], [("go",)])
