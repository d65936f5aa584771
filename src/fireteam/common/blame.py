"""Turn an exception from a user's code into a report that shows the user's own frames."""

import os
import traceback
from pathlib import Path

from fireteam.common.errors import UserCodeError

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"


def is_users(filename: str) -> bool:
    """Whether a frame's file is neither one of Fireteam's nor generated code."""
    return not filename.startswith((_PACKAGE, "<"))


def blame(context: str, error: BaseException) -> UserCodeError:
    """Describe `error`, leaving out the frames by which the platform reached the user's code."""
    if isinstance(error, UserCodeError):
        return UserCodeError(f"{context}: {error.message}", error.user_traceback)
    frames = error.__traceback__
    while frames and not is_users(frames.tb_frame.f_code.co_filename):
        frames = frames.tb_next
    shown = frames if frames or isinstance(error, SyntaxError) else error.__traceback__
    text = "".join(traceback.format_exception(type(error), error, shown))
    return UserCodeError(f"{context}: {type(error).__name__}: {error}", text)
