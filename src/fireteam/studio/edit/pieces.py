"""Read the small pieces that a page sends, and turn a piece into what a list can hold."""

import re
from collections.abc import Callable, Collection
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from fireteam.common.errors import InputError
from fireteam.posh.syntax.expressions import parse_call, parse_conditions, parse_span
from fireteam.posh.syntax.parser import parse_plan
from fireteam.posh.syntax.tokens import KEYWORDS, UNITS, Tokens
from fireteam.posh.syntax.tree import Call, Choice, Condition
from fireteam.studio.edit.source import Source
from fireteam.studio.edit.splices import Piece, comments_in

Read = TypeVar("Read")

_HOST = "((DC host (drives "
_FIRST_NAME = re.compile(r"((?:[\s(]|;.*\n)*)[\w.-]+")


def _read(text: str, what: str, parse: Callable[[Tokens], Read]) -> Read:
    try:
        tokens = Tokens(text, "")
        found = parse(tokens)
        tokens.take("end", wanted="nothing more")
    except InputError as error:
        cause = error.cause.replace("end of the file", "end")
        raise InputError(f"{what}: {cause}", None, error.cure) from None
    return found


def read_name(text: str) -> str:
    cure = "Begin with a letter, and go on with letters, digits, _ and -"
    return _read(text, f"{text[:40]!r} cannot be a name", lambda tokens: _name(tokens, cure))


def _name(tokens: Tokens, cure: str) -> str:
    if not tokens.at(*KEYWORDS) and (not tokens.at("name") or tokens.peek(1).kind != "end"):
        raise InputError("it is not one word", None, cure)
    return tokens.take("name", wanted="a name").text


def read_call(text: str) -> Call:
    return _read(text, f"in {text[:60] or 'the call'}", parse_call)


def read_condition(text: str) -> Condition:
    found = _read(f"(goal ({text}\n))", f"in {text[:60]}", lambda tokens: parse_conditions(tokens, "goal"))
    if not found or len(found) > 1:
        raise InputError(f"{text[:60]!r} is not one condition")
    return found[0]


def read_limit(text: str, kind: str) -> str:
    if not text.strip():
        return ""
    if kind == "drive":
        return _read_period(text)
    return _read(text, "in the tries", lambda tokens: tokens.take("integer", wanted="a whole number").text)


def _read_period(text: str) -> str:
    """Its brackets may be left out, and its unit may come last."""
    words = re.findall(r"[^\s()]+", text)
    units = [word.lower() for word in words if word.lower() in UNITS]
    amounts = [word for word in words if word.lower() not in UNITS]
    if len(units) != 1 or len(amounts) != 1:
        example = next(iter(re.findall(r"[0-9]*\.?[0-9]+", text[:40])), "2")
        cure = f"Write it as: seconds {example}. The units are {', '.join(UNITS)}"
        raise InputError("a period needs a unit and a number", None, cure)
    return str(_read(f"({units[0]} {amounts[0]})", "in the period", lambda it: parse_span(it, "a period")))


def _read_choice(piece: Piece) -> Choice:
    if piece.kind == "drive":
        return parse_plan(f"{_HOST}{piece.code}\n)))", "").collection.choices[0]
    host = f"((C host.of.a.piece (elements {piece.code}\n)) (DC host (drives ((a b)))))"
    return parse_plan(host, "").parts[0].choices[0]


def free_name(name: str, taken: Collection[str]) -> str:
    if name not in taken and name.lower() not in KEYWORDS:
        return name
    stem = re.sub(r"_[0-9]+$", "", name)
    return next(each for number in count(2) if (each := f"{stem}_{number}") not in taken)


def fit(piece: Piece, kind: str, taken: set[str] | None) -> Piece:
    """The piece as an item of a list of this kind. A choice gets a name that is not `taken`, and takes it."""
    if (piece.kind == "condition") != (kind == "condition") or "definition" in (piece.kind, kind):
        where = "in a trigger or a goal" if piece.kind == "condition" else "among drives, choices or members"
        raise InputError(f"a {piece.kind} belongs {where}")
    if piece.kind == "condition":
        read_condition(piece.code)
        return piece
    if piece.kind == "call":
        name = read_call(piece.code).name.rpartition(".")[2]
        if kind == "call":
            return piece
        piece = replace(piece, kind=kind, code=f"(({free_name(name, ())} {piece.code}))")
    choice = _read_choice(piece)
    if kind == "call":
        return _as_member(piece, choice)
    if piece.kind != kind and (choice.period or choice.retries != -1):
        limit = "a period" if choice.period else "a number of tries"
        raise InputError(f"{choice.name} has {limit}, which a {kind} cannot have", None, "Remove that first")
    if piece.kind == "drive" and kind == "choice":
        piece = _without_nil_period(piece)
    if taken is None:
        return piece
    taken.add(name := free_name(choice.name, taken))
    return replace(piece, code=_FIRST_NAME.sub(lambda found: found[1] + name, piece.code, count=1))


def _without_nil_period(piece: Piece) -> Piece:
    source = Source(f"{_HOST}{piece.code}\n)))")
    start, end, *_ = source.limit(source.plan.collection.choices[0])
    return replace(piece, code=piece.code[: start - len(_HOST)].rstrip(" ") + piece.code[end - len(_HOST) :])


def _as_member(piece: Piece, choice: Choice) -> Piece:
    if choice.trigger or choice.period or choice.retries != -1:
        cause = f"{choice.name} has a trigger or a limit, which a member cannot have"
        raise InputError(cause, None, "Put it in a competence, and call that")
    return Piece("call", str(choice.call), piece.above + comments_in(piece.code), piece.beside)
