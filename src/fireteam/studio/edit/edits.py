"""The edits that a page can ask for. Each takes a valid plan to a valid plan, or is refused."""

from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct

from fireteam.common.errors import InputError
from fireteam.common.findings import Problems
from fireteam.posh.syntax.structure import check_expansion
from fireteam.posh.syntax.tree import Call, Choice
from fireteam.studio.edit import lists, splices
from fireteam.studio.edit.lists import Clip
from fireteam.studio.edit.pieces import free_name, read_call, read_condition, read_limit, read_name
from fireteam.studio.edit.primitive_entries import Entry
from fireteam.studio.edit.source import Source
from fireteam.studio.edit.splices import Piece
from fireteam.studio.edit.variables import declare_lacking

_BLANKS = {
    "competence": "(C {} (elements\n  ((default DoNothing))\n))",
    "pattern": "(AP {} (DoNothing))",
    "adopt": "(AD {} ((goal ((Fail))) (DoNothing)))",
    "parallel": "(parallel {} (DoNothing))",
}


class Edited(Struct):
    text: str
    added: list[str] = []  # addresses


class _Edit(Struct, tag_field="do", tag=str.lower):
    pass


class Insert(_Edit):
    to: str  # the address that the first piece will have
    clip: Clip
    entries: list[Entry] = []  # which tell the variables that primitives take by name

    def make(self, source: Source) -> Edited:
        text, added = lists.insert(source, self.to, self.clip)
        if self.clip.variables:
            text = declare_lacking(Source(text), added, self.clip.variables, self.entries)
        return Edited(text, added)


class Define(_Edit):
    """Add a definition that does nothing yet, and a call to it."""

    to: str
    kind: Literal["competence", "pattern", "adopt", "parallel"]
    name: str

    def make(self, source: Source) -> Edited:
        name = _unused(source, self.name)
        clip = Clip([Piece("call", name)], {name: Piece("definition", _BLANKS[self.kind].format(name))})
        return Edited(*lists.insert(source, self.to, clip))


class Move(_Edit):
    addresses: list[str]
    to: str  # as the list stands before the move

    def make(self, source: Source) -> Edited:
        return Edited(*lists.move(source, self.addresses, self.to))


class Remove(_Edit):
    addresses: list[str]
    comments: bool = False  # whether those on the lines above go too, as they do to the clipboard

    def make(self, source: Source) -> Edited:
        return Edited(lists.remove(source, self.addresses, with_above=self.comments))


class Rename(_Edit):
    """A drive, a choice, or a definition with every call to it."""

    address: str
    name: str

    def make(self, source: Source) -> Edited:
        name, text = read_name(self.name), source.text
        if "." in self.address:
            extents = [source.name(source.element(self.address))]
        else:
            part = source.definition(self.address)
            extents = [source.name(part)]
            if part.kind != "collection" and name != part.name:
                _unused(source, name)
                extents += [source.name(call) for call in _calls(source) if call.name == part.name]
        for extent in sorted(extents, reverse=True):
            text = splices.replace(text, extent, name)
        return Edited(text)


class SetCall(_Edit):
    address: str
    call: str

    def make(self, source: Source) -> Edited:
        element, new = source.element(self.address), str(read_call(self.call))
        old = element.call if isinstance(element, Choice) else element
        return Edited(source.text if str(old) == new else splices.replace(source.text, source.call(old), new))


class SetLimit(_Edit):
    address: str
    limit: str

    def make(self, source: Source) -> Edited:
        if not isinstance(choice := source.element(self.address), Choice):
            raise InputError("only drives and choices have limits")
        limit = read_limit(self.limit, source.kind(f"{self.address.partition('.')[0]}."))
        return Edited(splices.replace(source.text, source.limit(choice), limit))


class SetConditions(_Edit):
    """A trigger or goal. The conditions that it already has stay as they are written."""

    address: str
    conditions: list[str]

    def make(self, source: Source) -> Edited:
        owner = f"{self.address}:"
        old = [str(each) for each in source.conditions(owner)]
        new = [str(read_condition(each)) for each in self.conditions]
        for change, first, last, start, end in reversed(SequenceMatcher(None, old, new).get_opcodes()):
            if change != "equal":
                source = _exchange(source, owner, range(first, last), new[start:end])
        return Edited(source.text)


Edit = Insert | Define | Move | Remove | Rename | SetCall | SetLimit | SetConditions


def edit(text: str, edits: list[Edit]) -> Edited:
    """Make all of the edits or none."""
    source, added = Source(text), []
    for each in edits:
        try:
            edited = each.make(source)
            source, added = Source(edited.text), edited.added
            check_expansion(source.plan, problems := Problems())
            problems.raise_first_error()
        except InputError as error:  # without its place, which is in a text that nobody will see
            raise InputError(error.cause, None, error.cure) from None
    return Edited(source.text, added)


def _exchange(source: Source, owner: str, old: range, new: list[str]) -> Source:
    source = lists.straightened(source, [f"{owner}0"])
    text, both = source.text, min(len(old), len(new))
    if surplus := [f"{owner}{index}" for index in old[both:]]:
        text = lists.remove(source, surplus, with_above=False)
    elif pieces := [Piece("condition", code) for code in new[both:]]:
        text, _ = lists.insert(source, f"{owner}{old.stop}", Clip(pieces))
    for index in reversed(range(both)):
        text = splices.replace(text, source.items(owner)[old[index]].own, new[index])
    return Source(text)


def _calls(source: Source) -> list[Call]:
    return [call for part in source.plan.parts for call in part.callees]


def _unused(source: Source, text: str) -> str:
    """A name for a definition. One that the plan already calls would change what those calls mean."""
    name, taken = read_name(text), {*source.plan.definitions, *(call.name for call in _calls(source))}
    if name in taken:
        raise InputError(f"the plan already uses the name {name!r}", None, f"Try {free_name(name, taken)}")
    return name
