"""Find the short list of rules that sends the most players where they were seen to go."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from fireteam.training.strategy.moments import Ints, Moments
from fireteam.training.strategy.rules import OPTIONS, ROOM, WHEN, WHOSE, Rule, apply_rule, follow

MAX_MOMENTS = 1500  # learned from, evenly spread over those given
MAX_RULES = 8
# Shares of the moves that a rule must explain to be kept, and each of its conditions on top of that.
_RULE_PRICE = 0.006
_CONDITION_PRICE = 0.002

Rules = tuple[Rule, ...]

_PLAIN = [Rule(whose=whose, room=room) for whose in WHOSE for room in ROOM]
_PLAIN += [Rule(when, whose) for when in WHEN if when for whose in ("wanted", "ours")]
_PLAIN += [Rule(who="carry-on"), Rule(who="within-1")]


def induce(moments: Moments) -> Rules:
    """Hill climbing from no rules at all: make the best single change, until none pays its price."""
    count = len(moments.times)
    moments = moments.part(np.linspace(0, count - 1, min(count, MAX_MOMENTS)).astype(np.int64))
    moves = moments.moves
    known: dict[Rules, float] = {}

    def merit(rules: Rules, current: Rules, stages: list[Ints]) -> float:
        if rules not in known:
            pairs = zip(rules, current, strict=False)
            shared = len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], pairs)))
            sent = stages[shared]
            for rule in rules[shared:]:
                sent = apply_rule(rule, moments, sent)
            known[rules] = float((sent == moments.goals)[moves].mean()) - sum(map(_price, rules))
        return known[rules]

    rules: Rules = ()
    while True:
        stages = follow(rules, moments)
        merits = {each: merit(each, rules, stages) for each in (rules, *_neighbours(rules))}
        if (best := max(merits, key=merits.__getitem__)) == rules:
            return rules
        rules = best


def agreement(rules: Rules, moments: Moments) -> float:
    """The share of the moves that go where the rules send them, which may be nowhere."""
    return float((follow(rules, moments)[-1] == moments.goals)[moments.moves].mean())


def _price(rule: Rule) -> float:
    return _RULE_PRICE + _CONDITION_PRICE * sum(own != plain for own, plain in zip(rule, Rule(), strict=True))


def _neighbours(rules: Rules) -> Iterator[Rules]:
    """With a rule dropped, moved, changed in one part, or added."""
    for index, rule in enumerate(rules):
        rest = rules[:index] + rules[index + 1 :]
        yield rest
        yield from ((*rest[:at], rule, *rest[at:]) for at in range(len(rules)))
        for part, options in OPTIONS.items():
            changes: list[dict[str, Any]] = [{part: option} for option in options]
            yield from ((*rest[:index], rule._replace(**change), *rest[index:]) for change in changes)
    if len(rules) < MAX_RULES:
        for at, rule in itertools.product(range(len(rules) + 1), _PLAIN):
            yield (*rules[:at], rule, *rules[at:])
