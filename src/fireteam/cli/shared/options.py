"""The options that several commands take."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from fireteam.common.errors import InputError
from fireteam.game.modes.catalogue import GAME_MODES

TEAM_HELP = "A built-in team, or a .py, .lap, .shop, .hddl or team .toml file. Add @K to set its skill."


def one_of(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}."


Account = Annotated[
    bool, Option("--account", help="Also show the teams side by side, and where the loser fell short.")
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
Force = Annotated[bool, Option("--force", help="Replace files that exist.")]
Strict = Annotated[bool, Option("--strict", help="Exit with 1 on warnings too.")]
Jobs = Annotated[int | None, Option(metavar="N", help="Processes to use. [default: one a core]")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to play on.")]

World = Annotated[str, Option(help="arena, openarena, gamebots://HOST[:PORT] or gamebots99://HOST[:PORT].")]
Mode = Annotated[str, Option(metavar="NAME|FILE", help=one_of([*GAME_MODES, "a mode's .py file"]))]
Rules = Annotated[
    str | None,
    Option(metavar="FILE", help="A .toml file that changes the arena's weapons, items or movement."),
]
Map = Annotated[str | None, Option(metavar="NAME|FILE", help="A map; see `fireteam maps`.")]
Maps = Annotated[
    list[str] | None, Option("--map", metavar="NAME|FILE", help="One or more maps; see `fireteam maps`.")
]
Size = Annotated[str | None, Option(metavar="N", help="Bots on a side. [default: 5]")]
Minutes = Annotated[
    float | None, Option(metavar="M", help="A match's length in game time. [default: the mode's, or 20]")
]
ScoreLimit = Annotated[int | None, Option(metavar="N", help="The score that ends a match; 0 for none.")]
Red = Annotated[str | None, Option(metavar="TEAM", help=f"{TEAM_HELP} [default: posh in ctf]")]
Blue = Annotated[
    str | None, Option(metavar="TEAM", help="The blue team, as for --red. [default: stock in ctf]")
]
Also = Annotated[list[str] | None, Option(metavar="TEAM", help="One more player, for a free-for-all in dm.")]
Skill = Annotated[str | None, Option(metavar="K", help="From 0 to 7, for both sides. [default: 5]")]
Trace = Annotated[
    Path | None, Option(metavar="FILE", help="Save the commanders' plans, as problems to solve.")
]
Changes = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Any match setting.")]
SideVariables = Annotated[
    list[str] | None, Option("--var", metavar="SIDE.NAME=VALUE", help="A variable of a plan or a commander.")
]


def pairs(flag: str, texts: list[str] | None) -> dict[str, str]:
    for text in texts or ():
        if "=" not in text:
            raise InputError(f"{flag} {text} gives no value", cure=f"Write {flag} {text}=VALUE")
    return {key.strip(): value for key, _, value in (text.partition("=") for text in texts or ())}


def match_settings(options: Mapping[str, object], changes: list[str] | None) -> dict[str, Any]:
    """The options that were given, under `--set`. They are checked, so they can be passed on as keywords."""
    from fireteam.game.settings import Settings

    settings = {key: value for key, value in options.items() if value is not None}
    settings |= {key.casefold().replace("-", "_"): value for key, value in pairs("--set", changes).items()}
    Settings().changed(settings)
    return settings
