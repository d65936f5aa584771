"""Save decisions with the text of their plans, for the studio. See docs/reference/posh-library.md."""

import contextlib
import json
import logging
import math
import numbers
import os
import pathlib
from collections.abc import Iterable, Iterator
from typing import Self

from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_text, write_file
from fireteam.posh.compile.program import Program
from fireteam.posh.limits import MAX_BYTES as MAX_PLAN_BYTES
from fireteam.posh.run.trace import Decision, Event, Reading, Refusal
from fireteam.posh.syntax.parser import parse_plan
from fireteam.posh.syntax.printer import format_plan
from fireteam.posh.syntax.tree import Placed, Plan
from fireteam.posh.values import spell

FORMAT, VERSION = "fireteam-trace", 1
MAX_BYTES = 100_000_000
_MAX_TEXT = 200  # characters of a value

_log = logging.getLogger("fireteam.posh")


class TraceFile:
    """The `trace` of one engine that runs these programs. It replaces the file at once.

    Each decision is written as it is made, so a host that crashes leaves all those before.
    """

    def __init__(self, path: str | os.PathLike[str], programs: Program | Iterable[Program]) -> None:
        listed = [programs] if isinstance(programs, Program) else list(programs)
        self._place = Place(os.fspath(path))
        self._names = [program.plan.name for program in listed]
        self._places: list[dict[Place, Place]] = []  # from the running plan's text to the saved one
        self._tick, self._plan = -1, len(listed)
        plans = []
        for program in listed:
            text, saved = _text_of(program.plan)
            self._places.append(dict(zip(_places(program.plan), _places(saved), strict=True)))
            variables = {name: _plain(value) for name, value in program.variables.items()}
            plans.append({"name": _valid(program.plan.name), "text": _valid(text), "variables": variables})
        head = _line({"format": FORMAT, "version": VERSION, "plans": plans})
        write_file(pathlib.Path(path), head)
        self._size = len(head)
        self._file = open(path, "ab")  # noqa: SIM115

    def __call__(self, decision: Decision) -> None:
        if decision.plan not in self._names:
            raise ValueError(f"{decision.plan} is not among the programs that this TraceFile was given")
        if decision.plan not in self._names[self._plan + 1 :]:
            self._tick, self._plan = self._tick + 1, -1
        self._plan = self._names.index(decision.plan, self._plan + 1)
        if self._size > MAX_BYTES:
            return
        steps = [_step(event, self._places[self._plan]) for event in decision.events]
        when = {"tick": self._tick, "plan": self._plan, "time": decision.time}
        line = _line(when | {"end": decision.end, "steps": steps})
        self._size += len(line)
        if self._size > MAX_BYTES:
            _log.warning("%s: the trace ends here, at the limit of %s bytes", self._place, f"{MAX_BYTES:,}")
            return
        try:
            self._file.write(line)
            self._file.flush()
        except OSError as error:
            raise InputError(f"cannot write the file ({error.strerror})", self._place) from None

    def close(self) -> None:
        """Close the file. A `with` statement does this for you."""
        with contextlib.suppress(OSError):  # a write that failed has been told of
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _text_of(plan: Plan) -> tuple[str, Plan]:
    """The plan's file if that still holds it, or else the plan in the standard layout; and that, parsed."""
    with contextlib.suppress(ValueError):
        text = plan.text or read_text(pathlib.Path(plan.name), MAX_PLAN_BYTES)
        if (saved := parse_plan(text, plan.name)) == plan:
            return text, saved
    text = format_plan(plan)
    return text, parse_plan(text, plan.name)


def _places(part: object) -> Iterator[Place]:
    if isinstance(part, Placed):
        yield part.place
        for name in ("parts", "goal", "choices", "calls", "trigger", "call"):
            yield from _places(getattr(part, name, None))
    elif isinstance(part, tuple):
        for each in part:
            yield from _places(each)


def _step(event: Event, places: dict[Place, Place]) -> list[object]:
    where = event.path, *places.get(event.place, event.place)[1:]
    if isinstance(event, Reading):
        return ["read", *where, _valid(event.test), "yes" if event.holds else "no", _plain(event.value)]
    if isinstance(event, Refusal):
        return ["refused", *where, event.reason, "", None]
    arguments = ", ".join(f"{name}={spell(value)[:_MAX_TEXT]}" for name, value in event.arguments.items())
    call = f"{event.path[-1]}({arguments})" if arguments else event.path[-1]
    return ["ran", *where, _valid(call), event.result.name.lower(), None]


def _plain(value: object) -> object:
    if value is None or isinstance(value, bool):
        return value
    try:
        if isinstance(value, numbers.Real) and math.isfinite(value) and abs(float(value)) < 2**53:
            return int(value) if isinstance(value, numbers.Integral) else float(value)
        return _valid((value if isinstance(value, str) else spell(value))[:_MAX_TEXT])
    except Exception:  # a host's __repr__ must not end a game that would go on untraced
        return f"<{type(value).__name__}>"


def _valid(text: str) -> str:
    return text.encode(errors="replace").decode()


def _line(content: object) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"
