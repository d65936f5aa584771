"""Load a domain once, and plan with it against many states."""

import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_text
from fireteam.htn.compile.program import Program
from fireteam.htn.compile.runtime import Run
from fireteam.htn.functions import Function, Functions
from fireteam.htn.limits import MAX_BYTES
from fireteam.htn.run.failure import explain
from fireteam.htn.run.outcome import Outcome, Plan
from fireteam.htn.run.search import Search
from fireteam.htn.state import State
from fireteam.htn.syntax.dialects import dialect_named, guess_dialect
from fireteam.htn.syntax.expressions import Expressions
from fireteam.htn.syntax.model import TaskList
from fireteam.htn.syntax.parser import parse_definitions
from fireteam.htn.syntax.reader import Form, read_forms
from fireteam.htn.terms import Atom, brief


class Domain:
    """A compiled domain. It keeps nothing from one search to the next."""

    def __init__(self, program: Program) -> None:
        self.program = program  # internal
        self.name = program.definitions.name
        self.dialect = program.dialect.name

    def plan(
        self,
        facts: Iterable[Any],
        tasks: Iterable[Any],
        *,
        plans: int | None = 1,
        cheapest: bool = False,
        max_nodes: int | None = None,
        max_depth: int | None = None,
        max_seconds: float | None = None,
    ) -> Outcome:
        """Find the first `plans` plans (None for all), or the cheapest, that do `tasks` in order."""
        if plans is not None and plans < 1:
            raise InputError(f"cannot look for {plans} plans", None, "Ask for 1 or more, or None for all")
        start = self._facts(facts)
        run = Run(State(start), max_nodes, max_seconds)
        search = Search(self.program, run)
        search.explore(read_tasks(self, tasks), plans, cheapest, max_depth)
        why = None
        if search.dead_end and not search.found:
            why = functools.partial(explain, self.program, start, search.dead_end, run.nodes)
        limit, detail = (search.limit.limit, search.limit.detail) if search.limit else (None, "")
        found = [Plan(each, self.program.dialect) for each in search.found]
        return Outcome(found, run.nodes, limit, detail, why)

    def _facts(self, facts: Iterable[Any]) -> list[Atom]:
        atoms = list(map(self.program.dialect.term, facts))
        for atom in atoms:
            if type(atom) is not tuple or not atom or not isinstance(atom[0], str):
                cure = 'Give tuples such as ("at", "a")'
                raise InputError(f"expected a fact, found {brief(atom)}", None, cure)
        return atoms


def read_tasks(domain: Domain, tasks: Iterable[Any]) -> TaskList:
    dialect = domain.program.dialect
    # Tasks from a file keep their places, unless the dialect must respell them.
    items = [each if type(each) is Form and not dialect.spells_list else dialect.term(each) for each in tasks]
    for item in items:
        if not isinstance(item, tuple):
            cure = 'Give a list such as [("go", "a")]'
            raise InputError(f"expected a task, found {brief(item)}", None, cure)
    parse = Expressions(dialect, Place(domain.program.definitions.place.file))
    return parse.task_list(tuple(items), calls=False)


def load_domain(
    path: str | os.PathLike[str], dialect: str | None = None, functions: Mapping[str, Function] | None = None
) -> Domain:
    """Compile a file's domain. `functions` are Python functions that it may call by name."""
    return parse_domain(read_text(Path(path), MAX_BYTES), str(path), dialect, functions)


def parse_domain(
    text: str,
    name: str = "<domain>",
    dialect: str | None = None,
    functions: Mapping[str, Function] | None = None,
) -> Domain:
    """Compile a domain from text. `name` stands for the file in messages."""
    forms = read_forms(text, name)
    chosen = dialect_named(dialect) if dialect else guess_dialect(text, forms)
    return Domain(Program(parse_definitions(forms, chosen), chosen, Functions(chosen, functions or {})))
