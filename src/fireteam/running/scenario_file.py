"""Run a user's function on a scenario, as a rubric does, and tell its verdict from its failure."""

import contextlib
import inspect
import math
import numbers
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fireteam.common.blame import blame, is_users
from fireteam.common.errors import InputError, Place, UserCodeError, unknown
from fireteam.isolation.namespace import Namespace
from fireteam.isolation.watchdog import watching
from fireteam.match.match import Match
from fireteam.recording.recorder import Recorder
from fireteam.running.scenario import Scenario

Script = Callable[[Scenario], object]

_IDLE_CALLS = 100_000  # after the match's end, which mean an endless loop


class Verdict(NamedTuple):
    measure: bool | float
    message: str = ""  # of the assertion that failed


class _Scene(Scenario):
    """On a match that somebody else opens and closes."""

    def __init__(self, match: Match, on_tick: Callable[[], object]) -> None:
        self._adopt(match)
        self._on_tick, self._idle_calls = on_tick, 0

    def step(self, ticks: int = 1) -> None:
        self._count_idling()
        for _ in range(ticks):
            super().step()
            self._on_tick()

    def run(self, seconds: float, until: Callable[[], object] | None = None) -> bool:
        self._count_idling()
        return super().run(seconds, until)

    def close(self) -> None:
        pass

    def _count_idling(self) -> None:
        self._idle_calls += self.over
        if self._idle_calls > _IDLE_CALLS:
            raise RuntimeError("the match is over, but the scenario keeps playing")


def load_script(name: str) -> Script:
    """`name` is "FILE.py:FUNCTION". The file is run afresh, so that no game leaves anything for the next."""
    file, _, wanted = name.rpartition(":")
    with contextlib.closing(Namespace()) as namespace:
        functions = dict(inspect.getmembers(namespace.run(Path(file)), inspect.isfunction))
    if wanted not in functions:
        raise unknown("function", wanted, functions, Place(file))
    function: Script = functions[wanted]
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        place = Place(file, function.__code__.co_firstlineno)
        raise InputError("a scenario takes one argument", place, f"Write def {wanted}(scene):") from None
    return function


def run_script(name: str, match: Match, record: Path | None, on_tick: Callable[[], object]) -> Verdict:
    script = load_script(name)
    with Recorder(match, record) if record else contextlib.nullcontext(), watching(match.stopwatch):
        try:
            answer = script(_Scene(match, on_tick))
        except (Exception, SystemExit) as error:
            if isinstance(error, UserCodeError) or vars(error).get("side"):  # a team's, or the mode's
                raise
            frames = traceback.extract_tb(error.__traceback__)
            if isinstance(error, AssertionError) and is_users(frames[-1].filename):
                return Verdict(False, str(error))
            own = [each for each in frames if each.filename == script.__code__.co_filename][-1]
            raise blame(f"{own.filename}:{own.lineno}: the scenario failed", error) from error
    return Verdict(_as_measure(answer, name))


def _as_measure(answer: Any, name: str) -> bool | float:
    if answer is None or isinstance(answer, bool | np.bool_):
        return answer is None or bool(answer)
    if not (isinstance(answer, numbers.Real) and math.isfinite(answer)):
        raise InputError(f"{name} returned {answer!r}", cure="Return a finite number, True, False or nothing")
    return float(answer)
