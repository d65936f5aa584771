"""Keep standard output for a command's result, and tell the rest on standard error."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator

from fireteam.common.progress import Progress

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


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    console, on_terminal = Console(stderr=True), sys.stderr.isatty()
    tell = tell_seldom()
    with progress.Progress(*columns, console=console, transient=True, disable=not on_terminal) as bar:
        task = bar.add_task("", total=None)

        def show(stage: str, done: int, total: int) -> None:
            if bar.tasks[0].total != total:  # stored matches must not count towards its speed
                bar.reset(task, total=total, completed=done)
            bar.update(task, completed=done)
            if not on_terminal:
                tell(f"{done} of {total} {stage}")

        yield show


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(f"Warning: {warning}")


@contextlib.contextmanager
def interruptible(advice: str) -> Iterator[None]:
    """On Ctrl-C, say how to go on."""
    try:
        yield
    except KeyboardInterrupt:
        tell(f"Stopped. {advice}")
        sys.exit(_INTERRUPTED)
