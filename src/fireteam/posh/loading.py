"""Import a user's primitives from a `.py` file or an installed module."""

import importlib
import os
import sys
from pathlib import Path
from types import ModuleType

from fireteam.common.blame import blame
from fireteam.common.errors import InputError, Place
from fireteam.posh.primitives import primitive_of


def load_primitives(source: str) -> ModuleType:
    """Run `source`, which is a path or a dotted module name, and make sure that it marks something."""
    is_file = source.endswith(".py") or not all(part.isidentifier() for part in source.split("."))
    if is_file and not os.path.isfile(source):
        raise InputError("there is no such file of primitives", Place(source), "Check the path")
    try:
        module = _run_file(Path(source)) if is_file else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            cure = "Name a .py file, or an installed module"
            raise InputError(f"there is no module {source!r}", None, cure) from None
        raise blame(f"while loading {source}", error) from error
    if not any(map(primitive_of, vars(module).values())):
        raise InputError("nothing here is marked with @sense or @action", Place(source))
    return module


def _run_file(path: Path) -> ModuleType:
    # Under a name of its own, so that a user's random.py hides nothing. Dataclasses look it up there.
    module = ModuleType(f"_posh_primitives_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    folder = str(path.resolve().parent)
    sys.path.append(folder)  # for the files that it imports
    try:
        exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    finally:
        sys.path.remove(folder)
    return module
