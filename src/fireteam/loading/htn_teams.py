"""A team's strategy: a lone domain file, or the [commander] table of a team file."""

import contextlib
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from fireteam.bots.commander import facts, orders
from fireteam.bots.commander.commander import Strategy
from fireteam.bots.commander.vocabulary import Atom, Vocabulary
from fireteam.common.errors import Finding, InputError, Place, choose
from fireteam.common.toml import TomlFile
from fireteam.htn import check_domain, load_domain, parse_problems
from fireteam.isolation.namespace import Namespace
from fireteam.isolation.process_state import ProcessState
from fireteam.loading.primitives import modules_of
from fireteam.loading.team_file import CommanderTable, Variables, find_file, read_variants
from fireteam.teams.catalogue import DOMAINS

VARIABLES = ("task", "interval", "replan_on", "max_nodes")  # the keys that a match can override


def require_sound(strategy: Strategy) -> Strategy:
    """Raise the first error in it."""
    for finding in _findings(strategy):
        if finding.severity == "error":
            raise finding.as_error()
    return strategy


def check_commanders(path: Path) -> list[Finding]:
    """The problems of a team file's strategies, in every mode."""
    tables = [(file, team.commander) for file, team in read_variants(path) if team.commander]
    if not tables:
        raise InputError("the team file has no commander", Place(str(path)), "See `fireteam plan check`")
    findings = []
    for file, table in tables:
        with contextlib.closing(Namespace()) as namespace, ProcessState():
            findings += _findings(read_strategy(path, file, table, {}, namespace))
    return list(dict.fromkeys(findings))


def _findings(strategy: Strategy) -> list[Finding]:
    return check_domain(strategy.domain, *strategy.vocabulary.arities(), tasks=[strategy.task])


def read_strategy(
    path: Path, file: TomlFile | None, table: CommanderTable, variables: Variables, namespace: Namespace
) -> Strategy:
    """`path` is the team file, which `file` has read, or else the domain."""

    def place(key: str, *index: int) -> Place | None:
        return file.place("commander", key, *index) if file and key not in variables else None

    table = _overridden(table, variables)
    source, extensions = path, []
    if file:
        source = find_file(path, table.domain, file.place("commander", "domain"), DOMAINS, "domain")
        extensions = [
            find_file(path, name, file.place("commander", "extensions", index), {})
            for index, name in enumerate(table.extensions)
        ]
    vocabulary = _vocabulary(source, extensions, namespace)
    watched = [
        choose("fact", name, vocabulary.facts, place("replan_on", index))
        for index, name in enumerate(table.replan_on)
    ]
    domain, task = load_domain(source, table.dialect), _read_task(table.task, place("task"))
    return Strategy(domain, task, vocabulary, table.interval, tuple(watched), table.max_nodes)


def vocabulary_for(path: Path) -> tuple[dict[str, int], dict[str, int]]:
    """The predicates and operators that the game offers a domain, with their arities."""
    with contextlib.closing(Namespace()) as namespace:
        return _vocabulary(Path(path), [], namespace).arities()


def _vocabulary(domain: Path, extensions: list[Path], namespace: Namespace) -> Vocabulary:
    beside = [path for path in [domain.with_suffix(".py")] if path.is_file()]
    return Vocabulary([facts, orders, *modules_of(beside + extensions, namespace)])


def _overridden(table: CommanderTable, variables: Variables) -> CommanderTable:
    for key, value in variables.items():
        given = value.replace(",", " ").split() if key == "replan_on" and isinstance(value, str) else value
        try:
            table = msgspec.convert(asdict(table) | {key: given}, CommanderTable, strict=False)
        except msgspec.ValidationError as error:
            cure = str(error).split(" - at")[0].split(", got")[0]
            raise InputError(f"{key} cannot be {value!r}", cure=cure) from None
    return table


def _read_task(text: str, place: Place | None) -> Atom:
    """The brackets may be left out."""
    written = text if text.lstrip().startswith("(") else f"({text})"
    with contextlib.suppress(InputError):
        problems = parse_problems(f"(defproblem match team () ({written}))")
        if len(problems) == 1 and len(tasks := problems[0].tasks) == 1 and tasks[0]:
            return _plain(tasks[0])
    raise InputError(f"{text!r} is not one task", place, 'Write it as "(NAME ARGUMENT ...)"')


def _plain(form: Atom) -> Atom:
    """Without its places, which are in no file."""
    return tuple(_plain(each) if isinstance(each, tuple) else each for each in form)
