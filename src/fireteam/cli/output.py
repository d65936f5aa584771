"""Keep standard output for a command's result, and tell the rest on standard error."""

import contextlib
import os
import sys
from collections.abc import Iterable, Iterator

_INTERRUPTED = 130  # the exit status


@contextlib.contextmanager
def output_to_stderr() -> Iterator[None]:
    """For whatever bots print, from Python, a C library or a child process."""
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)


@contextlib.contextmanager
def interruptible(advice: str) -> Iterator[None]:
    """On Ctrl-C, say how to go on."""
    try:
        yield
    except KeyboardInterrupt:
        print(f"Stopped. {advice}", file=sys.stderr)
        sys.exit(_INTERRUPTED)
