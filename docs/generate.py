"""Write the pages of the Reference that come from the source: python docs/generate.py

A class is described by its docstrings, and by the comment at the end of each attribute's line.
"""

import ast
import importlib
import inspect
import itertools
import re
import sys
import textwrap
from pathlib import Path

import typer

from fireteam.bots.commander import facts, orders
from fireteam.bots.commander.record import Decision
from fireteam.bots.commander.vocabulary import Vocabulary
from fireteam.bots.memory.taboo import Taboo
from fireteam.bots.plans.library import shooter_registry
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.cli.main import app
from fireteam.game.events import Event
from fireteam.lab.results.rows import Row
from fireteam.lab.results.standings import Standings
from fireteam.posh.primitives import primitive_of

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by docs/generate.py from the source and docs/introductions/. Do not edit it. -->"

# Members that are not promised to users, by class. Whatever only they lead to is left out too.
INTERNAL = {
    "BatchEnv": "close_extras metadata",
    "Contact": "__init__",
    "Domain": "__init__ program hddl",
    "Finding": "as_error",
    "FlagBelief": "__init__",
    "GameMode": "host on_leave points_in_play variant",
    "Marker": "__init__ drawn is_crossed is_present",
    "Graph": "arrivals end_nodes ends from_bytes kinds lengthwise speeds starts to_bytes vias",
    "Level": "__init__ with_items with_points",
    "Participant": "__init__",
    "Plan": "collection comments declarations definitions documentation marks parts written orders",
    "PlanBot": "on_spawn on_start own_role reports take_up think",
    "PointBelief": "__init__",
    "PolicyBot": "choose_weapon think",
    "Program": "root",
    "RandomWeapon": "picker",
    "Registry": "find",
    "Results": "rows",
    "Routes": "without",
    "Row": "entry figures",
    "Settings": "changed files",
    "TeamState": "__init__ hear_from",
    "Tree": "__init__",
    "WeaponModel": "picker",
}
OPAQUE = {"PickerMaker", "Terrain"}  # classes whose members are all internal
# Classes that `fireteam` hands out, although no annotation leads to them.
ALSO_HANDED = {
    PlanBot: ["@ft.sense", "@ft.action"],
    Decision: ["Scenario.trace"],
    Row: ["Results"],
    Standings: ["Results.standings"],
    Taboo: ["Tactics.taboo"],
}


def sentence(text):
    text = " ".join((text or "").split())
    return text and text + "." * (text[-1] not in ".?")


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


# The Python API.


def parse(thing):
    source = textwrap.dedent(inspect.getsource(thing))
    return ast.parse(source).body[0], source.splitlines()


def type_name(annotation):
    """Without the quotes of a forward reference, or the constraints of `Annotated`."""
    text = (
        annotation.value
        if isinstance(annotation, ast.Constant) and annotation.value
        else ast.unparse(annotation)
    )
    return re.sub(r"Annotated\[(.*), Meta\(.*\)\]", r"\1", text)


def outer_parts(text):
    """Split it at the commas that are in no brackets."""
    parts = []
    for piece in text.split(", "):
        if parts and sum(map(parts[-1].count, "[(")) > sum(map(parts[-1].count, "])")):
            parts[-1] += f", {piece}"
        else:
            parts.append(piece)
    return parts


def signature(name, node, width=1000):
    parameters = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(node.args)).replace("=", " = ")
    parameters = re.sub(r"Annotated\[(\w+), Meta\([^)]*\)\]", r"\1", parameters)
    returns = f" -> {type_name(node.returns)}" if node.returns and node.name != "__init__" else ""
    if len(name + parameters + returns) > width:
        parameters = "".join(f"\n    {each}," for each in outer_parts(parameters)) + "\n"
    return f"{name}({parameters}){returns}".replace("'", '"')


def attributes(statement, lines, parameters=None):
    """Those that a statement of a class assigns, or one of its `__init__`, which has `parameters`."""
    kind = getattr(statement, "annotation", None)
    target = ast.unparse(statement.target if kind else statement.targets[0])
    names = re.findall(r"\w+" if parameters is None else r"\bself\.(\w+)(?![\w.[])", target)
    comment = lines[statement.end_lineno - 1].partition("  # ")[2] if len(names) == 1 else ""
    rebuilt = any(isinstance(each, ast.comprehension) for each in ast.walk(statement))
    passed = {} if rebuilt else parameters or {}  # an attribute has the type of the parameter of its name
    for name in names:
        annotation = kind or passed.get(name)
        declared = f"{name}: {type_name(annotation)}" if annotation else name
        yield name, declared, comment[:1].upper() + comment[1:], [annotation]


