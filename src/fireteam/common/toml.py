"""Read a TOML file into a typed struct, with a line and a column for every complaint."""

import functools
import itertools
import math
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import inspect

from fireteam.common.errors import InputError, Place, choose
from fireteam.common.files import read_text
from fireteam.common.release import other_version
from fireteam.common.toml_places import KeyPath, find_places

MAX_BYTES = 1_000_000

T = TypeVar("T")

_TYPES_OF: dict[type, tuple[type[inspect.Type], ...]] = {
    str: (inspect.StrType, inspect.LiteralType),
    list: (inspect.CollectionType,),
    dict: (inspect.StructType, inspect.DictType),
}

_type_info: Callable[[Any], inspect.Type] = functools.cache(inspect.type_info)


class TomlFile:
    """A parsed file that remembers where each key and array element stands."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self.text = read_text(path, MAX_BYTES)
        self._places = find_places(self.text, self.name)
        try:
            self._data = tomllib.loads(self.text)
        except ValueError as error:
            raise self._syntax_error(str(error)) from None

    def place(self, *path: str | int) -> Place:
        """Where the value at `path` stands, or else the nearest thing that holds it."""
        keys = tuple(key.casefold() if isinstance(key, str) else key for key in path)
        while keys and keys not in self._places:
            keys = keys[:-1]
        return Place(self.name, *self._places.get(keys, (1, 1)))

    def check_version(self, what: str, version: int) -> None:
        """Before `read`, since a newer file may have keys that are unknown here."""
        for key, found in self._data.items():
            if key.casefold() == "version" and type(found) is int and found != version:
                raise other_version(what, found, version, self.place(key))

    def read(self, kind: type[T]) -> T:
        """The file as a `kind`. Keys and the words of a fixed set may be in any case."""
        data = self._tidy(self._data, _type_info(kind), ())
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError as error:
            path = _path_to(cause := _cause(error), data, kind)
            cause = cause.replace("Object missing required field", "missing key").replace(" | null", "")
            where = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)
            subject = f"{where[1:]}: " if where else ""
            raise InputError(subject + cause[0].lower() + cause[1:], self.place(*path)) from None

    def _tidy(self, value: Any, kind: inspect.Type | None, path: KeyPath) -> Any:
        if isinstance(value, float) and not math.isfinite(value):
            raise InputError(f"{value} is not a usable number", self.place(*path))
        if isinstance(kind, inspect.LiteralType) and isinstance(value, str):
            key = next(key for key in reversed(path) if isinstance(key, str))
            return choose(key, value, map(str, kind.values), self.place(*path))
        if isinstance(kind, inspect.UnionType):
            return self._tidy(value, _member_for(value, kind), path)
        if isinstance(value, list):
            item = getattr(kind, "item_type", None)
            return [self._tidy(each, item, (*path, index)) for index, each in enumerate(value)]
        if isinstance(value, dict) and isinstance(kind, inspect.StructType):
            return self._tidy_table(value, kind, path)
        if isinstance(value, dict):
            item = getattr(kind, "value_type", None)
            return {key: self._tidy(each, item, (*path, key)) for key, each in value.items()}
        return value

    def _tidy_table(self, table: dict[str, Any], kind: inspect.StructType, path: KeyPath) -> dict[str, Any]:
        fields = {field.encode_name: field.type for field in kind.fields}
        tidy: dict[str, Any] = {}
        for key, value in table.items():
            name = key if key in fields else choose("key", key, fields, self.place(*path, key))
            if name in tidy:
                cause = f"{name!r} is given twice, the second time as {key!r}"
                raise InputError(cause, self.place(*path, key))
            tidy[name] = self._tidy(value, fields[name], (*path, key))
        return tidy

    def _syntax_error(self, message: str) -> InputError:
        cause, where = message.rsplit(" (at ", 1) if " (at " in message else (message, "")
        numbers = [int(number) for number in re.findall(r"\d+", where)] or [self.text.count("\n") + 1, 1]
        line, column = numbers
        found = self.text.split("\n")[line - 1][column - 1 : column]
        # A word processor's quotes, dashes and spaces look like the plain ones.
        cure = "" if found.isascii() else f"Retype the {unicodedata.name(found, 'character').lower()} there"
        cause = f"not valid TOML: {cause[0].lower()}{cause[1:]}"
        return InputError(cause, Place(self.name, line, column), cure)


def _member_for(value: Any, union: inspect.UnionType) -> inspect.Type | None:
    """The type of a union by which to tidy a value. Free text goes before fixed words."""
    wanted = _TYPES_OF.get(type(value), ())
    return next((member for kind in wanted for member in union.types if isinstance(member, kind)), None)


def _cause(error: msgspec.ValidationError) -> str:
    """Without msgspec's path, which leaves out the keys of free tables."""
    return str(error).partition(" - at `$")[0]


def _path_to(cause: str, value: Any, kind: Any) -> KeyPath:
    """The path to the innermost part of a value that fails for this cause by itself."""
    for key, part_kind in _parts(value, kind):
        try:
            msgspec.convert(value[key], part_kind)
        except msgspec.ValidationError as error:
            if _cause(error) == cause:
                return (key, *_path_to(cause, value[key], part_kind))
    return ()


def _parts(value: Any, kind: Any) -> Iterator[tuple[str | int, Any]]:
    """Each key or index of a value, with the type that belongs there."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (list, tuple) and isinstance(value, list):
        yield from zip(range(len(value)), itertools.cycle(each for each in inner if each is not ...))
    elif origin is dict and isinstance(value, dict):
        yield from ((key, inner[1]) for key in value)
    elif hasattr(kind, "__struct_fields__") and not origin and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
        yield from ((key, fields[key]) for key in value)
    elif origin not in (list, tuple, dict):  # a union, or a type with limits
        for member in inner:
            yield from _parts(value, member)
