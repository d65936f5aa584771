"""Random conditions against a naive prover, and random text against the reader."""

import contextlib

from hypothesis import given, settings
from hypothesis import strategies as st

from fireteam import htn

SYMBOLS, VARIABLES = st.sampled_from("abc"), st.sampled_from(["?x", "?y", "?z"])
FACTS = st.lists(st.tuples(st.sampled_from("pq"), SYMBOLS, SYMBOLS), min_size=4, max_size=12, unique=True)
ARGUMENT = VARIABLES | VARIABLES | SYMBOLS
GOALS = st.recursive(
    st.tuples(st.sampled_from(["p", "q", "same", "via"]), ARGUMENT, ARGUMENT),
    lambda goal: st.tuples(st.sampled_from(["and", "or"]), goal, goal) | st.tuples(st.just("not"), goal),
    max_leaves=6,
)


def value(term, bindings):
    while term in bindings:
        term = bindings[term]
    return term


def unified(lefts, rights, bindings):
    for left, right in zip(lefts, rights, strict=True):
        left, right = sorted((value(left, bindings), value(right, bindings)))  # a variable sorts first
        if left != right:
            if not left.startswith("?"):
                return []
            bindings = bindings | {left: right}
    return [bindings]


def prove(goal, facts, bindings):
    match goal:
        case ("and", first, second):
            return [b for a in prove(first, facts, bindings) for b in prove(second, facts, a)]
        case ("or", first, second):
            return prove(first, facts, bindings) + prove(second, facts, bindings)
        case ("not", inner):
            return [] if prove(inner, facts, bindings) else [bindings]
        case ("same", a, b):
            return unified([a], [b], bindings)
        case ("via", a, b):
            return prove(("p", a, b), facts, bindings) or prove(("q", b, a), facts, bindings)
    return [found for fact in facts for found in unified(goal, fact, bindings)]


def blank(terms):
    return tuple("?" if term.startswith("?") else term for term in terms)


@settings(max_examples=120)
@given(FACTS, st.tuples(st.just("and"), GOALS, GOALS))
def test_compiled_conditions_agree_with_a_naive_prover(facts, goal):
    text = f"""(defdomain d ((:operator (!say ?x ?y ?z) () () ()) (:- (same ?a ?a) ())
      (:- (via ?a ?b) ((p ?a ?b)) ((q ?b ?a))) (:method (go) {htn.format_term(goal)} ((!say ?x ?y ?z)))))"""
    wanted = [blank(value(name, found) for name in ("?x", "?y", "?z")) for found in prove(goal, facts, {})]
    jshop2, shop3 = (
        [
            blank(plan.steps[0][1:])
            for plan in htn.parse_domain(text, "d", name).plan(facts, [("go",)], plans=None).plans
        ]
        for name in ("jshop2", "shop3")
    )
    assert jshop2 == wanted
    assert set(shop3) == set(wanted)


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
