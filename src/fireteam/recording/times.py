"""Times in a match, as people write them."""

import re

from fireteam.common.errors import InputError

_CLOCK = re.compile(
    r"(?:(?:(\d{1,4}):(?=[0-5]\d:))?"  # hours
    r"(\d{1,6}):(?=[0-5]\d(?!\d)))?"  # minutes
    r"(\d{1,9}(?:\.\d*)?|\.\d+)"
)
_UNITS = re.compile(r"(?:(\d{1,4}) ?h ?)?(?:(\d{1,6}) ?m ?)?(?:(\d{1,9}(?:\.\d*)?) ?s)?")


def as_seconds(time: float | str, what: str) -> float:
    """From a number of seconds, or from text such as "90", "1:30.5", "1:02:30" or "1m30s"."""
    text = f"{time:f}" if isinstance(time, float) else str(time).strip().lower()
    if not text or not (found := _CLOCK.fullmatch(text) or _UNITS.fullmatch(text)):
        raise InputError(f"{what} cannot be {time!r}", cure="Give seconds as in 90.5, or minutes as in 1:30")
    hours, minutes, seconds = (float(part or 0) for part in found.groups())
    return 3600 * hours + 60 * minutes + seconds


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds + 1e-6), 60)
    return f"{minutes}:{rest:02}"
