"""Fireteam: team AI for first-person shooters. What `__init__.pyi` lists is public; the rest is internal."""

import importlib
import re
import sys
from pathlib import Path

from fireteam.old_names import OldNames

sys.meta_path.insert(0, OldNames())

# Loaded on first use, since numba alone takes about a second to import.
_STUB = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_HOMES = {name: module for module, name in re.findall(r"^from (\S+) import (\w+)", _STUB, re.MULTILINE)}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'fireteam' has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
