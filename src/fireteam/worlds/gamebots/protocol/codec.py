"""Lines to typed messages and commands, and back. Reading is tolerant and writing is strict."""

import contextlib
import itertools
import re
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType, ModuleType
from typing import Any, NamedTuple, get_args

from fireteam.worlds.gamebots.protocol import commands, messages, values
from fireteam.worlds.gamebots.protocol.values import Command, Kind, Line, Message

LONGEST_LINE = 16_384  # bytes; a weapon's ITC, the longest that the game sends, is about 3,000
MOST_KEYS = 32  # in a command, as the game's server reads no more
NUMBERED = "0 1 2"  # the key of a list whose entries are attributes, each with its number for a key

_ATTRIBUTE = re.compile(r"\{([^ }]*) ?([^}]*)\}")
_NESTED_ATTRIBUTE = re.compile(r"\{([^ {}]*+) ?+((?:[^{}]++|\{[^{}]*+\})*+)\}")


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


class Field(NamedTuple):
    key: str
    name: str
    kind: Kind


class Form(NamedTuple):
    """A line as one dialect writes it."""

    line: type[Line]
    fields: tuple[Field, ...]


def form(line: type[Line], names: str | None = None, **renamed: str) -> Form:
    """With the attributes in `names`, or all. Those in `renamed` follow, each under another key."""
    kinds = values.MESSAGE_KINDS if line.from_server else values.COMMAND_KINDS
    hints = typing.get_type_hints(line, include_extras=True)
    keys = dict(zip(line.__struct_fields__, line.__struct_encode_fields__, strict=True))
    keys = (keys if names is None else {name: keys[name] for name in names.split()}) | renamed
    return Form(line, tuple(Field(key, name, kinds[get_args(hints[name])[0]]) for name, key in keys.items()))


_Readers = dict[str, tuple[str, Callable[[str], Any], Any]]  # by key, as spelled and in lower case


class Dialect:
    """Which lines a version of the protocol has, and how it spells them.

    `kinds` is for keys that it writes in a way of its own, `nested` says that a value may hold attributes,
    and `bare_ending` follows the type of a line that has none.
    """

    def __init__(
        self,
        name: str,
        forms: Iterable[Form],
        kinds: Mapping[str, Kind] = MappingProxyType({}),
        nested: bool = False,
        bare_ending: str = "",
    ) -> None:
        self.name, self._bare_ending = name, bare_ending
        self._attribute = _NESTED_ATTRIBUTE if nested else _ATTRIBUTE
        self.forms: dict[tuple[bool, str], Form] = {}  # by whether a server sends it, and its type
        self._readers: dict[tuple[bool, str], tuple[Any, _Readers]] = {}
        for line, usual in forms:
            fields = tuple(field._replace(kind=kinds.get(field.key, field.kind)) for field in usual)
            exact = {key: (field, kind.read, kind.zero) for key, field, kind in fields}
            lower = {key.lower(): reader for key, reader in exact.items()}
            self.forms[line.from_server, line.__name__] = Form(line, fields)
            self._readers[line.from_server, line.__name__] = line, exact | lower

    def read_message(self, line: str) -> Message | None:
        """None for an unknown message. Unknown and malformed attributes are left out."""
        name = line.partition(" ")[0]
        known = self._readers.get((True, name)) or self._readers.get((True, name.upper()))
        if known is None:
            return None
        make, readers = known
        message: Message = make()
        # Backwards, so that the first of a repeated key wins. Stopping at the last brace keeps it linear.
        attributes = self._attribute.findall(line, 0, line.rfind("}") + 1)[::-1]
        for key, text in attributes:
            if reader := readers.get(key) or readers.get(key.lower()):
                try:
                    setattr(message, reader[0], reader[1](text))
                except ValueError:
                    continue
        if NUMBERED in readers:
            field, read, _ = readers[NUMBERED]
            setattr(message, field, list(_read_numbered(dict(attributes), read)) or None)
        return message

    def read_command(self, line: str) -> Command | None:
        """None for an unknown one. As in the game, a malformed value is 0 or false, and CONF minds case."""
        known = self._readers.get((False, line.partition(" ")[0].upper()))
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

    def write(self, line: Line) -> str:
        """Without its ending, and empty if the dialect has no such line.

        No text can break out of its attribute; NaN or a vast number is a ValueError.
        """
        parts = [type(line).__name__]
        if (known := self.forms.get((line.from_server, parts[0]))) is None:
            return ""
        for key, name, kind in known.fields:
            if (value := getattr(line, name, None)) is None:
                continue
            if key is NUMBERED:
                parts += (f"{{{number} {kind.write(each)}}}" for number, each in enumerate(value))
            else:
                parts.append(f"{{{key} {kind.write(value)}}}")
        return " ".join(parts) if len(parts) > 1 else parts[0] + self._bare_ending

    def encode(self, lines: Iterable[Line]) -> bytes:
        """What to send. Neither the game nor Pogamut takes any ending but CR LF."""
        texts = [text + "\r\n" for text in map(self.write, lines) if text]
        return "".join(texts).encode("latin-1", "replace")


def _read_numbered(attributes: Mapping[str, str], read: Callable[[str], Any]) -> Iterator[Any]:
    """Up to the first that is missing or malformed."""
    with contextlib.suppress(KeyError, ValueError):
        for number in itertools.count():
            yield read(attributes[str(number)])


def _whole_lines(module: ModuleType, base: type[Line]) -> list[Form]:
    classes = (each for each in vars(module).values() if isinstance(each, type))
    return [form(line) for line in classes if issubclass(line, base) and line is not base]


UT2004 = Dialect("GameBots2004", [*_whole_lines(messages, Message), *_whole_lines(commands, Command)])
read_message, read_command = UT2004.read_message, UT2004.read_command
write, encode = UT2004.write, UT2004.encode
