"""The settings of a match."""

import functools
import math
import os
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec import Meta

from fireteam.common.arguments import TRUTH_WORDS, without_numpy
from fireteam.common.errors import InputError, choose
from fireteam.common.read_only import ReadOnlyDict, explain_frozen
from fireteam.game.modes.catalogue import GAME_MODES, modes_with
from fireteam.game.modes.lookup import (
    Traits,
    is_mode_file,
    learn_traits,
    name_mode,
    traits_as_data,
    traits_of,
)
from fireteam.game.modes.mode import GameMode
from fireteam.game.modes.mode_file import place_of
from fireteam.game.sides import FURTHER_SIDES
from fireteam.game.sides import SIDES as SIDES
from fireteam.game.sides import other_side as other_side

# For users' teams. MODES leaves out the further modes, which need tactics of their own.
MODES = tuple(name for name, mode in GAME_MODES.items() if not mode.plays_like)
POINT_MODES = modes_with("points")
MAX_TEAM_SIZE = 32
PASSWORD_VARIABLE = "FIRETEAM_GAMEBOTS_PASSWORD"

Size = Annotated[int, Meta(ge=0, le=MAX_TEAM_SIZE)]
SkillLevel = Annotated[int, Meta(ge=0, le=7)]


@explain_frozen
class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The defaults are those of the yaPOSH thesis. Times are in game seconds unless named otherwise."""

    world: str = "arena"
    mode: str = "ctf"  # a name, or a .py file
    map: str = ""  # by default, the world chooses one for the mode
    rules: str = ""  # a .toml file that changes the arena's weapons, items and movement
    red_size: Size = 5
    blue_size: Size = 5
    red_skill: SkillLevel = 5
    blue_skill: SkillLevel = 5
    further_skills: Annotated[tuple[SkillLevel, ...], Meta(max_length=len(FURTHER_SIDES))] = ()  # one a side
    minutes: Annotated[float, Meta(gt=0, le=100_000)] = 20.0
    score_limit: Annotated[int, Meta(ge=0)] = 0  # 0 for none
    seed: Annotated[int, Meta(ge=0, lt=2**63 - 1)] = 0
    tick: Annotated[float, Meta(ge=0.05, le=2.0)] = 0.25  # between a bot's decisions
    weapons_stay: bool = True
    weapon_throwing: bool = True
    adrenaline: bool = True
    friendly_fire: Annotated[float, Meta(ge=0, le=1)] = 0.0  # share of the damage that teammates take
    spawn_protection: Annotated[float, Meta(ge=0, le=60)] = 2.0
    points_known: bool = True  # false makes bots find the points of Domination
    timeout_seconds: Annotated[float, Meta(gt=0)] | None = None  # real time for one team's own code
    isolation: Literal["none", "process", "sandbox"] = "none"  # of each user's team
    memory_mb: Annotated[int, Meta(ge=200, le=10**7)] | None = None  # for one team, in a process of its own
    # For a real game.
    realtime: bool = False
    port: Annotated[int, Meta(ge=0, le=65535)] = 0  # on which people can join; 0 takes any free one
    demo: str = ""  # a file to record, in the game's own format
    log_wire: str = ""  # a file for the traffic with a GameBots server

    @property
    def traits(self) -> type[GameMode]:
        """What the mode is like. Ask these, and not its name."""
        return traits_of(self.mode)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the traits of a user's mode, since a team's process cannot read the file."""
        return _unpickle, (msgspec.structs.asdict(self), traits_as_data(self.mode))

    @property
    def seconds(self) -> float:
        return self.minutes * 60

    @property
    def files(self) -> dict[str, str]:
        """The user's files that a result depends on, by setting. A map is not among them."""
        named = {"rules": self.rules, "mode": self.mode if is_mode_file(self.mode) else ""}
        return ReadOnlyDict({key: name for key, name in named.items() if name})

    @property
    def sides(self) -> tuple[str, ...]:
        return SIDES + FURTHER_SIDES[: len(self.further_skills)]

    def size(self, side: str) -> int:
        return self.red_size if side == "red" else self.blue_size if side == "blue" else 1

    def skill(self, side: str) -> int:
        if side not in SIDES:
            return self.further_skills[FURTHER_SIDES.index(side)]
        return self.red_skill if side == "red" else self.blue_skill

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """A checked copy. Values may be text. `size` and `skill` set both sides, or each as "red:blue"."""
        values = _checked(changes)
        if "@" in (world := values.get("world", "")) or "password" in world.lower():
            # Settings are copied into results and recordings, and an error may end up in a report.
            cure = f"Put it in {PASSWORD_VARIABLE}"
            raise InputError("a world's address cannot hold a password", cure=cure)
        if values.get("mode", self.mode) != self.mode:
            values = _defaults_of(values["mode"]) | values
        settings = msgspec.structs.replace(self, **values)
        if settings.traits.free_for_all and max(settings.red_size, settings.blue_size) > 1:
            cure = "For teams, use the mode tdm; for a free-for-all, add players with --also"
            name = "deathmatch" if settings.mode == "dm" else settings.mode
            raise InputError(f"in {name} a side is one player", cure=cure)
        if settings.further_skills and not (settings.traits.free_for_all or settings.traits.further_sides):
            raise InputError(f"{settings.mode} has two sides", cure="For a free-for-all, use the mode dm")
        if not settings.red_size + settings.blue_size:
            raise InputError("a match needs at least one bot", cure="Raise the size")
        return settings


