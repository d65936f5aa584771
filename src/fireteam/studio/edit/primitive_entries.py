"""Senses and actions as plain data: for the palette, and for checking a plan without running their code."""

import enum
import inspect
import operator
from collections.abc import Iterable
from functools import reduce
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from fireteam.posh.primitives import Primitive, action, primitive_of, sense
from fireteam.posh.registry import Registry
from fireteam.posh.value_types import Domain
from fireteam.posh.values import spell

Scalar = bool | int | float | str | None
_TYPES = {each.__name__: each for each in (bool, int, float, str)}


class Listed(Struct):
    text: str  # as a plan spells it
    value: Scalar  # of an enum's member, only if it equals that
    member: str = ""


class Values(Struct):
    """A Domain. With neither list, anything."""

    listed: list[Listed] = []
    types: list[Literal["bool", "int", "float", "str"]] = []
    words: str = ""


class Parameter(Struct):
    name: Annotated[str, Meta(pattern=r"^(?!\d)\w+$")]
    values: Values
    required: bool
    default: str


class Entry(Struct):
    kind: Literal["sense", "action"]
    name: str
    origin: str  # "library", "built in", "in this plan" or the name of a file
    help: str = ""
    parameters: list[Parameter] = []
    open: bool = True  # whether it takes any argument
    returns: Values | None = None
    channels: list[str] = []
    aliases: dict[str, str] = {}


def describe(codes: Iterable[object], origin: str) -> list[Entry]:
    """An entry for each of `codes` that is marked as a sense or an action."""
    return [_entry(primitive, origin) for primitive in map(primitive_of, codes) if primitive]


def _entry(primitive: Primitive, origin: str) -> Entry:
    code, signature = primitive.code, primitive.signature
    main = getattr(code, "query" if primitive.kind == "sense" else "run") if inspect.isclass(code) else code
    declared = inspect.signature(main).parameters.values()
    defaults = {each.name: spell(each.default) for each in declared if each.default is not each.empty}
    parameters = [
        Parameter(name, _values(each.domain), each.required, defaults.get(name, ""))
        for name, each in signature.parameters.items()
    ]
    return Entry(
        primitive.kind,
        primitive.name,
        origin,
        inspect.getdoc(code) or "",
        parameters,
        signature.open,
        _values(signature.returns) if primitive.kind == "sense" else None,
        list(primitive.channels),
        dict(primitive.aliases),
    )


def _values(domain: Domain) -> Values:
    listed = [
        Listed(spell(each), each.value if isinstance(each, int | str) else None, each.name)
        if isinstance(each, enum.Enum)
        else Listed(spell(each), each if isinstance(each, int | float | str) else None)
        for each in domain.values
    ]
    types: list[Any] = [each.__name__ for each in domain.types]
    return Values(listed, types, str(domain))


def stand_ins(entries: Iterable[Entry]) -> Registry:
    """Primitives that do nothing, and that the checker cannot tell from the real ones."""
    return Registry().add(*map(_stand_in, entries))


def _stand_in(entry: Entry) -> object:
    def code() -> None: ...

    declare = inspect.Parameter
    parameters = [declare("_context_", declare.POSITIONAL_ONLY)]
    for each in entry.parameters:
        default = declare.empty if each.required else None
        hint = _hint(each.values)
        parameters.append(declare(each.name, declare.KEYWORD_ONLY, default=default, annotation=hint))
    parameters += [declare("_variables_", declare.VAR_KEYWORD)] if entry.open else []
    vars(code)["__signature__"] = inspect.Signature(parameters, return_annotation=_hint(entry.returns))
    if entry.kind == "sense":
        return sense(name=entry.name, aliases=entry.aliases)(code)
    return action(name=entry.name, channel=entry.channels, aliases=entry.aliases)(code)


def _hint(values: Values | None) -> object:
    if values is None:
        return object
    literal: Any = Literal
    listed = [literal[tuple(map(_value, values.listed))]] if values.listed else []
    hints = [*listed, *(_TYPES[each] for each in values.types)]
    return reduce(operator.or_, hints) if hints else object


def _value(listed: Listed) -> object:
    if not listed.member:
        return listed.value
    make: Any = enum.Enum
    mixin = None if listed.value is None else type(listed.value)
    return make("Listed", {listed.member: listed.value}, type=mixin)[listed.member]
