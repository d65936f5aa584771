"""Write a plan in the format of the planning competition, which its verifier reads."""

import re
from collections.abc import Iterable

from fireteam.htn.run.tree import Tree
from fireteam.htn.terms import Term, format_term

_NAMED = re.compile(r"\(\s*:(task|action|method)\s+([^\s()]+)", re.IGNORECASE)
_LISTED = re.compile(r"\(\s*:(?:objects|constants)\b([^()]*)", re.IGNORECASE)
_TYPE = re.compile(r"\s-\s*\S+")


def format_ipc(tree: Tree, sources: Iterable[str]) -> str:
    """The verifier minds case, so names are spelt as in `sources`, the domain's and the problem's text."""
    text = re.sub(r";[^\n]*", "", "\n".join(sources))
    spellings: dict[tuple[str, str], str] = {
        (kind.lower(), name.lower()): name for kind, name in _NAMED.findall(text)
    }
    for listed in _LISTED.findall(text):
        spellings |= {("object", name.lower()): name for name in _TYPE.sub("", listed).split()}

    def spelt(kind: str, term: Term) -> str:
        word = format_term(term)
        return spellings.get((kind, word), word)

    count = sum(node.step is not None for node in tree.nodes)
    numbers = iter(range(count, len(tree.nodes)))
    ids = [next(numbers) if node.step is None else node.step for node in tree.nodes]
    rows: list[list[str]] = [[] for _ in range(len(ids) + 1)]  # by id, and then the root's
    rows[-1].append("root")
    for node, number in zip(tree.nodes, ids, strict=True):
        name = spelt("task" if node.step is None else "action", node.task[0])
        rows[number] += [str(number), name, *(spelt("object", each) for each in node.task[1:])]
        if node.step is None:
            rows[number] += ["->", spelt("method", node.branch)]
        rows[-1 if node.parent is None else ids[node.parent]].append(str(number))
    return "\n".join(["==>", *map(" ".join, [*rows[:count], rows[-1], *rows[count:-1]]), "<==\n"])
