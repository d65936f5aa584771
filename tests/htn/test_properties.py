"""Random changes against a paused precondition, and random text against the reader."""

import contextlib

from hypothesis import given, settings
from hypothesis import strategies as st

from fireteam import htn

SYMBOLS = st.sampled_from("abc")
FACTS = st.lists(st.tuples(st.sampled_from("pq"), SYMBOLS, SYMBOLS), min_size=4, max_size=12, unique=True)


@given(FACTS, st.lists(st.tuples(st.sampled_from(["!add", "!drop"]), SYMBOLS, SYMBOLS), max_size=8))
def test_a_failed_branch_leaves_a_paused_precondition_undisturbed(facts, changes):
    domain = htn.parse_domain(f"""(defdomain d ((:operator (!say ?x ?y) () () ())
      (:operator (!add ?x ?y) () () ((p ?x ?y)))
      (:operator (!drop ?x ?y) (:first (or (p ?any ?y) ())) ((p ?x ?y)) ())
      (:method (try) () ({" ".join(map(htn.format_term, changes))} (fail))) (:method (try) () ())
      (:method (go) ((p ?x ?y) (p ?x ?z)) ((try) (!say ?y ?z)))))""")
    wanted = [[("!say", y, z)] for p, x, y in facts if p == "p" for q, w, z in facts if (q, w) == ("p", x)]
    assert [plan.steps for plan in domain.plan(facts, [("go",)], plans=None).plans] == wanted


WORDS = [
    *"()()()'`,.\"|;\n",
    ":method",
    ":operator",
    ":op",
    ":-",
    ":first",
    ":sort-by",
    ":unordered",
    ":protection",
]
WORDS += [
    "call",
    "eval",
    "not",
    "forall",
    "assign",
    "setof",
    "if",
    "+",
    "go",
    "!a",
    "?x",
    "?y",
    "1",
    "nil",
    "#+",
]
FORMS = st.recursive(
    st.sampled_from(WORDS[13:]),
    lambda form: st.lists(form, max_size=4).map(lambda items: f"({' '.join(items)})"),
)
SOUP = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)


@settings(max_examples=200)
@given(
    st.tuples(*[FORMS | st.just("()")] * 4),
    st.just("") | SOUP,
    st.sampled_from(["shop3", "jshop2", "jshop1"]),
)
def test_any_text_gives_an_outcome_or_an_input_error(parts, soup, dialect):
    text = "(defdomain d ((:method (go) {} ((!a ?x) {})) (:operator (!a ?y) () {} {}) {}))".format(
        *parts, soup
    )
    with contextlib.suppress(htn.InputError):
        domain = htn.parse_domain(text, "d", dialect)
        assert all(finding.place.line for finding in htn.check_domain(domain, {}, {}))
        outcome = domain.plan([("go", 1)], [("go",)], max_nodes=50)
        assert outcome.tree or outcome.failure or outcome.limit


VALUES = st.recursive(
    st.text(max_size=6) | st.integers(-(10**9), 10**9) | st.floats(-1e30, 1e30) | st.booleans(),
    lambda inner: st.tuples(inner, inner),
    max_leaves=4,
)


@settings(max_examples=200)
@given(VALUES.filter(lambda each: "\\r" not in repr(each)), st.sampled_from(["shop3", "jshop2"]))
def test_a_saved_problem_plans_as_its_facts_did(item, dialect):
    text = "(defdomain d ((:operator (!say ?x) () () ()) (:method (go) ((p ?x end)) ((!say ?x)))))"
    domain, facts, tasks = htn.parse_domain(text, "d", dialect), [("p", item, "end")], [("go",)]
    (saved,) = htn.parse_problems(htn.format_problem("My problem", "d", facts, tasks))
    assert domain.plan(saved.facts, saved.tasks).plan == domain.plan(facts, tasks).plan
