"""How a long job tells of its progress, and of why it is slow."""

import sys
from collections.abc import Callable

Progress = Callable[[str, int, int], object]  # the stage under way, how much of it is done, and its size

EXPLAINED: set[str] = set()


def explain_wait(reason: str) -> None:
    """Each reason is given once."""
    if reason not in EXPLAINED:
        EXPLAINED.add(reason)
        print(reason, file=sys.stderr, flush=True)
