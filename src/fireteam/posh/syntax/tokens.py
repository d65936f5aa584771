"""Cut a plan's text into tokens, and step through them."""

import math
import re
from typing import NamedTuple

from fireteam.common.errors import InputError, Place
from fireteam.posh.limits import MAX_BRACKETS, MAX_TOKENS
from fireteam.posh.syntax.tree import MILLISECONDS, RATES, Comment
from fireteam.posh.values import ESCAPES, EnumValue, Value

COLLECTIONS = ("dc", "sdc", "rdc", "srdc")
UNITS = (*MILLISECONDS, *RATES)
CONSTANTS = {"nil": None, "true": True, "false": False}
LITERALS = ("integer", "float", "string", "enum", *CONSTANTS)
KEYWORDS = frozenset(
    ("ap", "ad", "c", "elements", "goal", "trigger", "drives", "documentation", "vars")
).union(COLLECTIONS, UNITS, CONSTANTS)

_NAME = r"[A-Za-z][A-Za-z0-9_-]*(?:\.[A-Za-z][A-Za-z0-9_-]*)*"
# As classic editors allow, such as 2Guards. What looks like a number with an exponent is no name.
_NUMBERED = r"(?![0-9]+[eE][+-]?[0-9]+\b)[0-9][0-9-]{0,40}[A-Za-z_][A-Za-z0-9_-]*"
_TOKEN = re.compile(
    rf"""(?P<space>[\s\ufeff]+) | (?P<operator>[=!<>]=|[<>]) | (?P<mark>[(),=])
    | (?P<name>{_NAME}|{_NUMBERED}) | (?P<variable>\${_NAME}) | (?P<comment>;[^\n]*)
    | (?P<float>-?(?:[0-9]*\.[0-9]+|[0-9]+\.)(?:[eE][+-]?[0-9]+)?) | (?P<integer>-?[0-9]+)
    | (?P<string>"(?:[^"\\]|\\.)*+") | (?P<enum>'[A-Za-z_][A-Za-z0-9_]*(?:\.[A-Za-z_][A-Za-z0-9_]*)*)
    | (?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|[0-3][0-7]{2}|[0-7]{1,2}|.)", re.DOTALL)


class Token(NamedTuple):
    kind: str  # a group of _TOKEN, a mark itself, a keyword in lower case, or "end"
    text: str
    place: Place


class Tokens:
    """A plan's tokens, with a cursor."""

    def __init__(self, text: str, name: str) -> None:
        self.comments: list[Comment] = []
        self.closers: dict[int, int] = {}  # index of each "(" -> index of its ")"
        self.index = 0
        self._tokens: list[Token] = []
        self._open: list[int] = []
        self._surplus = False
        line, line_start = 1, 0
        for match in _TOKEN.finditer(text):
            word = match[0]
            if match.lastgroup != "space":
                self._add(str(match.lastgroup), word, Place(name, line, match.start() - line_start + 1))
            if "\n" in word:
                line, line_start = line + word.count("\n"), match.start() + word.rindex("\n") + 1
        self._tokens.append(Token("end", "", Place(name, line, len(text) - line_start + 1)))

    def _add(self, kind: str, word: str, place: Place) -> None:
        if len(self._tokens) + len(self.comments) == MAX_TOKENS:
            cause = f"the plan is over the limit of {MAX_TOKENS:,} words and brackets"
            raise InputError(cause, place, "Split it into several plans")
        if kind == "comment":
            trailing = bool(self._tokens) and self._tokens[-1].place.line == place.line
            # Other spaces stay: in a file of another code page, one may be the last byte of a letter.
            self.comments.append(Comment(place, word.rstrip(" \t\r"), trailing))
            return
        if kind == "mark" or (kind == "name" and word.lower() in KEYWORDS):
            kind = word.lower()
        if kind == "(":
            self._open.append(len(self._tokens))
            if len(self._open) > MAX_BRACKETS:
                cause = f"brackets are nested deeper than the limit of {MAX_BRACKETS}"
                raise InputError(cause, place, "Look for missing ')' above")
        elif kind == ")" and self._open:
            self.closers[self._open.pop()] = len(self._tokens)
        elif kind == ")":
            self._surplus = True
        elif word == '"':
            raise InputError("this string never ends", place, 'Close it with "')
        self._tokens.append(Token(kind, word, place))

    @property
    def imbalance(self) -> str:
        """What is wrong with the file's brackets as a whole, if anything."""
        if self._open:
            return f"The file has {len(self._open)} more '(' than ')'"
        return "The file has a ')' too many" if self._surplus else ""

    def peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self.index + ahead, len(self._tokens) - 1)]

    def at(self, *kinds: str) -> bool:
        return self._tokens[self.index].kind in kinds

    def opens(self, *kinds: str) -> bool:
        """Whether a bracket comes next, and then one of `kinds`."""
        return self.at("(") and self.peek(1).kind in kinds

    def skip(self, *kinds: str) -> bool:
        found = self.at(*kinds)
        self.index += found
        return found

    def take(self, *kinds: str, wanted: str = "") -> Token:
        if not self.at(*kinds):
            raise self.unexpected(wanted or repr(kinds[0]), for_name="name" in kinds)
        self.index += 1
        return self._tokens[self.index - 1]

    def unexpected(self, wanted: str, cure: str = "", *, for_name: bool = False) -> InputError:
        token = self.peek()
        found = "the end of the file" if token.kind == "end" else repr(token.text[:40])
        if for_name and token.kind in KEYWORDS:
            cure = f"{found} is a reserved word: choose another name"
        elif token.text in "“”„" and token.text:
            cure = 'Write strings in straight quotes, "like this"'
        return InputError(f"expected {wanted}, found {found}", token.place, cure or self.imbalance)

    def value(self) -> Value:
        if self.at("name"):
            raise self.unexpected("a value", f'Write a string in quotes: "{self.peek().text[:40]}"')
        token = self.take(*LITERALS, wanted="a value")
        match token.kind:
            case "integer" | "float":
                return _number(token)
            case "string":
                return _string(token)
            case "enum":
                return EnumValue(token.text[1:])
        return CONSTANTS[token.kind]

    def number(self) -> int | float:
        return _number(self.take("integer", "float", wanted="a number"))

    def remark(self) -> str | None:
        return _string(self.take("string")) if self.at("string") else None


def _number(token: Token) -> int | float:
    number = float(token.text)
    if token.kind == "integer" and not -(2**31) <= number < 2**31:
        raise InputError("this integer does not fit 32 bits", token.place, "Write it with a decimal point")
    if math.isinf(number):
        raise InputError("this number is too large", token.place)
    return int(number) if token.kind == "integer" else number


def _string(token: Token) -> str:
    def unescape(match: re.Match[str]) -> str:
        code = match[1]
        if code in ESCAPES or code == "'":
            return ESCAPES.get(code, code)
        if code[0] in "01234567":
            return chr(int(code, 8))
        if len(code) == 5:
            return chr(int(code[1:], 16))
        raise InputError(f"unknown escape \\{code} in this string", token.place, "Write a backslash as \\\\")

    # Two \u escapes may be the halves of one character.
    text = _ESCAPE.sub(unescape, token.text[1:-1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
