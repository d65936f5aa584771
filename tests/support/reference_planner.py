"""A plain SHOP planner with JSHOP2's rules, for the real one to be compared with. It shares no code with it.

A domain is a list of items, written as in a file but with tuples for lists. Variables begin with "?".
"""

import itertools
import operator

FUNCTIONS = {"<": operator.lt, "=": operator.eq, "+": operator.add}
_copies = itertools.count()


def is_variable(term):
    return isinstance(term, str) and term.startswith("?")


def renamed(term, number):
    if isinstance(term, tuple):
        return tuple(renamed(each, number) for each in term)
    return f"{term}.{number}" if is_variable(term) else term


def value(term, bindings):
    """The term with its variables replaced and its calls computed."""
    if not isinstance(term, tuple):
        return value(bindings[term], bindings) if term in bindings else term
    items = tuple(value(each, bindings) for each in term)
    return FUNCTIONS[items[1]](*items[2:]) if items[:1] == ("call",) else items


def unify(left, right, bindings):
    """Yields the bindings that make two terms equal, if there are any."""
    left, right = value(left, bindings), value(right, bindings)
    if left == right:
        yield bindings
    elif is_variable(left) or is_variable(right):
        yield bindings | ({left: right} if is_variable(left) else {right: left})
    elif isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
        for first in unify(left[0], right[0], bindings):
            yield from unify(left[1:], right[1:], first)


def matching(domain, keyword, atom, bindings):
    """Each item whose head fits, with variables of its own: what follows the head, and the bindings."""
    for item in domain:
        if item[0] == keyword and item[1][0] == atom[0]:
            _, head, *rest = renamed(item, next(_copies))
            yield from ((rest, found) for found in unify(head, atom, bindings))


def prove(goal, domain, facts, bindings):
    """The list of answers, in order."""

    def answers(goal, bindings=bindings):
        return prove(goal, domain, facts, bindings)

    match goal:
        case () | ("and",):
            return [bindings]
        case ("and", first, *rest) | (tuple() as first, *rest):
            return [each for found in answers(first) for each in answers(tuple(rest), found)]
        case ("or", *choices):
            return [each for choice in choices for each in answers(choice)]
        case ("not", inner):
            return [] if answers(inner) else [bindings]
        case ("forall", _, condition, consequence):
            return [bindings] if all(answers(consequence, each) for each in answers(condition)) else []
        case (":first", *goals):
            return answers(tuple(goals))[:1]
        case (":sort-by", key, sign, inner):
            return sorted(answers(inner), key=lambda each: value(key, each), reverse=sign == ">")
        case ("bagof", term, inner, target):
            bag = tuple(value(term, each) for each in answers(inner))
            return list(unify(target, bag, bindings)) if bag else []
        case ("call", *_):
            return [bindings] if value(goal, bindings) else []
        case ("assign", target, term):
            return list(unify(target, term, bindings)) or [bindings]
    found = [each for fact in facts for each in unify(goal, fact, bindings)]
    for bodies, matched in matching(domain, ":-", goal, bindings):
        found += next(filter(None, (answers(body, matched) for body in bodies)), [])  # if, else if
    return found


def effects(written, domain, facts, bindings):
    for effect in written:
        condition, atoms = effect[2:] if effect[0] == "forall" else ((), [effect])
        yield from (value(atom, each) for each in prove(condition, domain, facts, bindings) for atom in atoms)


def plans(domain, facts, tasks, steps=(), cost=0):
    """Yields the steps and the cost of each plan, depth first."""
    if not tasks:
        yield steps, cost
        return
    task, *later = tasks
    for (precondition, deletes, adds, price), matched in matching(domain, ":operator", task, {}):
        for each in prove(precondition, domain, facts, matched):
            gone, new = (list(effects(written, domain, facts, each)) for written in (deletes, adds))
            after = list(dict.fromkeys([fact for fact in facts if fact not in gone] + new))
            yield from plans(domain, after, later, (*steps, value(task, each)), cost + value(price, each))
    for branches, matched in matching(domain, ":method", task, {}):
        for precondition, subtasks in zip(branches[::2], branches[1::2], strict=True):
            found = prove(precondition, domain, facts, matched)
            for each in found:
                yield from plans(domain, facts, [*value(subtasks, each), *later], steps, cost)
            if found:  # if, else if
                break
