"""Errors that a user can mend: each says where, why and, if it can, what to do."""

import difflib
from collections.abc import Iterable
from typing import Literal, NamedTuple

BOT_FAILED = 3  # the exit status


class Place(NamedTuple):
    """A spot in a file. Lines and columns count from 1; 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part)


class InputError(ValueError):
    """Bad input. The command line prints it without a traceback and exits with 2."""

    def __init__(self, cause: str, place: Place | None = None, cure: str = "") -> None:
        super().__init__(cause, place, cure)
        self.cause = cause  # what is wrong
        self.place = place
        self.cure = cure  # how to fix it, if that is known

    def __str__(self) -> str:
        text = f"{self.place}: {self.cause}" if self.place else self.cause
        return f"{text}. {self.cure}" if self.cure else text


class ArgumentError(InputError, TypeError):
    """An argument of the wrong kind."""


class Finding(NamedTuple):
    """An error is a part of a file that cannot work; a warning is one that looks unintended."""

    place: Place
    severity: Literal["error", "warning"]
    cause: str
    cure: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}: {self.cause}" + (f". {self.cure}" if self.cure else "")

    def as_error(self) -> InputError:
        return InputError(self.cause, self.place, self.cure)


class UserCodeError(Exception):
    """A user's own code raised. The command line prints this and the user's traceback, and exits with 3."""

    def __init__(self, message: str, user_traceback: str = "", side: str | None = None) -> None:
        super().__init__(message, user_traceback)
        self.message = message
        self.user_traceback = user_traceback
        self.side = side  # the side to blame, if it happened in a match

    def __str__(self) -> str:
        return self.message


def install_extra(extra: str, packages: str) -> str:
    """The cure for a missing extra. Whoever installed a wheel or from a URL has no clone."""
    return f'Run pip install ".[{extra}]" in a clone of Fireteam, or else pip install {packages}'


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    folded = {candidate.casefold(): candidate for candidate in known}
    matches = difflib.get_close_matches(str(name).casefold()[:200], folded, n=1, cutoff=0.55)
    return folded[matches[0]] if matches else None


def unknown(kind: str, name: str, known: Iterable[str], place: Place | None = None) -> InputError:
    """The error for a name that is not among `known`: it gives the nearest and lists them all."""
    choices = list(known)
    guess = nearest(name, choices)
    cure = f"Did you mean {guess!r}? " if guess else ""
    cure += f"Choose from: {', '.join(choices)}" if choices else "There are none to choose from"
    return InputError(f"unknown {kind} {name!r}", place, cure)


def choose(kind: str, name: str, known: Iterable[str], place: Place | None = None) -> str:
    """The known spelling of `name`, whatever its case."""
    choices = list(known)
    if name in choices:
        return name
    for choice in choices:
        if choice.casefold() == str(name).strip().casefold():
            return choice
    raise unknown(kind, name, choices, place)
