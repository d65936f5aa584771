"""What there is to choose from for a new match."""

import re
from pathlib import Path

from fireteam.common import shell
from fireteam.common.errors import InputError
from fireteam.common.files import read_text
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.settings import Settings
from fireteam.studio.folder import Folder, start_of
from fireteam.studio.run.subclasses import files_deriving
from fireteam.teams.catalogue import SHIPPED
from fireteam.worlds.catalogue import WORLDS

_MAX_SOURCE = 1_000_000  # bytes of a file that is looked into for a team or a map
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
    teams = [
        {
            "name": name,
            "modes": [*each.modes, *(mode_files if each.plays("tdm") else ())],
            "about": each.about,
        }
        for name, each in SHIPPED.items()
    ]
    return {
        "teams": teams,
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
    read = start_of if suffix == ".map" else _text
    return sign is None or bool(re.search(sign, read(path), re.MULTILINE))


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


def _text(path: Path) -> str:
    try:
        return read_text(path, _MAX_SOURCE)
    except InputError:
        return ""
