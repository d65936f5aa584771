"""Put the items of another domain in place of SHOP3's `(:include NAME FILE)`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fireteam.common.errors import InputError, choose
from fireteam.common.files import read_text
from fireteam.htn.limits import MAX_BYTES, MAX_INCLUDES
from fireteam.htn.syntax.pddl import find_defines
from fireteam.htn.syntax.reader import Form, find_definitions, head_of, read_forms, unquoted
from fireteam.htn.terms import Text, brief

_FILE = re.compile(r"[\w .-]+\.(?:pddl|hddl|lisp|shop)\Z", re.IGNORECASE)


def with_includes(items: Any) -> list[Any]:
    found, waiting, count = [], list(reversed(items)), 0
    while waiting:
        item = waiting.pop()
        if head_of(item) != ":include":
            found.append(item)
        elif (count := count + 1) > MAX_INCLUDES:
            cause = f"the domain includes more than the limit of {MAX_INCLUDES} others"
            raise InputError(cause, item.place, "Look for one that includes itself")
        else:
            waiting += reversed(_included(item))
    return found


def _included(item: Form) -> Any:
    """Lisp code usually computes the path, so the file is sought by its name, beside the domain."""
    names = [found[0] for text in _texts(item[2:]) if (found := _FILE.search(text[-255:]))]
    if not names:
        raise InputError("this :include names no file", item.place, 'Write (:include NAME "FILE.pddl")')
    path = Path(item.place.file).parent / names[0]
    if not path.is_file():
        raise InputError(f"there is no {names[0]} beside this file", item.place, "Copy it there")
    forms = read_forms(read_text(path, MAX_BYTES), str(path))
    domains = {brief(form[1][-1]): form[2:] for form in find_defines(forms, "domain")}
    for form in find_definitions(forms, "defdomain"):
        if len(form) == 3 and isinstance(form[2], tuple):
            domains[head_of(form[1]) or brief(form[1])] = unquoted(form[2])
    return domains[choose(f"domain in {names[0]}", brief(item[1]), domains, item.place)]


def _texts(item: Any) -> Iterator[str]:
    if type(item) is Text:
        yield item
    elif isinstance(item, tuple):
        for each in item:
            yield from _texts(each)
