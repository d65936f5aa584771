"""Random domains and problems, planned by the compiled code and by a plain interpreter."""

import itertools
import random

from support import reference_planner
from support.random_domains import RandomDomain

from fireteam import htn

MOST = 25  # plans of one problem


def blank(term):
    """The two name their unbound variables differently."""
    if isinstance(term, tuple | list):
        return tuple(map(blank, term))
    return "?" if reference_planner.is_variable(term) else term


def problems(count, *, portable):
    for seed in range(count):
        made = RandomDomain(random.Random(seed), portable=portable)
        wanted = itertools.islice(reference_planner.plans(made.items, made.facts, made.tasks), MOST)
        yield made, htn.format_term(("defdomain", f"seed-{seed}", made.items)), blank(list(wanted))


def planned(made, text, dialect, **options):
    outcome = htn.parse_domain(text, "random", dialect).plan(made.facts, made.tasks, **options)
    assert outcome.limit is None
    return blank([(plan.steps, plan.cost) for plan in outcome.plans])


def test_jshop2_gives_the_same_plans_in_the_same_order():
    rich = failed = 0
    for made, text, wanted in problems(150, portable=False):
        assert planned(made, text, "jshop2", plans=MOST) == wanted, text
        rich += len(set(wanted)) > 1 and any(len(steps) > 2 for steps, _ in wanted)
        failed += not wanted
    assert rich > 40 and failed > 15, "the random problems have become too dull to show much"


def test_shop3_gives_the_same_plans_in_its_own_order():
    rich = 0
    for made, text, wanted in problems(120, portable=True):
        if len(wanted) < MOST:
            assert set(planned(made, text, "shop3", plans=None)) == set(wanted), text
            cheapest = [cost for _, cost in planned(made, text, "shop3", cheapest=True)]
            assert cheapest == sorted(cost for _, cost in wanted)[:1], text
            rich += len(set(wanted)) > 1
    assert rich > 30, "the random problems have become too dull to show much"
