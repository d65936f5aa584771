"""Keep the folders and hosts of the sender's machine out of an exported page."""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath

import msgspec

from fireteam.recording import streams
from fireteam.recording.archive import Archive

# In JSON, where a backslash is doubled. Each begins with a fixed character, which makes the search quick.
_NAME = rb'[^/\\\s"<>|*?:]+'
_SPACED = rb"%b(?: (?!~)%b){0,4}" % (_NAME, _NAME)
_FOLDERS = (
    re.compile(rb"/(?:(?<![\w/<\x80-\xff)\]]/)|(?<=\\[nt]/)|(?<=file:///))%b/(?:%b/)*" % (_NAME, _SPACED)),
    re.compile(rb":(?<=[A-Za-z]:)(?:\\\\)+(?:%b(?:\\\\)+)+" % _SPACED),
    re.compile(rb"\\\\\\\\(?:%b(?:\\\\)+)+" % _SPACED),
)


class PathRemover:
    """The files that the match names go by their own names alone, and so does any absolute path in a text."""

    def __init__(self, archive: Archive) -> None:
        names = {
            name: PureWindowsPath(name).name for name in _named_files(archive) if re.search(r"[/\\]", name)
        }
        world = str(archive.head.settings.get("world", ""))
        if "://" in world:
            names[world] = world.partition("://")[0] + "://…"
        self._names = [
            (_in_json(name), _in_json(names[name])) for name in sorted(names, key=len, reverse=True)
        ]

    def __call__(self, json: bytes) -> bytes:
        for name, short in self._names:
            json = json.replace(name, short)
        for folders in _FOLDERS:
            json = folders.sub("…/".encode(), json)
        return json


def _named_files(archive: Archive) -> Iterator[str]:
    head = archive.head
    yield from (each for each in head.settings.values() if isinstance(each, str))
    yield from (head.map, head.rules.name, archive.level.name, *head.teams.values())
    yield from (plan.name for change in archive.read(streams.PLANS) for plan in change.plans)
    yield from (replan.name for side in head.commanded if (replan := archive.replan(side, archive.seconds)))


def _in_json(text: str) -> bytes:
    return msgspec.json.encode(text)[1:-1]
