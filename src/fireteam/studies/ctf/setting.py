"""What stands in for the yaPOSH thesis's maps and opponents, in each world."""

from typing import NamedTuple

from fireteam.lab.results.rows import Entry

TEAM = Entry("posh", "posh")
THESIS_TEAM = Entry("posh-thesis", "posh-thesis")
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
    uneven: str | None = None  # a small map with the asymmetry that the thesis describes of Citadel


_ON_TEAMS = (
    "posh-thesis makes the decisions of the thesis's plan, with our own senses and actions. As we read the "
    "thesis, it neither dodges projectiles nor turns towards unseen enemies. posh does both, has other "
    "priorities, and adds tactics such as detours for items and zigzags."
)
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
        "of one of the thesis's, and mirrored, except for the one that tests the sides. "
        f"{_ON_TEAMS} Skill sets every bot's "
        "aim, view and turning, where in the thesis it set only the aim of its own team and Tuma's.",
        (
            "stock follows the decisions of UT2004's bots, but has the same body, view and aim as ours at "
            "every skill, where the real ones gain unfair advantages above skill 5.",
            _ON_LONERS,
        ),
        "gorge",
    ),
    "openarena": Setting(
        ("ps37ctf", "oasago1", "oa_bases3"),
        (Entry("native@5", "native", skill=5), _LONERS),
        False,
        "The game is OpenArena, with other weapons and no dodging or adrenaline. Its maps stand beside the "
        f"thesis's only by their order. {_ON_TEAMS}",
        (
            "native@5 is OpenArena's own bots at their highest skill throughout, so only our skill varies.",
            _ON_LONERS,
        ),
    ),
}
