"""Keep what a mode has published to each player."""

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from fireteam.game.modes.participant import Participant
from fireteam.game.published import UNPUBLISHED, Published
from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Vec

MAX_NAMES = 256  # published to one player
MAX_PARTS = 10_000  # of one value, counting each member of a list or dict, and each character of a text
_MAX_DEPTH = 8


class Publications:
    def __init__(self, players: Sequence[Participant]) -> None:
        self._players = players
        self.by_player: tuple[Published, ...] = (UNPUBLISHED,) * len(players)  # a new one after any change

    def publish(self, audience: Iterable[Participant], values: Mapping[str, object]) -> None:
        """No two sides get the same object, so that a team can change nothing that another sees."""
        plain, told = self._plain(values), list(self.by_player)
        copies: dict[str, dict[str, Any]] = {}  # by side
        for player in audience:
            old = told[player.id]
            if all(name in old and _is_same(old[name], value) for name, value in plain.items()):
                continue
            if player.side not in copies:
                copies[player.side] = self._plain(plain) if copies else plain
            told[player.id] = Published(old | copies[player.side])
            if len(told[player.id]) > MAX_NAMES:
                raise ValueError(f"a mode may publish {MAX_NAMES} names. Put the values in a list or a dict")
        if copies:
            self.by_player = tuple(told)

    def _plain(self, values: Mapping[str, object]) -> dict[str, Any]:
        return {name: Freezer(name, self._players).freeze(value) for name, value in values.items()}


def _is_same(old: object, new: object) -> bool:
    return type(old) is type(new) and old == new


class Freezer:
    """Makes a copy of one value that is plain data and cannot change."""

    def __init__(self, name: str, players: Sequence[Participant] = ()) -> None:
        self._name, self._players, self._parts = name, players, 0

    def freeze(self, value: Any, depth: int = 0) -> Any:
        self._parts += len(value) if isinstance(value, str) else 1
        if self._parts > MAX_PARTS or depth > _MAX_DEPTH:
            limits = f"{MAX_PARTS:,} parts or characters, nested {_MAX_DEPTH} deep"
            raise ValueError(f"{self._name} is too large to publish: the limit is {limits}")
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, numbers.Real):
            if not abs(number := float(value)) < (2**63 if isinstance(value, int) else math.inf):
                raise ValueError(f"{self._name} holds {value!r}, which is no finite number of a usual size")
            return int(value) if isinstance(value, numbers.Integral) else number
        if self._players and type(value) is type(self._players[0]):
            return value.id
        if isinstance(value, Vec) or hasattr(value, "position"):
            return Vec(*map(float, as_point(value)))
        if isinstance(value, Mapping):
            return Published({self._key(key): self.freeze(each, depth + 1) for key, each in value.items()})
        if isinstance(value, Set):  # whose order would differ between processes
            return tuple(sorted((self.freeze(each, depth + 1) for each in value), key=_in_order))
        if isinstance(value, list | tuple | range):
            return tuple(self.freeze(each, depth + 1) for each in value)
        if hasattr(value, "tolist"):  # numpy's
            return self.freeze(value.tolist(), depth + 1)
        kinds = "numbers, text, positions, players, and lists and dicts of them"
        raise TypeError(f"{self._name} holds {value!r}, and a mode can publish only {kinds}")

    def _key(self, key: object) -> str | int:
        if not isinstance(plain := self.freeze(key), str | int):
            raise TypeError(f"{self._name} has the key {key!r}. Use text, a whole number or a player")
        return plain


def _in_order(value: object) -> tuple[float, str]:
    return (value, "") if isinstance(value, int | float) else (math.inf, repr(value))
