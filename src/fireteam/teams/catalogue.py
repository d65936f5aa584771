"""The shipped teams by name. Each is a file such as a user could have written."""

from pathlib import Path
from typing import NamedTuple

from fireteam.game.modes.catalogue import GAME_MODES, Objectives
from fireteam.game.modes.lookup import traits_of

_FOLDER = Path(__file__).parent
_ANY: tuple[Objectives, ...] = ("flags", "points", None)
_FIGHTS = ("", "lms")
_ALL_TACTICS = (*_FIGHTS, "assault", "tag", "hide-and-seek", "collect")


class Entry(NamedTuple):
    path: Path
    objectives: tuple[Objectives, ...]  # of the modes that it plays
    about: str
    tactics: tuple[str, ...] = ("",)  # the values of `plays_like` in those modes

    @property
    def modes(self) -> tuple[str, ...]:
        return tuple(filter(self.plays, GAME_MODES))

    def plays(self, mode: str) -> bool:
        traits = traits_of(mode)
        return traits.objectives in self.objectives and traits.plays_like in self.tactics


# Strategies that a team file can name in place of its own.
DOMAINS = {name: _FOLDER / "htn" / f"{name}.shop" for name in ("half", "all", "dynamic")}

SHIPPED = {
    "stock": Entry(_FOLDER / "stock.py", _ANY, "Plays as UT2004's own bots do. The baseline", _ALL_TACTICS),
    "posh": Entry(
        _FOLDER / "posh" / "team.toml",
        ("flags",),
        "The yaPOSH thesis's roles and radio, with tactics of our own",
    ),
    "loners": Entry(_FOLDER / "loners.py", ("flags",), "Individual fighters with no radio"),
    "posh-thesis": Entry(
        _FOLDER / "posh_thesis" / "team.toml", ("flags",), "The decisions of that thesis's plan, and no more"
    ),
    "rush": Entry(_FOLDER / "rush.py", _ANY, "Only runs for the objective and shoots what it sees", _FIGHTS),
    "javabot": Entry(_FOLDER / "javabot.py", ("points",), "Hoang's opponent: CMU_JBot with its bugs mended"),
    "hoang-half": Entry(
        _FOLDER / "hoang" / "half.toml", ("points",), "javabot under Hoang's Control Half Plus One Points"
    ),
    "hoang-all": Entry(
        _FOLDER / "hoang" / "all.toml", ("points",), "javabot under Hoang's Control All Points"
    ),
    "hoang-dynamic": Entry(
        _FOLDER / "hoang" / "dynamic.toml", ("points",), "javabot under Hoang's Dynamic Domination"
    ),
    "dom-standard": Entry(
        _FOLDER / "dom_standard.py", ("points",), "Our own plain state machine, far stronger than javabot"
    ),
    "dom-improved": Entry(
        _FOLDER / "dom_improved.py", ("points",), "Our own better state machine, far stronger than javabot"
    ),
    "htn-half": Entry(
        DOMAINS["half"], ("points",), "dom-improved, on endless patrol of just over half the points"
    ),
    "htn-all": Entry(DOMAINS["all"], ("points",), "dom-improved, on endless patrol of all the points"),
    "htn-dynamic": Entry(
        DOMAINS["dynamic"], ("points",), "dom-improved, commanded to retake and guard points"
    ),
    "htn-assault": Entry(
        _FOLDER / "htn" / "assault.toml",
        (None,),
        "stock, commanded to share out the objectives",
        ("assault",),
    ),
    "random-weapon": Entry(
        _FOLDER / "random_weapon.py",
        (None,),
        "The weapon paper's test bot, with random weapons",
        _FIGHTS,
    ),
    "neural-paper": Entry(
        _FOLDER / "neural_paper.py",
        (None,),
        "The same bot, choosing by damage a hit, as the paper does",
        _FIGHTS,
    ),
    "neural": Entry(
        _FOLDER / "neural.py", (None,), "The same bot, choosing by expected damage a second", _FIGHTS
    ),
    "learned": Entry(_FOLDER / "learned" / "team.py", ("flags",), "A neural policy, trained by self-play"),
    "ace": Entry(
        _FOLDER / "ace" / "team.toml",
        _ANY,
        "Our best: an HTN commander over POSH plans, with learned weapons",
    ),
}

# Plans that a team file can name in place of its own, and that a lone .lap file is given.
PLANS = {name: _FOLDER / "posh" / f"{name}.lap" for name in ("movement", "combat", "radio")}
