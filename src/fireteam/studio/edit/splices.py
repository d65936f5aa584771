"""Take pieces out of a plan's text and put them in, in the layout of their neighbours.

None of these changes a token before the extent, so several can be made from the last to the first.
"""

import re

from msgspec import Struct

from fireteam.posh.syntax.tokens import Tokens
from fireteam.studio.edit.source import Extent

_REST_OF_LINE = re.compile(r"([^\S\n]*(?:;.*)?)\n")
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|;[^\n]*', re.DOTALL)


class Piece(Struct):
    """Code that was taken from a plan, with the comments that go with it."""

    kind: str  # "drive", "choice", "call", "condition" or "definition"
    code: str
    above: list[str] = []
    beside: str = ""
    indent: str = ""  # of the line that it began on


def comments_in(code: str) -> list[str]:
    return [comment.text for comment in Tokens(code, "").comments]


def lift(text: str, extent: Extent, kind: str) -> Piece:
    piece = Piece(kind, text[extent.start : extent.end], indent=_padding(text, extent.start))
    if begins_line(text, extent.start):
        rest = _REST_OF_LINE.match(text, extent.end)
        piece.above = [line.lstrip() for line in text[extent.top : extent.start].split("\n")[:-1]]
        piece.beside = rest[1] if rest else ""
    return piece


def cut(text: str, extent: Extent, *, with_above: bool) -> str:
    before, after = text[: extent.start], text[extent.end :]
    if not begins_line(text, extent.start):
        if before.endswith("("):
            return before + (after if after.lstrip().startswith(";") else after.lstrip())
        return before.rstrip(" \t") + ("" if after[:1] in " \t\n)" else " ") + after
    indent = _lead(text, extent.start)
    before = text[: extent.top if with_above else extent.start - len(indent)]
    rest = _REST_OF_LINE.match(after)
    if rest and (extent.ends_line or ";" not in rest[1]):  # an earlier cut may have left a comment here
        after = after[rest.end() :]
        return before + (after.removeprefix("\n") if before.endswith("\n\n") else after)
    after = after.lstrip(" \t")
    if after.startswith(")") and ";" not in before.rstrip().rpartition("\n")[2]:
        return before.rstrip() + after  # closing brackets stay at the end of a line
    return before + indent + after


def put_before(text: str, extent: Extent, pieces: list[Piece], *, upright: bool) -> str:
    """`upright` says that the list has an item a line."""
    at, indent = extent.start, _padding(text, extent.start)
    if begins_line(text, at):
        return text[: extent.top] + _lines(pieces, indent) + text[extent.top :]
    if upright or _commented(pieces):
        return text[:at] + _lines(pieces, indent).removeprefix(indent) + indent + text[at:]
    return text[:at] + "".join(f"{piece.code} " for piece in pieces) + text[at:]


def put_after(text: str, extent: Extent, pieces: list[Piece], *, upright: bool, gap: str = "") -> str:
    at, indent = extent.end, _padding(text, extent.start)
    if not (upright or _commented(pieces)):
        return text[:at] + "".join(f" {piece.code}" for piece in pieces) + text[at:]
    lines = "".join(gap + _lines([piece], indent) for piece in pieces)
    if rest := _REST_OF_LINE.match(text, at):
        return text[: rest.end()] + lines + text[rest.end() :]
    return text[:at] + "\n" + (lines + indent if ";" in pieces[-1].beside else lines[:-1]) + text[at:]


def replace(text: str, extent: Extent, code: str) -> str:
    """Write `code` in place of the extent. Comments that stood inside it come before the new code."""
    old = text[extent.start : extent.end]
    kept = "".join(f"{comment}\n{_padding(text, extent.start)}" for comment in comments_in(old))
    before, after = text[: extent.start], text[extent.end :]
    if not (code or kept):
        commented = after.lstrip(" \t").startswith(";")
        return before + after if commented or not old else cut(text, extent, with_above=False)
    # Brackets may have been all that kept two words apart.
    left = "" if before[-1].isspace() or before[-1] == "(" else " "
    right = "" if after[:1].isspace() or after[:1] in "();" else " "
    return before + left + kept + code + right + after


def inline(piece: Piece) -> str:
    """The code with its comments, to stand in the middle of a line."""
    return _lines([piece], piece.indent).lstrip() + piece.indent if _commented([piece]) else piece.code


def begins_line(text: str, offset: int) -> bool:
    return not _lead(text, offset).strip()


def _lead(text: str, offset: int) -> str:
    return text[text.rfind("\n", 0, offset) + 1 : offset]


def _padding(text: str, offset: int) -> str:
    """White space that reaches to the offset's column."""
    return re.sub(r"\S", " ", _lead(text, offset))


def _commented(pieces: list[Piece]) -> bool:
    return any(piece.above or ";" in piece.beside for piece in pieces)


def _lines(pieces: list[Piece], indent: str) -> str:
    lines = [line for piece in pieces for line in (*piece.above, _shifted(piece, indent) + piece.beside)]
    return "".join(f"{indent}{line}\n" for line in lines)


def _shifted(piece: Piece, indent: str) -> str:
    if any("\n" in each for each in _STRING_OR_COMMENT.findall(piece.code)):
        return piece.code  # white space in a string is part of its value
    return piece.code.replace(f"\n{piece.indent}", f"\n{indent}")
