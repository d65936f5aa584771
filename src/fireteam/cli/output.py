"""Keep standard output for a command's result, and tell the rest on standard error."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator

_INTERRUPTED = 130  # the exit status
_SELDOM = 10.0  # real seconds between lines of progress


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


def tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def tell_seldom() -> Callable[[str], None]:
    """For lines of progress. It drops those that come too soon after the last."""
    told = time.monotonic()

    def tell_if_due(line: str) -> None:
        nonlocal told
        if time.monotonic() - told > _SELDOM:
            told = time.monotonic()
            tell(line)

    return tell_if_due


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
