"""Check a public function's arguments by their annotations, where they enter.

What plainly means one thing is taken: a number as text or from numpy, one thing for a list of them, None for
the default. The rest is refused.
"""

import functools
import inspect
import math
import numbers
import operator
import os
import reprlib
import types
import typing
from collections import abc
from collections.abc import Callable
from typing import Annotated, Any, Literal, ParamSpec, TypeVar, get_args, get_origin

from fireteam.common.errors import ArgumentError

P = ParamSpec("P")
R = TypeVar("R")

TRUTH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_STARRED = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
_LISTS = (list, abc.Sequence, abc.Iterable, abc.Collection)
_NAMES = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "text",
    os.PathLike: "a path",
    abc.Callable: "a function",
    abc.Mapping: "a dict",
    dict: "a dict",
}


class _Misfit(Exception):
    pass


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """It costs a few microseconds, or tens if it has to convert, so it is not for every tick."""
    signature = inspect.signature(function)
    parameters = [it for it in signature.parameters.values() if it.kind not in _STARRED]
    plain = {each.name: _plain_types(each.annotation) for each in parameters}
    required = [plain[each.name] for each in parameters if each.default is each.empty]

    def is_plain(args: tuple[object, ...], kwargs: dict[str, object]) -> bool:
        for name, value in kwargs.items():
            if type(value) not in plain.get(name, ()):
                return False
        return len(args) == len(required) and all(map(operator.contains, required, map(type, args)))

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        if is_plain(args, kwargs):
            return function(*args, **kwargs)
        try:
            bound = signature.bind(*args, **kwargs)
        except TypeError as error:
            raise ArgumentError(f"{function.__qualname__}(): {error}") from None
        for name, value in bound.arguments.items():
            parameter = signature.parameters[name]
            hint: Any = parameter.annotation
            if hint is parameter.empty:
                continue
            if parameter.kind is parameter.VAR_POSITIONAL:
                bound.arguments[name] = tuple(part for each in value for part in take(name, each, list[hint]))
            elif value is None and parameter.default is not parameter.empty and not _is(None, hint):
                bound.arguments[name] = parameter.default
            elif parameter.kind is not parameter.VAR_KEYWORD:
                bound.arguments[name] = take(name, value, hint)
        return function(*bound.args, **bound.kwargs)

    return call


def take(name: str, value: object, hint: Any) -> Any:
    """`value` as the type `hint`."""
    try:
        return _take(value, hint)
    except _Misfit:
        raise ArgumentError(f"{name} cannot be {in_brief(value)}", cure=f"Give {_describe(hint)}") from None


def without_numpy(value: Any) -> Any:
    """A number or a list in place of one from numpy or pandas."""
    return value.tolist() if hasattr(type(value), "dtype") and hasattr(value, "tolist") else value


def in_brief(value: object) -> str:
    """On one short line, for a message."""
    return " ".join(reprlib.repr(value).split())


class _AnyType:
    def __contains__(self, kind: object) -> bool:
        return True


def _plain_types(hint: Any) -> abc.Container[object]:
    """Those of which every value fits as it stands."""
    if hint in (inspect.Parameter.empty, Any, object):
        return _AnyType()
    return (list, tuple) if hint == abc.Iterable[Any] else _members(hint)


def _members(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (typing.Union, types.UnionType) else (hint,)


def _is(value: object, hint: Any) -> bool:
    """As it stands. A list or a dict never is, since its parts have to be looked at."""
    for each in _members(hint):
        kind = get_origin(each) or each
        if kind in (Any, object):
            return True
        if kind is type:
            found = isinstance(value, type) and issubclass(value, get_args(each)[0])
        elif kind is Literal:
            found = isinstance(value, str) and value in get_args(each)
        elif kind in (*_LISTS, abc.Mapping, dict, Annotated):
            found = False
        else:
            found = type(value) is kind if kind in (int, float) else isinstance(value, kind)
        if found:
            return True
    return False


def _take(value: Any, hint: Any) -> Any:
    if hint not in (Any, object):
        value = without_numpy(value)
    if _is(value, hint):
        return value
    for each in _members(hint):
        if each is bool and int in _members(hint):
            continue
        try:
            return _convert(value, get_origin(each) or each, get_args(each))
        except _Misfit:
            continue
    raise _Misfit


def _convert(value: Any, kind: Any, parts: tuple[Any, ...]) -> Any:
    if kind is Annotated:
        number, limits = _take(value, parts[0]), parts[1]
        if number >= limits.ge and (limits.le is None or number <= limits.le):
            return number
    elif kind in (int, float):
        return _number(value, kind)
    elif kind is bool and (value is None or isinstance(value, numbers.Real)):
        return bool(value)
    elif kind is bool and isinstance(value, str) and value.casefold() in TRUTH_WORDS:
        return TRUTH_WORDS[value.casefold()]
    elif kind is str and isinstance(value, os.PathLike):
        return os.fsdecode(value)
    elif kind in (abc.Mapping, dict):
        return {_take(key, parts[0]): _take(each, parts[1]) for key, each in _pairs(value)}
    elif kind in _LISTS:
        is_several = isinstance(value, abc.Iterable) and not isinstance(value, str | bytes | type)
        return [_take(each, parts[0]) for each in (value if is_several else [value])]
    raise _Misfit


def _number(value: object, kind: type) -> object:
    if isinstance(value, str):
        try:
            value = int(value) if value.strip().isdecimal() else float(value)
        except ValueError:
            raise _Misfit from None
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        if kind is float:
            return value if isinstance(value, int) else float(value)
        if isinstance(value, int) or (math.isfinite(value) and value == math.floor(value)):
            return math.floor(value)
    raise _Misfit


def _pairs(value: object) -> abc.Iterable[abc.Sequence[object]]:
    """Of a dict, of pairs, or of "NAME=VALUE" as on the command line."""
    if isinstance(value, abc.Mapping):
        return value.items()
    if not isinstance(value, str | list | tuple):
        raise _Misfit
    given = [value] if isinstance(value, str) else value
    pairs = [each.split("=") if isinstance(each, str) else each for each in given]
    if not all(isinstance(each, list | tuple) and len(each) == 2 for each in pairs):
        raise _Misfit
    return pairs


def _describe(hint: Any) -> str:
    names = []
    for each in _members(hint):
        kind, parts = get_origin(each) or each, get_args(each)
        if kind is Annotated:
            least, most = parts[1].ge, parts[1].le
            names.append(f"{_NAMES[parts[0]]} from {least:,} " + ("up" if most is None else f"to {most:,}"))
        elif kind in _LISTS:
            names.append(f"a list, in which each is {_describe(parts[0])}")
        elif kind in (abc.Mapping, dict) and parts[1] not in (Any, object):
            names.append(f"a dict, in which each value is {_describe(parts[1])}")
        elif kind is Literal:
            names += map(repr, parts)
        elif kind is type:
            names.append(f"a subclass of {parts[0].__name__}")
        elif kind is not types.NoneType:
            names.append(_NAMES.get(kind) or f"a {kind.__name__}")
    *others, last = sorted(dict.fromkeys(names), key=lambda name: ", in which" in name)  # these go last
    return f"{', '.join(others)} or {last}" if others else last
