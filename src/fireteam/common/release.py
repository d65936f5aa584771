"""Which Fireteam this is."""

import importlib.metadata


def release() -> str:
    try:
        return importlib.metadata.version("fireteam")
    except importlib.metadata.PackageNotFoundError:  # run from a source tree
        return "unknown"
