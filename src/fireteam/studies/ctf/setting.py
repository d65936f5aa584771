"""What stands in for the yaPOSH thesis's maps and opponents, in each world."""

from typing import NamedTuple

from fireteam.lab.results.rows import Entry

TEAM = Entry("posh", "posh")
SETTINGS = {  # the thesis's table 5.1
    "mode": "ctf",
    "size": 5,
    "score_limit": 0,
    "weapons_stay": True,
    "weapon_throwing": True,
    "friendly_fire": 0.0,
    "spawn_protection": 2.0,
}


class Setting(NamedTuple):
    maps: tuple[str, str, str]  # in the order of the thesis's
    opponents: tuple[Entry, Entry]
    alike: bool  # whether the maps were made to play the parts of the thesis's
    on_maps: str
    on_opponents: tuple[str, str]


_LONERS = Entry("loners", "loners")
_ON_LONERS = (
    "loners is our own team of fighters with no radio, not Tuma's code. It uses adrenaline, "
    "which his did not seem to."
)

WORLDS = {
    "arena": Setting(
        ("ramparts", "boilerworks", "badlands"),
        (Entry("stock", "stock"), _LONERS),
        True,
        "The game is Fireteam's arena under UT2004's rules. The maps are our own, each with the character "
        "of one of the thesis's, but mirrored, which Citadel is not. posh is written anew from the thesis, "
        "and also takes detours for items, and zigzags and dodges along its routes. Skill sets every bot's "
        "aim, view and turning, where in the thesis it set only the aim of its own team and Tuma's.",
        (
            "stock follows the decisions of UT2004's bots, but has the same body, view and aim as posh at "
            "every skill, where the real ones gain unfair advantages above skill 5.",
            _ON_LONERS,
        ),
    ),
    "openarena": Setting(
        ("ps37ctf", "oasago1", "oa_bases3"),
        (Entry("native@5", "native", skill=5), _LONERS),
        False,
        "The game is OpenArena, with other weapons and no dodging or adrenaline. Its maps stand beside the "
        "thesis's only by their order. posh is written anew from the thesis.",
        (
            "native@5 is OpenArena's own bots at their highest skill throughout, so only posh's skill "
            "varies.",
            _ON_LONERS,
        ),
    ),
}
