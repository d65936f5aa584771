"""Lines to typed messages and commands, and back. Reading is tolerant and writing is strict."""

import functools
import re
import typing
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, NamedTuple

from fireteam.worlds.gamebots.protocol import commands, messages, values
from fireteam.worlds.gamebots.protocol.values import Command, Kind, Line, Message

LONGEST_LINE = 16_384  # bytes; a weapon's ITC, the longest that the game sends, is about 3,000
MOST_KEYS = 32  # in a command, as the game's server reads no more

_ATTRIBUTE = re.compile(r"\{([^ }]*) ?([^}]*)\}")


class LineTooLong(ValueError):
    pass


class Splitter:
    """Whole lines out of a stream that TCP cuts anywhere.

    A line ends at CR, as it does for the game's server, which lets a lone LF through in a player's name.
    """

    def __init__(self) -> None:
        self._rest = ""

    def feed(self, data: bytes) -> list[str]:
        """The lines that `data` completes, but for empty ones. After `LineTooLong`, drop the connection."""
        *lines, self._rest = (self._rest + data.decode("latin-1")).split("\r")
        if max(len(self._rest), max(map(len, lines), default=0)) > LONGEST_LINE:
            self._rest = ""
            raise LineTooLong(f"a line is longer than {LONGEST_LINE} bytes")
        return [line for raw in lines if (line := raw.lstrip("\n"))]


class _Field(NamedTuple):
    key: str
    name: str
    kind: Kind


@functools.cache
def _fields(line: type[Line]) -> tuple[_Field, ...]:
    kinds = values.MESSAGE_KINDS if line.from_server else values.COMMAND_KINDS
    hints = typing.get_type_hints(line, include_extras=True)
    return tuple(
        _Field(key, name, kinds[typing.get_args(hints[name])[0]])
        for key, name in zip(line.__struct_encode_fields__, line.__struct_fields__, strict=True)
    )


_Readers = dict[str, tuple[str, Callable[[str], Any], Any]]


def _table(module: ModuleType, base: type[Line]) -> dict[str, tuple[Any, _Readers]]:
    """By name: the class, and by key (as spelled, and in lower case) its field, reader and zero."""
    table = {}
    for name, line in vars(module).items():
        if isinstance(line, type) and issubclass(line, base) and line is not base:
            exact = {key: (field, kind.read, kind.zero) for key, field, kind in _fields(line)}
            table[name] = line, exact | {key.lower(): reader for key, reader in exact.items()}
    return table


_MESSAGES = _table(messages, Message)
_COMMANDS = _table(commands, Command)


def read_message(line: str) -> Message | None:
    """None for an unknown message. Unknown and malformed attributes are left out."""
    name = line.partition(" ")[0]
    known = _MESSAGES.get(name) or _MESSAGES.get(name.upper())
    if known is None:
        return None
    make, readers = known
    message: Message = make()
    # Backwards, so that the first of a repeated key wins. Stopping at the last brace keeps the search linear.
    for key, text in reversed(_ATTRIBUTE.findall(line, 0, line.rfind("}") + 1)):
        if reader := readers.get(key) or readers.get(key.lower()):
            try:
                setattr(message, reader[0], reader[1](text))
            except ValueError:
                continue
    return message


def read_command(line: str) -> Command | None:
    """None for an unknown command. As in the game, a malformed value is 0 or false, and CONF minds case."""
    known = _COMMANDS.get(line.partition(" ")[0].upper())
    if known is None:
        return None
    make, readers = known
    command: Command = make()
    for key, text in reversed(_ATTRIBUTE.findall(line, 0, line.rfind("}") + 1)[:MOST_KEYS]):
        if make is commands.CONF and key not in make.__struct_encode_fields__:
            continue
        if reader := readers.get(key.lower()):
            field, read, zero = reader
            try:
                setattr(command, field, read(text))
            except ValueError:
                setattr(command, field, zero)
    return command


def write(line: Line) -> str:
    """Without its ending. No text can break out of its attribute; NaN or a vast number is a ValueError."""
    parts = [type(line).__name__]
    for key, name, kind in _fields(type(line)):
        if (value := getattr(line, name)) is not None:
            parts.append(f"{{{key} {kind.write(value)}}}")
    return " ".join(parts)


def encode(lines: Iterable[Line]) -> bytes:
    """What to send. Neither the game nor Pogamut takes any ending but CR LF."""
    return "".join([write(line) + "\r\n" for line in lines]).encode("latin-1", "replace")
