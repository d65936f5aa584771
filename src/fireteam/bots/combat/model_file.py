"""A weapon model as a JSON file. docs/reference/weapons.md explains the format."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from fireteam.bots.combat.model_inputs import INPUTS
from fireteam.bots.combat.weapons import Choice, choice_name
from fireteam.common.errors import InputError, Place, unknown
from fireteam.common.files import write_file
from fireteam.neural.model_files import NARROWEST, Count, Format, Name, Number, Units, read_model_file
from fireteam.neural.network import Network, Scale

MAX_NETWORKS = 64

Method = Literal["paper", "expected"]

_REMAKE = "Make one with `fireteam weapons train`"
_FORMAT = Format("weapon model", 1, _REMAKE)


class Input(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    low: Number
    high: Number
    log: bool
    usual: Number  # what is supposed while no enemy is in sight


def scales_of(inputs: list[Input]) -> list[Scale]:
    return [Scale(INPUTS.index(each.name), each.low, each.high, each.log) for each in inputs]


class WeaponNetwork(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    weapon: Name
    secondary: bool
    samples: Count
    error: Number  # root mean square, in the unit of the output
    constant_error: Number  # of always guessing the mean
    curve: list[tuple[Count, Number]]  # epochs done, and the error then
    hidden: Units
    output: list[Number]

    @property
    def choice(self) -> Choice:
        return Choice(self.weapon, self.secondary)


class Model(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: str = _FORMAT.label
    version: int = _FORMAT.version
    game: Name
    method: Method
    inputs: Annotated[list[Input], Meta(min_length=1, max_length=len(INPUTS))]
    networks: Annotated[list[WeaponNetwork], Meta(min_length=1, max_length=MAX_NETWORKS)]

    @property
    def unit(self) -> float:
        """The damage, by hit or by second, that an output of 1 stands for."""
        return 100.0 if self.method == "paper" else 1.0

    def network(self, entry: WeaponNetwork) -> Network:
        return Network(entry.hidden, entry.output, squashed=self.method == "paper")

    def usual_situation(self) -> list[float]:
        usual = {each.name: each.usual for each in self.inputs}
        return [usual.get(name, 0.0) for name in INPUTS]


def read_model(path: Path) -> Model:
    model = read_model_file(path, _FORMAT, Model)
    _check(model, Place(str(path)))
    return model


def _check(model: Model, place: Place) -> None:
    for each in model.inputs:
        if each.name not in INPUTS:
            raise unknown("input", each.name, INPUTS, place)
        if each.high - each.low < NARROWEST or (each.log and each.low < NARROWEST):
            raise InputError(
                f"the input {each.name} cannot run from {each.low} to {each.high}", place, _REMAKE
            )
    units, seen = len(model.networks[0].hidden), set()
    for entry in model.networks:
        name, widths = choice_name(entry.choice), [len(unit) for unit in entry.hidden]
        if name in seen:
            raise InputError(f"{name} has two networks", place, _REMAKE)
        if widths != [len(model.inputs) + 1] * units or len(entry.output) != units + 1:
            shape = f"{len(model.inputs)}-{units}-1"
            raise InputError(f"the weights of {name} are not those of a {shape} network", place, _REMAKE)
        seen.add(name)


def write_model(path: Path, model: Model) -> None:
    """A network to a line."""
    write_file(path, msgspec.json.encode(model).replace(b'{"weapon":', b'\n{"weapon":') + b"\n")
