"""The modes by name."""

from fireteam.game.modes.assault import Assault
from fireteam.game.modes.capture_the_flag import CaptureTheFlag
from fireteam.game.modes.collect import Collect
from fireteam.game.modes.deathmatch import Deathmatch, TeamDeathmatch
from fireteam.game.modes.domination import Domination
from fireteam.game.modes.double_domination import DoubleDomination
from fireteam.game.modes.hide_and_seek import HideAndSeek
from fireteam.game.modes.last_man_standing import LastManStanding
from fireteam.game.modes.mode import GameMode
from fireteam.game.modes.tag import Tag
from fireteam.levels.variant import Objectives as Objectives

GAME_MODES: dict[str, type[GameMode]] = {
    "ctf": CaptureTheFlag,
    "dom": Domination,
    "ddom": DoubleDomination,
    "tdm": TeamDeathmatch,
    "dm": Deathmatch,
    "lms": LastManStanding,
    "assault": Assault,
    "tag": Tag,
    "hide-and-seek": HideAndSeek,
    "collect": Collect,
}


def modes_with(*objectives: Objectives) -> tuple[str, ...]:
    return tuple(name for name, mode in GAME_MODES.items() if mode.objectives in objectives)
