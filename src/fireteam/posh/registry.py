"""The senses and actions that a plan may name."""

from collections.abc import Iterator
from types import ModuleType
from typing import Self

from fireteam.posh.primitives import Primitive, Result, action, primitive_of, sense
from fireteam.posh.values import fold


@sense(name="Succeed")
def succeed(context: object) -> bool:
    """Always true."""
    return True


@sense(name="Fail")
def fail(context: object) -> bool:
    """Always false."""
    return False


@action(name="DoNothing")
def do_nothing(context: object) -> Result:
    """Let the tick pass."""
    return Result.RUNNING_ONCE


class Registry:
    """A set of primitives, at first Succeed, Fail and DoNothing. Later additions replace earlier ones."""

    def __init__(self) -> None:
        self._primitives: dict[tuple[str, str], Primitive] = {}
        self.add(succeed, fail, do_nothing)

    def add(self, *primitives: object) -> Self:
        """Add functions and classes that are marked with `@sense` or `@action`."""
        for code in primitives:
            primitive = primitive_of(code)
            if primitive is None:
                raise TypeError(f"{code!r} is not marked with @sense or @action")
            self._primitives[primitive.kind, fold(primitive.name)] = primitive
        return self

    def add_module(self, module: ModuleType) -> Self:
        """Add everything marked that the module defines or imports."""
        return self.add(*filter(primitive_of, vars(module).values()))

    def __iter__(self) -> Iterator[object]:
        """The marked functions and classes, so that `add(*other)` merges two registries."""
        return (primitive.code for primitive in self._primitives.values())

    def copy(self) -> "Registry":
        """A separate registry with the same primitives."""
        twin = Registry()
        twin._primitives = dict(self._primitives)
        return twin

    def find(self, kind: str, name: str) -> Primitive | None:
        """The "sense" or "action" that a plan means by `name`."""
        return self._primitives.get((kind, fold(name)))

    def names(self, kind: str) -> list[str]:
        """The names of all the primitives of a kind, "sense" or "action"."""
        return [primitive.name for primitive in self._primitives.values() if primitive.kind == kind]
