"""Parse yaPOSH, classic POSH and our extensions, which share one grammar."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_text, with_lf
from fireteam.common.findings import Problems
from fireteam.posh.limits import MAX_BYTES, VERSION
from fireteam.posh.syntax.expressions import parse_call, parse_conditions, parse_parameters, parse_span
from fireteam.posh.syntax.structure import check_finished, check_structure
from fireteam.posh.syntax.tokens import COLLECTIONS, Tokens
from fireteam.posh.syntax.tree import Argument, Call, Choice, Comment, Definition, Kind, Plan

_KINDS: dict[str, Kind] = {"c": "competence", "ap": "pattern", "ad": "adopt", "parallel": "parallel"}


@checked
def load_plan(path: str | os.PathLike[str]) -> Plan:
    """Read a `.lap` file. Raises InputError at its first error."""
    if Path(path).suffix.lower() == ".toml":
        raise InputError("this is TOML, not a plan", Place(str(path)), "Name a .lap file")
    return parse_plan(read_text(Path(path), MAX_BYTES), str(path))


@checked
def parse_plan(text: str, name: str = "<plan>") -> Plan:
    """Parse a plan's text; `name` stands for its file in messages. Raises InputError at the first error."""
    problems = Problems()
    plan = parse_leniently(text, name, problems)
    if plan is None or problems.errors():
        raise problems.errors()[0].as_error()
    return plan


def parse_leniently(text: str, name: str, problems: Problems) -> Plan | None:
    """As much of the plan as can be read, or None. Its errors go to `problems`, which must start empty."""
    if len(text) > MAX_BYTES:
        raise InputError(f"the plan is over the limit of {MAX_BYTES:,} bytes", Place(name))
    text = with_lf(text.removeprefix("\ufeff"))
    try:
        plan = _Parser(Tokens(text, name), problems).plan()
    except InputError as error:
        problems.error(error.place or Place(name), error.cause, error.cure)
        return None
    if any(part.kind == "collection" for part in plan.parts):
        check_structure(plan, problems)
        if not problems.errors():  # a broken definition is left empty
            check_finished(plan, problems)
        return plan
    if not problems.errors():
        problems.error(plan.place, "the plan has no drive collection", "Add (DC name (drives ...))")
    return None


