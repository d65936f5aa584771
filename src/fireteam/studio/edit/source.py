"""Where each piece of a plan stands in its text.

An address (see plan_tree.py) is a list and an index: "3.1" is item 1 of the list "3.", "3.1:0" is item 0 of
the list "3.1:", and "3" is item 3 of the list "".
"""

import re
from itertools import accumulate
from typing import NamedTuple

from fireteam.common.errors import InputError, Place
from fireteam.posh.syntax.parser import parse_plan
from fireteam.posh.syntax.tokens import Tokens
from fireteam.posh.syntax.tree import Argument, Call, Choice, Condition, Definition

_ADDRESS = re.compile(r"((?:[0-9]{1,6}\.)?(?:[0-9]{1,6}:)?)([0-9]{1,6})")


class Extent(NamedTuple):
    """Offsets in the text."""

    start: int
    end: int
    top: int  # where the comment lines right above it begin, or else its own line
    ends_line: bool  # whether nothing but a comment follows it


class Item(NamedTuple):
    """Choices may share their outer brackets. For anything else, both extents are the same."""

    own: Extent
    group: Extent
    leads: bool = True  # whether it is the first in its group
    closes: bool = True


def split(address: str) -> tuple[str, int]:
    if not (found := _ADDRESS.fullmatch(address)):
        raise InputError(f"{address[:40]!r} is not a place in a plan")
    return found[1], int(found[2])


