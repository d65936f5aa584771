"""The values that a type annotation admits, and how a plan's value is fitted to them."""

import enum
import types
import typing
from collections.abc import Mapping
from typing import Any, NamedTuple

from fireteam.posh.values import EnumValue, fold, spell

_WORDS = {bool: "true or false", int: "a whole number", float: "a number", str: "a string"}


class Domain(NamedTuple):
    """Listed values and whole types. One with neither admits anything."""

    values: tuple[object, ...] = ()
    types: tuple[type, ...] = ()

    def __str__(self) -> str:
        return " or ".join([*map(spell, self.values), *(_WORDS[each] for each in self.types)])

    @property
    def numeric(self) -> bool:
        return any(each is not str for each in self.types) or any(map(_is_number, self.values))

    def fit(self, value: object, aliases: Mapping[str, str]) -> object:
        """The declared value that `value` stands for. Raises ValueError if there is none."""
        if isinstance(value, str) and value not in self.values:
            value = {old.casefold(): new for old, new in aliases.items()}.get(value.casefold(), value)
        if not (self.values or self.types) or type(value) in self.types:
            return value
        for same in (_equal, _alike):
            for each in self.values:
                if same(value, each):
                    return each
        if isinstance(value, int | float):
            for kind in self.types:
                if kind is not str and not isinstance(value, bool) and kind(value) == value:
                    return kind(value)
        raise ValueError(value)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)


def _equal(value: object, declared: object) -> bool:
    return value == declared


def _alike(value: object, declared: object) -> bool:
    name = declared.name if isinstance(declared, enum.Enum) else declared
    if isinstance(value, EnumValue):
        return isinstance(name, str) and fold(value.name) == fold(name)
    return isinstance(value, str) and isinstance(name, str) and value.casefold() == name.casefold()


def domain_of(annotation: object, names: dict[str, Any]) -> Domain:
    """What an annotation admits; `names` are the globals in which it was written."""
    try:
        holder = types.SimpleNamespace(__annotations__={"it": annotation})
        return _domain(typing.get_type_hints(holder, names)["it"])
    except (NameError, AttributeError, SyntaxError, TypeError):  # such as a name imported only for checkers
        return Domain()


def _domain(hint: Any) -> Domain:
    hint = getattr(hint, "__value__", hint)  # of a `type` statement
    origin = typing.get_origin(hint)
    if origin is typing.Literal:
        return Domain(typing.get_args(hint))
    if origin in (typing.Union, types.UnionType):
        parts = [_domain(each) for each in typing.get_args(hint)]
        if Domain() in parts:
            return Domain()
        return Domain(sum((part.values for part in parts), ()), sum((part.types for part in parts), ()))
    if hint is types.NoneType:
        return Domain((None,))
    if isinstance(hint, enum.EnumMeta):
        return Domain(tuple(hint))
    return Domain((), (hint,)) if hint in _WORDS else Domain()
