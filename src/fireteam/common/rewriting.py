"""Write edited text as its file was written: the same encoding and mark, and each line with its own end."""

import codecs
import re
from collections import Counter
from difflib import SequenceMatcher

from fireteam.common.errors import InputError, Place
from fireteam.common.files import decode, with_lf

_UTF_16 = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n|\r|\n")
# A letter of Shift JIS, GBK or Big5 may end in an ASCII byte, even in the backslash that begins an escape.
_LETTERS = re.compile(rb"[\x80-\xff]+(?:\\\w*|[0-~])?")
_CONVERT = "convert the file to UTF-8 in a text editor"
MAX_COMPARED = 2_000  # lines, between the first and last change; the comparison can take their square


def encode_like(original: bytes, text: str, name: str) -> bytes:
    """`text` has LF line ends. Lines that `original` has keep their bytes.

    A file in another code page reads as Windows-1252 or Latin-1, and only that gives its bytes back.
    """
    old, encoding = decode(original, name)
    mark = next((each for each in (codecs.BOM_UTF8, *_UTF_16) if original.startswith(each)), b"")
    merged = _merge(_LINE.findall(old), _LINE.findall(text))
    try:
        return mark + merged.encode(_UTF_16.get(mark, encoding))
    except UnicodeEncodeError as error:
        place = Place(name, with_lf(merged[: error.start]).count("\n") + 1)
        cause = f"the file is not UTF-8, and cannot hold {merged[error.start]!r}"
        raise InputError(cause, place, f"Take that out, or {_CONVERT}") from None


def refuse_to_respell(original: bytes, content: bytes, name: str) -> None:
    """For a change of layout. In an unknown code page, what looks like an escape may be half of a letter."""
    if decode(original, name).encoding.startswith("utf"):
        return
    if lost := Counter(_LETTERS.findall(original)) - Counter(_LETTERS.findall(content)):
        first = next(each for each in _LETTERS.finditer(original) if each[0] in lost)
        place = Place(name, len(original[: first.end()].splitlines()))
        raise InputError("the file is not UTF-8, and letters here would change", place, f"First {_CONVERT}")


def _merge(old: list[str], new: list[str]) -> str:
    ends = Counter(found[0] for line in old if (found := _LINE_END.search(line)))
    usual = ends.most_common(1)[0][0] if ends else "\n"
    lines = [line.replace("\n", usual) for line in new]
    for start, at, size in _common([with_lf(line) for line in old], new):
        lines[at : at + size] = old[start : start + size]
    for index in range(1, len(lines)):
        if lines[index] == "\n" and lines[index - 1].endswith("\r"):
            lines[index] = "\r\n"  # or the two ends would read as one
    return "".join(lines)


def _common(old: list[str], new: list[str]) -> list[tuple[int, int, int]]:
    """Runs of lines that both have: where in the old, where in the new, and how many."""
    shortest = min(len(old), len(new))
    head = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - head) if old[~at] != new[~at]), shortest - head)
    runs = [(0, 0, head), (len(old) - tail, len(new) - tail, tail)]
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(before), len(after)) <= MAX_COMPARED:
        blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
        runs += [(head + start, head + at, size) for start, at, size in blocks]
    return runs
