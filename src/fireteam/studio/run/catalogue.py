"""What there is to choose from for a new match, and what earlier ones have left in the folder."""

import contextlib
import functools
import html
import re
from collections.abc import Container
from pathlib import Path

from fireteam.common import shell
from fireteam.common.errors import InputError
from fireteam.common.files import read_text
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.settings import Settings
from fireteam.recording.archive import Archive, read_head
from fireteam.studio.captions import caption
from fireteam.studio.folder import MAX_ENTRIES, Folder
from fireteam.studio.run.subclasses import files_deriving
from fireteam.teams.catalogue import SHIPPED
from fireteam.worlds.catalogue import WORLDS

PAGE = 12  # recordings described at a time, since opening one reads all of it
_MAX_SOURCE = 1_000_000  # bytes of a file that is looked into for a team or a map
_START = 50_000  # characters that tell what a long file is
# By suffix, what the text must hold, where other files have that suffix too.
_TEAMS = {
    ".lap": None,
    ".shop": None,
    ".hddl": r"(?i:\(\s*:task\s+win\b)",
    ".toml": r"^[ \t]*(plans\s*=|\[(modes\.\w+\.)?commander\])",
}
_MAPS = {
    ".bsp": None,
    ".pk3": None,
    ".obj": None,
    ".map": r'"classname"',
    ".toml": r"^[ \t]*(\[\[)?(rooms|boxes)\b",
}
_RULES: dict[str, str | None] = {
    ".toml": r"(?i)^[ \t]*(\[ *)?(start_(weapons|health)|max_(health|armor|ammo)|(sight|hearing)_range"
    r"|remove|replace|movement|weapons(?=[.\]])|items(?=\.))\b"
}


def choices(folder: Folder) -> dict[str, object]:
    """Files are told apart by a look at their text, since listing must not run them."""
    from fireteam.levels.loading.listing import list_all

    names, listing = folder.names([".py", *_TEAMS, *_MAPS]), list_all()
    code = {name: _text(folder.path(name)) for name in names if name.lower().endswith(".py")}
    bots = set(files_deriving(code, ("Bot", "Team"), "fireteam.teams"))
    mode_files = files_deriving(code, ("GameMode",), "fireteam.game.modes")
    return {
        "teams": [
            {
                "name": name,
                "modes": [*each.modes, *mode_files * each.plays("tdm")],
                "about": each.about,
            }
            for name, each in SHIPPED.items()
        ],
        "team_files": [name for name in names if name in bots or _is_one_of(_TEAMS, folder.path(name))],
        "maps": [each._asdict() for each in listing.maps],
        "map_files": [name for name in names if _is_one_of(_MAPS, folder.path(name))],
        "rules_files": [name for name in names if _is_one_of(_RULES, folder.path(name))],
        "game_missing": listing.game_missing,
        "modes": {name: _traits(name) for name in GAME_MODES} | {name: _unread(name) for name in mode_files},
        "worlds": {
            name: {"title": each.title, **each.capabilities._asdict()} for name, each in WORLDS.items()
        },
        "usual": _usual(mode_files),
        "is_windows": shell.IS_WINDOWS,
    }


def _is_one_of(kinds: dict[str, str | None], path: Path) -> bool:
    if (suffix := path.suffix.lower()) not in kinds:
        return False
    sign = kinds[suffix]
    return sign is None or bool(
        re.search(sign, _start_of(path) if suffix == ".map" else _text(path), re.MULTILINE)
    )


def _traits(name: str) -> dict[str, object]:
    mode, usual = GAME_MODES[name], Settings().changed({"mode": name})
    return {
        "title": mode.title or name,
        "variant": mode.variant().name,
        **mode.variant()._asdict(),
        "further_sides": mode.free_for_all or mode.further_sides,
        "is_file": False,
        "settings": _in_words(Settings() if mode.free_for_all else usual),
    }


def _unread(name: str) -> dict[str, object]:
    """A mode's file is run only by its match, so the form leaves empty whatever the mode may choose."""
    empty = dict.fromkeys(("minutes", "score_limit"), "") | {"size": ":"}
    return _traits("tdm") | {"title": name, "further_sides": True, "is_file": True, "settings": empty}


def _in_words(settings: Settings) -> dict[str, str]:
    numbers = {key: f"{getattr(settings, key):g}" for key in ("minutes", "score_limit")}
    return {"size": f"{settings.red_size}:{settings.blue_size}", **numbers}


def _usual(mode_files: list[str]) -> dict[str, object]:
    """What `fireteam match` plays unless it is told otherwise, in the words of its options."""
    usual, own_maps = Settings(), {mode: traits.default_map for mode, traits in GAME_MODES.items()}
    own_maps |= dict.fromkeys(mode_files, "")
    teams = {mode: traits.usual_teams for mode, traits in GAME_MODES.items()}
    return {
        "teams": teams | dict.fromkeys(mode_files, teams["tdm"]),
        "maps": {name: world.default_maps or own_maps for name, world in WORLDS.items()},
        "settings": {
            "world": usual.world,
            "mode": usual.mode,
            "skill": f"{usual.red_skill}:{usual.blue_skill}",
            "seed": str(usual.seed),
            **_in_words(usual),
        },
    }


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
    start = _start_of(path)
    patterns = {"title": r"<h1>([^<]*)", "subtitle": r"</h1><p>([^<]*)", "lead": r'class="lead">([^<]*)'}
    found = {key: re.search(pattern, start) for key, pattern in patterns.items()}
    return {key: html.unescape(each[1]) if each else "" for key, each in found.items()}


def _start_of(path: Path) -> str:
    with contextlib.suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
        return file.read(_START)
    return ""


def _text(path: Path) -> str:
    try:
        return read_text(path, _MAX_SOURCE)
    except InputError:
        return ""
