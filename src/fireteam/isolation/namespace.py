"""Run a team's Python files apart from every other team's."""

import builtins
import codecs
import functools
import itertools
import os
import re
import sys
import traceback
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from fireteam.common.blame import blame
from fireteam.common.errors import InputError, Place
from fireteam.isolation.process_state import is_installed

_numbers = itertools.count()
_PREFIX = re.compile(r"^_fireteam_team_\d+_\d+_")


class Namespace:
    """Modules that import each other by their plain names, though another team has files of the same names.

    Their `import` statements look in the team's folder first. While it is entered, so do pickle and whatever
    else imports by name. This keeps teams from sharing state by accident; it is no sandbox.
    """

    def __init__(self) -> None:
        self._prefix = f"_fireteam_team_{next(_numbers)}"
        self._modules: dict[Path, ModuleType] = {}
        self._roots: dict[str, Path] = {}  # by the name of each module or package in the team's folders
        self._lent: dict[str, ModuleType] = {}  # to `sys.modules`, while it is entered
        self._hidden: dict[str, ModuleType] = {}  # what that had under the names in `_shadowed`
        self._shadowed: list[str] = []
        self._depth = 0

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth == 1 and self._roots:
            self._lend()

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth and self._roots:
            self._take_back()

    def _lend(self) -> None:
        sys.meta_path.insert(0, self)
        if self._shadowed:
            self._hidden = {name: sys.modules.pop(name) for name in self._shadowed if name in sys.modules}
        sys.modules.update(self._lent)

    def _take_back(self) -> None:
        sys.meta_path.remove(self)
        for name in self._lent:
            sys.modules.pop(name, None)
        sys.modules.update(self._hidden)

    def _add_folder(self, root: Path) -> None:
        """A name that an installed library has stays the library's."""
        if is_installed(str(root)):
            return
        names = {each.stem for each in root.iterdir() if each.stem.isidentifier()} - self._roots.keys()
        own = [name for name in names if _is_local(root, name) and not _is_library(name)]
        if self._roots:
            self._take_back()
        self._roots |= dict.fromkeys(own, root)
        # The script may have imported the same files for itself, as when it has just trained the team.
        self._shadowed = [name for name in list(sys.modules) if name.partition(".")[0] in self._roots]
        if self._roots:
            self._lend()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        parts = _PREFIX.sub("", name).split(".")  # a pickle from an earlier match has that match's prefix
        if not (root := self._roots.get(parts[0])) or not (
            path := _find(root.joinpath(*parts[:-1]), parts[-1])
        ):
            return None
        return ModuleSpec(name, self, loader_state=(path, root))  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, stand_in: ModuleType) -> None:
        spec = stand_in.__spec__
        assert spec
        sys.modules[spec.name] = self._lent[spec.name] = self._load(*spec.loader_state)

    def run(self, path: Path) -> ModuleType:
        if not os.path.isfile(path):
            raise InputError("there is no such file", Place(str(path)), "Check the path")
        try:
            with self:
                self._add_folder(path.resolve().parent)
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
        if path.is_dir():
            module.__path__ = []  # so that Python asks `find_spec` for what is in it

        def import_(
            name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
        ) -> ModuleType:
            if fromlist == []:  # as pickle asks, which then looks in `sys.modules`
                return builtins.__import__(name, globals, locals, fromlist, level)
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


def is_users_file_running() -> bool:
    """Whether this call comes from a module of any `Namespace`."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    return any(_PREFIX.match(str(frame.f_globals.get("__name__"))) for frame in frames)


@functools.lru_cache(maxsize=256)
def _compiled(source: bytes, name: str) -> CodeType:
    """Code holds no state, and compiling it would be most of the cost of a short match."""
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise SyntaxError(
            "the file is in UTF-16, which Python does not read. Save it as UTF-8", (name, 1, 0, "")
        )
    return compile(source, name, "exec")


def _find(folder: Path, name: str) -> Path | None:
    file, package = folder / f"{name}.py", folder / name
    return file if file.is_file() else package if package.is_dir() else None


def _is_local(root: Path, name: str) -> bool:
    if name == "fireteam" or name in sys.stdlib_module_names or not (path := _find(root, name)):
        return False
    return path.is_file() or (path / "__init__.py").is_file() or _usual_spec(name) is None


def _usual_spec(name: str) -> ModuleSpec | None:
    finders = [each for each in sys.meta_path if not isinstance(each, Namespace)]
    return next(filter(None, (finder.find_spec(name, None) for finder in finders)), None)


def _is_library(name: str) -> bool:
    spec = None if name.startswith("__") else _usual_spec(name)
    places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
    return name.startswith("__") or any(map(is_installed, places))
