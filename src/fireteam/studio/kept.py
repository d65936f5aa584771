"""Breakpoints and unsaved plans, kept in the opened folder because a browser's own store is by port.

Each has a file to itself, so that neither tabs nor two studios can write over each other's.
"""

import contextlib
import functools
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.routing import BaseRoute

from fireteam.common.errors import InputError, Place
from fireteam.common.files import write_file
from fireteam.studio.folder import Folder, stamp_of
from fireteam.studio.web import MAX_BODY, Nothing, folder_of, get, post

HOME = ".fireteam"
MAX_KEPT = 1000  # of one kind that are read, the newest first

T = TypeVar("T")


class _Saved(Struct):
    text: str
    stamp: str | None


class _Draft(Struct):
    id: str
    file: str
    text: str
    saved: _Saved


class _File(Struct, Generic[T]):
    version: Literal[1]
    value: T


class _Change(Struct, Generic[T]):
    key: str
    value: T | None  # None forgets it


_KINDS: dict[str, Any] = {"breakpoints": tuple[str, list[str]], "drafts": _Draft}


def routes() -> list[BaseRoute]:
    return [
        route
        for kind, shape in _KINDS.items()
        for route in (
            get(f"/api/kept/{kind}", Nothing, functools.partial(_list, kind, _File[shape])),  # type: ignore[valid-type]
            post(f"/api/kept/{kind}", _Change[shape], functools.partial(_change, kind)),  # type: ignore[valid-type]
        )
    ]


def _list(kind: str, shape: type[_File[T]], request: Request, _asked: Nothing) -> list[T]:
    """A file that is damaged, or of a later version, is passed over and left as it is."""
    folder, found = folder_of(request), []
    names = [f"{HOME}/{kind}/{path.name}" for path in folder.path(f"{HOME}/{kind}").glob("*.json")]
    for *_, name in folder.newest_first(names)[:MAX_KEPT]:
        with contextlib.suppress(InputError, msgspec.DecodeError, UnicodeError, RecursionError):
            found.append(msgspec.json.decode(folder.read(name, MAX_BODY), type=shape).value)
    return found


def _change(kind: str, request: Request, change: _Change[object]) -> None:
    folder, name = folder_of(request), f"{HOME}/{kind}/{stamp_of(change.key.encode())[:16]}.json"
    if change.value is not None:
        _hide_from_git(folder)
        write_file(folder.path(name), msgspec.json.encode(_File(1, change.value)))
        return
    try:
        folder.path(name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot remove the file ({error.strerror})", Place(name)) from None


def _hide_from_git(folder: Folder) -> None:
    if not (path := folder.path(f"{HOME}/.gitignore")).exists():
        write_file(path, "*\n")
