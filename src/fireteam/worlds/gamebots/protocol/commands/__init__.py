"""Every command that a server reads on the bot and control ports."""

from fireteam.worlds.gamebots.protocol.commands.bot import *  # noqa: F403
from fireteam.worlds.gamebots.protocol.commands.control import *  # noqa: F403
from fireteam.worlds.gamebots.protocol.commands.either import *  # noqa: F403
