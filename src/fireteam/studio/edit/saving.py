"""Write edited text as its file was written: the same encoding and mark, and each line with its own end."""

import codecs
import re
from collections import Counter
from difflib import SequenceMatcher

from fireteam.common.errors import InputError, Place

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n|\r|\n")
_UNDECODED = re.compile("[\ud800-\udfff]")
MAX_COMPARED = 2_000  # lines, between the first and last change; the comparison can take their square


def normal(text: str) -> str:
    """As the parser counts lines and columns."""
    return _LINE_END.sub("\n", text.removeprefix("\ufeff"))


def decode(content: bytes, name: str = "") -> str:
    """The text that the editor shows, which is what `read_text` gives."""
    try:
        text = _shown(_exact(content)[2])
    except UnicodeError:
        raise InputError(
            "the file ends in the middle of a character", Place(name), "Save it as UTF-8"
        ) from None
    if "\0" in text:
        raise InputError("this is not a text file", Place(name), "Save it as UTF-8")
    return text


def encode(text: str, original: bytes) -> bytes:
    """Lines that `original` has keep their bytes. Text that its encoding cannot hold makes it UTF-8."""
    mark, encoding, exact = _exact(original)
    merged = _merge(_LINE.findall(exact), _LINE.findall(text))
    try:
        content = mark + merged.encode(encoding, _handler(encoding))
        if decode(content) == text:
            return content
    except UnicodeError:
        pass
    return mark + _UNDECODED.sub("\ufffd", merged).encode()


def _handler(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith("utf-16") else "surrogateescape"


def _exact(content: bytes) -> tuple[bytes, str, str]:
    """The byte-order mark, the encoding, and text from which the bytes can be had again."""
    mark = next((each for each in _MARKS if content.startswith(each)), b"")
    body, encoding = content[len(mark) :], _MARKS.get(mark, "utf-8")
    if encoding == "utf-8":
        try:
            return mark, encoding, body.decode()
        except UnicodeDecodeError:
            encoding = "cp1252"
    return mark, encoding, body.decode(encoding, _handler(encoding))


def _shown(exact: str) -> str:
    return _UNDECODED.sub("\ufffd", _LINE_END.sub("\n", exact))


def _merge(old: list[str], new: list[str]) -> str:
    ends = Counter(found[0] for line in old if (found := _LINE_END.search(line)))
    usual = ends.most_common(1)[0][0] if ends else "\n"
    lines = [line.replace("\n", usual) for line in new]
    for start, at, size in _common([_shown(line) for line in old], new):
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
