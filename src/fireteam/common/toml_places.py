"""Find where things stand in TOML text, which `tomllib` does not tell."""

import re

from fireteam.common.errors import InputError, Place

KeyPath = tuple[str | int, ...]

MAX_DEPTH = 32  # tables and arrays within each other

_TOKEN = re.compile(
    r"\#[^\n]*"
    r'|"""(?s:\\.|.)*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'''(?s:.*?)(?:'{3,5}|\Z)|'[^'\n]*'?"
    r"""|[\[\]{},=.\n]|[^\s\[\]{},=.\#"']+"""
)


def find_places(text: str, name: str) -> dict[KeyPath, tuple[int, int]]:
    """The line and column of each key and array element, by its path in lower case.

    It accepts any text, so that it can refuse deep nesting before the real parser meets it.
    """
    places: dict[KeyPath, tuple[int, int]] = {}
    last_row: dict[KeyPath, int] = {}  # of each array of tables
    table: KeyPath = ()
    path: KeyPath = ()
    brackets: list[tuple[str, KeyPath]] = []
    state = "key"
    header_brackets = 0
    line, line_start = 1, 0
    for match in _TOKEN.finditer(text):
        token, here = match[0], (line, match.start() - line_start + 1)
        if "\n" in token:
            line, line_start = line + token.count("\n"), match.start() + token.rindex("\n") + 1
        if token == "\n" and not brackets:
            state, path = "key", table
        elif token[0] in "#\n.":
            continue
        elif token == "[" and state != "value" and not brackets:
            header_brackets = header_brackets + 1 if state == "header" else 1
            state, path = "header", ()
        elif token == "]" and state == "header":
            if header_brackets == 2:
                last_row[path] = last_row.get(path, -1) + 1
                path = (*path, last_row[path])
                places[path] = (line, 1)
            state, table = "value", path
        elif token in ("[", "{"):
            places.setdefault(path, here)
            brackets.append((token, path))
            state, path = ("value", (*path, 0)) if token == "[" else ("key", path)
        elif token in ("]", "}") and brackets:
            state, path = "value", brackets.pop()[1]
        elif token == "," and brackets:
            bracket, outer = brackets[-1]
            state, path = ("value", (*outer, int(path[-1]) + 1)) if bracket == "[" else ("key", outer)
        elif token == "=":
            state = "value"
        else:
            if state == "header" and path in last_row:
                path = (*path, last_row[path])
            if state != "value":
                path = (*path, token.strip("\"'").casefold())
            places.setdefault(path, here)
        if max(len(path), len(brackets)) > MAX_DEPTH:
            raise InputError(f"nested deeper than the limit of {MAX_DEPTH}", Place(name, *here))
    return places
