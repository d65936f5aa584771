"""Turn an exception from a user's code into a report that shows the user's own frames."""

import traceback
from pathlib import Path
from types import FrameType

from fireteam.common.errors import UserCodeError

_PACKAGE = str(Path(__file__).parent.parent)
_STOPWATCH = str(Path(_PACKAGE, "lab", "stopwatch.py"))  # through which a match calls a team


def blame(context: str, error: BaseException) -> UserCodeError:
    """Describe `error`, leaving out the frames by which the platform reached the user's code."""
    if isinstance(error, UserCodeError):
        return UserCodeError(f"{context}: {error.message}", error.user_traceback)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((_PACKAGE, "<")):
        frames = frames.tb_next
    shown = frames if frames or isinstance(error, SyntaxError) else error.__traceback__
    text = "".join(traceback.format_exception(type(error), error, shown))
    return UserCodeError(f"{context}: {type(error).__name__}: {error}", text)


def user_stack(frame: FrameType | None) -> str:
    """Where a team's code stands, from the point at which the platform called it."""
    stack = list(traceback.extract_stack(frame)) if frame else []
    turns = [index for index, each in enumerate(stack) if each.filename == _STOPWATCH]
    called = stack[turns[-1] + 1 :] if turns else stack
    own = [index for index, each in enumerate(called) if not each.filename.startswith((_PACKAGE, "<"))]
    shown = called[own[0] : own[-1] + 1] if own else called
    return "".join(["Traceback (most recent call last):\n", *traceback.format_list(shown)]) if shown else ""
