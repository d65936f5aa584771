"""A set of things that a bot leaves alone for a while."""

import math
from collections.abc import Callable, Hashable

from fireteam.geometry.places import as_number


class Taboo:
    """A set whose members expire. Test it with `in`. Only your own code reads it."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._until: dict[Hashable, float] = {}

    def add(self, thing: Hashable, seconds: float = math.inf) -> None:
        """Make something a member for this many seconds."""
        now = self._clock()
        if not as_number(seconds, "seconds") >= 0:
            raise ValueError(f"seconds must be 0 or more, not {seconds!r}")
        self._until = {each: until for each, until in self._until.items() if until > now}
        self._until[thing] = now + seconds

    def discard(self, thing: Hashable) -> None:
        """Remove a member, if it is one."""
        self._until.pop(thing, None)

    def seconds_left(self, thing: Hashable) -> float:
        """The time until a member expires, or 0 if it is not one."""
        return max(0.0, self._until.get(thing, -math.inf) - self._clock())

    def __contains__(self, thing: Hashable) -> bool:
        return self.seconds_left(thing) > 0.0
