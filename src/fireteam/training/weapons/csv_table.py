"""Read a CSV file of labels and numbers as people and spreadsheets save it."""

import csv
import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_text

_SEPARATORS = ",;\t| "
_TITLE_LINES = 50  # that may stand above the header
_SURVEYED_ROWS = 2_000  # that show which mark is the decimal one
_LONGEST_LINE = 100_000  # characters
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+(?!\d)([^\{mark}]\d*)?") for mark in ".,"}
_TYPED = str.maketrans(
    {"\N{MINUS SIGN}": "-", "\N{EN DASH}": "-", "'": "", "\N{RIGHT SINGLE QUOTATION MARK}": ""}
)


def plain_name(text: str) -> str:
    """ "Self damage" and "self-damage" are both self_damage."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


class Table:
    """Going through it gives each row's labels, empty for a missing column, and the numbers that it has."""

    def __init__(
        self, path: Path, max_bytes: int, labels: Sequence[str], numbers: Sequence[str], needed: Sequence[str]
    ) -> None:
        self._file, self._text, self._line = str(path), read_text(path, max_bytes), 0
        self._separator, self._header_line, self._header = self._find_header(needed)
        known = (*labels, *numbers)
        for name in known:
            if self._header.count(name) > 1:
                raise InputError(f"there are two columns {name}", self.place, "Delete one")
        self.columns = {name: self._header.index(name) for name in known if name in self._header}
        self._labels = [self.columns.get(name, -1) for name in labels]
        self._numbers = [self.columns[name] for name in numbers if name in self.columns]
        self._decimal = self._find_decimal_mark()

    @property
    def place(self) -> Place:
        """Of the row last read."""
        return Place(self._file, self._line)

    def __iter__(self) -> Iterator[tuple[list[str], list[float]]]:
        for row in self._rows():
            try:
                read = self._tidy_number if self._decimal == "," else float
                numbers = [read(row[index]) for index in self._numbers]
            except ValueError:
                if [plain_name(cell) for cell in row[: len(self._header)]] == self._header:
                    continue  # where two files were joined
                numbers = [self._number(row, index) for index in self._numbers]
            yield [row[index] for index in self._labels], numbers

    def _lines(self) -> Iterator[str]:
        for number, found in enumerate(re.finditer(r".*\n|.+", self._text), 1):
            self._line = number
            if found.end() - found.start() > _LONGEST_LINE:
                raise InputError(f"the line is over the limit of {_LONGEST_LINE:,} characters", self.place)
            yield found[0]

    def _rows(self) -> Iterator[list[str]]:
        """Each ends with a spare empty cell, for the columns that are missing."""
        width, lines = len(self._header), itertools.islice(self._lines(), self._header_line, None)
        try:
            for row in csv.reader(lines, delimiter=self._separator, skipinitialspace=True):
                if not any(map(str.strip, row)) or row[0].startswith("#"):
                    continue
                if len(row) < width or any(map(str.strip, row[width:])):
                    cause = f"the row has {len(row)} cells, and the header {width}"
                    commas = "Numbers with commas need quotes, or semicolons between them"
                    raise InputError(cause, self.place, "Mend or delete it" if len(row) < width else commas)
                row.append("")
                yield row
        except csv.Error as error:
            raise InputError(f"not valid CSV: {error}", self.place, "Look for an unclosed quote") from None

    def _find_header(self, needed: Sequence[str]) -> tuple[str, int, list[str]]:
        fewest, place = list(needed), Place(self._file)
        for line in itertools.islice(self._lines(), _TITLE_LINES):
            for separator in _SEPARATORS:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                names = [plain_name(cell) for cell in cells]
                missing = [name for name in needed if name not in names]
                if not missing:
                    while not names[-1]:
                        names.pop()
                    return separator, self._line, names
                if len(missing) < len(fewest):
                    fewest, place = missing, self.place
        cure = f"A header row must name {', '.join(needed)}"
        raise InputError(f"there is no column {fewest[0]}", place, cure)

    def _find_decimal_mark(self) -> str:
        """The one that stands where it cannot mark thousands. Empty if neither does."""
        for row in itertools.islice(self._rows(), _SURVEYED_ROWS):
            for cell in (row[index].strip() for index in self._numbers):
                found = re.fullmatch(r"[-+\d.,]*([.,])\d+", cell)
                if found and not _GROUPED[found[1]].fullmatch(cell):
                    return found[1]
        return ""

    def _tidy_number(self, cell: str) -> float:
        text = "".join(cell.translate(_TYPED).split())
        thousands = "." if self._decimal == "," else ","
        if _GROUPED[thousands].fullmatch(text):
            if not self._decimal:
                raise ValueError("its comma may mark decimals or thousands")
            text = text.replace(thousands, "")
        return float(text.replace(",", "."))

    def _number(self, row: list[str], index: int) -> float:
        try:
            return self._tidy_number(row[index])
        except ValueError as error:
            name, cell = self._header[index], row[index].strip()
            why = str(error) if "comma" in str(error) else "it is not a number"
            cause = f"{name} is {cell[:40]!r}, and {why}" if cell else f"{name} is empty"
            cure = "Write a plain number such as 1234.5, or delete the row"
            raise InputError(cause, self.place, cure) from None
