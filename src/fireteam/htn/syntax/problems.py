"""Read and write problems: a state and the tasks to do in it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place, choose, unknown
from fireteam.common.files import read_text
from fireteam.htn.limits import MAX_BYTES
from fireteam.htn.syntax.dialects import JSHOP2
from fireteam.htn.syntax.expressions import Expressions
from fireteam.htn.syntax.pddl import find_defines
from fireteam.htn.syntax.reader import (
    Form,
    find_definitions,
    head_of,
    make_form,
    place_of,
    read_forms,
    unquoted,
)
from fireteam.htn.terms import Atom, brief, format_term

_HOW_TO_WRITE = "Write (defproblem NAME DOMAIN (FACT ...) (TASK ...))"
_SECTIONS = (":domain", ":requirements", ":objects", ":htn", ":init", ":goal", ":metric")


class Problem(NamedTuple):
    """`facts` and `tasks` are what `Domain.plan` takes, in any dialect."""

    name: str
    facts: tuple[Atom, ...]
    tasks: tuple[Atom, ...]
    place: Place


@checked
def load_problems(path: str | os.PathLike[str]) -> list[Problem]:
    """Every problem of a file, in order."""
    return parse_problems(read_text(Path(path), MAX_BYTES), str(path))


@checked
def parse_problems(text: str, name: str = "<problem>") -> list[Problem]:
    """Every problem in a text, in order. `name` stands for the file in messages."""
    forms = read_forms(text, name)
    if defines := find_defines(forms, "problem"):
        for stray in (form for form in forms if head_of(form) in _SECTIONS):
            raise InputError(
                f"this {stray[0]} is outside the problem", stray.place, "Look for a ')' too many"
            )
        return list(map(_parse_hddl, defines))
    definitions = find_definitions(forms, "defproblem", "make-problem")
    problems = [each for form in definitions for each in _parse(form)]
    if not problems:
        cure = (
            "Give the problem's file after the domain's" if find_defines(forms, "domain") else _HOW_TO_WRITE
        )
        raise InputError("no problem in this file", Place(name), cure)
    return problems


def pick_problem(problems: list[Problem], name: str | None) -> Problem:
    """The problem of that name, or the first. As in Lisp, a later definition replaces an earlier one."""
    named = {problem.name: problem for problem in problems}
    return named[choose("problem", name or problems[0].name, named, Place(problems[0].place.file))]


def _is_computed(argument: Any) -> bool:
    return argument != () and unquoted(argument) is argument


def _fault(parts: list[Any]) -> str:
    """What keeps these from being pairs of facts and tasks."""
    for part in parts:
        if not isinstance(part, tuple):
            return f"{brief(part)!r} stands outside the lists of facts and tasks"
    if not parts or len(parts) % 2:
        return f"it has {len(parts)} list{'s' * (len(parts) != 1)}, not one of facts and one of tasks"
    return ""


def _parse(form: Form) -> Iterable[Problem]:
    if form[0].endswith("make-problem") and any(_is_computed(item) for item in form[-2:]):
        return  # only Lisp could tell what it holds
    parts = [unquoted(item) for item in form[2:]]
    if parts and (isinstance(parts[0], str) or len(parts) == 3):
        del parts[0]  # the domain's name, which need not match
    if fault := _fault(parts):
        raise InputError(f"malformed problem: {fault}", form.place, _HOW_TO_WRITE)
    name = head_of(unquoted(form[1])) or brief(unquoted(form[1]))
    for number, (facts, tasks) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
        _check_facts(facts, place_of(facts, form.place))
        Expressions(JSHOP2, form.place).task_list(tasks, calls=False)  # for its errors
        listed = (tasks,) if head_of(tasks) else tasks
        yield Problem(name if number == 1 else f"{name}-{number}", tuple(facts), tuple(listed), form.place)


def _check_facts(facts: Iterable[Any], around: Place) -> None:
    for fact in facts:
        if head_of(fact) is None or "." in fact:
            cause = f"expected a fact, found {brief(fact)}"
            raise InputError(cause, place_of(fact, around), "Write (NAME ARGUMENT ...)")


def _parse_hddl(form: Form) -> Problem:
    """The `:objects` go with the facts, and the `:htn` and `:goal` are the tasks, for a domain to read."""
    sections: dict[str, Form] = {}
    for section in form[2:]:
        name, place = head_of(section) or brief(section), place_of(section, form.place)
        if name not in _SECTIONS or not isinstance(section, Form):
            raise unknown("part of a problem", name, _SECTIONS, place)
        if sections.setdefault(name, section) is not section:
            raise InputError(f"the problem has a second {name}", place, "Join the two")
    if ":htn" not in sections:
        raise InputError(
            "the problem has no tasks", form.place, "Add (:htn :ordered-subtasks (and TASK ...))"
        )
    facts = [fact for fact in sections.get(":init", ())[1:] if fact != ("=", ("total-cost",), 0)]
    _check_facts(facts, place_of(sections.get(":init"), form.place))
    objects = sections.get(":objects", make_form([":objects"], form.place))
    tasks = tuple(sections[name] for name in (":htn", ":goal") if name in sections)
    return Problem(brief(form[1][-1]), (objects, *facts), tasks, form.place)


def format_problem(name: str, domain_name: str, facts: Iterable[Any], tasks: Iterable[Any]) -> str:
    """The text of a problem file."""
    lists = ["\n   ".join(map(format_term, items)) for items in (facts, tasks)]
    return f"(defproblem {format_term(name)} {format_term(domain_name)}\n  ({lists[0]})\n  ({lists[1]}))\n"
