"""Say why something slow is happening, once."""

import functools
import sys


@functools.cache
def explain_wait(reason: str) -> None:
    print(reason, file=sys.stderr, flush=True)
