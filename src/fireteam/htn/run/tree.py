"""How a plan's tasks were broken down, as data, text, JSON and SVG."""

import html
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from fireteam.htn.run.network import Step
from fireteam.htn.run.search import Found, history
from fireteam.htn.terms import Atom, format_term, resolve, to_python

_MAX_INDENT = 40  # levels; deeper rows state their depth, so that a long recursion stays readable
_ROW, _INDENT, _CHARACTER, _MARGIN = 22, 20, 7.9, 12  # pixels
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Node(NamedTuple):
    task: Atom
    depth: int  # 0 for a task of the problem
    parent: int | None  # its position in `Tree.nodes`
    branch: str  # the name of the method's branch, if it has one
    step: int | None  # an operator's position in the plan, from 0


class Tree:
    """`nodes` is flat, each task before its subtasks, because a tree can be deeper than Python recurses."""

    def __init__(self, found: Found) -> None:
        steps = history(found.last)
        numbers = {step: number for number, step in enumerate(each for each in steps if not each.branch)}
        children: dict[Step | None, list[Step]] = {}
        for step in reversed(steps):
            children.setdefault(step.parent, []).append(step)
        self.nodes: list[Node] = []
        waiting: list[tuple[Step, int, int | None]] = [(root, 0, None) for root in children.get(None, [])]
        while waiting:
            step, depth, parent = waiting.pop()
            if step.branch and step.branch.hidden:
                waiting += [(child, depth, parent) for child in children.get(step, [])]
                continue
            waiting += [(child, depth + 1, len(self.nodes)) for child in children.get(step, [])]
            task = to_python(resolve(step.task, found.bindings) if found.bindings else step.task)
            branch = step.branch.name if step.branch else ""
            self.nodes.append(Node(task, depth, parent, branch, numbers.get(step)))

    def _rows(self) -> Iterator[tuple[Node, int, str]]:
        for node in self.nodes:
            label = format_term(node.task)
            if node.step is not None:
                label = f"{node.step + 1}. {label}"
            elif node.branch:
                label = f"{label} by {node.branch}"
            deep = f"[{node.depth}] " if node.depth > _MAX_INDENT else ""
            yield node, min(node.depth, _MAX_INDENT), deep + label

    def as_text(self) -> str:
        """The tree as indented lines."""
        return "".join(f"{'  ' * indent}{label}\n" for _, indent, label in self._rows())

    def as_json(self) -> list[dict[str, Any]]:
        """The nodes, ready for `json.dumps`."""
        return [node._asdict() | {"task": format_term(node.task)} for node in self.nodes]

    def as_svg(self) -> str:
        """The tree as a picture."""
        rows = list(self._rows())
        width = max((indent * _INDENT + len(label) * _CHARACTER for _, indent, label in rows), default=0)
        size = f'width="{width + 2 * _MARGIN:.0f}" height="{len(rows) * _ROW + 2 * _MARGIN}"'
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="monospace" font-size="13">',
            '<rect width="100%" height="100%" fill="#fff"/>',
        ]
        for row, (node, indent, label) in enumerate(rows):
            x, y = _MARGIN + indent * _INDENT, _MARGIN + row * _ROW + _ROW // 2
            if node.parent is not None and node.depth <= _MAX_INDENT:
                top = y - (row - node.parent) * _ROW + 9
                parts.append(f'<path d="M{x - _INDENT + 4} {top}V{y}H{x - 3}" fill="none" stroke="#9aa4b1"/>')
            style = 'fill="#1f2933"' if node.step is None else 'fill="#0b6b3a" font-weight="bold"'
            text = html.escape(_NOT_XML.sub("\ufffd", label))
            parts.append(f'<text x="{x}" y="{y + 4}" {style}>{text}</text>')
        return "\n".join([*parts, "</svg>\n"])

    def __str__(self) -> str:
        return self.as_text()
