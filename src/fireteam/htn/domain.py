"""Load a domain once, and plan with it against many states."""

import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_text
from fireteam.common.findings import Problems
from fireteam.htn.compile.program import Program
from fireteam.htn.compile.runtime import Run
from fireteam.htn.functions import Function, Functions
from fireteam.htn.hddl.parser import parse_hddl
from fireteam.htn.hddl.problems import HddlProblems
from fireteam.htn.limits import MAX_BYTES
from fireteam.htn.run.attempts import Attempt, search_in_turn
from fireteam.htn.run.failure import explain
from fireteam.htn.run.loops import describe_loop, find_loop
from fireteam.htn.run.outcome import Outcome, Plan
from fireteam.htn.state import State
from fireteam.htn.syntax.dialects import HDDL, dialect_named, guess_dialect
from fireteam.htn.syntax.expressions import Expressions
from fireteam.htn.syntax.model import TaskList
from fireteam.htn.syntax.parser import parse_definitions
from fireteam.htn.syntax.pddl import find_defines
from fireteam.htn.syntax.pddl_items import FLUENT
from fireteam.htn.syntax.reader import Form, head_of, place_of, read_forms
from fireteam.htn.terms import Atom, brief


class Domain:
    """A compiled domain. It keeps nothing from one search to the next."""

    def __init__(self, program: Program, hddl: HddlProblems | None = None) -> None:
        self.program = program  # internal
        self.hddl = hddl  # internal
        self.name = program.definitions.name
        self.dialect = program.dialect.name

    @checked
    def plan(
        self,
        facts: Iterable[Any],
        tasks: Iterable[Any],
        *,
        plans: float | None = 1,
        cheapest: bool = False,
        max_nodes: float | None = None,
        max_depth: float | None = None,
        max_seconds: float | None = None,
        detect_loops: bool | None = None,
    ) -> Outcome:
        """Find the first `plans` plans (None for all), or the cheapest, that do `tasks` in order.

        A limit may be None or `math.inf`. By default, loops are detected for HDDL and not for SHOP.
        """
        if plans is not None and plans < 1:
            raise InputError(f"cannot look for {plans} plans", None, "Ask for 1 or more, or None for all")
        start, attempts = self._prepare(facts, tasks)
        detect = self.hddl is not None if detect_loops is None else detect_loops
        run = Run(State(start), max_nodes, max_seconds)
        search = search_in_turn(attempts, run, plans, cheapest, max_depth, detect)
        why = None
        if search.dead_end and not search.found:
            why = functools.partial(explain, search.program, start, search.dead_end, run.nodes)
        limit, detail = (search.limit.limit, search.limit.detail) if search.limit else (None, "")
        if loop := find_loop(start, search.stopped) if search.stopped and not detect else []:
            detail += f". {describe_loop(loop)}"
        found = [Plan(each, self.program.dialect) for each in search.found]
        return Outcome(found, run.nodes, limit, detail, why, bool(loop))

    def _prepare(self, facts: Iterable[Any], tasks: Iterable[Any]) -> tuple[list[Atom], list[Attempt]]:
        program = self.program
        if self.hddl:
            found = Problems()
            found.add(program.definitions.findings)
            problem = self.hddl.fit(facts, tasks, found)
            found.raise_first_error()
            return problem.facts, self.hddl.attempts(problem)
        atoms, roots = program.dialect.facts(facts), read_tasks(self, tasks)
        if program.definitions.fluents:
            atoms = [(FLUENT, *atom[1:]) if atom[0] == "=" else atom for atom in atoms]
        return atoms, [(each, roots) for each in (program.in_sequence, program) if each]


def read_tasks(domain: Domain, tasks: Iterable[Any]) -> TaskList:
    dialect = domain.program.dialect
    # Tasks from a file keep their places, unless the dialect must respell them.
    items = [each if type(each) is Form and not dialect.spells_list else dialect.term(each) for each in tasks]
    for item in items:
        if not isinstance(item, tuple):
            cure = 'Give a list such as [("go", "a")]'
            raise InputError(f"expected a task, found {brief(item)}", None, cure)
        if head_of(item) == ":htn":
            place = place_of(item, domain.program.definitions.place)
            raise InputError("this problem is HDDL, but the domain is SHOP", place, "Give an HDDL domain")
    parse = Expressions(dialect, Place(domain.program.definitions.place.file))
    return parse.task_list(tuple(items), calls=False)


@checked
def load_domain(
    path: str | os.PathLike[str], dialect: str | None = None, functions: Mapping[str, Function] | None = None
) -> Domain:
    """Compile a file's domain. `functions` are Python functions that it may call by name."""
    return parse_domain(read_text(Path(path), MAX_BYTES), str(path), dialect, functions)


@checked
def parse_domain(
    text: str,
    name: str = "<domain>",
    dialect: str | None = None,
    functions: Mapping[str, Function] | None = None,
) -> Domain:
    """Compile a domain from text. `name` stands for the file in messages."""
    forms = read_forms(text, name)
    if defines := find_defines(forms, "domain"):
        if dialect not in (None, HDDL.name):
            raise InputError(f"this domain is HDDL, not {dialect}", defines[-1].place, "Name no dialect")
        definitions, declared = parse_hddl(defines[-1], forms)
        program = Program(definitions, HDDL, Functions(HDDL, {}))
        return Domain(program, HddlProblems(program, declared))
    chosen = dialect_named(dialect) if dialect else guess_dialect(text, forms)
    return Domain(Program(parse_definitions(forms, chosen), chosen, Functions(chosen, functions or {})))
