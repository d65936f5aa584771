"""Read a file of samples, whether a collection wrote it or a person did."""

import re
from array import array
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.bots.model_file import MAX_NETWORKS
from fireteam.bots.situation import INPUTS
from fireteam.bots.weapons import Choice
from fireteam.common.errors import InputError, Place, choose
from fireteam.neural.kernels import Floats
from fireteam.training.sample_log import VERSION
from fireteam.training.table import Table, plain_name

MAX_BYTES = 1_000_000_000

_NUMBERS = (*INPUTS, "seconds", "damage", "self_damage")
_LABELS = ("version", "game", "match", "weapon", "mode")
_NEEDED = ("weapon", "distance", "damage")
_SIGNED = ("height",)
_LARGEST = 1e9


class Shots(NamedTuple):
    """One fire mode's samples, in the order of the file. A column that the file lacks is zero."""

    situations: Floats  # a column for each of INPUTS
    seconds: Floats
    damage: Floats
    self_damage: Floats
    matches: NDArray[np.int64]  # numbered as they first appear

    def where(self, mask: NDArray[np.bool_]) -> "Shots":
        return Shots._make(column[mask] for column in self)


class Samples(NamedTuple):
    file: str
    game: str  # empty if the file does not say
    columns: Collection[str]
    shots: dict[Choice, Shots]

    def require(self, *columns: str) -> None:
        if missing := [name for name in columns if name not in self.columns]:
            raise InputError(
                f"there is no column {missing[0]}", Place(self.file), f"It needs {', '.join(columns)}"
            )


def read_samples(path: Path) -> Samples:
    table = Table(path, MAX_BYTES, _LABELS, _NUMBERS, _NEEDED)
    present = [name for name in _NUMBERS if name in table.columns]
    values: dict[Choice, array[float]] = {}
    groups: dict[Choice, array[int]] = {}
    games: set[str] = set()
    matches: dict[str, int] = {}
    known: dict[tuple[str, ...], Choice] = {}
    for (version, game, match, weapon, mode), numbers in _checked(table, present):
        if (choice := known.get(labels := (version, game, weapon, mode))) is None:
            choice = known[labels] = _read_labels(table.place, games, *labels)
            values.setdefault(choice, array("f"))
            groups.setdefault(choice, array("q"))
            if len(values) > MAX_NETWORKS:
                raise InputError(f"there are more than {MAX_NETWORKS} weapons and modes", table.place)
        values[choice].extend(numbers)
        groups[choice].append(matches.setdefault(match.strip(), len(matches)))
    if not values:
        raise InputError("the file has no samples", Place(str(path)), "Run `fireteam weapons collect`")
    shots = {choice: _as_shots(values.pop(choice), groups[choice], present) for choice in sorted(values)}
    return Samples(str(path), next(iter(games), ""), table.columns.keys(), shots)


def _checked(table: Table, names: list[str]) -> Iterator[tuple[list[str], list[float]]]:
    lows = [-_LARGEST if name in _SIGNED else 0.0 for name in names]
    for labels, numbers in table:
        for name, low, number in zip(names, lows, numbers, strict=True):
            if not low <= number <= _LARGEST:
                cause = f"{name} is {'NaN' if number != number else f'{number:g}'}"
                raise InputError(
                    cause, table.place, f"Give a number from {low:,.0f} to {_LARGEST:,.0f}, or delete the row"
                )
        yield labels, numbers


def _read_labels(place: Place, games: set[str], version: str, game: str, weapon: str, mode: str) -> Choice:
    if not re.fullmatch(rf"\s*({VERSION}([.,]0*)?)?\s*", version):
        cause = f"the samples are of version {version}, and this Fireteam reads version {VERSION}"
        raise InputError(cause, place, "Upgrade Fireteam")
    games.update(filter(None, [plain_name(game)]))
    if len(games) > 1:
        raise InputError(
            f"the samples are from {' and '.join(sorted(games))}", place, "Keep a file for each game"
        )
    if not plain_name(weapon):
        raise InputError("the row names no weapon", place, "Fill it in, or delete the row")
    mode = choose("mode", mode.strip() or "primary", ("primary", "secondary"), place)
    return Choice(plain_name(weapon), mode == "secondary")


def _as_shots(values: "array[float]", matches: "array[int]", present: list[str]) -> Shots:
    full = np.zeros((len(matches), len(_NUMBERS)), np.float32)
    full[:, [_NUMBERS.index(name) for name in present]] = np.reshape(values, (-1, len(present)))
    return Shots(full[:, : len(INPUTS)], full[:, -3], full[:, -2], full[:, -1], np.array(matches, np.int64))
