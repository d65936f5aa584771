"""A learned sense as a JSON file. docs/reference/learned-senses.md explains the format."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from fireteam.common.errors import InputError, Place
from fireteam.common.files import write_file
from fireteam.neural.model_files import NARROWEST, Count, Format, Name, Number, Units, read_model_file
from fireteam.neural.network import Network, Scale

MAX_INPUTS = 64

_FORMAT = Format("learned sense", 1, "Make one with `fireteam senses learn`")


class Input(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    sense: str
    low: Number
    high: Number


class SenseFit(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How well a learned sense predicted the outcome, in matches that it did not learn from."""

    matches: Count  # in all
    samples: Count  # in all
    held_out: Count  # samples on which the rest was measured
    rate: Number  # the share of those in which the outcome happened
    error: Number  # the mean squared difference between the odds and the outcome, which is the Brier score
    constant_error: Number  # of always guessing the rate in the matches that it learned from
    calibration: list[
        tuple[Number, Number]
    ]  # for each tenth by odds: their mean, and the share that came true


class SenseModel(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: str = _FORMAT.label
    version: int = _FORMAT.version
    name: Name
    game: str
    outcome: str
    seconds: Number
    when: list[str]
    inputs: Annotated[list[Input], Meta(min_length=1, max_length=MAX_INPUTS)]
    fit: SenseFit
    hidden: Units
    output: list[Number]

    @property
    def scales(self) -> list[Scale]:
        return [Scale(column, each.low, each.high) for column, each in enumerate(self.inputs)]

    @property
    def network(self) -> Network:
        """Its output runs from -1 for odds of 0 to 1 for odds of 1."""
        return Network(self.hidden, self.output, squashed=True)


def read_sense(path: Path) -> SenseModel:
    model, place = read_model_file(path, _FORMAT, SenseModel), Place(str(path))
    if not model.name:
        raise InputError("the sense has no name", place, _FORMAT.remake)
    for each in model.inputs:
        if each.high - each.low < NARROWEST:
            cause = f"the input {each.sense[:200]!r} cannot run from {each.low} to {each.high}"
            raise InputError(cause, place, _FORMAT.remake)
    inputs, units = len(model.inputs), len(model.hidden)
    if any(len(unit) != inputs + 1 for unit in model.hidden) or len(model.output) != units + 1:
        cause = f"the weights are not those of a network with these {inputs} inputs"
        raise InputError(cause, place, _FORMAT.remake)
    return model


def write_sense(path: Path, model: SenseModel) -> None:
    write_file(path, msgspec.json.encode(model).replace(b',"hidden":', b',\n"hidden":') + b"\n")
