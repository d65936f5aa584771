"""Every message that a server sends on the bot and control ports."""

from fireteam.worlds.gamebots.protocol.messages.batch import *  # noqa: F403
from fireteam.worlds.gamebots.protocol.messages.events import *  # noqa: F403
from fireteam.worlds.gamebots.protocol.messages.handshake import *  # noqa: F403
from fireteam.worlds.gamebots.protocol.messages.item_class import *  # noqa: F403
from fireteam.worlds.gamebots.protocol.messages.replies import *  # noqa: F403
