"""Take a domain's functions from a `.py` file that the user names. A domain can never ask for one itself."""

import inspect
import os
import runpy
from pathlib import Path

from fireteam.common.blame import blame
from fireteam.common.errors import InputError, Place
from fireteam.htn.functions import Function

_MODULE = "_htn_functions"


def load_functions(path: Path) -> dict[str, Function]:
    """The public functions that the file defines. `path_length` answers to `path-length` too."""
    if not os.path.isfile(path):
        raise InputError("there is no such file of functions", Place(str(path)), "Check the path")
    try:
        names = runpy.run_path(str(path), run_name=_MODULE)
    except (Exception, SystemExit) as error:
        raise blame(f"while loading {path}", error) from error
    return {
        spelling: value
        for name, value in names.items()
        if inspect.isroutine(value) and getattr(value, "__module__", "") == _MODULE and name[0] != "_"
        for spelling in (name, name.replace("_", "-"))
    }
