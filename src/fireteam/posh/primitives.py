"""Senses and actions: how Python code is marked as one, and what its signature declares."""

import enum
import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar, overload

from fireteam.posh.value_types import Domain, domain_of

T = TypeVar("T", bound=Callable[..., Any])

_MARK = "__posh__"


class Result(enum.Enum):
    """What an action says after it has run."""

    RUNNING = "RUNNING"  # not done yet; the tick ends
    RUNNING_ONCE = "RUNNING_ONCE"  # done; the tick ends
    FINISHED = "FINISHED"  # done; the plan continues in the same tick
    FAILED = "FAILED"  # cannot be done; the next choice is tried


class Parameter(NamedTuple):
    name: str
    domain: Domain
    required: bool


class Signature(NamedTuple):
    """What a function takes after the context."""

    parameters: dict[str, Parameter]
    open: bool  # whether it has `**variables`, and so takes every variable in scope
    returns: Domain
    positional: tuple[str, ...] = ()  # the parameters that can be given by position


@dataclass(frozen=True, eq=False)
class Primitive:
    kind: Literal["sense", "action"]
    name: str
    code: Callable[..., Any]
    channels: tuple[str, ...]
    aliases: Mapping[str, str]

    @cached_property
    def signatures(self) -> dict[str, Signature]:
        """By method name for a class; a function's is under "". Read late, for forward references."""
        if not inspect.isclass(self.code):
            return {"": _read_signature(self.code, skip=1)}
        names = ("query",) if self.kind == "sense" else ("run", "init", "done")
        methods = {name: getattr(self.code, name) for name in names if hasattr(self.code, name)}
        return {name: _read_signature(method, skip=2) for name, method in methods.items()}

    @cached_property
    def is_generator(self) -> bool:
        return inspect.isgeneratorfunction(inspect.unwrap(getattr(self.code, "run", self.code)))

    @cached_property
    def signature(self) -> Signature:
        """All that the primitive takes, in any of its methods."""
        parameters: dict[str, Parameter] = {}
        for each in self.signatures.values():
            for name, parameter in each.parameters.items():
                first = parameters.get(name, parameter)
                parameters[name] = first._replace(required=first.required or parameter.required)
        main = next(iter(self.signatures.values()))
        return Signature(parameters, any(each.open for each in self.signatures.values()), main.returns)


def _read_signature(function: Callable[..., Any], skip: int) -> Signature:
    signature = inspect.signature(function)
    names = getattr(inspect.unwrap(function), "__globals__", {})
    declared = list(signature.parameters.values())[skip:]
    parameters = {
        each.name: Parameter(each.name, domain_of(each.annotation, names), each.default is each.empty)
        for each in declared
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }
    takes_all = any(each.kind is each.VAR_KEYWORD for each in declared)
    positional = tuple(each.name for each in declared if each.kind <= each.POSITIONAL_OR_KEYWORD)
    return Signature(parameters, takes_all, domain_of(signature.return_annotation, names), positional)


@overload
def sense(code: T, /) -> T: ...
@overload
def sense(*, name: str | None = None, aliases: Mapping[str, str] | None = None) -> Callable[[T], T]: ...
def sense(code: Any = None, /, *, name: str | None = None, aliases: Mapping[str, str] | None = None) -> Any:
    """Mark a function, or a class with a `query` method, as a sense. It takes the host's context first.

    `aliases` maps other accepted spellings of its string values to the declared ones.
    """
    mark = _marker("sense", name, (), aliases)
    return mark if code is None else mark(code)


@overload
def action(code: T, /) -> T: ...
@overload
def action(
    *, name: str | None = None, channel: str | Iterable[str] = (), aliases: Mapping[str, str] | None = None
) -> Callable[[T], T]: ...
def action(
    code: Any = None,
    /,
    *,
    name: str | None = None,
    channel: str | Iterable[str] = (),
    aliases: Mapping[str, str] | None = None,
) -> Any:
    """Mark a function, a generator or a class with `run` as an action. It takes the host's context first.

    `channel` names what it needs to itself while it runs: none, one or several.
    """
    mark = _marker("action", name, (channel,) if isinstance(channel, str) else tuple(channel), aliases)
    return mark if code is None else mark(code)


def _marker(
    kind: Literal["sense", "action"],
    name: str | None,
    channels: tuple[str, ...],
    aliases: Mapping[str, str] | None,
) -> Callable[[T], T]:
    def mark(code: T) -> T:
        if not callable(code):
            raise TypeError(f"@{kind} takes its options by keyword, as in @{kind}(name=...)")
        method = "query" if kind == "sense" else "run"
        if inspect.isclass(code) and not hasattr(code, method):
            raise TypeError(f"the {kind} class {code.__name__} needs a method {method}(self, context, ...)")
        main = getattr(code, method) if inspect.isclass(code) else code
        if len(inspect.signature(main).parameters) < 1 + inspect.isclass(code):
            raise TypeError(f"the {kind} {code.__name__} must take the context as its first parameter")
        if inspect.iscoroutinefunction(main) or inspect.isasyncgenfunction(main):
            raise TypeError(f"the {kind} {code.__name__} cannot be async; use a generator to wait")
        setattr(code, _MARK, Primitive(kind, name or code.__name__, code, channels, dict(aliases or {})))
        return code

    return mark


def primitive_of(code: object) -> Primitive | None:
    """What `code` itself was marked as. A subclass does not inherit the mark."""
    mark = getattr(code, "__dict__", {}).get(_MARK) if callable(code) else None
    if not isinstance(mark, Primitive) or not callable(code):
        return None
    # A wrapper made by functools.wraps, or a bound method, carries the mark of the function inside it.
    return mark if mark.code is code else Primitive(mark.kind, mark.name, code, mark.channels, mark.aliases)
