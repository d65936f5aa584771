"""Add to a plan's lists, take from them, and move items between them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from fireteam.common.errors import InputError
from fireteam.studio.edit import splices
from fireteam.studio.edit.pieces import fit
from fireteam.studio.edit.source import Item, Source, split
from fireteam.studio.edit.splices import Piece
from fireteam.studio.edit.variables import in_scope

Step = tuple[int, Callable[[str], str]]  # an offset, and a change of the text there


class Clip(Struct):
    """What is copied."""

    pieces: list[Piece]
    definitions: dict[str, Piece] = {}  # that they call, for a plan that lacks them
    variables: dict[str, str] = {}  # that they could read, likewise


def copy(source: Source, addresses: list[str]) -> Clip:
    source = straightened(source, addresses)
    addresses = _outermost(addresses)
    clip = Clip([_piece(source, address) for address in addresses])
    waiting = [_callee(source, address) for address in addresses if ":" not in address]
    parts = zip(source.plan.parts, source.items(""), strict=True)
    items = {part.name: item for part, item in parts if part.kind != "collection"}
    for name in waiting:
        if name in items and name not in clip.definitions:
            clip.definitions[name] = splices.lift(source.text, items[name].own, "definition")
            waiting += [call.name for call in source.plan.definitions[name].callees]
    for address in addresses:
        clip.variables |= in_scope(source.plan, source.definition(address))
    return clip


def insert(source: Source, to: str, clip: Clip) -> tuple[str, list[str]]:
    """The new text, and the addresses of what was put in."""
    source = straightened(source, [to])
    steps = [_put(source, to, clip.pieces, set())]
    if lacking := [piece for name, piece in clip.definitions.items() if name not in source.plan.definitions]:
        last = source.items("")[-1].own
        put = partial(splices.put_after, extent=last, pieces=lacking, upright=True, gap="\n")
        steps.append((last.end, put))
    owner, index = split(to)
    return _apply(source, steps), [f"{owner}{index + each}" for each in range(len(clip.pieces))]


def remove(source: Source, addresses: list[str], *, with_above: bool) -> str:
    source = straightened(source, addresses)
    return _apply(source, list(_cuts(source, _outermost(addresses), with_above)))


def move(source: Source, addresses: list[str], to: str) -> tuple[str, list[str]]:
    source = straightened(source, [*addresses, to])
    addresses = _outermost(addresses)
    owner, index = split(to)
    leaving = {split(address)[1] for address in addresses if split(address)[0] == owner}
    first = index - sum(each < index for each in leaving)
    landed = [f"{owner}{first + each}" for each in range(len(addresses))]
    if landed == addresses:
        return source.text, landed
    if leaving and len(leaving) == len(source.items(owner)):  # the whole list stays, and any others join it
        others = [each for each in addresses if split(each)[0] != owner]
        return move(source, others, to) if others else (source.text, addresses)
    pieces = [_piece(source, address) for address in addresses]
    # An unused definition stays where it is; what moves is a call to it.
    cuts = _cuts(source, [address for address in addresses if split(address)[0]], True)
    settled = len(leaving) == len(addresses)
    return _apply(source, [_put(source, to, pieces, leaving, rename=not settled), *cuts]), landed


def _write_conditions(source: Source, owner: str, codes: list[str]) -> Step:
    """Write a whole trigger or goal anew."""
    extent = source.form(owner)
    code = f"({'trigger' if '.' in owner else 'goal'} ({' '.join(codes)}))"
    return extent.start, partial(splices.replace, extent=extent, code=code)


def _apply(source: Source, steps: list[Step]) -> str:
    text = source.text
    for _, change in sorted(steps, key=lambda step: -step[0]):
        text = change(text)
    return text


def straightened(source: Source, addresses: list[str]) -> Source:
    """With the conditions among `addresses` in their proper brackets, so that each has an extent."""
    owners = {owner for owner, _ in map(split, addresses) if owner.endswith(":")}
    steps = [
        _write_conditions(source, owner, [str(each) for each in source.conditions(owner)])
        for owner in owners
        if source.conditions(owner) and not source.items(owner)
    ]
    return Source(_apply(source, steps)) if steps else source


def _outermost(addresses: list[str]) -> list[str]:
    given = dict.fromkeys(addresses)
    holders = {each: {each.partition(".")[0], each.partition(":")[0]} - {each} for each in given}
    return [each for each in given if holders[each].isdisjoint(given)]


def _callee(source: Source, address: str) -> str:
    if "." not in address:
        return source.definition(address).name
    element = source.element(address)
    return getattr(element, "call", element).name


def _piece(source: Source, address: str) -> Piece:
    item, kind = source.item(address), source.kind(split(address)[0])
    if kind == "definition":
        if source.definition(address).kind == "collection":
            raise InputError("the drive collection stays where it is", None, "Select its drives")
        return Piece("call", source.definition(address).name)
    if item.leads and item.closes:
        return splices.lift(source.text, item.group, kind)
    piece = splices.lift(source.text, item.own, kind)
    return replace(piece, code=f"({piece.code})")


def _cuts(source: Source, addresses: list[str], with_above: bool) -> Iterator[Step]:
    lists: dict[str, list[Item]] = defaultdict(list)
    for address in addresses:
        lists[split(address)[0]].append(source.item(address))
        if not split(address)[0] and source.definition(address).kind == "collection":
            raise InputError("a plan needs its drive collection")
    for owner, leaving in lists.items():
        staying = [item for item in source.items(owner) if item not in leaving]
        if not staying and owner.endswith(":"):
            yield _cut_form(source, owner, leaving, with_above)
            continue
        if not staying:
            what = source.kind(owner).replace("call", "member")
            cause = f"{source.definition(owner).name} needs at least one {what}"
            raise InputError(cause, None, "Add another first, or remove what calls it")
        shared = {item.group for item in staying}
        for item in leaving:
            if item.group in shared or item.leads:
                extent = item.own if item.group in shared else item.group
                yield extent.start, partial(splices.cut, extent=extent, with_above=with_above)


def _cut_form(source: Source, owner: str, items: list[Item], with_above: bool) -> Step:
    """The last conditions take their trigger or goal along. Comments that they do not take stay."""
    form = source.form(owner)
    empty = "(goal nil)" if "." not in owner and source.definition(owner).kind == "adopt" else ""

    def change(text: str) -> str:
        length = len(text)
        for item in sorted(items, reverse=True):
            text = splices.cut(text, item.own, with_above=with_above)
        return splices.replace(text, form._replace(end=form.end - length + len(text)), empty)

    return form.start, change


def _put(source: Source, to: str, pieces: list[Piece], leaving: set[int], *, rename: bool = True) -> Step:
    owner, index = split(to)
    kind, items = source.kind(owner), source.items(owner)
    if not pieces or index > len(items):
        raise InputError("there is nothing to put there")
    taken = None
    if kind in ("drive", "choice") and rename:
        taken = {each.name for at, each in enumerate(source.definition(owner).choices) if at not in leaving}
    pieces = [fit(piece, kind, taken) for piece in pieces]
    if kind == "call" and source.definition(owner).kind == "adopt":
        raise InputError("an adopt makes only one call", None, "Edit that call, or let it call a pattern")
    if not items and kind != "condition":
        end, code = source.list_end(owner), " ".join(map(splices.inline, pieces))
        return end.start, partial(splices.replace, extent=end, code=code)
    if not items:
        return _write_conditions(source, owner, [splices.inline(piece) for piece in pieces])
    staying = [at for at in range(len(items)) if at not in leaving]
    following = next((items[at] for at in staying if at >= index), None)
    anchor = following or items[staying[-1]]
    outside = anchor.leads if following else anchor.closes
    if not outside:  # between the brackets of a group
        pieces = [replace(each, code=_unwrapped(each.code)) for each in pieces]
    upright = any(splices.begins_line(source.text, item.group.start) for item in items)
    put = splices.put_before if following else splices.put_after
    extent = anchor.group if outside else anchor.own
    return anchor.own.start, partial(put, extent=extent, pieces=pieces, upright=upright)


def _unwrapped(code: str) -> str:
    return code[1:-1] if ";" in code else code[1:-1].strip()