class Source:
    """A valid plan and its text, which has LF line ends."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.plan = parse_plan(text, "")
        cut = Tokens(text, "")
        self._closers = cut.closers
        self._tokens = [cut.peek()]
        while self._tokens[-1].kind != "end":
            self._tokens.append(cut.peek(len(self._tokens)))
        self._indices = {token.place: index for index, token in enumerate(self._tokens)}
        self._line_starts = [0, 0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._comment_lines = {each.place.line for each in cut.comments if not each.trailing}
        self._lists: dict[str, list[Item]] = {}

    def offset(self, place: Place) -> int:
        return self._line_starts[place.line] + place.column - 1

    def definition(self, address: str) -> Definition:
        """The one that holds the address or list."""
        index = split(re.split("[.:]", address)[0])[1]
        if index >= len(self.plan.parts):
            raise _gone(address)
        return self.plan.parts[index]

    def element(self, address: str) -> Choice | Call:
        part, (owner, index) = self.definition(address), split(address)
        elements: tuple[Choice | Call, ...] = part.choices or part.calls
        if not owner.endswith(".") or index >= len(elements):
            raise _gone(address)
        return elements[index]

    def kind(self, owner: str) -> str:
        """What a list holds."""
        if not owner.endswith("."):
            return "condition" if owner else "definition"
        return {"collection": "drive", "competence": "choice"}.get(self.definition(owner).kind, "call")

    def conditions(self, owner: str) -> tuple[Condition, ...]:
        holder = self._holder(owner)
        return holder.trigger if isinstance(holder, Choice) else holder.goal or ()

    def _holder(self, owner: str) -> Choice | Definition:
        holder = self.element(owner[:-1]) if "." in owner else self.definition(owner)
        if isinstance(holder, Call):
            cure = "Put it in a choice of a competence"
            raise InputError(f"{holder.name} is no choice, so it cannot have a trigger", None, cure)
        if isinstance(holder, Definition) and holder.kind in ("pattern", "parallel"):
            raise InputError(f"a {holder.kind} cannot have a goal")
        return holder

    def items(self, owner: str) -> list[Item]:
        """A list's items. Conditions that are written with one of the classic slips have none."""
        if owner not in self._lists:
            self._lists[owner] = self._items(owner)
        return self._lists[owner]

    def item(self, address: str) -> Item:
        owner, index = split(address)
        if index >= len(self.items(owner)):
            raise _gone(address)
        return self.items(owner)[index]

    def _items(self, owner: str) -> list[Item]:
        match self.kind(owner):
            case "definition":
                extents = [self._whole(self._indices[part.place]) for part in self.plan.parts]
            case "call":
                extents = [self.call(call) for call in self.definition(owner).calls]
            case "condition":
                extents = [self._whole(index) for index in self._plain_conditions(owner)]
            case _:
                return self._choices(self.definition(owner))
        return [Item(each, each) for each in extents]

    def _choices(self, part: Definition) -> list[Item]:
        items: list[Item] = []
        for choice in part.choices:
            opener = self._indices[choice.place] - 1
            group = items[-1].group if choice.grouped else self._whole(opener - 1)
            closes = self._tokens[self._closers[opener] + 1].kind == ")"
            items.append(Item(self._whole(opener), group, not choice.grouped, closes))
        return items

    def _plain_conditions(self, owner: str) -> list[int]:
        count = len(self.conditions(owner))
        form = self._children(self._form(owner)) if count else []
        found = self._children(form[1]) if len(form) == 2 else []
        return found if len(found) == count else []

    def _form(self, owner: str) -> int:
        """The token at which a trigger or goal, or its `nil`, stands or would stand."""
        holder = self._holder(owner)
        index = self._indices[holder.place]
        if isinstance(holder, Choice):
            return index + 1
        *_, before, body = [each for each in self._children(index) if self._tokens[each].kind != "string"]
        if holder.kind == "adopt":
            return body + 1
        return before if self._is_form(before) else body

    def _is_form(self, index: int) -> bool:
        first, second = self._tokens[index].kind, self._tokens[index + 1].kind
        return first == "nil" or (first == "(" and second in ("trigger", "goal"))

    def form(self, owner: str) -> Extent:
        """A whole trigger or goal. If none is written, an empty extent where it belongs."""
        index = self._form(owner)
        return self._whole(index) if self._is_form(index) else self._after(index - 1)

    def list_end(self, owner: str) -> Extent:
        """An empty extent before the closing bracket of a definition's choices or calls."""
        part = self.definition(owner)
        return self._after(self._indices[part.end] - 2 - (part.remark is not None))

    def name(self, holder: Choice | Call | Definition) -> Extent:
        index = self._indices[holder.place]
        return self._whole(index + 2 if isinstance(holder, Definition) else index)

    def call(self, call: Call) -> Extent:
        return self._extent(self._indices[call.place], self._last_of(call))

    def declaration(self, variable: Argument) -> Extent:
        """Its name, the equals sign and its default."""
        index = self._indices[variable.place]
        return self._extent(index, index + 2)

    def limit(self, choice: Choice) -> Extent:
        """A drive's period or a choice's tries; empty if it has none."""
        last = self._last_of(choice.call)
        written = self._tokens[last + 1].kind in ("(", "nil", "integer")
        return self._whole(last + 1) if written else self._after(last)

    def extents(self) -> dict[str, Extent]:
        """Of all that has an address, each before what it holds."""
        found = {}
        for number, part in enumerate(self.plan.parts):
            triggers = [f"{number}.{index}:" for index in range(len(part.choices))]
            found[str(number)] = self.items("")[number].own
            for owner in [f"{number}.", *triggers, *([f"{number}:"] if part.goal else [])]:
                for index, item in enumerate(self.items(owner)):
                    found[f"{owner}{index}"] = item.group if item.leads and item.closes else item.own
        return found

    def _last_of(self, call: Call) -> int:
        index = self._indices[call.place]
        return self._closers[index + 1] if call.arguments else index

    def _children(self, opener: int) -> list[int]:
        found, index = [], opener + 1
        while index < self._closers[opener]:
            found.append(index)
            index = self._closers.get(index, index) + 1
        return found

    def _whole(self, index: int) -> Extent:
        return self._extent(index, self._closers.get(index, index))

    def _after(self, index: int) -> Extent:
        extent = self._extent(index, index)
        return extent._replace(start=extent.end)

    def _extent(self, first: int, last: int) -> Extent:
        place, end = self._tokens[first].place, self._tokens[last]
        before = self._tokens[first - 1]
        line, taken = place.line, before.place.line + before.text.count("\n")
        while line - 1 > taken and line - 1 in self._comment_lines:
            line -= 1
        ends_line = self._tokens[last + 1].place.line > end.place.line
        stop = self.offset(end.place) + len(end.text)
        return Extent(self.offset(place), stop, self._line_starts[line], ends_line)


def _gone(address: str) -> InputError:
    return InputError(f"the plan has nothing at {address[:40]}")
