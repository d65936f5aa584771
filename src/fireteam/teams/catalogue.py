"""The shipped teams by name. Each is a file such as a user could have written."""

from pathlib import Path
from typing import NamedTuple

from fireteam.game.modes.catalogue import modes_with
from fireteam.game.settings import MODES, POINT_MODES

_FOLDER = Path(__file__).parent
_FLAG_MODES, _KILL_MODES = modes_with("flags"), modes_with(None)


class Entry(NamedTuple):
    path: Path
    modes: tuple[str, ...]
    about: str


# Strategies that a team file can name in place of its own.
DOMAINS = {name: _FOLDER / "htn" / f"{name}.shop" for name in ("half", "all", "dynamic")}

SHIPPED = {
    "stock": Entry(_FOLDER / "stock.py", MODES, "Plays as UT2004's own bots do. The yardstick"),
    "posh": Entry(
        _FOLDER / "posh" / "team.toml", _FLAG_MODES, "The yaPOSH thesis's team: roles, radio, three plans"
    ),
    "loners": Entry(_FOLDER / "loners.py", _FLAG_MODES, "Strong individual fighters with no radio"),
    "dom-standard": Entry(
        _FOLDER / "dom_standard.py", POINT_MODES, "Hoang's plain state machine, with no radio"
    ),
    "dom-improved": Entry(
        _FOLDER / "dom_improved.py", POINT_MODES, "Hoang's better state machine, with no radio"
    ),
    "htn-half": Entry(
        DOMAINS["half"], POINT_MODES, "dom-improved, commanded to Control Half Plus One Points"
    ),
    "htn-all": Entry(DOMAINS["all"], POINT_MODES, "dom-improved, commanded to Control All Points"),
    "htn-dynamic": Entry(DOMAINS["dynamic"], POINT_MODES, "dom-improved, commanded by Dynamic Domination"),
    "random-weapon": Entry(
        _FOLDER / "random_weapon.py", _KILL_MODES, "The weapon paper's test bot, choosing weapons by lot"
    ),
    "neural-paper": Entry(
        _FOLDER / "neural_paper.py", _KILL_MODES, "The same bot, choosing by the paper's networks"
    ),
    "neural": Entry(_FOLDER / "neural.py", _KILL_MODES, "The same bot, choosing by expected damage a second"),
    "ace": Entry(
        _FOLDER / "ace" / "team.toml",
        MODES,
        "Our best: an HTN commander over POSH plans, with learned weapons",
    ),
}

# Plans that a team file can name in place of its own, and that a lone .lap file is given.
PLANS = {name: _FOLDER / "posh" / f"{name}.lap" for name in ("movement", "combat", "radio")}
