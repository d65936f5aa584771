"""Read a file of samples, whether a collection wrote it or a person did."""

import re
from array import array
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.bots.combat.model_file import MAX_NETWORKS
from fireteam.bots.combat.model_inputs import INPUTS
from fireteam.bots.combat.weapons import Choice
from fireteam.common.errors import InputError, Place, choose
from fireteam.common.release import other_version
from fireteam.neural.kernels import Floats
from fireteam.neural.model_files import MAX_NAME
from fireteam.training.weapons.csv_table import Table, plain_name
from fireteam.training.weapons.games import check_choice
from fireteam.training.weapons.sample_log import VERSION

MAX_BYTES = 1_000_000_000

_NUMBERS = (*INPUTS, "seconds", "damage", "self_damage")
_LABELS = ("version", "game", "match", "weapon", "mode")
_NEEDED = ("weapon", "distance", "damage")
_LARGEST = 1e6  # which keeps a model's own numbers within what its file allows
_SPANS = {"height": (-_LARGEST, _LARGEST), "angle": (0.0, 3.2)}  # π, rounded up; so degrees are refused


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
            cure = f"It needs {', '.join(columns)}"
            raise InputError(f"there is no column {missing[0]}", Place(self.file), cure)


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
    spans = [_SPANS.get(name, (0.0, _LARGEST)) for name in names]
    for labels, numbers in table:
        for name, (low, high), number in zip(names, spans, numbers, strict=True):
            if not low <= number <= high:
                cause = f"{name} is {'NaN' if number != number else f'{number:g}'}"
                span = "radians from 0 to 3.14" if name == "angle" else f"from {low:,.0f} to {high:,.0f}"
                raise InputError(cause, table.place, f"Give {span}, or delete the row")
        yield labels, numbers


def _read_labels(place: Place, games: set[str], version: str, game: str, weapon: str, mode: str) -> Choice:
    if not re.fullmatch(rf"\s*({VERSION}([.,]0*)?)?\s*", version):
        if not re.fullmatch(r"\s*\d{1,9}([.,]\d*)?\s*", version):
            cure = f"Write {VERSION}, or delete the row"
            raise InputError(f"{version[:40]!r} is not a version", place, cure)
        raise other_version("file of samples", version, VERSION, place)
    games.update(filter(None, [plain_name(game)]))
    if len(games) > 1:
        cure = "Keep a file for each game"
        raise InputError(f"the samples are from {' and '.join(sorted(games))}", place, cure)
    if not plain_name(weapon):
        raise InputError("the row names no weapon", place, "Fill it in, or delete the row")
    if max(len(plain_name(weapon)), len(plain_name(game))) > MAX_NAME:
        raise InputError(f"a name is over the limit of {MAX_NAME} characters", place, "Shorten it")
    mode = choose("mode", mode.strip() or "primary", ("primary", "secondary"), place)
    choice = Choice(plain_name(weapon), mode == "secondary")
    check_choice(plain_name(game), choice, place)
    return choice


def _as_shots(values: "array[float]", matches: "array[int]", present: list[str]) -> Shots:
    full = np.zeros((len(matches), len(_NUMBERS)), np.float32)
    full[:, [_NUMBERS.index(name) for name in present]] = np.reshape(values, (-1, len(present)))
    return Shots(full[:, : len(INPUTS)], full[:, -3], full[:, -2], full[:, -1], np.array(matches, np.int64))