def own_members(cls):
    """Each as its name, its declaration, its description, and the annotations of what it hands out."""
    body, lines = parse(cls)
    for node in body.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            yield from attributes(node, lines)
        elif not isinstance(node, ast.FunctionDef):
            continue
        elif node.name == "__init__":
            parameters = {
                each.arg: each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg)
            }
            for each in node.body:
                if isinstance(each, ast.Assign | ast.AnnAssign):
                    yield from attributes(each, lines, parameters)
        elif inspect.isroutine(getattr(cls, node.name)) and callable(getattr(cls, node.name)):
            events = [each.annotation for each in node.args.args] if node.name.startswith("on_") else []
            yield node.name, signature(node.name, node), ast.get_docstring(node), [node.returns, *events]
        else:  # a property of some kind
            yield (
                node.name,
                f"{node.name}: {type_name(node.returns)}",
                ast.get_docstring(node),
                [node.returns],
            )


def is_public(cls, name):
    return name not in INTERNAL.get(cls.__name__, "").split()


def members(cls, documented):
    """By name: declaration, description, and the classes named. Those of a documented base are left to it."""
    found = {}
    bases = [base for base in cls.__mro__[1:] if base in documented]
    for owner in reversed(cls.__mro__):
        if is_ours(owner) and not any(issubclass(base, owner) for base in bases):
            scope = vars(sys.modules[owner.__module__])
            for name, declared, text, annotations in own_members(owner):
                words = re.findall(r"\w+", " ".join(ast.unparse(each) for each in annotations if each))
                if name[0] != "_" and is_public(cls, name) and (text or name not in found):
                    found[name] = declared, text, [scope.get(word) for word in words]
    return found


def is_ours(thing):
    return (
        isinstance(thing, type) and thing.__module__.startswith("fireteam.") and thing.__name__ not in OPAQUE
    )


def handed_out(roots, documented):
    """The further classes that `roots` lead to, each with the names of the members that hand it out."""
    found, queue = {}, list(roots)
    for thing in queue:
        if isinstance(thing, type):
            listed = members(thing, documented)
            leads = [(f"{thing.__name__}.{name}", each) for name in listed for each in listed[name][2]]
        else:
            words = re.findall(r"\w+", ast.unparse(parse(thing)[0].returns))
            leads = [(thing.__name__, vars(inspect.getmodule(thing)).get(word)) for word in words]
        leads += [("Percept.events", each) for each in Event.__subclasses__() if thing is Event]
        for way, cls in leads:
            if is_ours(cls) and cls not in documented and cls not in roots and cls is not thing:
                queue += [cls] * (cls not in found)
                found.setdefault(cls, {})[way] = None
    return found


def section(name, thing, documented, ways=None):
    parts = [f"## `{name}`"]
    if not callable(thing):
        return f"{parts[0]}\n\nA read-only collection of names."
    is_class = isinstance(thing, type)
    maker = vars(thing).get("__init__") if is_class else inspect.unwrap(thing)
    if (
        ways is None
        and inspect.isfunction(maker)
        and maker.__code__.co_filename.endswith(".py")
        and is_public(thing, "__init__")
    ):
        parts.append(f"```python\n{signature(name, parse(maker)[0], 80)}\n```")
    parts.append(ast.get_docstring(parse(thing)[0]))
    if is_class:
        bases = [
            base for base in thing.__mro__[1:] if base in documented or base in (list, tuple, ValueError)
        ]
        notes = [f"It is a kind of `{bases[0].__name__}`."] if bases else []
        notes += [f"You get it from {', '.join(f'`{way}`' for way in list(ways)[:3])}."] if ways else []
        lines = [
            f"- `{declared}`" + (f" — {sentence(text)}" if text else "")
            for declared, text, _ in members(thing, documented).values()
        ]
        parts += [" ".join(notes), "\n".join(lines)]
    return "\n\n".join(filter(None, parts))


