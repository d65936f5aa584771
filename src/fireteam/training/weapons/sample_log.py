"""The sample file of a collection under way. It grows by a match at a time, and is all the state there is."""

import csv
import io
import os
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from fireteam.bots.combat.model_inputs import INPUTS
from fireteam.bots.combat.weapons import Choice
from fireteam.common.errors import InputError, Place
from fireteam.common.files import write_file
from fireteam.training.weapons.drill import Shot

VERSION = 1

_COLUMNS = (
    *("version", "game", "map", "enemy", "match", "weapon", "mode"),
    *INPUTS,
    *("seconds", "damage", "self_damage", "hit"),
)
_HEADER = ",".join(_COLUMNS) + "\n"
_AFRESH = "Choose another name, or pass --force to start afresh"


class SampleLog:
    def __init__(
        self,
        path: Path,
        game: str,
        enemy: str,
        maps: Collection[str],
        skills: Collection[int],
        *,
        force: bool,
    ) -> None:
        self._path, self._game, self._enemy = path, _as_text(game), _as_text(enemy)
        self.shots: Counter[Choice] = Counter()
        self.hits: Counter[Choice] = Counter()
        self.next_match = 0
        if force or not os.path.exists(path):
            write_file(path, _HEADER)
            return
        expected: dict[str, Collection[object]]
        expected = dict(version=[VERSION], game=[game], enemy=[enemy], map=maps, skill=skills)
        try:
            self._resume({key: {_as_text(str(each)) for each in values} for key, values in expected.items()})
        except OSError as error:
            raise InputError(f"cannot go on with the file ({error.strerror})", Place(str(path))) from None

    def add(self, match: int, map_name: str, shots: Iterable[Shot]) -> None:
        text = io.StringIO()
        start = (VERSION, self._game, _as_text(map_name), self._enemy, match)
        csv.writer(text, lineterminator="\n").writerows((*start, *_cells(shot)) for shot in shots)
        try:
            with self._path.open("ab") as file:
                file.write(text.getvalue().encode())
        except OSError as error:
            cure = "The same command goes on from here"
            raise InputError(f"cannot write the file ({error.strerror})", self._at(0), cure) from None
        self.next_match = match + 1

    def _resume(self, expected: dict[str, set[str]]) -> None:
        with self._path.open("rb") as file:
            if file.readline(len(_HEADER)) != _HEADER.encode():
                raise InputError("the file exists, and is not as a collection left it", self._at(0), _AFRESH)
            whole = file.tell()
            for number, line in enumerate(file, 2):
                if not line.endswith(b"\n"):
                    break
                self._count(line, number, expected)
                whole += len(line)
        os.truncate(self._path, whole)  # a crash may have cut the last row short

    def _count(self, line: bytes, number: int, expected: dict[str, set[str]]) -> None:
        try:
            row = dict(zip(_COLUMNS, next(csv.reader([line.decode()])), strict=True))
            self.next_match = max(self.next_match, int(row["match"]) + 1)
        except (ValueError, csv.Error):
            raise InputError("the row is not as a collection left it", self._at(number), _AFRESH) from None
        for key, values in expected.items():
            if row[key] not in values:
                cause = f"these samples have the {key} {row[key]}, not {' or '.join(sorted(values))}"
                raise InputError(cause, self._at(number), _AFRESH)
        choice = Choice(row["weapon"], row["mode"] == "secondary")
        self.shots[choice] += 1
        self.hits[choice] += row["hit"] == "1"

    def _at(self, line: int) -> Place:
        return Place(str(self._path), line)


def _cells(shot: Shot) -> tuple[object, ...]:
    distance, angle, *rest = shot.situation
    return (
        shot.choice.weapon,
        "secondary" if shot.choice.secondary else "primary",
        round(distance),
        f"{angle:.2f}",
        *map(round, rest),
        *(f"{value:.4g}" for value in (shot.seconds, shot.damage, shot.self_damage)),
        int(shot.damage > 0),
    )


def _as_text(name: str) -> str:
    """So that a spreadsheet does not take it for a formula, and it stays on its line."""
    name = " ".join(name.split())
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
