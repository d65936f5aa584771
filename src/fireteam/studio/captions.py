"""How a page names the mode and the world of a recorded match."""

from pathlib import PureWindowsPath

from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.settings import Settings
from fireteam.recording.head import Head


def caption(head: Head) -> dict[str, str]:
    """The default world goes without saying. A recording may be of a mode that is not known here."""
    mode, world = str(head.settings.get("mode", "")), str(head.settings.get("world", ""))
    title = GAME_MODES[mode].title if mode in GAME_MODES else head.mode_title
    return {"mode": title or PureWindowsPath(mode).name, "world": "" if world == Settings().world else world}