class _Parser:
    def __init__(self, tokens: Tokens, problems: Problems) -> None:
        self.tokens = tokens
        self.problems = problems
        self.marks: dict[str, Place] = {}

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Note an error in the bracket that comes next and go on after it, if brackets can be trusted."""
        closer = self.tokens.closers.get(self.tokens.index)
        try:
            yield
        except InputError as error:
            if closer is None or self.tokens.imbalance or error.place is None:
                raise
            self.problems.error(error.place, error.cause, error.cure)
            self.tokens.index = closer + 1

    def plan(self) -> Plan:
        tokens = self.tokens
        self.preamble()
        start = tokens.take("(", wanted="'(' to begin the plan").place
        if tokens.at(*COLLECTIONS, *_KINDS):
            raise tokens.unexpected("'('", "Put one more pair of brackets around the whole plan")
        version = self.version()
        documentation = self.documentation()
        declarations = self.declarations()
        parts = []
        while not tokens.at(")"):
            name = tokens.peek(2)
            part = Definition("pattern", name.text, place=name.place) if name.kind == "name" else None
            with self.recovering():  # a broken definition stays as an empty one, so that its name is known
                part = self.definition()
            parts += [part] if part else []
        self.marks["end"] = tokens.take(")").place
        if not tokens.at("end"):
            raise tokens.unexpected("nothing after the plan's last bracket")
        comments = tuple(sorted(tokens.comments))
        return Plan(tuple(parts), declarations, documentation, version, comments, self.marks, place=start)

    def preamble(self) -> None:
        """Classic readers pass over words before the first bracket, and real plans have them."""
        while self.tokens.at("name"):
            word = self.tokens.take("name")
            self.tokens.comments.append(Comment(word.place, f"; {word.text}", False))
            self.problems.warn(word.place, f"{word.text!r} before the plan is ignored", "Remove it")

    def version(self) -> int | None:
        tokens = self.tokens
        if not tokens.at("(") or tokens.peek(1).text.lower() != "version":
            return None
        place = self.marks["version"] = tokens.take("(").place
        tokens.take("name")
        version = tokens.number()
        if version not in range(1, VERSION + 1):
            cause = f"the plan asks for version {version} of the language, and this is version {VERSION}"
            raise InputError(cause, place, "Upgrade Fireteam")
        tokens.take(")")
        return int(version)

    def documentation(self) -> tuple[str, ...] | None:
        tokens = self.tokens
        if not tokens.opens("documentation"):
            return None
        self.marks["documentation"] = tokens.take("(").place
        tokens.take("documentation")
        strings = tuple(iter(tokens.remark, None))
        tokens.take(")", wanted="a string or ')'")
        return strings

    def declarations(self) -> tuple[Argument, ...]:
        self.marks["vars"] = self.tokens.peek().place
        declarations = parse_parameters(self.tokens)
        self.marks["vars end"] = self.tokens.peek(-1).place
        return declarations

    def definition(self) -> Definition:
        tokens = self.tokens
        if tokens.at("vars") or tokens.opens("vars", "documentation"):
            cure = "A plan begins with (documentation ...), then vars($name=value, ...), then its definitions"
            raise InputError("this does not belong here", tokens.peek().place, cure)
        place = tokens.take("(", wanted="a definition or ')'").place
        keyword = tokens.peek().text.lower()
        if keyword not in (*_KINDS, *COLLECTIONS):
            raise tokens.unexpected("C, AP, AD, parallel or DC")
        tokens.index += 1
        name = tokens.take("name", wanted="a name").text
        head = Definition(_KINDS.get(keyword, "collection"), name, keyword=keyword.upper(), place=place)
        if head.kind != "collection":
            head = replace(head, parameters=parse_parameters(tokens))
        if head.kind in ("competence", "pattern") and not tokens.skip("nil"):
            head = replace(head, timeout=parse_span(tokens, "a time-out"))
        whole = self.body(head)
        remark = tokens.remark() if head.kind not in ("collection", "adopt") else None
        return replace(whole, remark=remark, end=tokens.take(")", wanted=f"')' to end {name!r}").place)

    def body(self, head: Definition) -> Definition:
        tokens = self.tokens
        if head.kind in ("pattern", "parallel"):
            return replace(head, calls=self.calls(may_be_empty=head.kind == "pattern"))
        if head.kind == "adopt":
            tokens.take("(")
            if not tokens.opens("goal"):
                raise tokens.unexpected("(goal ...), the adopt's exit")
            goal = parse_conditions(tokens, "goal")
            tokens.take("(")
            call = parse_call(tokens)
            tokens.take(")")
            tokens.take(")")
            return replace(head, goal=goal, calls=(call,))
        goal = () if tokens.skip("nil") else parse_conditions(tokens, "goal")
        return replace(head, goal=goal, choices=self.choices(drives=head.kind == "collection"))

    def calls(self, *, may_be_empty: bool) -> tuple[Call, ...]:
        self.tokens.take("(", wanted="a list of calls")
        calls = [] if may_be_empty else [parse_call(self.tokens)]
        while not self.tokens.skip(")"):
            calls.append(parse_call(self.tokens))
        return tuple(calls)

    def choices(self, *, drives: bool) -> tuple[Choice, ...]:
        tokens = self.tokens
        keyword, one = ("drives", "a drive") if drives else ("elements", "a choice")
        tokens.take("(", wanted=f"({keyword} ...)")
        tokens.take(keyword)
        choices = []
        for _ in self.members():
            with self.recovering():
                tokens.take("(", wanted=one)
                if tokens.at("name"):
                    raise tokens.unexpected("'('", f"Put {one} in two pairs of brackets: ((name ...))")
                for index in self.members():
                    choices.append(self.choice(drive=drives, grouped=index > 0))
        return tuple(choices)

    def members(self) -> Iterator[int]:
        """Count the members of a list, and take its closing bracket. Classic editors save empty ones."""
        index = 0
        while not self.tokens.skip(")"):
            yield index
            index += 1

    def choice(self, *, drive: bool, grouped: bool) -> Choice:
        tokens = self.tokens
        tokens.take("(", wanted="'(' or ')'" if grouped else "'('")
        name = tokens.take("name", wanted="a name")
        trigger = () if tokens.skip("nil") else parse_conditions(tokens, "trigger") or ()
        if tokens.at("("):
            tokens.take("(")
            raise tokens.unexpected("'trigger'")
        call = parse_call(tokens)
        period = parse_span(tokens, "a period") if drive and not tokens.skip("nil") else None
        retries = int(tokens.number()) if not drive and tokens.at("integer") else -1
        remark = tokens.remark()
        tokens.take(")", wanted=f"')' to end {name.text!r}")
        return Choice(name.text, trigger, call, period, retries, remark, grouped, place=name.place)
