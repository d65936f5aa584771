"""How a long job tells of its progress, and of why it is slow."""

import functools
import sys
from collections.abc import Callable

Progress = Callable[[str, int, int], object]  # the stage under way, how much of it is done, and its size


@functools.cache
def explain_wait(reason: str) -> None:
    """Each reason is given once."""
    print(reason, file=sys.stderr, flush=True)
