"""How a page names the mode and the world of a recorded match."""

from collections.abc import Mapping

from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.settings import Settings


def caption(settings: Mapping[str, object]) -> dict[str, str]:
    """The default world goes without saying. A recording may be of a mode that is not known here."""
    mode, world = str(settings.get("mode", "")), str(settings.get("world", ""))
    title = GAME_MODES[mode].title if mode in GAME_MODES else ""
    return {"mode": title or mode, "world": "" if world == Settings().world else world}
