"""The types of attribute, and how each is read and written."""

import re
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import Struct

from fireteam.geometry.places import FAR
from fireteam.geometry.vec import Vec

Id = Annotated[str, "id"]
NOBODY = "None"  # the id to write for no object; it is read as None
LARGEST = 2.0**31  # the game's numbers have 32 bits; anything larger is malformed


class Rotator(NamedTuple):
    """65536 is a full turn."""

    pitch: int
    yaw: int
    roll: int = 0


class Waypoint(NamedTuple):
    id: str
    location: Vec


class Line(Struct, rename="pascal", gc=False):
    """A class is named as its line is on the wire. An attribute that is None is absent from the line."""

    from_server: ClassVar[bool]


class Message(Line):
    from_server: ClassVar[bool] = True


class Command(Line):
    from_server: ClassVar[bool] = False


class Kind(NamedTuple):
    read: Callable[[str], Any]  # raises ValueError if the text is malformed
    write: Callable[[Any], str]
    zero: Any  # what the game's server makes of malformed text


_TRUTHS = {"True": True, "False": False, "true": True, "false": False, "1": True, "0": False}
_NOT_IN_TEXT = re.compile(r"[^ -z|~]")
_NOT_IN_ID = re.compile(r"[^A-Za-z0-9_.-]")
_FRAMING = re.compile(r"[{}\x00-\x1f]")
_PAIR = re.compile(r"\{([^ {}]++) ([^{}]*+)\}")
_new = tuple.__new__  # a third of the cost of a named tuple's own constructor


def _read_float(text: str) -> float:
    if -LARGEST <= (number := float(text)) <= LARGEST:
        return number
    raise ValueError(text)


def _read_int(text: str) -> int:
    return int(_read_float(text))


def _read_bool(text: str) -> bool:
    truth = _TRUTHS.get(text)
    if truth is None and (truth := _TRUTHS.get(text.strip().lower())) is None:
        raise ValueError(text)
    return truth


def _read_vector(text: str, limit: float = FAR - 1) -> Vec:
    """The usual limit is that of a place which a bot can use."""
    parts = text.split(",")
    first, second, third = parts if len(parts) == 3 else text.split()
    x, y, z = float(first), float(second), float(third)
    if abs(x) + abs(y) + abs(z) <= limit:
        return _new(Vec, (x, y, z))
    raise ValueError(text)


def _read_rotator(text: str) -> Rotator:
    pitch, yaw, roll = _read_vector(text, LARGEST)
    return _new(Rotator, (int(pitch), int(yaw), int(roll)))


def _read_id(text: str) -> str | None:
    return None if text == NOBODY else text


def _bounded(number: float) -> float:
    if -LARGEST <= number <= LARGEST:
        return number
    raise ValueError(f"{number} cannot be sent over GameBots")


def _write_float(number: float) -> str:
    return f"{_bounded(number):z.2f}"


def _write_int(number: float) -> str:
    return str(round(_bounded(number)))


def _write_vector(vector: Vec) -> str:
    x, y, z = vector
    _bounded(abs(x) + abs(y) + abs(z))
    return f"{x:z.2f},{y:z.2f},{z:z.2f}"


def _write_rotator(rotator: Rotator) -> str:
    return ",".join(map(_write_int, rotator))


def clean_text(text: str) -> str:
    """There is no escaping, so braces, line breaks and all else beyond printable ASCII become `_`."""
    return _NOT_IN_TEXT.sub("_", text)


def clean_id(text: str) -> str:
    """Pogamut reads no other characters in an id."""
    return _NOT_IN_ID.sub("_", text)


def _echo_id(text: str) -> str:
    """A command names an object as the server did, however odd the map's name."""
    return _FRAMING.sub("_", text)


def _read_waypoint(text: str) -> Waypoint:
    id, _, location = text.partition(" ")
    return Waypoint(id, _read_vector(location))


def _write_waypoint(point: Waypoint) -> str:
    return f"{clean_id(point.id)} {_write_vector(point.location)}"


def _table_of(read: Callable[[str], Any], write: Callable[[Any], str]) -> Kind:
    """Attributes within an attribute, by id."""
    return Kind(
        lambda text: {id: read(value) for id, value in _PAIR.findall(text)},
        lambda table: " ".join(f"{{{clean_id(id)} {write(value)}}}" for id, value in table.items()),
        None,
    )


DIGIT = Kind(_read_bool, lambda truth: "1" if truth else "0", False)
MESSAGE_KINDS: dict[Any, Kind] = {
    str: Kind(str, clean_text, ""),
    Id: Kind(_read_id, clean_id, None),
    int: Kind(_read_int, _write_int, 0),
    float: Kind(_read_float, _write_float, 0.0),
    bool: Kind(_read_bool, lambda truth: "True" if truth else "False", False),
    Vec: Kind(_read_vector, _write_vector, Vec(0.0, 0.0, 0.0)),
    Rotator: Kind(_read_rotator, _write_rotator, Rotator(0, 0, 0)),
    dict[str, float]: _table_of(_read_float, _write_float),
    dict[str, int]: _table_of(_read_int, _write_int),
    list[Waypoint]: Kind(_read_waypoint, _write_waypoint, None),  # of each entry
}
COMMAND_KINDS = MESSAGE_KINDS | {Id: Kind(_read_id, _echo_id, None)}
