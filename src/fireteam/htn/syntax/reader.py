"""Read Lisp text into nested tuples that know their places. Nothing is evaluated."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from fireteam.common.errors import InputError, Place
from fireteam.common.files import with_lf
from fireteam.htn.limits import MAX_BRACKETS, MAX_BYTES
from fireteam.htn.numbers import read_number
from fireteam.htn.terms import Text

ITEMS = (":operator", ":op", ":method", ":-", ":action", ":pddl-method")  # of a domain

_TOKEN = re.compile(
    r"""(?P<skip>(?:[\s\ufeff\u200b\x1a]+|;[^\n]*)++)
    |(?P<flat>\((?:[A-Za-z?!][A-Za-z0-9_?!-]*+[ ]*+)++\))
    |(?P<open>\#?\() | (?P<close>\))
    |(?P<block>\#\|)
    |(?P<prefix>['`]|,@?|\#['.+-])
    |(?P<text>"(?:[^"\\]|\\.)*+")
    |(?P<word>(?:[^\s\ufeff\u200b()'`,;"|\\]|\\.|\|(?:[^|\\]|\\.)*+\|)++)
    |(?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)
_BLOCK_MARK = re.compile(r"\#\||\|\#")
_PACKAGE = re.compile(r"^[^:]+::?")
_ESCAPE = re.compile(r"\\(.)|\|", re.DOTALL)
_LOOK_ALIKE = re.compile("[\u2010-\u2015\u2018-\u201f\u2212\uff08\uff09\uff1f]")
_PREFIXES = {
    "'": "quote",
    "`": "quote",
    ",": "unquote",
    ",@": "unquote-splicing",
    "#'": "function",
    "#.": "#.",
}
_NEVER = ((), "ignore", "never", ("or",))  # features that Lisp users test for to comment a form out


class Form(tuple[Any, ...]):
    """A list as it stands in a file."""

    place: Place


def make_form(items: Iterable[Any], place: Place) -> Form:
    form = Form(items)
    form.place = place
    return form


def place_of(item: Any, otherwise: Place) -> Place:
    return item.place if isinstance(item, Form) else otherwise


def head_of(item: Any) -> str | None:
    """The symbol with which a list begins."""
    return item[0] if isinstance(item, tuple) and item and isinstance(item[0], str) else None


def unquoted(item: Any) -> Any:
    return item[1] if head_of(item) in ("quote", "function") and len(item) == 2 else item


def read_forms(text: str, name: str) -> Form:
    """Every form of a file."""
    if len(text) > MAX_BYTES:
        raise InputError(f"the text is over the limit of {MAX_BYTES:,} characters", Place(name))
    # What is open: a bracket, or a prefix that waits for its form.
    stack: list[tuple[str, Place, list[Any]]] = [("(", Place(name, 1, 1), [])]
    for kind, token, line, column in _tokens(with_lf(text), name):
        if len(stack) == MAX_BRACKETS and kind in ("flat", "open", "prefix"):
            raise InputError(f"nested deeper than the limit of {MAX_BRACKETS}", Place(name, line, column))
        if kind in ("open", "prefix"):
            stack.append(("(" if kind == "open" else token, Place(name, line, column), []))
            continue
        if kind == "flat":  # a list of plain words, as most of a large problem is
            words = [() if word == "nil" else word for word in token[1:-1].lower().split()]
            item: Any = make_form(words, Place(name, line, column))
        elif kind == "close":
            if len(stack) == 1:
                cure = "Remove it, or look for a list above that closes too early"
                raise InputError("this ')' closes nothing", Place(name, line, column), cure)
            if stack[-1][0] != "(":
                raise _unfinished(stack)
            _, place, items = stack.pop()
            item = make_form(items, place)
        elif kind == "text":
            item = Text(re.sub(r"\\(.)", r"\1", token[1:-1], flags=re.DOTALL))
        else:
            item = _word(token, name, line, column)
        _hand_up(item, stack)
    if len(stack) > 1:
        raise _unfinished(stack)
    return make_form(stack[0][2], stack[0][1])


def _hand_up(item: Any, stack: list[tuple[str, Place, list[Any]]]) -> None:
    """Give a finished form to the prefixes that wait for it, and then to its list."""
    while stack[-1][0] != "(":
        prefix, place, items = stack[-1]
        if prefix in ("#+", "#-") and not items:
            break  # this is the feature; the form comes next
        stack.pop()
        if prefix in _PREFIXES:
            item = make_form((_PREFIXES[prefix], item), place)
        elif (items[0] in _NEVER) == (prefix == "#+"):
            return
    stack[-1][2].append(item)


def _unfinished(stack: list[tuple[str, Place, list[Any]]]) -> InputError:
    opener, place, _ = stack[-1]
    if opener != "(":
        return InputError(f"nothing follows this {opener}", place, "Remove it")
    # Later brackets close the wrong lists, so an item that holds the next one is the likelier culprit.
    opened = make_form([make_form(items, start) for _, start, items in stack[1:]], place)
    for item in find_definitions(opened, *ITEMS):
        if next(find_definitions(item, *ITEMS), None):
            return InputError(f"this {item[0]} is never closed", item.place, "Add the missing ')' within it")
    return InputError("this '(' is never closed", place, "Add the missing ')'")


def _word(token: str, name: str, line: int, column: int) -> Any:
    word = token.lower()
    if "|" in word or "\\" in word:
        return _ESCAPE.sub(lambda match: match[1] or "", word)
    if not word.isascii() and (found := _LOOK_ALIKE.search(token)):
        what = unicodedata.name(found[0]).lower()
        place = Place(name, line, column + found.start())
        cure = "Retype it"
        raise InputError(f"the {what} in {token[:60]!r} only looks like the plain character", place, cure)
    try:
        number = read_number(word)
    except ArithmeticError:
        raise InputError(f"{token[:60]} is not a usable number", Place(name, line, column)) from None
    if number is not None:
        return number
    return () if word == "nil" else word


def _tokens(text: str, name: str) -> Iterator[tuple[str, str, int, int]]:
    position, line, line_start = 0, 1, 0
    while match := _TOKEN.match(text, position):
        kind, end, column = match.lastgroup or "", match.end(), position - line_start + 1
        if kind == "block":
            end = _end_of_comment(text, position, Place(name, line, column))
        elif kind == "stray":
            raise InputError(f"this {match[0]} is never closed", Place(name, line, column))
        elif kind != "skip":
            yield kind, match[0], line, column
        if breaks := text.count("\n", position, end):
            line, line_start = line + breaks, text.rindex("\n", position, end) + 1
        position = end


def _end_of_comment(text: str, start: int, place: Place) -> int:
    depth = 0
    for mark in _BLOCK_MARK.finditer(text, start):
        depth += 1 if mark[0] == "#|" else -1
        if not depth:
            return mark.end()
    raise InputError("this #| comment is never closed", place, "End it with |#")


def find_definitions(forms: Form, *names: str) -> Iterator[Form]:
    """The lists that begin with one of `names`, however deep in other Lisp they lie."""
    for item in forms:
        if isinstance(item, Form):
            if _PACKAGE.sub("", head_of(item) or "") in names:
                yield item
            elif head_of(item) != "defmacro":
                yield from find_definitions(item, *names)
