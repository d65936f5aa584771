"""A plan as it was written. Two plans are equal if they differ only in layout and comments."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from fireteam.common.errors import Place
from fireteam.posh.values import Value, Variable, spell

MILLISECONDS = {"hours": 3_600_000, "minutes": 60_000, "seconds": 1000, "none": 1}  # in one of each unit
RATES = {"hz": 1000, "pm": 60_000}  # milliseconds over which each counts
NEVER = 2**63 - 1  # milliseconds

NOWHERE = Place("")


@dataclass(frozen=True)
class Placed:
    place: Place = field(default=NOWHERE, compare=False, kw_only=True)


class Comment(NamedTuple):
    place: Place
    text: str  # with its semicolon
    trailing: bool  # whether code stands before it on its line


class Span(NamedTuple):
    """A period or a time-out."""

    unit: str
    amount: int | float

    @property
    def milliseconds(self) -> int:
        if self.unit in RATES:
            exact = RATES[self.unit] / self.amount if self.amount else NEVER
        else:
            exact = MILLISECONDS[self.unit] * self.amount
        return int(max(0, min(exact, NEVER)))

    def __str__(self) -> str:
        return f"({self.unit} {spell(self.amount)})"


@dataclass(frozen=True)
class Argument(Placed):
    """An argument of a call, or a declared variable with its default."""

    key: str  # "$name", or the position as "0", "1", ...
    value: Value | Variable

    @property
    def named(self) -> bool:
        return self.key.startswith("$")

    def __str__(self) -> str:
        return f"{self.key}={spell(self.value)}" if self.named else spell(self.value)


@dataclass(frozen=True)
class Call(Placed):
    name: str
    arguments: tuple[Argument, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments))})" if self.arguments else self.name


@dataclass(frozen=True)
class Comparison(Placed):
    """A test of a sense, or of a variable if the call's name starts with `$`."""

    call: Call
    operator: str | None = None  # None tests whether the value counts as true
    operand: Value | Variable = None

    def __str__(self) -> str:
        return f"({self.call} {spell(self.operand)} {self.operator})" if self.operator else f"({self.call})"


@dataclass(frozen=True)
class Logic(Placed):
    """`or`, `and` or `not` over other conditions."""

    operator: str
    parts: tuple["Condition", ...]

    def __str__(self) -> str:
        return f"({self.operator} {' '.join(map(str, self.parts))})"


Condition = Comparison | Logic


@dataclass(frozen=True)
class Choice(Placed):
    """A drive of the collection, or a choice of a competence."""

    name: str
    trigger: tuple[Condition, ...]
    call: Call
    period: Span | None = None  # drives only
    retries: int = -1  # choices only; -1 is no limit
    remark: str | None = None
    grouped: bool = False  # whether it shares its brackets with the one before


Kind = Literal["collection", "competence", "pattern", "adopt", "parallel"]


@dataclass(frozen=True)
class Definition(Placed):
    """The collection and competences have choices; the other kinds have calls."""

    kind: Kind
    name: str
    parameters: tuple[Argument, ...] = ()
    timeout: Span | None = None
    goal: tuple[Condition, ...] | None = None  # for an adopt, its exit
    choices: tuple[Choice, ...] = ()
    calls: tuple[Call, ...] = ()
    remark: str | None = None
    keyword: str = field(default="", compare=False)  # which of its four spellings the collection has
    end: Place = field(default=NOWHERE, compare=False)

    @property
    def callees(self) -> tuple[Call, ...]:
        return self.calls or tuple(choice.call for choice in self.choices)


@dataclass(frozen=True)
class Plan(Placed):
    """A parsed plan. Hosts use `name` and `variables`; the rest is internal."""

    parts: tuple[Definition, ...]  # in the order written, the collection among them
    declarations: tuple[Argument, ...] = ()
    documentation: tuple[str, ...] | None = None
    version: int | None = None
    comments: tuple[Comment, ...] = field(default=(), compare=False)
    marks: dict[str, Place] = field(default_factory=dict, compare=False)  # of the header forms and "end"
    text: str = field(default="", compare=False, repr=False)  # for recordings, which otherwise read the file

    @property
    def name(self) -> str:
        """The file, or the name given to `parse_plan`."""
        return self.place.file

    @property
    def variables(self) -> dict[str, Value]:
        """The plan-wide variables, without their `$`, and their defaults."""
        return {
            each.key[1:]: each.value for each in self.declarations if not isinstance(each.value, Variable)
        }

    @cached_property
    def collection(self) -> Definition:
        return next(part for part in self.parts if part.kind == "collection")

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        return {part.name: part for part in self.parts if part.kind != "collection"}
