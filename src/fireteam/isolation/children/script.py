"""Give a child its parent's folder, environment and modules, among them the script that is running."""

import io
import os
import pickle
import sys
from typing import Any, NamedTuple

from fireteam.common.errors import InputError

_MAIN = ("__main__", "__mp_main__")  # the second is multiprocessing's name for a script that is run again


class Surroundings(NamedTuple):
    folder: str
    environment: dict[str, str]
    search_path: list[str] | None  # None keeps Python's own
    script: dict[str, str]  # as `multiprocessing.spawn.prepare` takes it


_unloaded: dict[str, str] = {}  # the parent's script, until a pickle names something in it
_is_loading = False


def of_this_process() -> Surroundings:
    if _is_loading:
        cure = 'Put the call under `if __name__ == "__main__":`'
        raise InputError("the script starts matches as soon as another process imports it", cure=cure)
    main = sys.modules["__main__"]
    if name := getattr(getattr(main, "__spec__", None), "name", None):
        script = {"init_main_from_name": name}
    else:
        file = getattr(main, "__file__", None) or ""
        script = {"init_main_from_path": os.path.abspath(file)} if os.path.isfile(file) else {}
    return Surroundings(os.getcwd(), dict(os.environ), list(map(str, sys.path)), _unloaded or script)


def move_in(given: Surroundings) -> None:
    os.chdir(given.folder)
    os.environ.clear()
    os.environ.update(given.environment)
    if given.search_path is not None:
        sys.path[:] = dict.fromkeys([*given.search_path, *sys.path])
    _unloaded.update(given.script)


def dumps(users: object) -> bytes:
    """For what may hold a user's classes and functions."""
    try:
        return pickle.dumps(users)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise _unsendable(error) from None


def loads(data: bytes) -> Any:
    return _Unpickler(io.BytesIO(data)).load()


def _unsendable(error: Exception) -> InputError:
    cure = "Define teams and functions at the top level of a file, or pass jobs=1 and no isolation"
    return InputError(f"this cannot be sent to another process: {error}", cure=cure)


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        global _is_loading
        if module in _MAIN and _unloaded:
            from multiprocessing import spawn

            script, _is_loading = _unloaded.copy(), True
            _unloaded.clear()
            try:
                spawn.prepare(script)
            finally:
                _is_loading = False
        try:
            return super().find_class(module, name)
        except (AttributeError, ImportError) as error:  # as for a class that was typed in a notebook
            raise _unsendable(error) from None
