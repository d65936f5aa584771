"""The recordings and reports that earlier matches have left in the folder."""

import functools
import html
import re
from collections.abc import Container
from pathlib import Path

from fireteam.common.errors import InputError
from fireteam.recording.archive import Archive, read_head
from fireteam.studio.captions import caption
from fireteam.studio.folder import MAX_ENTRIES, Folder, start_of

PAGE = 12  # recordings described at a time, since opening one reads all of it


def recordings(folder: Folder, start: int, search: str, running: Container[str]) -> dict[str, object]:
    """Those that have every word of `search` in their name, teams, map, mode or world, the newest first."""
    found = folder.newest_first([name for name in folder.names([".ftrec"]) if name not in running])
    for word in search.casefold().split():
        found = [
            (modified, size, name)
            for modified, size, name in found
            if word in name.casefold() or word in _keywords(folder.root / name, modified, size)
        ]
    rows = [
        {"file": name, "modified": modified, "bytes": size, **_summary(folder.path(name), modified, size)}
        for modified, size, name in found[start : start + PAGE]
    ]
    return {"count": len(found), "rows": rows}


def reports(folder: Folder) -> list[dict[str, object]]:
    """A study's tournaments are reached through the study's own report."""
    names = [name for name in folder.names(["report.html"]) if Path(name).name == "report.html"]
    homes = {Path(name).parent for name in names}
    tops = [name for name in names if not homes & set(Path(name).parent.parents[:1])]
    return [
        {"file": name, "modified": modified, **_heading(folder.path(name))}
        for modified, _, name in folder.newest_first(tops)
    ]


@functools.lru_cache(maxsize=MAX_ENTRIES)
def _keywords(path: Path, *_stamp: float) -> str:
    if (head := read_head(path)) is None:
        return ""
    words = (*head.teams.values(), head.map, str(head.settings.get("mode")), *caption(head).values())
    return " ".join(words).casefold()


@functools.lru_cache(maxsize=256)
def _summary(path: Path, *_stamp: float) -> dict[str, object]:
    try:
        archive = Archive(path)
        moment = archive.moment(archive.seconds)
    except InputError as error:
        return {"damage": error.cause}
    head, ending = archive.head, archive.ending
    return {
        "teams": head.teams,
        "map": head.map,
        "mode": head.settings.get("mode"),
        "world": head.settings.get("world"),
        "caption": caption(head),
        "seconds": archive.seconds,
        "scores": moment.frame.scores if moment else {},
        "decisions": head.decisions,
        "trouble": ending.trouble if ending else "unfinished",
    }


def _heading(path: Path) -> dict[str, str]:
    start = start_of(path)
    patterns = {"title": r"<h1>([^<]*)", "subtitle": r"</h1><p>([^<]*)", "lead": r'class="lead">([^<]*)'}
    found = {key: re.search(pattern, start) for key, pattern in patterns.items()}
    return {key: html.unescape(each[1]) if each else "" for key, each in found.items()}
