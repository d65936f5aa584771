"""Which Python files define a kind of class, told from their text: listing must not run them.

Names are matched across the whole folder, and patterns are used so that a file with a syntax error counts.
"""

import re
from collections import defaultdict
from collections.abc import Mapping

_CLASS = re.compile(r"^class (\w+)(?:\[[^\]\n]*\])? *\(([^()]*)", re.MULTILINE)
_ALIAS = re.compile(r"\b(\w+) +as +(\w+)")


def files_deriving(texts: Mapping[str, str], roots: tuple[str, ...], package: str) -> list[str]:
    """Those that import from `package`, or derive, however indirectly, from a name that ends in a root."""
    heirs: dict[str, list[tuple[str, str]]] = defaultdict(list)  # by base: files, and their classes
    importers = {
        file
        for file, text in texts.items()
        if re.search(rf"^(from|import) {re.escape(package)}", text, re.MULTILINE)
    }
    for file, text in texts.items():
        originals = {alias: name for name, alias in _ALIAS.findall(text)}
        for name, bases in _CLASS.findall(text):
            for base in re.findall(r"\w+", bases):
                heirs[roots[0] if file in importers else originals.get(base, base)].append((file, name))
    found, waiting = importers, [base for base in heirs if base.endswith(roots)]
    for base in waiting:
        for file, name in heirs.pop(base, ()):
            found.add(file)
            waiting.append(name)
    return [file for file in texts if file in found]
