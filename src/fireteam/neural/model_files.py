"""What the JSON files of all models share: a label, bounded numbers, and errors that name the place."""

import re
import textwrap
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike

from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_text
from fireteam.common.release import other_version

MAX_BYTES = 5_000_000
MAX_NAME = 64  # characters
NARROWEST = 0.001  # of a scale, which is divided by; also the lowest start of a logarithmic one

Number = Annotated[float, Meta(ge=-1e12, le=1e12)]
Count = Annotated[int, Meta(ge=0, le=10**12)]
Name = Annotated[str, Meta(max_length=MAX_NAME, pattern=r"^\w*\Z")]  # since errors print it
Units = Annotated[list[list[Number]], Meta(min_length=1, max_length=1024)]

M = TypeVar("M")


class Format(NamedTuple):
    kind: str  # as in "weapon model"
    version: int
    remake: str  # how to make one

    @property
    def label(self) -> str:
        return f"fireteam {self.kind}"


class Label(msgspec.Struct):
    """What is read of a file first, since another version may have other fields."""

    format: str = ""
    version: int = 0


def read_model_file(path: Path, format: Format, model: type[M]) -> M:
    text, place = read_text(path, MAX_BYTES), Place(str(path))
    try:
        label = msgspec.json.decode(text, type=Label)
        if label.format != format.label:
            raise InputError(f"this is not a {format.kind}", place, format.remake)
        if label.version != format.version:
            raise other_version("model", label.version, format.version, place)
        return msgspec.json.decode(text, type=model)
    except (msgspec.DecodeError, RecursionError) as error:
        if found := re.search(r"\(byte (\d+)\)", str(error)):
            place = Place(str(path), text.encode().count(b"\n", 0, int(found[1])) + 1)
        quoted = "".join(filter(str.isprintable, str(error)[:1000]))  # it may quote the file
        cause = f"this is not a sound {format.kind}: {textwrap.shorten(quoted, 200)}"
        raise InputError(cause, place, format.remake) from None


def shortened(values: ArrayLike) -> list[float]:
    """To six figures, which keeps the file small."""
    return [float(f"{value:.6g}") for value in np.ravel(values)]
