"""Turn an exception from a user's code into a report that shows the user's own frames."""

import os
import re
from pathlib import Path
from traceback import FrameSummary, TracebackException

from fireteam.common.errors import UserCodeError

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"
_IMPORTER = os.path.join(_PACKAGE, "isolation", "namespace.py")  # stands in for Python's, which is hidden too
_WRONG_PARAMETERS = re.compile(r"\S+\(\) (takes|missing) \d")


def is_users(filename: str) -> bool:
    """Whether a frame's file is neither one of Fireteam's nor generated code."""
    return not filename.startswith((_PACKAGE, "<"))


def blame(context: str, error: BaseException, cure: str = "") -> UserCodeError:
    """Describe `error`, with only those frames of Fireteam's that could show a fault of its own."""
    if isinstance(error, UserCodeError):
        return UserCodeError(f"{context}: {error.message}", error.user_traceback)
    report = TracebackException.from_exception(error)
    never_began = isinstance(error, SyntaxError) or _WRONG_PARAMETERS.match(str(report))
    if never_began and not any(is_users(frame.filename) for frame in report.stack):
        report.stack.clear()  # the message names the user's file or function
    link: TracebackException | None = report
    while link:
        link.stack[:] = _worth_showing(link.stack)
        link = link.__cause__ or link.__context__
    message = f"{context}: {type(error).__name__}: {error}" + (f". {cure}" if cure else "")
    return UserCodeError(message, "".join(report.format()))


def _worth_showing(stack: list[FrameSummary]) -> list[FrameSummary]:
    frames = [frame for frame in stack if frame.filename != _IMPORTER]
    users = [at for at, frame in enumerate(frames) if is_users(frame.filename)]
    if not users:
        return stack
    is_refusal = (frames[-1].line or "").startswith("raise ")  # and so its message says what is wrong
    return [frames[at] for at in users] + ([] if is_refusal else frames[users[-1] + 1 :])
