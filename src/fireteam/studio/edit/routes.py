"""Routes for the plan editor. The page holds the text and its history; the server keeps nothing."""

from pathlib import Path

from msgspec import Struct
from starlette.requests import Request
from starlette.routing import BaseRoute

from fireteam.common.errors import InputError, Place, choose
from fireteam.common.files import decode, read_text, with_lf
from fireteam.common.rewriting import encode_like
from fireteam.posh.limits import MAX_BYTES
from fireteam.studio.edit import lists
from fireteam.studio.edit.edits import Edit, edit
from fireteam.studio.edit.palette import palette_for
from fireteam.studio.edit.primitive_entries import Entry
from fireteam.studio.edit.review import review
from fireteam.studio.edit.source import Source
from fireteam.studio.folder import Folder, stamp_of
from fireteam.studio.plan_tree import plan_tree
from fireteam.studio.shipped_plans import shipped_plans
from fireteam.studio.web import folder_of, get, post


class _Which(Struct):
    file: str = ""
    shipped: str = ""


class _Text(Struct):
    text: str

    def __post_init__(self) -> None:
        self.text = with_lf(self.text.removeprefix("\ufeff"))  # as the parser counts lines and columns


class _Tree(_Text):
    name: str = "plan"


class _Palette(_Text):
    file: str = ""
    game: str = ""


class _Review(_Text):
    entries: list[Entry] = []
    complete: bool = False


class _Change(_Text):
    edits: list[Edit]


class _Copy(_Text):
    addresses: list[str]


class _Save(_Text):
    file: str
    over: str | None = None  # the stamp of the file that may be replaced
    like: str = ""  # the file that a copy takes its encoding and line ends from


def routes() -> list[BaseRoute]:
    return [
        post("/api/plan/tree", _Tree, lambda _, asked: plan_tree(asked.text, asked.name)),
        get("/api/edit/plans", _Which, _plans),
        get("/api/edit/open", _Which, _open),
        get("/api/edit/stamp", _Which, lambda request, asked: folder_of(request).stamp(_plan(asked.file))),
        post("/api/edit/palette", _Palette, _palette),
        post("/api/edit/review", _Review, lambda _, it: review(it.text, it.entries, complete=it.complete)),
        post("/api/edit/change", _Change, lambda _, asked: edit(asked.text, asked.edits)),
        post("/api/edit/copy", _Copy, lambda _, asked: lists.copy(Source(asked.text), asked.addresses)),
        post("/api/edit/save", _Save, _save),
    ]


def _plan(name: str) -> str:
    if Path(name).suffix.lower() != ".lap":
        raise InputError("this is not the name of a plan", Place(name), "End it with .lap")
    return name


def _plans(request: Request, asked: _Which) -> object:
    about = {name: read_text(path, MAX_BYTES).partition("\n")[0] for name, path in shipped_plans().items()}
    shipped = {name: line.lstrip("; ") if line.startswith(";") else "" for name, line in about.items()}
    return {"files": folder_of(request).names([".lap"]), "shipped": shipped}


def _open(request: Request, asked: _Which) -> object:
    if asked.shipped:
        path = shipped_plans()[choose("shipped plan", asked.shipped, shipped_plans())]
        return {"text": read_text(path, MAX_BYTES), "stamp": None}
    content = folder_of(request).read(_plan(asked.file), MAX_BYTES)
    return {"text": with_lf(decode(content, asked.file).text), "stamp": stamp_of(content)}


def _palette(request: Request, asked: _Palette) -> object:
    file = asked.file and _plan(asked.file)
    return palette_for(folder_of(request), file, asked.text, asked.game, request.app.state.cleanup)


def _save(request: Request, asked: _Save) -> object:
    folder = folder_of(request)
    decode(asked.text.encode(), asked.file)  # refuses what could not be opened again
    content = encode_like(_original(folder, _plan(asked.like or asked.file)), asked.text, asked.file)
    if len(content) > MAX_BYTES:
        cause = f"the plan is over the limit of {MAX_BYTES:,} bytes"
        raise InputError(cause, Place(asked.file), "Split it into several plans")
    return {"stamp": folder.write(_plan(asked.file), content, over=asked.over)}


def _original(folder: Folder, name: str) -> bytes:
    try:
        decode(content := folder.read(name, MAX_BYTES), name)
    except InputError:  # no file, or none to take after
        return b""
    return content
