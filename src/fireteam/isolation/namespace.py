"""Run a team's Python files apart from every other team's."""

import builtins
import functools
import importlib.util
import itertools
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from fireteam.common.blame import blame
from fireteam.common.errors import InputError, Place

_numbers = itertools.count()


class Namespace:
    """Modules that import each other by their plain names, though another team has files of the same names.

    Their `import` statements look in the team's folder first. This keeps teams from sharing state by
    accident; it is no sandbox.
    """

    def __init__(self) -> None:
        self._prefix = f"_fireteam_team_{next(_numbers)}"
        self._modules: dict[Path, ModuleType] = {}

    def run(self, path: Path) -> ModuleType:
        if not os.path.isfile(path):
            raise InputError("there is no such file", Place(str(path)), "Check the path")
        try:
            return self._load(path.resolve(), path.resolve().parent)
        except SyntaxError as error:
            place = Place(error.filename or str(path), error.lineno or 0, error.offset or 0)
            raise InputError(f"not valid Python: {error.msg}", place) from None
        except (Exception, SystemExit) as error:
            raise blame(f"{path} failed to load", error) from error

    def close(self) -> None:
        for module in self._modules.values():
            sys.modules.pop(module.__name__, None)

    def _load(self, path: Path, root: Path) -> ModuleType:
        """`path` is a file, or a package's folder."""
        if path in self._modules:
            return self._modules[path]
        file = path / "__init__.py" if path.is_dir() else path
        module = self._modules[path] = ModuleType(f"{self._prefix}_{len(self._modules)}_{path.stem}")
        module.__file__ = str(file)

        def import_(
            name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
        ) -> ModuleType:
            own = self._import(root, file, name, fromlist or (), level)
            return own or builtins.__import__(name, globals, locals, fromlist, level)

        names: Mapping[str, Any] = vars(builtins)
        vars(module)["__builtins__"] = {**names, "__import__": import_}
        sys.modules[module.__name__] = module  # dataclasses and type hints look a class's module up there
        try:
            if file.is_file():
                exec(_compiled(file.read_bytes(), str(file)), vars(module))
        except BaseException:
            del self._modules[path], sys.modules[module.__name__]
            raise
        return module

    def _import(
        self, root: Path, importer: Path, name: str, fromlist: Sequence[str], level: int
    ) -> ModuleType | None:
        """The team's own module for an import statement, or None if it means somebody else's."""
        parts = name.split(".") if name else []
        folder = importer.parents[level - 1] if level else root
        if not level and not _is_local(root, parts[0]):
            return None
        chain = [] if parts else [self._load(folder, root)]
        for part in parts:
            path = _find(folder, part)
            if path is None:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            chain.append(self._load(path, root))
            if len(chain) > 1:
                setattr(chain[-2], part, chain[-1])
            folder = path
        for wanted in fromlist:
            if not hasattr(chain[-1], wanted) and (path := _find(folder, wanted)):
                setattr(chain[-1], wanted, self._load(path, root))
        return chain[-1] if fromlist else chain[0]


@functools.lru_cache(maxsize=256)
def _compiled(source: bytes, name: str) -> CodeType:
    """Code holds no state, and compiling it would be most of the cost of a short match."""
    return compile(source, name, "exec")


def _find(folder: Path, name: str) -> Path | None:
    file, package = folder / f"{name}.py", folder / name
    return file if file.is_file() else package if package.is_dir() else None


def _is_local(root: Path, name: str) -> bool:
    if name == "fireteam" or name in sys.stdlib_module_names or not (path := _find(root, name)):
        return False
    return path.is_file() or (path / "__init__.py").is_file() or importlib.util.find_spec(name) is None
