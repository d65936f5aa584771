"""What several commands have in common."""

import contextlib
import os
import sys
from collections.abc import Iterator

from fireteam.common.errors import InputError

TEAM_HELP = "A shipped team, or a .py, .lap, .shop or team .toml file. Add @K to set its skill."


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


def pairs(flag: str, texts: list[str] | None) -> dict[str, str]:
    for text in texts or ():
        if "=" not in text:
            raise InputError(f"{flag} {text} gives no value", cure=f"Write {flag} {text}=VALUE")
    return {key.strip(): value for key, _, value in (text.partition("=") for text in texts or ())}