def _unpickle(values: dict[str, Any], traits: Traits | None) -> Settings:
    if traits:
        learn_traits(values["mode"], traits)
    return Settings(**values)


def _checked(changes: Mapping[str, Any]) -> dict[str, Any]:
    fields = _types_of_settings()
    values: dict[str, Any] = {}
    for given, value in changes.items():
        key = choose("setting", given.replace("-", "_"), [*fields, "size", "skill"])
        if key == "mode":
            values[key] = name_mode(os.fspath(value) if isinstance(value, os.PathLike) else value)
            continue
        if key in fields:
            values[key] = _convert(key, value, fields[key])
            continue
        parts = value.split(":") if isinstance(value, str) else value
        parts = list(parts) if isinstance(parts, list | tuple) else [parts]
        if len(parts) not in (1, 2):
            raise InputError(f"{key} cannot be {value!r}", cure="Give one number, or two as RED:BLUE")
        for side, part in zip(SIDES, parts * 2, strict=False):
            values[f"{side}_{key}"] = _convert(key, part, fields[f"{side}_{key}"])
    return values


def _defaults_of(mode: str) -> dict[str, Any]:
    traits = traits_of(mode)
    try:
        if barred := [key for key in traits.defaults if key.strip().casefold() in ("mode", "world", "map")]:
            raise InputError(f"a mode cannot choose the {barred[0]} here", cure="For a map, set default_map")
        return _checked({"size": 1} if traits.free_for_all else {}) | _checked(traits.defaults)
    except InputError as error:
        raise InputError(error.cause, place_of(mode, "defaults"), error.cure) from None


@functools.cache
def _types_of_settings() -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(Settings)}


def _convert(key: str, value: Any, kind: Any) -> Any:
    if get_origin(kind) is Literal:
        return choose(key, str(value), get_args(kind))
    if key == "further_skills" and isinstance(value, str):
        value = [part.strip() for part in value.replace(",", ":").split(":") if part.strip()]
    elif isinstance(value, str) and kind is not str:
        value = TRUTH_WORDS.get(value.strip().lower(), value.strip()) if kind is bool else value.strip()
    elif hasattr(value, "__fspath__"):
        value = str(value)
    try:
        converted = msgspec.convert(without_numpy(value), kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{key} cannot be {value!r}", cure=_in_words(str(error))) from None
    if isinstance(converted, float) and not math.isfinite(converted):
        raise InputError(f"{key} cannot be {value!r}", cure="Expected a finite number")
    return converted


def _in_words(complaint: str) -> str:
    words = {"`int`": "a whole number", "`float`": "a number", "`bool`": "true or false", "`str`": "text"}
    words |= {">=": "of at least", "<=": "of at most", " > ": " above ", " < ": " below "}
    for jargon, plain in words.items():
        complaint = complaint.replace(jargon, plain)
    return complaint.split(", got")[0]