def api_pages():
    public = {}
    for page in ("fireteam", "posh", "htn", "rl"):
        module = importlib.import_module("fireteam" if page == "fireteam" else f"fireteam.{page}")
        public[page] = {name: getattr(module, name) for name in sorted(module.__all__, key=str.lower)}
    documented = {thing for names in public.values() for thing in names.values() if is_ours(thing)}
    pages = {}
    for page, names in public.items():
        roots = [thing for thing in names.values() if callable(thing)]
        also = ALSO_HANDED if page == "fireteam" else {}
        handed = also | handed_out([*roots, *also], documented)
        known = documented | set(handed)
        pages[f"api/{page}"] = [section(name, thing, known) for name, thing in names.items()]
        pages.setdefault("api/objects" if page == "fireteam" else f"api/{page}", []).extend(
            section(cls.__name__, cls, known, handed[cls])
            for cls in sorted(handed, key=lambda cls: cls.__name__)
        )
    return {page: [with_links(each, page, pages) for each in sections] for page, sections in pages.items()}


def with_links(text, page, pages):
    """Link each member to the section on the class that it gives."""
    main = ("api/fireteam", "api/objects")
    homes = main if page in main else [page]

    def link(member):
        names = re.findall(r"\b(?!None)[A-Z]\w+", member[1].rpartition("->")[2])[-1:]
        for name, home in itertools.product(names, homes):
            if any(each.startswith(f"## `{name}`") for each in pages[home]):
                return f"- [`{member[1]}`]({Path(home).name}.md#{name.lower()})"
        return member[0]

    return re.sub(r"^- `(.*?)`", link, text, flags=re.MULTILINE)


# Commands, primitives, facts and orders.


def commands(command=None, name="fireteam"):
    """Each that can be run, by the words that run it."""
    command = command or typer.main.get_command(app)
    below = getattr(command, "commands", {})
    found = {name: command} if not below or command.invoke_without_command else {}
    for word, each in below.items():
        found |= commands(each, f"{name} {word}")
    return found


def command_section(name, command):
    usage, rows = [name], []
    for each in command.params:
        if each.param_type_name == "argument":
            spelt = each.metavar or each.name.upper()
            usage.append(spelt if each.required or spelt[0] == "[" else f"[{spelt}]")
        else:
            spelt = "/".join([*each.opts, *each.secondary_opts])
            spelt += "" if each.is_flag else f" {each.metavar or each.name.upper()}"
        text, _, default = (each.help or "").partition("[default: ")
        if not default and each.show_default and each.default not in (None, "") and each.default is not False:
            default = f"`{each.default}`"
        rows.append([f"`{spelt}`", sentence(text), "required" if each.required else default.rstrip("]")])
    options = table(["Argument or option", "Meaning", "Default"], rows)
    return (
        f"## `{name}`\n\n{sentence(command.help)}\n\n```text\n{' '.join(usage)} [OPTIONS]\n```\n\n{options}"
    )


def plan_value(value):
    return "nil" if value is None else repr(value).replace("'", '"').lower()


def primitive_sections():
    rows = {"sense": [], "action": []}
    for code in shooter_registry():
        primitive = primitive_of(code)
        methods = (
            [code] if inspect.isfunction(code) else [getattr(code, name) for name in primitive.signatures]
        )
        declared = {
            name: each for method in methods for name, each in inspect.signature(method).parameters.items()
        }
        parameters = [
            name + ("" if each.required else f"={plan_value(declared[name].default)}")
            for name, each in primitive.signature.parameters.items()
        ]
        call = primitive.name + (f"({', '.join(parameters)})" if parameters else "")
        channel = [", ".join(primitive.channels)] if primitive.kind == "action" else []
        rows[primitive.kind].append([f"`{call}`", *channel, sentence(code.__doc__)])
    senses = table(["Sense", "Value"], rows["sense"])
    return ["## Senses", senses, "## Actions", table(["Action", "Channel", "What it does"], rows["action"])]


def vocabulary_sections():
    vocabulary = Vocabulary([facts, orders])
    for kind, words in (("Fact", vocabulary.facts), ("Order", vocabulary.orders)):
        rows = [
            [f"`({' ?'.join((name, *word.parameters))})`", sentence(word.code.__doc__)]
            for name, word in words.items()
        ]
        yield f"## {kind}s\n\n{table([kind, 'Meaning'], rows)}"


def pages():
    """The text of each page, by its path."""
    bodies = api_pages() | {
        "commands": [command_section(name, command) for name, command in commands().items()],
        "primitives": primitive_sections(),
        "facts-and-orders": vocabulary_sections(),
    }
    found = {}
    for name, sections in bodies.items():
        introduction = (DOCS / "introductions" / f"{Path(name).name}.txt").read_text(encoding="utf-8")
        found[DOCS / "reference" / f"{name}.md"] = (
            "\n\n".join([NOTICE, introduction.strip(), *sections]) + "\n"
        )
    return found


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
