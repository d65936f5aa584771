"""Which Fireteam this is, and what it says of a file from another."""

import importlib.metadata

from fireteam.common.errors import InputError, Place


def release() -> str:
    try:
        return importlib.metadata.version("fireteam")
    except importlib.metadata.PackageNotFoundError:  # run from a source tree
        return "unknown"


def other_version(what: str, found: object, readable: int, place: Place | None) -> InputError:
    cause = f"the {what} is of version {found}, and this Fireteam reads version {readable}"
    return InputError(cause, place, "Upgrade Fireteam")
