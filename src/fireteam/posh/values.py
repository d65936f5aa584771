"""The values that a plan can write, and how they are spelt."""

import enum
from dataclasses import dataclass
from typing import NamedTuple


def fold(name: str) -> str:
    """What is left of a name without its package, case, underscores and hyphens."""
    return name.rpartition(".")[2].lstrip("$").replace("_", "").replace("-", "").lower()


@dataclass(frozen=True, slots=True, eq=False)
class EnumValue:
    """An enum literal such as `'game.Team.RED`. It also equals a Python enum member named `RED`."""

    name: str

    def __eq__(self, other: object) -> bool:
        if isinstance(other, enum.Enum):
            return fold(self.name) == fold(other.name)
        return isinstance(other, EnumValue) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


class Variable(NamedTuple):
    """A use of a variable. The name includes its `$`."""

    name: str


Value = bool | int | float | str | EnumValue | None

ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", '"': '"', "\\": "\\"}
_ESCAPED = {character: "\\" + letter for letter, character in ESCAPES.items()}


def spell(value: object) -> str:
    """The value as a plan writes it."""
    match value:
        case None:
            return "nil"
        case bool():
            return "true" if value else "false"
        case EnumValue() | enum.Enum():
            return "'" + value.name
        case Variable():
            return value.name
        case str():
            return '"' + "".join(map(_spell_character, value)) + '"'
        case float() if "." not in repr(value):
            return repr(value).replace("e", ".0e")  # the grammar wants a point before an exponent
    return repr(value)


def _spell_character(character: str) -> str:
    if character in _ESCAPED:
        return _ESCAPED[character]
    return character if character.isprintable() or ord(character) > 0xFFFF else f"\\u{ord(character):04x}"
